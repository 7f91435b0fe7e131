"""Saved drafts, and what has become of their numbers."""

from dataclasses import dataclass

from core.news.lessons import PlansOffered
from core.news.report import Report
from core.news.revisions import Revision, changes_of_meaning, revisions
from db import news, tables
from db.news import Draft
from db.news import draft_lessons as draft_lessons
from db.news import drafts_of as drafts_of
from db.store import Store
from db.tables import StoredTable, Version
from kinword.tables.editions import load_version


@dataclass(frozen=True, slots=True)
class OpenedDraft:
    """A draft as it was saved, with how its cells differ in the table's latest version."""

    report: Report
    version: Version
    revisions: list[Revision]
    changes: dict[str, list[str]]
    """For a sentence's text, what else in the table may have made it untrue."""


def save_draft(
    store: Store, version_id: int, author: str, report: Report, offered: PlansOffered | None = None
) -> int:
    tables.kept_table(store, tables.version(store, version_id).table_id)
    return news.save_draft(store, version_id, author, report, offered)


def open_draft(store: Store, table: StoredTable, draft: Draft) -> OpenedDraft:
    report = news.draft_report(store, draft.id)
    then, now = load_version(store, draft.version_id), load_version(store, table.version_id)
    version = tables.version(store, draft.version_id)
    return OpenedDraft(
        report, version, revisions(report, now), changes_of_meaning(report, then, now)
    )
