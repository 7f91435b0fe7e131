"""Saved drafts: editing them, and what in them must be checked."""

from contextlib import suppress
from dataclasses import dataclass, replace

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.checks import SentenceMark, TableFacts, marks, noted
from core.news.editing import Arrangement, edited
from core.news.lessons import DraftOrigin
from core.news.planners.outline import Outline
from core.news.report import Report, Sentence
from core.tables.table import Table
from db import tables
from db.news import drafts
from db.news.drafts import Draft, DraftContent
from db.news.drafts import drafts_of as drafts_of
from db.store import Store
from db.tables import StoredTable, Version
from kinword.news.reports import outline_of
from kinword.tables.editions import load_version


@dataclass(frozen=True, slots=True)
class OpenedDraft:
    """`outline` has the facts that can be added. It is None if the table no longer gives any."""

    content: DraftContent
    version: Version
    outline: Outline | None
    marks: dict[Sentence, SentenceMark]

    @property
    def report(self) -> Report:
        return self.content.report

    @property
    def exported(self) -> Report:
        return noted(self.report, self.marks)


def save_draft(
    store: Store, version_id: int, author: str, report: Report, origin: DraftOrigin | None = None
) -> int:
    tables.kept_table(store, tables.version(store, version_id).table_id)
    return drafts.save_draft(store, version_id, author, report, origin)


def open_draft(store: Store, table: StoredTable, draft: Draft) -> OpenedDraft:
    """The draft as it was last edited, checked against the table's latest version."""
    content = drafts.content(store, draft.id)
    report, version = content.report, tables.version(store, content.draft.version_id)
    own, latest = load_version(store, version.id), load_version(store, table.version_id)
    outline = _outline(own, report, content.origin)
    then = now = TableFacts.of(own, outline)
    if latest is not own:
        now = TableFacts.of(latest, _outline(latest, report, content.origin))
    return OpenedDraft(content, version, outline, marks(report, then, now))


def rearranged(
    store: Store, version_id: int, report: Report, origin: DraftOrigin | None, wanted: Arrangement
) -> Report:
    """The report as its editor wants it, worded from this version of its table."""
    tables.kept_table(store, tables.version(store, version_id).table_id)
    if outline := _outline(load_version(store, version_id), report, origin):
        return edited(report, wanted, outline)
    raise KinwordError(
        f"That version of the table has no figures for this story on {report.period}. "
        "Export the draft as it is, or begin another under Plans."
    )


def _outline(table: Table, report: Report, origin: DraftOrigin | None) -> Outline | None:
    """For the report's own period, even where the table has since got later ones."""
    brief = origin.brief if origin else Brief(report.focus or None)
    with suppress(KinwordError):
        outline = outline_of(table, brief)
        if str(outline.scope.period) == report.period:
            return outline
        return outline_of(table, replace(brief, period=table.find_period(report.period)))
    return None
