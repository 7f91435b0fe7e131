"""A draft keeps its version of the table, and shows what a refresh has revised."""

import pytest

from core.errors import KinwordError
from core.io.files import File
from core.tables.reading import read_table
from db import news
from kinword.news.drafts import drafts_of, open_draft, save_draft
from kinword.news.reports import write_report
from kinword.tables import editions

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


def test_a_deleted_draft_or_table_gives_a_message(store, saved):
    stored, report = saved
    (draft,) = drafts_of(store, stored)
    news.delete_draft(store, draft.id)
    with pytest.raises(KinwordError, match="deleted"):
        open_draft(store, stored, draft)
    editions.remove(store, stored.id)
    with pytest.raises(KinwordError):
        save_draft(store, stored.version_id, "Aino", report)
