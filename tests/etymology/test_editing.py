import pytest

from core.cognates.verdicts import Verdict
from core.etymology.sets import Annotation
from kinword.actions import StalePageError, perform, submit
from kinword.etymology.actions import AnnotateSet, MergeSets, SplitSet
from kinword.etymology.browsing import SetFilter, annotations, find_sets, set_of
from kinword.etymology.suggestions import rankings_wanted
from kinword.review.laws import correspondences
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
    return annotations(store, review_state(store), [found(store, text)])[0]


def annotate(store, text, *texts):
    return perform(store, AnnotateSet(found(store, text).key, Annotation(*texts)), "Aili")


def merge(store, text, other):
    return perform(store, MergeSets(found(store, text).key, found(store, other).key), "Aili")


def split(bench, *leaving, verdict=Verdict.UNRELATED, author="Aili"):
    ids = frozenset(map(bench.id, leaving))
    return perform(bench.store, SplitSet(found(bench.store, "fish").key, ids, verdict), author)


def test_an_address_opens_its_own_set_though_a_word_is_in_two(bench, store):
    bench.decide("sme jiekŋamearra", "fin jää")
    bench.decide("sme jiekŋamearra", "fin meri")
    bench.decide("sme jiekŋa", "fin jää")
    bench.decide("sme mearra", "fin meri")
    sets = list(review_state(store).sets)
    assert sum(bench.id("sme jiekŋamearra") in one.ids for one in sets) == 2
    assert [set_of(list(one.key), sets) for one in sets] == sets


def test_an_address_follows_its_set_through_a_split(bench, store):
    address = found(store, "fish").key
    split(bench, "fin kala")
    assert set_of(address, review_state(store).sets).ids == {
        *bench.pair("sme guolli", "sms kue´ll")
    }


def test_a_merge_and_a_split_are_each_undone_in_one_step(bench, store):
    before, merged = bench.sets(), merge(store, "kuell", "tongue")
    assert len(bench.sets()) == 1
    perform(store, merged.undo)
    parted = split(bench, "fin kala", verdict=Verdict.LOAN)
    assert bench.sets() == [["giella", "kieli"], ["guolli", "kue´ll"]]
    assert len(find_sets(store, review_state(store), kind=SetFilter.LOAN)) == 1
    perform(store, parted.undo)
    assert bench.sets() == before


@pytest.mark.parametrize(
    ("between", "staying"),
    [(None, [["kala", "kue´ll"]]), ("unsure", [["kala", "kue´ll"]]), ("unrelated", [])],
)
def test_taking_out_the_word_that_joined_the_others_leaves_them_a_set(
    bench, store, between, staying
):
    bench.decide("fin kala", "sms kue´ll", between)
    before, parted = bench.sets(), split(bench, "sme guolli")
    assert bench.sets() == [["giella", "kieli"], *staying]
    perform(store, parted.undo)
    assert bench.sets() == before


def test_an_unsure_pair_stays_unsure_where_another_can_hold_the_set_together(bench):
    bench.decide("sme guolli", "fin *kala")
    bench.decide("fin kala", "sms kue´ll", "unsure")
    split(bench, "sme guolli")
    assert ["*kala", "kala", "kue´ll"] in bench.sets()
    assert bench.verdict("fin kala", "sms kue´ll") == "unsure"


@pytest.mark.parametrize("by_splitting", [True, False])
def test_a_word_that_leaves_takes_no_notes_along(bench, store, by_splitting):
    annotate(store, "fish", "*kuolē", "", "Old")
    if by_splitting:
        split(bench, "fin kala")
    else:
        bench.decide("sme guolli", "fin kala", "unrelated")
    bench.decide("fin kala", "sme girji")
    assert annotation(store, "guolli") == Annotation("*kuolē", "", "Old")
    assert annotation(store, "girji") == Annotation()


def test_notes_stay_with_the_words_that_stay_even_if_more_leave(bench, store):
    for word in ("fin *kala", "fin NA"):
        bench.decide("fin kala", word)
    annotate(store, "fish", "*kuolē")
    split(bench, "fin kala", "fin *kala", "fin NA")
    assert [annotation(store, text).proto_form for text in ("guolli", "kala")] == ["*kuolē", ""]


def test_notes_stay_with_a_set_that_has_outgrown_its_first_words(bench, store):
    annotate(store, "kieli", "*keeli")
    bench.decide("sme giella", "sms ǩiõll")
    bench.decide("sme giella", "fin kieli", "unrelated")
    bench.decide("fin kieli", "sme girji")
    assert [annotation(store, text).proto_form for text in ("giella", "kieli")] == ["*keeli", ""]
    bench.decide("sme giella", "sms ǩiõll", None)
    assert annotation(store, "kieli") == Annotation()


def test_notes_are_undone_and_a_stale_form_does_not_overwrite_them(bench, store):
    late = AnnotateSet(found(store, "fish").key, Annotation("*late"))
    seen = late.revision(store)
    annotate(store, "fish", "*first")
    with pytest.raises(StalePageError, match="Aili has changed"):
        submit(store, late, uid="1", seen=seen, author="Biret").outcome.result()
    perform(store, annotate(store, "fish", "*second").undo)
    assert annotation(store, "fish") == Annotation("*first")


def test_a_set_asks_for_the_rankings_that_could_show_its_missing_members(bench, store, kinword):
    assert [job.subject for job in rankings_wanted(store, found(store, "kieli"))] == ["fin sms"]
    kinword("train", "sme", "sms")
    assert not rankings_wanted(store, found(store, "kieli"))


def test_splitting_a_colleagues_set_opens_a_dispute(bench, store):
    split(bench, "fin kala", author="Biret")
    assert bench.verdict("sme guolli", "fin kala") == "disputed"
    assert ["guolli", "kue´ll"] in bench.sets()


def test_a_note_stays_with_a_set_as_it_grows_and_merges(bench, store):
    assert annotation(store, "fish") == Annotation("*kala")
    annotate(store, "fish", "*kala", "SSA", "Uralic")
    annotate(store, "kieli", "*keeli", "SSA")
    bench.decide("sme giella", "sms ǩiõll")
    merge(store, "fish", "kieli")
    assert annotation(store, "fish") == Annotation("*kala; *keeli", "SSA", "Uralic")
    annotate(store, "fish")
    assert annotation(store, "fish") == Annotation()


def test_loans_stay_out_of_the_correspondences(bench, store):
    bench.decide("sme girji", "fin kirja", "loan")
    pairs = correspondences(store, "fin", "sme").pairs
    assert [(a.headword, b.headword) for a, b in pairs] == [("kala", "guolli"), ("kieli", "giella")]
