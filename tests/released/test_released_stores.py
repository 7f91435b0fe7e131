"""Each zip here is a backup that a release wrote, with a row in every table. Never rewrite one."""

import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest

from core.news.editing import DraftLine, arrangement_of
from db import forms, meanings, schema
from db.cognates import chosen_model
from db.news import drafts, ratings
from db.review import decisions, suggestions
from db.store import Store
from kinword.actions import perform
from kinword.cognates.browsing import ranking_in_use
from kinword.etymology.etymons import etymons
from kinword.export.gathering import findings
from kinword.meanings.resources import treebank_sentences
from kinword.news.actions import EditDraft
from kinword.news.drafts import drafts_of, open_draft
from kinword.review.naming import current_name
from kinword.tables.editions import list_tables, load_version

RELEASED = sorted(Path(__file__).parent.glob("*.zip"))


@pytest.fixture(params=RELEASED, ids=lambda path: path.stem)
def store(request, kinword, home):
    kinword("restore", request.param)
    return Store.open(home)


def test_every_version_has_a_store():
    assert [path.stem for path in RELEASED] == schema.known_versions()


def test_words_decisions_and_the_model_open(store, kinword, tmp_path):
    assert [row["gloss"] for row in kinword("words", "sms").rows] == ["fish", "water", "foot"]
    kept = [standing.decisions[0] for standing in decisions.standing(store).values()]
    assert [(d.verdict, d.author, d.note, d.proto_form) for d in kept] == [
        ("cognate", "Reviewer 1", "=1+1", "*kuolē"),
        ("unrelated", "Reviewer 2", "", ""),
    ]
    assert [etymon.note for etymon in findings(store).etymons if etymon.note] == ["A set"]
    assert len(ranking_in_use(store, "sme", "sms")) == 9
    assert kinword("rank", "sme", "sms", "--top", 1).rows[0]["word_b"] == "kueʹll"
    kinword("export", "giella", tmp_path / "north.xml")
    assert "kueʹll" in (tmp_path / "north.xml").read_text(encoding="utf-8")


def test_sets_become_etymons_with_their_notes_and_what_their_decisions_cite(tmp_path):
    with ZipFile(RELEASED[0]) as archive:
        old = archive.extract("kinword.sqlite", tmp_path)
    later_notes = [(1, "*kala", "SSA", "Newer"), (2, "", "", "In no set"), (3, "", "", "")]
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.executemany(
            "INSERT INTO annotations (word, proto_form, citation, note, author, time) "
            "VALUES (?, ?, ?, ?, 'Aili', '2027-01-03 00:00:00')",
            later_notes,
        )
    fish, lone = etymons(Store.open(tmp_path))
    assert [word.headword for word in fish.reflexes] == ["guolli", "kueʹll"]
    assert [proto.form for proto in fish.proto_forms] == ["*kala", "*kuolē"]
    assert (fish.number, fish.note, fish.citations[0].source) == (1, "Newer\n\nA set", "SSA")
    assert (lone.ids, lone.note) == ({2}, "In no set")


def test_meanings_and_forms_open(store):
    assert len(meanings.translations(store, "sme", "sms")) == 1
    assert len(treebank_sentences(store, "sme")) == 1
    assert [file.is_set_aside for file in forms.files(store)] == [False]
    assert len(suggestions.suggested_pairs(store, "sme", "sms")) == 1
    assert [line.form for line in forms.lines(store, forms.file_ids(store, "sme"))] == ["guolit"]
    assert [correction.line.form for correction in forms.corrections(store, "sme")] == ["juolggit"]


def test_tables_drafts_and_ratings_open(store):
    (table,) = list_tables(store)
    assert sorted(load_version(store, table.version_id).observations.value) == [8, 8.2, 8.4, 8.5]
    (draft,) = drafts_of(store, table)
    assert (table.removed_by, draft.removed_by) == (None, None)
    assert "8.2%" in open_draft(store, table, draft).report.headline.text
    assert [rating.answers.useful for rating in ratings.ratings(store)] == [7]
    assert drafts.draft_lessons(store) == ratings.rating_lessons(store) == []


def test_drafts_and_ratings_of_the_first_neural_planner_go_to_the_thesis_planner(home):
    home.mkdir()
    with zipfile.ZipFile(RELEASED[0]) as archive:
        archive.extractall(home)
    with closing(sqlite3.connect(next(home.glob("*.sqlite*")))) as old, old:
        old.execute("UPDATE ratings SET planner = 'neural'")
        old.execute(
            "UPDATE drafts SET planner = 'neural', report = json_set(report, '$.planner', 'neural')"
        )
    store = Store.open(home)
    (table,) = list_tables(store)
    (draft,) = drafts_of(store, table)
    assert draft.planner == open_draft(store, table, draft).report.planner == "thesis"
    assert [rating.planner for rating in ratings.ratings(store)] == ["thesis"]


def test_what_the_second_version_added_opens(kinword, home):
    kinword("restore", RELEASED[1])
    store = Store.open(home)
    assert chosen_model(store, "fin", "sme") == "svm"
    assert current_name(store, "Guest 1") == "Reviewer 1"
    kinword("dictionaries", "Finnish", "--bring-back")
    assert [row["word"] for row in kinword("words", "fin").rows] == ["kala"]


def test_a_released_draft_can_be_edited_and_put_back(store):
    (table,) = list_tables(store)
    (draft,) = drafts_of(store, table)
    released = open_draft(store, table, draft).report
    wanted = replace(arrangement_of(released), headline=DraftLine(text="Mine", is_typed=True))
    receipt = perform(store, EditDraft(draft.id, wanted))
    edited = open_draft(store, table, draft).report
    assert edited.headline.text == "Mine"
    assert "8.2%" in edited.prose[0]
    perform(store, receipt.undo)
    assert open_draft(store, table, draft).report == released
