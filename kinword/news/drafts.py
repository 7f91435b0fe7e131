"""Saved drafts, and what has become of their numbers."""

from dataclasses import dataclass

from core.news.report import Report
from core.news.revisions import Revision, revisions
from db import news, tables
from db.news import Draft
from db.news import delete_draft as delete_draft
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


def save_draft(store: Store, version_id: int, author: str, report: Report) -> int:
    return news.save_draft(store, tables.version(store, version_id).id, author, report)


def open_draft(store: Store, table: StoredTable, draft: Draft) -> OpenedDraft:
    report = news.draft_report(store, draft.id)
    revised = revisions(report, load_version(store, table.version_id))
    return OpenedDraft(report, tables.version(store, draft.version_id), revised)
