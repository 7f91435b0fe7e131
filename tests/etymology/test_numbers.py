from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import event

from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.etymology.etymon import Direction, Role
from core.etymology.index import EtymonIndex
from core.io.files import File
from core.lexicon.editions import Target
from core.lexicon.entries import Word
from core.review.decisions import Decision
from db.etymology.etymon_cache import etymon_index
from db.etymology.saves import write_save
from db.lexicon import dictionaries
from db.review import decisions
from db.store import Store
from kinword.actions import perform
from kinword.etymology.etymons import etymons, undo_save
from kinword.export.exporting import export
from kinword.export.formats import ExportFormat
from kinword.lexicon.actions import MergeWords, SplitWord
from kinword.lexicon.importing import import_files
from tests.support.etymon_desk import EtymonDesk

GUOLLI, KALA, GIELLA, KIELI = "sme guolli", "fin kala", "sme giella", "fin kieli"
READ_ONLY = "PRAGMA query_only = ON"


@pytest.fixture
def desk(store):
    desk = EtymonDesk(store).load()
    desk.accept(GUOLLI, KALA, note="Fish")
    desk.accept(GIELLA, KIELI, note="Tongue")
    return desk


def notes(desk):
    return {etymon.number: etymon.note for etymon in etymons(desk.store)}


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_pair_merges_two_etymons_and_its_undo_parts_them(desk, store, is_edited):
    joining = desk.decide(KALA, GIELLA)
    assert (notes(desk), etymons(store).by_number[2].number) == ({1: "Fish\n\nTongue"}, 1)
    if is_edited:
        desk.edit(KALA, note="Both")
        assert notes(desk) == {1: "Both"}
    desk.decide(GIELLA, "sms ǩiõll")
    decisions.undo(store, joining.uid)
    assert notes(desk) == {1: "Both" if is_edited else "Fish", 2: "Tongue"}
    assert desk.numbered() == {1: "guolli kala", 2: "giella kieli ǩiõll"}


def test_a_save_merges_two_etymons_and_its_undo_parts_them(desk, store):
    uid = desk.edit(KIELI, desk.member(GUOLLI))
    assert notes(desk) == {1: "Fish\n\nTongue"}
    undo_save(store, uid)
    assert notes(desk) == {1: "Fish", 2: "Tongue"}


@pytest.mark.parametrize("is_read_between", [False, True])
def test_a_word_that_leaves_takes_nothing_along(desk, is_read_between):
    desk.decide(GUOLLI, "sms kue´ll")
    desk.decide(GUOLLI, KALA, "unrelated")
    assert not is_read_between or desk.numbered()[1] == "guolli kue´ll"
    desk.decide(KALA, "sme girji")
    assert (desk.numbered()[3], notes(desk)[1], notes(desk)[3]) == ("girji kala", "Fish", "")


@pytest.mark.parametrize("partner", [GIELLA, "sme girji"])
def test_a_word_that_moves_to_another_etymon_brings_no_number_or_note(desk, store, partner):
    desk.decide(GUOLLI, KALA, "unrelated")
    desk.decide(partner, KALA)
    before = notes(desk)
    desk.decide(GUOLLI, KALA, "unrelated", author="Biret")
    assert notes(desk) == before and "Fish" not in str(before)
    assert etymons(store).waiting == [1]


def test_a_number_waits_for_its_words_through_a_dispute(desk, store):
    objection = desk.decide(GUOLLI, KALA, "unrelated", author="Biret")
    desk.decide("sme girji", KALA)
    assert desk.numbered() == {2: "giella kieli", 3: "girji kala"}
    assert etymons(store).waiting == [1]
    desk.decide("sme girji", KALA, None)
    decisions.undo(store, objection.uid)
    assert notes(desk) == {1: "Fish", 2: "Tongue"}


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_number_that_comes_back_does_not_displace_the_one_shown(desk, store, is_saved):
    desk.decide(GUOLLI, KALA, None)
    assert notes(desk) == {2: "Tongue"}
    if is_saved:
        desk.edit(KIELI, desk.member(GUOLLI), desk.member(KALA))
    else:
        desk.decide(GUOLLI, KIELI)
        desk.decide(GIELLA, KALA)
    for opened in (store, Store.open(store.home)):
        [etymon] = etymons(opened)
        assert (etymon.number, etymon.merged, etymon.note) == (2, (1,), "Tongue\n\nFish")


def test_etymons_are_read_and_exported_while_the_store_cannot_be_written(desk, store, tmp_path):
    desk.decide("sme giehta", "fin käsi")
    locked = EtymonDesk(Store.open(store.home))
    event.listen(locked.store.engine, "checkout", lambda own, *_: own.execute(READ_ONLY))
    with pytest.raises(KinwordError, match="read-only"):
        locked.edit(KALA, note="Lost")
    for kind in (ExportFormat.HTML, ExportFormat.EDICTOR):
        export(locked.store, kind, tmp_path / kind)
        assert "käsi" in (tmp_path / kind).read_text("utf-8")
    assert etymons(locked.store) is etymons(locked.store)
    assert locked.numbered() == desk.numbered() and desk.numbered()[3] == "giehta käsi"


