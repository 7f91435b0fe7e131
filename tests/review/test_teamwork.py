import pytest

from core.cognates.verdicts import Verdict
from db.review import decisions
from kinword.lexicon.editing import remove_dictionary
from kinword.review import teamwork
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
    ruling = teamwork.settle(store, "Cecilia", bench.pair(*FISH), Verdict.COGNATE)
    assert (review_state(store).disputes, len(decisions.labels(store))) == ([], 1)
    assert statuses(store) == ["holds", "overruled", "holds"]
    decisions.undo_batch(store, ruling)
    assert statuses(store) == ["undone", "disputed", "disputed"]


def test_deciding_many_keeps_ones_own_notes(bench, store):
    bench.decide(*FISH, "unsure", citation="SSA")
    pairs = bench.pair(*FISH), bench.pair(*HAND)
    teamwork.decide_all(store, "Aili", [(pair, Verdict.COGNATE) for pair in pairs])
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
