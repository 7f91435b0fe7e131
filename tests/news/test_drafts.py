"""A draft keeps its version of the table and its edits, and shows what must be checked."""

from dataclasses import replace

import pytest

from core.errors import KinwordError
from core.io.files import File
from core.news.brief import Brief
from core.news.editing import DraftLine, arrangement_of
from core.news.lessons import DraftOrigin, StoredStory, fact_keys
from core.news.rendering.formats import ReportFormat, render
from core.tables.reading import read_table
from core.tables.recipe import Recipe
from db.news.drafts import draft_lessons
from kinword.actions import perform
from kinword.news.actions import EditDraft, RemoveDraft, SaveDraft, UndoEdit
from kinword.news.drafts import drafts_of, open_draft, save_draft
from kinword.tables import editions
from kinword.tables.actions import RemoveTable
from tests.support.news_desk import planned

FIRST = (
    "country,period,unemployment rate (%),flag\n"
    "FI,2024-01,7.1,\nFI,2024-02,7.5,p\nEU27_2020,2024-02,6.0,\nFI,2020-01,6.6,\n"
)


def keep(store, text, into=None):
    file = File("jobs.csv", text.encode())
    return editions.save(store, editions.TableEdition(file), read_table(file).table, into=into)


@pytest.fixture
def saved(store):
    stored = keep(store, FIRST)
    table = editions.load_version(store, stored.version_id)
    report = planned(table, "FI").report
    save_draft(store, stored.version_id, "Aino", report)
    return stored, report


def reopened(store, stored):
    return open_draft(store, stored, drafts_of(store, stored)[0])


def reasons(opened):
    return {sentence.text: " ".join(mark.reasons) for sentence, mark in opened.marks.items()}


def rewrite(store, stored, text):
    """Put these words in the place of the first sentence."""
    opened = reopened(store, stored)
    wanted = arrangement_of(opened.report)
    (first, *rest), *others = wanted.paragraphs
    paragraphs = (DraftLine(first.facts, text, is_typed=True), *rest), *others
    perform(store, EditDraft(opened.content.draft.id, replace(wanted, paragraphs=paragraphs)))


def update(store, stored):
    opened = reopened(store, stored)
    wanted = arrangement_of(opened.report)
    return perform(store, EditDraft(opened.content.draft.id, wanted, stored.version_id))


def test_a_draft_comes_back_as_it_was_saved_and_only_once(store, saved):
    stored, report = saved
    save_draft(store, stored.version_id, "Aino", report)
    (draft,) = drafts_of(store, stored)
    opened = open_draft(store, stored, draft)
    assert (draft.author, opened.report, opened.marks) == ("Aino", report, {})


def test_edits_are_undone_and_redone_in_turn_and_a_new_edit_ends_the_redoing(store, saved):
    stored, report = saved
    draft = drafts_of(store, stored)[0].id

    def after(action):
        perform(store, action)
        return next(reopened(store, stored).report.sentences).text

    rewrite(store, stored, "One.")
    rewrite(store, stored, "Two.")
    assert after(UndoEdit(draft)) == "One."
    assert after(UndoEdit(draft)) == next(report.sentences).text
    assert not perform(store, UndoEdit(draft)).changed
    assert after(UndoEdit(draft, is_redo=True)) == "One."
    rewrite(store, stored, "Three.")
    assert after(UndoEdit(draft, is_redo=True)) == "Three."
    assert after(UndoEdit(draft)) == "One."


def test_a_wrong_number_is_marked_and_noted_in_exports(store, saved):
    stored, _ = saved
    rewrite(store, stored, "Joblessness hit 7.5%, up from 7.2%.")
    opened = reopened(store, stored)
    assert [mark.numbers for mark in opened.marks.values()] == [("7.2",)]
    assert "Its cells do not give 7.2." in render(opened.exported, ReportFormat.TEXT).decode()