def test_a_save_that_arrives_twice_at_once_is_stored_once(desk, store):
    revision, pair = etymon_index(store)[1], desk.pair(KALA, GIELLA)
    twice = ([Decision(*pair, Verdict.UNRELATED, "Aili")] for _ in range(2))
    assert [write_save(store, "uid", revision, own, [], []) for own in twice] == [True, False]


def test_a_loan_makes_an_etymon_and_joins_none(desk):
    desk.decide("sme girji", "fin kirja", "loan", borrower=desk.id("sme girji"))
    [loan] = desk.etymon("fin kirja").in_role(Role.LOAN)
    assert (loan.word.headword, loan.direction) == ("girji", Direction.BORROWER)
    desk.decide(KALA, GIELLA, "loan")
    assert desk.numbered() == {1: "giella guolli kala", 2: "giella kala kieli", 3: "girji kirja"}


def test_numbers_and_notes_outlast_a_merge_of_words_and_its_undo(desk, store):
    before = list(etymons(store))
    merged = perform(store, MergeWords((desk.id(KALA), desk.id(KIELI))))
    assert (desk.numbered()[1], notes(desk)[1]) == ("giella guolli kala", "Fish\n\nTongue")
    perform(store, merged.undo)
    assert list(etymons(store)) == before


def test_a_split_and_its_undo_leave_the_etymon_whole(desk, store):
    desk.add("other.tsv", "word\tgloss\nkala\tcatch\n", "fin")
    derivative = desk.member("fin saa", Role.DERIVATIVE, base=KALA)
    rows = {desk.id(KALA): ("k", "ala"), desk.id(GUOLLI): ("g", "uolli")}
    desk.edit(KALA, derivative, alignment=rows)
    before, kala = desk.etymon(KALA), desk.id(KALA)
    _, other = dictionaries.records(store, word_ids=[kala])
    split = perform(store, SplitWord((kala,), (other.id,)))
    after = etymons(store).by_number[1]
    assert (after.ids, after.note, after.alignment) == (before.ids, "Fish", rows)
    assert [gloss.text for gloss in after.reflexes[0].glosses] == ["fish"]
    assert not etymons(store).holding(split.created)
    perform(store, split.undo)
    assert desk.etymon(KALA) == before


def test_an_etymon_outlasts_a_new_edition_that_changes_or_drops_its_words(desk, store):
    desk.edit(KALA, desk.member("fin saa", Role.DERIVATIVE, base=KALA))
    [name] = (x.dictionary.name for x in dictionaries.listings(store) if "fin" in x.dictionary.name)
    edition = File("fin.tsv", b"word\tgloss\nkala\tcatch\nkielli\ttongue\n")
    import_files(store, [edition], "fin", Target(name, replace=True, allow_loss=True))
    assert desk.numbered() == {1: "guolli kala saa", 2: "giella kielli"}
    assert [gloss.text for gloss in desk.etymon(KALA).reflexes[0].glosses] == ["catch"]
    assert notes(desk) == {1: "Fish", 2: "Tongue"}


def test_a_restore_neither_changes_a_number_nor_frees_one(desk, kinword, tmp_path):
    desk.decide("sme giehta", "fin käsi")
    kinword("backup", tmp_path / "backup.zip")
    desk.accept("sme jiekŋa", "fin jää")
    kinword("restore", tmp_path / "backup.zip")
    restored = EtymonDesk(Store.open(desk.store.home))
    restored.decide("sme mearra", "fin meri")
    assert list(restored.numbered().items())[2:] == [(3, "giehta käsi"), (5, "mearra meri")]


def test_two_processes_give_an_etymon_the_same_number(desk, store):
    other = EtymonDesk(Store.open(store.home))
    assert other.numbered() == desk.numbered()
    desk.decide("sme giehta", "fin käsi")
    assert other.numbered() == desk.numbered() and list(desk.numbered()) == [1, 2, 3]


SPELLINGS = ["jiekŋamearra", "jää", "meri", "jiõŋŋ", "miârr", "mearrajiekŋa", "kala"]
WORDS = {n: Word(n, "sme", word, word) for n, word in enumerate(SPELLINGS, start=1)}
VERDICTS = st.sampled_from([*Verdict, Verdict.COGNATE, Verdict.COGNATE, Verdict.LOAN, None])


@settings(deadline=None)
@given(st.lists(st.tuples(st.sampled_from(list(combinations(WORDS, 2))), VERDICTS), max_size=15))
def test_updates_number_every_related_pair_and_agree_with_starting_over(steps):
    index = EtymonIndex(words=WORDS)
    for pair, verdict in steps:
        index = index.supposing([Decision(*pair, verdict, "Aili")]).with_new_numbers
        assert all(record.number in index.records for record in index.unstored)
    anew = EtymonIndex(index.standings, index.logs, WORDS)
    assert list(anew.updated(index.standings, index.records.values())) == list(index)
    for pair, standing in index.standings.items():
        if standing.verdict.related:
            assert any(etymon.ids.issuperset(pair) for etymon in index)
