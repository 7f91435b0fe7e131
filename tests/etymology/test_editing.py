import pytest

from core.cognates.verdicts import Verdict
from core.etymology.sets import Annotation
from db import etymology as annotations
from db.review import decisions
from kinword.etymology import editing
from kinword.etymology.browsing import SetFilter, find_sets
from kinword.etymology.suggestions import rankings_wanted
from kinword.review.state import review_state
from tests.support.workbench import Workbench


@pytest.fixture
def bench(store):
    bench = Workbench(store).load()
    bench.decide("sme guolli", "fin kala", proto_form="*kala")
    bench.decide("sme guolli", "sms kue´ll")
    bench.decide("sme giella", "fin kieli")
    return bench


def found(store, text):
    return find_sets(store, review_state(store), text)[0]


def annotation(store, text):
    return found(store, text).annotation(annotations.annotations(store), decisions.standing(store))


def test_a_merge_and_a_split_are_each_undone_in_one_step(bench, store):
    before = bench.sets()
    merge = editing.merge(store, "Aili", found(store, "kuell"), found(store, "tongue"))
    assert len(bench.sets()) == 1
    decisions.undo_batch(store, merge)
    split = editing.split(store, "Aili", found(store, "fish"), {bench.id("fin kala")}, Verdict.LOAN)
    assert bench.sets() == [["giella", "kieli"], ["guolli", "kue´ll"]]
    assert len(find_sets(store, review_state(store), kind=SetFilter.LOAN)) == 1
    decisions.undo_batch(store, split)
    assert bench.sets() == before


def test_taking_out_the_word_that_joined_the_others_leaves_them_a_set(bench, store):
    before, hub = bench.sets(), {bench.id("sme guolli")}
    split = editing.split(store, "Aili", found(store, "fish"), hub, Verdict.UNRELATED)
    assert bench.sets() == [["giella", "kieli"], ["kala", "kue´ll"]]
    decisions.undo_batch(store, split)
    assert bench.sets() == before

    bench.decide("fin kala", "sms kue´ll", "unrelated")
    editing.split(store, "Aili", found(store, "fish"), hub, Verdict.UNRELATED)
    assert bench.sets() == [["giella", "kieli"]]


def test_a_set_asks_for_the_rankings_that_could_show_its_missing_members(bench, store, kinword):
    assert [job.subject for job in rankings_wanted(store, found(store, "kieli"))] == ["fin sms"]
    kinword("train", "sme", "sms")
    assert not rankings_wanted(store, found(store, "kieli"))


def test_splitting_a_colleagues_set_opens_a_dispute(bench, store):
    editing.split(store, "Biret", found(store, "fish"), {bench.id("fin kala")}, Verdict.UNRELATED)
    assert bench.verdict("sme guolli", "fin kala") == "disputed"
    assert ["guolli", "kue´ll"] in bench.sets()


def test_a_note_stays_with_a_set_as_it_grows_and_merges(bench, store):
    assert annotation(store, "fish") == Annotation("*kala")
    editing.annotate(store, "Aili", found(store, "fish"), Annotation("*kala", "SSA", "Uralic"))
    editing.annotate(store, "Aili", found(store, "kieli"), Annotation("*keeli", "SSA"))
    bench.decide("sme giella", "sms ǩiõll")
    editing.merge(store, "Aili", found(store, "fish"), found(store, "kieli"))
    assert annotation(store, "fish") == Annotation("*kala; *keeli", "SSA", "Uralic")
    editing.annotate(store, "Aili", found(store, "fish"), Annotation())
    assert annotation(store, "fish") == Annotation()


def test_loans_stay_out_of_the_correspondences(bench, store):
    bench.decide("sme girji", "fin kirja", "loan")
    pairs = review_state(store).correspondences("fin", "sme").pairs
    assert [(a.headword, b.headword) for a, b in pairs] == [("kala", "guolli"), ("kieli", "giella")]