def test_a_refresh_marks_the_sentences_whose_cells_were_revised_or_withdrawn(store, saved):
    stored, report = saved
    later = "FI,2024-03,7.9,p\n"
    assert reopened(store, keep(store, FIRST.replace("6.6", "6.7") + later, stored.id)).marks == {}
    second = FIRST.replace("7.5,p", "7.3,").replace("6.0", "") + later
    opened = reopened(store, keep(store, second, into=stored.id))
    assert (opened.report, opened.version.number) == (report, 1)
    first, *_, last = (reasons(opened)[sentence.text] for sentence in report.sentences)
    assert "FI, 2024-02 was 7.5 (provisional), and is now 7.3." in first
    assert "was 6, and is now missing." in last


def test_an_update_rewords_kinwords_sentences_and_marks_the_editors_until_confirmed(store, saved):
    stored, _ = saved
    rewrite(store, stored, "More people were out of work.")
    refreshed = keep(store, FIRST.replace("7.5,p", "6.9,") + "FI,2024-03,7.9,p\n", into=stored.id)
    updated = update(store, refreshed)
    opened = reopened(store, refreshed)
    assert "falls to 6.9% in February" in opened.report.headline.text
    assert list(reasons(opened)) == ["More people were out of work."]
    assert "fell to 6.9%" in reasons(opened)["More people were out of work."]
    perform(store, updated.undo)
    assert reopened(store, refreshed).version.number == 1
    update(store, refreshed)
    rewrite(store, refreshed, "More people were out of work.")
    assert reopened(store, refreshed).marks == {}


def test_a_new_expected_value_marks_its_sentence(store):
    stored = editions.correct(store, keep(store, FIRST).id, Recipe(expected="7"))
    table = editions.load_version(store, stored.version_id)
    save_draft(store, stored.version_id, "", planned(table, "FI").report)
    corrected = editions.correct(store, stored.id, Recipe(expected="8"))
    ((text, reason),) = reasons(reopened(store, corrected)).items()
    assert "above the 7.0%" in text
    assert "below the 8.0%" in reason


def test_a_removed_draft_or_table_comes_back(store, saved):
    stored, report = saved
    (draft,) = drafts_of(store, stored)
    draft_gone = perform(store, RemoveDraft(draft.id), "Biret")
    table_gone = perform(store, RemoveTable(stored.id), "Biret")
    assert [each.removed_by for each in drafts_of(store, stored)] == ["Biret"]
    with pytest.raises(KinwordError, match="has been removed"):
        perform(store, SaveDraft(stored.version_id, report))
    perform(store, table_gone.undo)
    perform(store, draft_gone.undo)
    assert (editions.list_tables(store), drafts_of(store, stored)) == ([stored], [draft])


def test_a_new_scale_or_a_new_rival_flags_sentences(store):
    text = "Overnight stays\nRegion,2022,2023\nA,500,900\nB,400,450\nC,300,310\nD,200,190\n"
    stored = keep(store, text)
    table = editions.load_version(store, stored.version_id)
    report = planned(table, "A").report
    save_draft(store, stored.version_id, "Aino", report)
    (draft,) = drafts_of(store, stored)

    def changes(latest):
        return reasons(open_draft(store, latest, draft))

    assert changes(editions.correct(store, stored.id, Recipe("Nights"))) == {}
    scaled = editions.correct(store, stored.id, Recipe(series={"value": {"scale": 1000}}))
    assert "The scale was 1, and is now 1,000." in changes(scaled)[report.headline.text]
    ranks = changes(keep(store, text + "G,100,900\n", into=stored.id))
    assert ranks
    assert all("There are new figures to rank: G." in found for found in ranks.values())


def test_a_draft_is_a_lesson_until_it_is_removed(store):
    stored = keep(store, FIRST)
    table = editions.load_version(store, stored.version_id)
    report = planned(table, "FI").report
    brief = Brief("FI", table.periods[-1], themes=("jobs",), pinned=frozenset("a"))
    origin = DraftOrigin(stored.version_id, brief)
    draft = save_draft(store, stored.version_id, "Aino", report, origin)
    assert draft_lessons(store) == [StoredStory(stored.version_id, brief, fact_keys(report))]
    perform(store, RemoveDraft(draft))
    assert draft_lessons(store) == []
