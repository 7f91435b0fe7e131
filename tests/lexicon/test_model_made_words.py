import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from core.lexicon.entries import Origin, gloss_text, marked_headword
from db.lexicon import dictionaries, set_aside, words
from db.store import Store
from kinword.actions import perform
from kinword.cognates.evidence import gather
from kinword.cognates.ranking import RankingJob
from kinword.forms.accepting import AcceptPredictions, accept
from kinword.forms.projection import ProjectionJob
from kinword.lexicon import editing
from kinword.lexicon.starter import load_starter_if_empty
from kinword.meanings.building import SpaceJob


def marked(store, language):
    return {marked_headword(word) for word in words.words(store, language)}


def test_a_word_is_marked_until_a_real_dictionary_has_it(store, load):
    load_starter_if_empty(store)
    assert "kala (starter list)" in marked(store, "fin")
    load("kala|N|fisk")
    accept(store, "fin", [("uusio", words.words(store, "fin")[0])])
    assert marked(store, "fin") == {"kala", "uusio (predicted)"}
    load("uusio|N|recycled", name="more.tsv")
    assert marked(store, "fin") == {"kala", "uusio"}
    assert gloss_text(words.words(store, "fin")[1].glosses) == "recycled"
    for name in ("words.tsv", "more.tsv"):
        editing.remove_dictionary(store, name)
    assert {"kala (starter list)", "uusio (predicted)"} < marked(store, "fin")


def test_neither_starter_words_nor_predictions_are_evidence(store, load, kinword, tmp_path):
    load_starter_if_empty(store)
    load("guolli|N|fish", language="sme")
    load("čääʹcc|N|water", language="sms")
    accept(store, "sms", [("kuõll", words.words(store, "sme")[0])])
    evidence = gather(store, "sme", "sms")
    assert ([word.headword for word in evidence.b.words], evidence.others) == (["čääʹcc"], [])
    (tmp_path / "list.txt").write_text("kuõll\n", encoding="utf-8")
    refusal = kinword("rank", "sms", "sme", "--words", tmp_path / "list.txt", status=1)
    assert "accepted prediction" in refusal.err
    (tmp_path / "list.txt").write_text("kuõll\nčääʹcc\n", encoding="utf-8")
    (tmp_path / "pairs.tsv").write_text(
        "word_a\tword_b\nkuõll\tguolli\nčääʹcc\tguolli\n", encoding="utf-8"
    )
    for command, *file in (("rank", "--words", "list.txt"), ("score", "pairs.tsv")):
        done = kinword(command, "sms", "sme", *file[:-1], tmp_path / file[-1])
        assert [line.split("\t")[0] for line in done.out.splitlines()[1:]] == ["čääʹcc"]
        assert "accepted prediction" in done.err


def test_an_accepted_prediction_makes_no_model_stale(store, load):
    load("guolli|N|fish", language="sme")
    load("čääʹcc|N|water", language="sms")

    def inputs():
        jobs = RankingJob.of("sme", "sms"), SpaceJob(), ProjectionJob("sme", "sms")
        return [job.inputs(store) for job in jobs]

    before = inputs()
    receipt = perform(store, AcceptPredictions("sms", (("kuõll", None),)))
    assert inputs() == before
    perform(store, receipt.undo)
    assert inputs() == before
    accept(store, "sms", [("kuõll", None)])
    load("kuõll|N|fish", language="sms", name="more.tsv")
    assert all(new != old for new, old in zip(inputs(), before, strict=True))


def test_an_accepted_prediction_can_be_taken_back(store, load):
    load("kala|N|fish")
    source = words.words(store, "fin")[0]
    first, second = (perform(store, AcceptPredictions("fin", ((f, source),))) for f in ("aa", "bb"))
    redo = perform(store, first.undo).undo
    assert marked(store, "fin") == {"kala", "bb (predicted)"}
    perform(store, second.undo)
    assert (len(dictionaries.listings(store)), set_aside.listed(store)) == (1, [])
    perform(store, redo)
    assert [gloss_text(word.glosses) for word in words.words(store, "fin")] == ["fish", "fish"]


def test_the_model_made_words_of_a_released_store_are_marked(tmp_path):
    old = tmp_path / "kinword.sqlite"
    with ZipFile(Path(__file__).parents[1] / "released" / "0001.zip") as archive:
        archive.extract(old.name, tmp_path)
    credit = "Predicted by Kinword and accepted by its users"
    owner = (
        "SELECT dictionary_id FROM dictionary_parts WHERE json_extract(entries_by_language, ?) > 0"
    )
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute(f"UPDATE dictionaries SET starter = 1 WHERE id IN ({owner})", ["$.sme"])
        change = f"UPDATE dictionaries SET credit = ? WHERE id IN ({owner})"
        connection.execute(change, [credit, "$.sms"])
    store = Store.open(tmp_path)
    origins = {word.origin for code in ("sme", "sms") for word in words.words(store, code)}
    assert origins == {Origin.STARTER, Origin.PREDICTED}
