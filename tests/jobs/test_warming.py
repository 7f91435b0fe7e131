from kinword import warming
from tests.support.invented_languages import load_invented
from tests.support.running_app import wait_until


def test_warming_lets_a_page_that_waits_for_the_etymons_be_drawn_first(store, monkeypatch):
    load_invented(store, confirmed=10)
    pages, begun = warming.PageActivity(), []
    index = warming.etymon_index(store)
    monkeypatch.setattr(warming, "etymon_index", lambda _: begun.append("etymons") or index)
    monkeypatch.setattr(warming, "correspondences", lambda *_: begun.append("correspondences"))
    with pages.drawing():
        pass
    with pages.drawing():
        thread = warming.warm_up(store, pages)
        wait_until(lambda: begun)
        thread.join(0.3)
        assert begun == ["etymons"]
    thread.join()
    assert begun == ["etymons", "correspondences"]
