import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.review.decisions import Decision
from db.review import card_leases, decisions
from db.store import Store
from kinword.lexicon import editing
from tests.support.running_app import wait_until
from tests.support.workbench import Workbench

FISH = "sme guolli", "fin kala"
HAND = "sme giehta", "fin käsi"
TONGUE = "sme giella", "sms ǩiõll"


@pytest.fixture
def bench(store):
    return Workbench(store).load()


def test_a_decision_delivered_twice_is_stored_once(bench, store):
    decision = bench.decide(*FISH)
    assert decisions.record(store, [decision, decision]) == 0
    assert decisions.revision(store) == 1


def test_the_order_of_the_words_does_not_matter(bench, store):
    bench.decide(*FISH)
    bench.decide(*FISH[::-1], "loan")
    assert [s.verdict for s in decisions.standing(store, "sme", "fin").values()] == [Verdict.LOAN]
    assert decisions.standing(store, "fin", "sme") == decisions.standing(store, "fin")
    assert not decisions.standing(store, "sms")


@pytest.mark.parametrize("change", ["DELETE FROM decisions", "UPDATE decisions SET note = 'x'"])
def test_the_store_refuses_to_rewrite_the_log(bench, store, change):
    bench.decide(*FISH)
    with closing(sqlite3.connect(store.path)) as file, pytest.raises(sqlite3.IntegrityError):
        file.execute(change)


def test_one_bad_decision_stores_none_of_its_batch(bench, store):
    good, bad = (Decision(1, other, Verdict.COGNATE, "Aili") for other in (10, 9999))
    with pytest.raises(KinwordError, match="not in the store"):
        decisions.record(store, [good, bad])
    assert decisions.revision(store) == 0


def test_undo_steps_back_through_the_authors_verdicts(bench, store):
    first, second = bench.decide(*FISH), bench.decide(*FISH, "unrelated")
    assert [decisions.undo(store, second.uid) for _ in range(2)] == [1, 0]
    assert bench.verdict(*FISH) == "cognate"
    assert decisions.recent(store, "Aili") == [decisions.standing(store)[first.pair].details]
    decisions.undo(store, first.uid)
    assert bench.verdict(*FISH) is None
    assert decisions.recent(store, "Aili") == []
    assert decisions.revision(store) == 4


def test_undoing_a_batch_spares_what_was_decided_since(bench, store):
    bench.decide(*FISH, batch="many")
    bench.decide(*HAND, batch="many")
    bench.decide(*HAND, "loan")
    decisions.undo_batch(store, "many")
    assert (bench.verdict(*FISH), bench.verdict(*HAND)) == (None, "loan")


def test_labels_leave_out_the_unsure_the_disputed_and_the_later(bench, store):
    bench.decide(*FISH)
    bench.decide(*HAND, "unsure")
    bench.decide(*TONGUE, "unrelated")
    bench.decide(*FISH, "unrelated", "Biret")
    assert [x.a.headword for x in decisions.labels(store)] == ["giella"]
    assert [x.a.headword for x in decisions.labels(store, upto=2)] == ["guolli"]


def test_activity_is_counted_by_pair_of_languages(bench, store):
    for pair in (FISH, HAND, TONGUE):
        bench.decide(*pair)
    found = [(a.language_a, a.language_b, a.latest_id) for a in decisions.activity_since(store, 1)]
    assert found == [("fin", "sme", 2), ("sme", "sms", 3)]


def test_decisions_follow_their_words_into_a_merge(bench, store):
    bench.decide("sme guolli", "fin *kala", "loan", borrower=bench.id("fin *kala"))
    starred, plain = bench.id("fin *kala"), bench.id("fin kala")
    assert bench.verdict(*FISH) is None
    kept = editing.merge_words(store, [plain, starred])
    [(pair, standing)] = decisions.standing(store).items()
    assert (pair, standing.details.borrower) == ((bench.id("sme guolli"), kept), kept)


def test_reviewers_at_once_lose_nothing_and_another_process_sees_the_same(bench, store, home):
    def review(number):
        for other in range(9, 19):
            decisions.record(store, [Decision(1, other, Verdict.COGNATE, f"Reviewer {number}")])
            decisions.standing(store)

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(review, range(5)))
    with closing(Store.open(home)) as fresh:
        assert decisions.standing(fresh) == decisions.standing(store)
    assert [len(s.decisions) for s in decisions.standing(store).values()] == [5] * 10


def test_one_reviewers_bad_decision_does_not_fail_those_written_with_it(bench, store):
    with ThreadPoolExecutor(8) as pool, store.writing() as held:
        held.connection()
        made = [Decision(1, other, Verdict.COGNATE, "Aili") for other in (*range(9, 16), 9999)]
        outcomes = [pool.submit(decisions.record, store, [decision]) for decision in made]
        wait_until(lambda: all(outcome.running() for outcome in outcomes))
    assert [outcome.result() for outcome in outcomes[:-1]] == [1] * 7
    assert isinstance(outcomes[-1].exception(), KinwordError)


def test_two_reviewers_are_granted_different_cards(store):
    assert card_leases.acquire(store, "Aili", [(1, 2), (3, 1)]) == [(1, 2), (3, 1)]
    assert card_leases.acquire(store, "Biret", [(2, 1), (1, 3), (1, 4)]) == [(1, 4)]
    assert card_leases.acquire(store, "Aili", [(1, 2)]) == [(1, 2)]
    assert card_leases.leased_to_others(store, "Aili") == {(1, 4)}


def test_a_lease_expires(store, monkeypatch):
    monkeypatch.setattr(card_leases, "LEASE_SECONDS", 0)
    card_leases.acquire(store, "Aili", [(1, 2)])
    assert card_leases.leased_to_others(store, "Biret") == set()
    assert card_leases.acquire(store, "Biret", [(1, 2)]) == [(1, 2)]
