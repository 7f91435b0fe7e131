"""Paradigms, corrections and gaps in the store."""

import pytest

from core.errors import KinwordError
from core.forms.projector import Projector
from core.forms.reading import ParadigmLine
from core.io.files import File
from core.io.weights import DamagedFileError
from core.progress import finish
from db import forms, runs
from db.lexicon import dictionaries, words
from kinword.actions import perform
from kinword.forms import gaps
from kinword.forms.accepting import AcceptPredictions, accept
from kinword.forms.actions import AddParadigmFiles, CorrectForm, RemoveParadigmFile
from kinword.forms.inflection import InflectionJob, Status, guessed_paradigms
from kinword.forms.knowledge import correct, import_paradigms, knowledge
from kinword.forms.projection import SHOWN_FORMS, ProjectionJob, project
from kinword.jobs import unfinished_runs
from kinword.jobs.lanes import do_next
from kinword.lexicon.importing import import_files
from kinword.lexicon.starter import load_starter_if_empty
from kinword.meanings.building import SpaceJob
from kinword.meanings.descriptions import LandmarksJob
from tests.support.invented_forms import (
    MISSING,
    STEMS,
    UNCONFIRMED,
    cognate,
    load_sisters,
    rows,
    tsv,
)


def load_paradigms(store, count=64):
    import_paradigms(store, "sme", [File("nouns.tsv", tsv(rows(count)).encode())])


def drafted(store, run, lemma):
    cells = finish(guessed_paradigms(store, run, knowledge(store, "sme"), [lemma]))
    return {cell.line.tags_text: cell for cell in cells}


def test_a_correction_shows_at_once_and_the_next_run_learns_from_it(store):
    load_paradigms(store)
    run = InflectionJob("sme").run_now(store)
    for lemma in ("talo", "tupa", "tumo"):
        correct(store, "sme", ParadigmLine(lemma, lemma + "tta", "N;PRIV;SG"), "tester")
    assert drafted(store, run, "talo")["N;PRIV;SG"].status is Status.CORRECTED
    assert drafted(store, run, "tola")["N;PRIV;SG"].status is Status.DOUBTFUL
    assert run.inputs != knowledge(store, "sme").inputs
    run = InflectionJob("sme").run_now(store)
    assert drafted(store, run, "tola")["N;PRIV;SG"].line.form == "tolatta"


def test_a_correction_outlasts_a_new_edition_until_it_is_withdrawn(store):
    load_paradigms(store)
    lemma, form, tags = rows()[0]
    correct(store, "sme", ParadigmLine(lemma, "odd", tags), "tester")
    load_paradigms(store, 20)
    assert [file.forms for file in forms.files(store) if not file.is_set_aside] == [20]
    taught = [example.form for example in knowledge(store, "sme").examples()]
    assert "odd" in taught and form not in taught
    correct(store, "sme", ParadigmLine(lemma, "", tags), "tester")
    assert form in [example.form for example in knowledge(store, "sme").examples()]


def test_a_replaced_file_is_called_so_and_comes_back(store):
    load_paradigms(store)
    receipt = perform(store, AddParadigmFiles("sme", (File("nouns.tsv", tsv(rows(1)).encode()),)))
    assert receipt.message == "Replaced nouns.tsv (North Sami, 64 forms). Forms now: 1."
    assert len(knowledge(store, "sme").examples()) == 1
    perform(store, receipt.undo)
    assert len(knowledge(store, "sme").examples()) == 64


def test_corrections_stay_in_reach_without_any_file(store):
    perform(store, AddParadigmFiles("Skolt", (File("nouns.tsv", tsv(rows()).encode()),)))
    perform(store, CorrectForm("sms", ParadigmLine("tupa", "tuvan", "N;GEN;SG")), "tester")
    run = InflectionJob("sms").run_now(store)
    perform(store, RemoveParadigmFile(set_aside=forms.file_ids(store)))
    assert forms.languages(store) == ["sms"]
    [cell] = finish(guessed_paradigms(store, run, knowledge(store, "sms"), ["Tupa"]))
    assert (cell.line.form, cell.status) == ("tuvan", Status.CORRECTED)


def test_a_correction_settles_the_part_of_speech(store):
    load_paradigms(store)
    import_paradigms(store, "sme", [File("adjectives.tsv", b"uusi\tuuden\tADJ;GEN;SG")])
    run = InflectionJob("sme").run_now(store)
    assert "N;GEN;SG" in drafted(store, run, "tappo")
    correct(store, "sme", ParadigmLine("tappo", "tapon", "ADJ;GEN;SG"), "tester")
    assert drafted(store, run, "tappo")["ADJ;GEN;SG"].status is Status.CORRECTED


