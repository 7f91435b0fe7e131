"""A draft keeps its version of the table, and shows what a refresh has revised."""

import pytest

from core.errors import KinwordError
from core.io.files import File
from core.news.brief import Brief
from core.news.lessons import PlansOffered, fact_keys
from core.tables.reading import read_table
from core.tables.recipe import Recipe
from kinword.actions import perform
from kinword.news.actions import RemoveDraft, SaveDraft
from kinword.news.drafts import draft_lessons, drafts_of, open_draft, save_draft
from kinword.news.reports import write_report
from kinword.tables import editions
from kinword.tables.actions import RemoveTable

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
    report = write_report(table, focus="FI", planner="heuristic")
    save_draft(store, stored.version_id, "Aino", report)
    return stored, report


def test_a_draft_comes_back_as_it_was_saved_and_only_once(store, saved):
    stored, report = saved
    save_draft(store, stored.version_id, "Aino", report)
    (draft,) = drafts_of(store, stored)
    opened = open_draft(store, stored, draft)
    assert (draft.author, opened.report, opened.revisions) == ("Aino", report, [])


def test_a_refresh_shows_revised_and_withdrawn_cells_only(store, saved):
    stored, report = saved
    second = FIRST.replace("7.5,p", "7.3,").replace("6.0", "").replace("6.6", "6.7")
    refreshed = keep(store, second + "FI,2024-03,7.9,p\n", into=stored.id)
    opened = open_draft(store, refreshed, drafts_of(store, refreshed)[0])
    assert (opened.report, opened.version.number) == (report, 1)
    changes = {(r.then.value, r.now and r.now.value) for r in opened.revisions}
    assert changes == {(7.5, 7.3), (6.0, None)}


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
    report = write_report(table, focus="A", planner="heuristic")
    save_draft(store, stored.version_id, "Aino", report)
    (draft,) = drafts_of(store, stored)

    def changes(latest):
        return open_draft(store, latest, draft).changes

    assert changes(editions.correct(store, stored.id, Recipe("Nights"))) == {}
    scaled = editions.correct(store, stored.id, Recipe(series={"value": {"scale": 1000}}))
    assert changes(scaled)[report.headline.text] == ["The scale was 1, and is now 1,000."]
    ranks = changes(keep(store, text + "G,100,900\n", into=stored.id))
    assert ranks
    assert all(found == ["There are new figures to rank: G."] for found in ranks.values())


def test_a_draft_is_a_lesson_until_it_is_removed(store):
    stored = keep(store, FIRST)
    table = editions.load_version(store, stored.version_id)
    report = write_report(table, focus="FI", planner="heuristic")
    brief = Brief("FI", table.periods[-1], themes=("jobs",), pinned=frozenset("a"))
    offered = PlansOffered(stored.version_id, brief, {"heuristic": fact_keys(report)})
    draft = save_draft(store, stored.version_id, "Aino", report, offered)
    (lesson,) = draft_lessons(store)
    assert (lesson.draft_id, lesson.offered, lesson.saved) == (draft, offered, fact_keys(report))
    perform(store, RemoveDraft(draft))
    assert draft_lessons(store) == []
