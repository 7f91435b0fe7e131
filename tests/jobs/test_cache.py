import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from db import runs
from db.cache import cached
from db.store import Store


def test_a_result_lasts_until_its_revision_changes(store):
    revisions = {"sme": 1, "sms": 1}
    fresh = cached(keep=2, revision=lambda _, code: revisions[code])(lambda _, code: [code])
    north, skolt = fresh(store, "sme"), fresh(store, "sms")
    revisions["sme"] += 1
    assert fresh(store, "sme") is not north
    assert fresh(store, "sms") is skolt


def test_the_results_that_were_used_last_are_kept(store):
    fresh = cached(keep=2)(lambda _, key: [key])
    for key in "abac":
        fresh(store, key)
    assert [fresh.peek(store, key) for key in "abc"] == [["a"], None, ["c"]]


def test_stores_share_nothing(store, home):
    fresh = cached()(lambda _: object())
    assert fresh(store) is fresh(store) is not fresh(Store.open(home))


def test_threads_that_ask_together_get_one_result(store):
    def slow(_store):
        threading.Event().wait(0.05)
        return object()

    fresh = cached()(slow)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(fresh, [store] * 4))) == 1


def test_a_failure_is_not_kept(store):
    divisors = iter([0, 1])
    fresh = cached()(lambda _: 1 / next(divisors))
    with pytest.raises(ZeroDivisionError):
        fresh(store)
    assert fresh(store) == 1


def test_a_query_is_kept_until_anybody_commits(store, home):
    fresh = cached(revision=Store.version)(lambda _: object())
    first = fresh(store)
    runs.history(store)
    assert fresh(store) is first
    for writer in (store, Store.open(home)):
        before = fresh(store)
        runs.enqueue(writer, "ranking", str(id(writer)))
        assert fresh(store) is not before