@pytest.mark.parametrize(
    ("typed", "taught", "status"),
    [("a~ b", ["a", "b"], "corrected"), ("*a ?", ["a"], "corrected"), ("-", [], "absent")],
)
def test_variants_copied_predictions_and_cells_that_do_not_exist(store, typed, taught, status):
    load_paradigms(store, 16)
    run = InflectionJob("sme").run_now(store)
    correct(store, "sme", ParadigmLine("tappo", typed, "N;GEN;SG"), "tester")
    cell, examples = drafted(store, run, "tappo")["N;GEN;SG"], knowledge(store, "sme").examples()
    assert [example.form for example in examples if example.lemma == "tappo"] == taught
    assert (cell.forms, cell.status) == (taught or [""], status)


def test_the_forms_pages_runs_do_not_wait_behind_other_work(store):
    load_paradigms(store, 16)
    others = [job.queue(store) for job in (LandmarksJob(), SpaceJob())]
    run = InflectionJob("sme").queue(store)
    do_next(store, run.lane)
    assert InflectionJob("sme").active(store).id == run.id
    assert unfinished_runs(store) == [runs.get(store, other.id) for other in others]


def test_a_missing_model_file_gets_a_message(store):
    load_paradigms(store, 16)
    run = InflectionJob("sme").run_now(store)
    (store.run_folder(run.id) / "examples.parquet").unlink()
    with pytest.raises(DamagedFileError, match="Train again"):
        drafted(store, run, "talo")


def test_a_gap_closes_only_when_its_form_is_accepted(store):
    load_sisters(store)
    run = gaps.GapsJob("sme", "sms").run_now(store)
    found = {gap.word.headword: gap for gap in gaps.gaps(store, run)}
    assert found[MISSING].form == cognate(MISSING)
    assert not found.keys() & {UNCONFIRMED, STEMS[0]}
    for form in (cognate(MISSING), cognate(MISSING), "another"):
        accept(store, "sms", [(form, found[MISSING].word)])
    assert MISSING not in [gap.word.headword for gap in gaps.gaps(store, run)]
    added = words.words(store, "sms")[-2:]
    assert [word.headword for word in added] == [cognate(MISSING), "another"]
    assert added[0].glosses[0].text == f"meaning of {MISSING}"
    accepted = [own for own in dictionaries.listings(store) if "Accepted" in own.dictionary.name]
    assert [own.entries_by_language for own in accepted] == [{"sms": 2}]


def test_of_two_gaps_with_one_form_each_is_closed_and_reopened_alone(store):
    load_sisters(store)
    twin = MISSING[:-1] + {"a": "o", "o": "a"}[MISSING[-1]]
    run, form = gaps.GapsJob("sme", "sms").run_now(store), cognate(MISSING)

    def open_gaps():
        return {gap.word.headword: gap.word for gap in gaps.gaps(store, run) if gap.form == form}

    found = open_gaps()
    perform(store, AcceptPredictions("sms", ((form, found[MISSING]),)))
    assert open_gaps().keys() == {twin}
    second = perform(store, AcceptPredictions("sms", ((form, found[twin]),)))
    assert not open_gaps()
    perform(store, second.undo)
    assert open_gaps().keys() == {twin}
    [[best, *_]] = finish(project(store, runs.get(store, run.parent_id), [twin], top=SHOWN_FORMS))
    assert best.probability in [pytest.approx(gap.probability) for gap in gaps.gaps(store, run)]


def test_an_accepted_form_never_sets_the_starter_words_aside(store):
    load_starter_if_empty(store)
    with pytest.raises(KinwordError, match="Import a dictionary of Skolt Sami"):
        accept(store, "sms", [("kõll", None)])
    assert len(words.words(store, "sms")) > 100


def test_a_form_accepted_into_a_transcribed_language_is_a_transcription(store):
    import_files(store, [File("w.tsv", b"transcription\tgloss\nkala\tfish\n")], "izh")
    for _ in range(2):
        accept(store, "izh", [("vesi", None)])
    found = [(word.headword, word.transcribed) for word in words.words(store, "izh")]
    assert found == [("kala", True), ("vesi", True)]


def test_the_projector_does_not_take_its_own_predictions_for_words(store, monkeypatch):
    load_sisters(store)
    job, seen, train = ProjectionJob("sme", "sms"), [], Projector.from_pairs

    def watched(pairs, attested):
        seen.extend(attested)
        return train(pairs, attested)

    monkeypatch.setattr(Projector, "from_pairs", watched)
    accept(store, job.b, [("uusio", words.words(store, job.a)[0])])
    job.run_now(store)
    assert set(seen) == {word.spelling for word in words.words(store, job.b)} - {"uusio"}
