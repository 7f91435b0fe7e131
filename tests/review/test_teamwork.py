import pytest

from core.cognates.verdicts import Verdict
from core.review.decisions import DecisionDetails
from db.review import decisions
from kinword.actions import StalePageError, perform, submit
from kinword.lexicon.editing import remove_dictionary
from kinword.review import teamwork
from kinword.review.actions import Decide, Settle
from kinword.review.reviewing import deliver
from kinword.review.state import review_state
from tests.support.workbench import Workbench

FISH = "sme guolli", "fin kala"
HAND = "sme giehta", "fin käsi"


@pytest.fixture
def bench(store):
    return Workbench(store).load()


def statuses(store, **wanted):
    return [line.status for line in teamwork.history(store, review_state(store), limit=9, **wanted)]


def test_a_ruling_ends_a_dispute_until_it_is_undone(bench, store):
    bench.decide(*FISH)
    bench.decide(*FISH, "unrelated", "Biret")
    assert review_state(store).disputes == [bench.pair(*FISH)]
    ruling = perform(store, Settle(bench.pair(*FISH), Verdict.COGNATE), "Cecilia")
    assert (review_state(store).disputes, len(decisions.labels(store))) == ([], 1)
    assert statuses(store) == ["holds", "overruled", "holds"]
    perform(store, ruling.undo)
    assert statuses(store) == ["undone", "disputed", "disputed"]


def test_deciding_many_keeps_ones_own_notes(bench, store):
    bench.decide(*FISH, "unsure", citation="SSA")
    pairs = bench.pair(*FISH), bench.pair(*HAND)
    perform(store, Decide("Aili", pairs, Verdict.COGNATE))
    assert [decisions.standing(store)[pair].details.citation for pair in pairs] == ["SSA", ""]


def test_the_history_is_searched_by_word_gloss_note_author_and_verdict(bench, store):
    bench.decide(*HAND, "unsure", note="Ask Áile")
    bench.decide(*HAND)
    bench.decide(*FISH, "loan", "Biret")
    assert statuses(store, text="kasi") == statuses(store, text="HAND") == ["holds", "replaced"]
    assert statuses(store, text="aile") == statuses(store, verdict=Verdict.UNSURE) == ["replaced"]
    assert statuses(store, author="Biret", text="hand") == []


def test_a_decision_whose_word_has_gone_is_kept_and_listed(bench, store):
    bench.decide(*FISH)
    bench.decide(*HAND)
    bench.add("new.tsv", "word\tgloss\nkäsi\thand\n", "fin")
    remove_dictionary(store, "fin.tsv")
    [line] = teamwork.history(store, review_state(store), only_gone=True, limit=9)
    assert review_state(store).words[line.decision.b].headword == "kala"


def test_the_second_of_two_rulings_is_told_of_the_first(bench, store):
    bench.decide(*FISH)
    bench.decide(*FISH, "unrelated", "Biret")
    late = Settle(bench.pair(*FISH), Verdict.LOAN)
    seen = late.revision(store)
    perform(store, Settle(late.pair, Verdict.COGNATE), "Aili")
    with pytest.raises(StalePageError, match=r"Aili has meanwhile settled guolli and kala as cog"):
        submit(store, late, uid="1", seen=seen, author="Biret").outcome.result()


@pytest.mark.parametrize("was_a_ruling", [False, True])
def test_a_citation_on_an_overruled_verdict_leaves_the_pair_settled(bench, store, was_a_ruling):
    bench.decide(*FISH, "unrelated", "Biret", settles=was_a_ruling)
    bench.decide(*FISH, settles=True)
    cited = DecisionDetails(citation="SSA")
    perform(store, Decide("Biret", (bench.pair(*FISH),), Verdict.UNRELATED, details=cited))
    assert bench.verdict(*FISH) == "cognate"


def test_opposite_loan_directions_are_a_dispute_and_a_ruling_cites_its_own_side(bench, store):
    north, finnish = map(bench.id, FISH)
    bench.decide(*FISH, "loan", borrower=north, citation="Right")
    bench.decide(*FISH, "loan", "Dávvet")
    assert decisions.standing(store)[bench.pair(*FISH)].details.borrower == north
    bench.decide(*FISH, "loan", "Biret", borrower=finnish, citation="Wrong")
    assert bench.verdict(*FISH) == "disputed"
    perform(store, Settle(bench.pair(*FISH), Verdict.LOAN, borrower=north), "Cecilia")
    details = decisions.standing(store)[bench.pair(*FISH)].details
    assert (details.borrower, details.citation) == (north, "Right")


def test_the_same_verdict_again_changes_nothing_and_another_keeps_the_details(bench, store):
    bench.decide(*FISH, note="Old", proto_form="*kala")
    loan = Decide("Aili", (bench.pair(*FISH),), Verdict.LOAN)
    assert [perform(store, loan).changed for _ in range(2)] == [True, False]
    details = decisions.standing(store)[bench.pair(*FISH)].details
    assert (details.verdict, details.note, details.proto_form) == ("loan", "Old", "*kala")


def test_a_key_on_the_card_keeps_a_note_that_was_saved_elsewhere(bench, store):
    a, b = pair = bench.decide(*FISH, "unsure", note="Ask").pair
    pressed = {"a": a, "b": b, "verdict": "cognate", "author": "Aili", "note": ""}
    deliver(store, [pressed | {"uid": "1"}])
    assert decisions.standing(store)[pair].details.note == "Ask"
    deliver(store, [pressed | {"uid": "2", "edits_note": True}])
    assert decisions.standing(store)[pair].details.note == ""
