"""Dealing root cards and storing their answers."""

import pytest

from core.etymology.etymon import Role
from core.etymology.root_answer import TickedWord
from db.review import decisions
from kinword.etymology.etymons import etymons
from kinword.etymology.root_answers import deliver_roots, recent_roots
from kinword.etymology.root_cards import deal_roots, root_counts
from kinword.review.dealing import pairs_among, release_cards
from kinword.review.state import review_state
from kinword.review.teamwork import history
from tests.support.root_cards import answer, link_roots
from tests.support.workbench import Workbench

LANGUAGES = ("fin", "sme", "sms")


@pytest.fixture
def bench(store):
    return link_roots(Workbench(store).load())


def hand(store, reviewer="Aili", **options):
    """The cards by their North Sami word."""
    dealt = deal_roots(store, reviewer, LANGUAGES, **options)
    rows = ((row, card) for card in dealt for row in card.proposal.rows)
    return {row.best.word.headword: card for row, card in rows if row.language == "sme"}


def members(store):
    return [{m.word.headword: (m.role, m.doubtful) for m in e.members} for e in etymons(store)]


def undoing(action):
    return {"uid": "undo", "undoes": action["uid"]}


def test_a_card_is_stored_once_and_one_undo_takes_it_all_back(store, bench):
    before = hand(store)
    [derivative] = before["guolli"].proposal.rows[0].best.derivatives
    fish = TickedWord(bench.id("fin kala"), derivatives=(derivative.id,))
    accepted = answer(before["guolli"], note="Old.", fin=fish, sms=None)
    assert deliver_roots(store, [accepted, accepted]) == {}
    reflex, derived = (Role.REFLEX, False), (Role.DERIVATIVE, False)
    assert members(store) == [{"kala": reflex, "guolli": reflex, "kalastaa": derived}]
    assert [etymon.note for etymon in etymons(store)] == ["Old."]
    assert root_counts(store, LANGUAGES) == (1, {"fin": 0, "sme": 0, "sms": 1})
    assert [(r.uid, r.outcome) for r in recent_roots(store, "Aili")] == [
        (accepted["uid"], "accepted")
    ]

    assert deliver_roots(store, [accepted, undoing(accepted)] * 2) == {}
    assert members(store) == recent_roots(store, "Aili") == []
    assert hand(store) == before


def test_a_dropped_or_swapped_word_gets_no_verdict_and_is_not_dealt_again(store, bench):
    cards, ice = hand(store), TickedWord(bench.id("fin jää"))
    deliver_roots(store, [answer(cards["jiekŋa"], fin=ice), answer(cards["giella"], sms=None)])
    deliver_roots(store, [answer(cards["giehta"], fin=None, sme=None, sms=None)])
    assert bench.sets() == [["giella", "kieli"], ["jiekŋa", "jiõŋŋ", "jää"]]
    assert [standing.verdict for standing in decisions.standing(store).values()] == ["cognate"] * 4
    assert list(hand(store)) == ["guolli", "guollebivdu"]
    lines = {(x.decision.name, x.status) for x in history(store, review_state(store), limit=99)}
    assert lines == {("cognate", "holds"), ("left out", "holds")}


def test_loans_and_doubts_are_no_cognates_and_form_no_root_of_their_own(store, bench):
    cards = hand(store)
    loans = {
        row.language: TickedWord(row.best.word.id, True) for row in cards["giella"].proposal.rows
    }
    doubt = TickedWord(bench.id("fin kala"), is_doubtful=True)
    deliver_roots(store, [answer(cards["giella"], **loans), answer(cards["guolli"], fin=doubt)])
    assert bench.verdict("fin kieli", "sme giella") == "loan"
    assert bench.verdict("fin kala", "sme guolli") == "unsure"
    assert bench.sets() == [["guolli", "kue´ll"]]
    assert hand(store).keys().isdisjoint({"giella", "guolli"})


def test_a_card_for_an_etymon_adds_to_it_or_rejects_only_the_new_word(store, bench):
    bench.decide("sme guolli", "sms kue´ll")
    bench.decide("sme jiekŋa", "sms jiõŋŋ")
    cards = hand(store)
    deliver_roots(store, [answer(cards["guolli"]), answer(cards["jiekŋa"], outcome="unrelated")])
    assert len(etymons(store).by_number[cards["guolli"].etymon.number].reflexes) == 3
    assert bench.verdict("fin sää", "sms jiõŋŋ") == "unrelated"
    assert bench.verdict("sme jiekŋa", "sms jiõŋŋ") == "cognate"
    assert hand(store)["jiekŋa"].proposal.rows[0].best.word.headword == "jää"


def test_two_reviewers_never_hold_one_root(store, bench):
    fish = hand(store)["guolli"]
    assert hand(store, "Ánte") == {}
    release_cards(store, "Aili")
    assert "guolli" not in hand(store, skipped=pairs_among(fish.proposal.ids))
    assert list(hand(store, "Ánte")) == ["guolli"]


@pytest.mark.parametrize(
    ("other", "verdict", "reason"),
    [("fin meri", "cognate", "guolli is in etymon 1"), ("fin kala", "unrelated", "contradicts")],
)
def test_a_card_that_a_colleague_made_stale_changes_nothing(store, bench, other, verdict, reason):
    cards = hand(store)
    bench.decide("sme guolli", other, verdict, author="Ánte")
    stale, revision = answer(cards["guolli"], note="See SSA."), decisions.revision(store)
    [message] = deliver_roots(store, [stale, undoing(stale)]).values()
    assert all(part in message for part in ("kala ~ guolli", reason, "Ánte", "See SSA."))
    assert decisions.revision(store) == revision
    assert list(deliver_roots(store, [stale, answer(cards["giella"])])) == [stale["uid"]]
    assert bench.verdict("fin kieli", "sme giella") == "cognate"
