from unittest import mock

from kinword.ordering import loading


def test_only_the_last_few_models_stay_in_memory(store, monkeypatch):
    monkeypatch.setattr(loading, "load_orderer", lambda _store, _name: mock.Mock())
    names = [f"linker-{run}" for run in range(5)]
    for name in names:
        loading.begin_loading(store, name).result(timeout=30)
    assert [name for name in names if loading.begun(store, name)] == names[-3:]
