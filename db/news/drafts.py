"""Saved drafts, each with its earlier states."""

import json
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import JSON, ForeignKey, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.errors import KinwordError
from core.news.lessons import DraftOrigin, StoredStory, fact_keys
from core.news.report import Report
from db.base import Base, now
from db.review import reviewers
from db.store import Store
from db.tables import StoredTable, VersionRow

_UNDO_STEPS = 100


class DraftRow(Base):
    """`report` is kept whole, with its cells, so that it reads the same after any later release."""

    __tablename__ = "drafts"
    # An id may be in a link that was sent to a colleague, so it is never used twice.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    version_id: Mapped[int] = mapped_column(
        ForeignKey("table_versions.id", ondelete="CASCADE"), index=True
    )
    author: Mapped[str]
    saved_at: Mapped[datetime] = mapped_column(default=now)
    headline: Mapped[str]
    planner: Mapped[str]
    report: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True)
    removed_by: Mapped[str | None]
    offered: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """The draft's `DraftOrigin`."""
    edited_by: Mapped[str | None]
    revision: Mapped[int] = mapped_column(server_default="0")


class DraftStateRow(Base):
    """A draft as it was before an edit or, if `is_undone`, before an undo. These are two stacks."""

    __tablename__ = "draft_states"

    id: Mapped[int] = mapped_column(primary_key=True)
    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id", ondelete="CASCADE"), index=True)
    is_undone: Mapped[bool]
    version_id: Mapped[int] = mapped_column(ForeignKey("table_versions.id"))
    report: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True)


@dataclass(frozen=True, slots=True)
class Draft:
    id: int
    version_id: int
    author: str
    saved_at: datetime
    headline: str
    planner: str
    removed_by: str | None
    edited_by: str | None
    revision: int


@dataclass(frozen=True, slots=True)
class DraftContent:
    """Drafts of Kinword 0.1.0 have no `origin`."""

    draft: Draft
    report: Report
    origin: DraftOrigin | None
    can_undo: bool
    can_redo: bool


def save_draft(
    store: Store, version_id: int, author: str, report: Report, origin: DraftOrigin | None = None
) -> int:
    """The draft's id. Saving the same report again gives the same draft."""
    own = {"version_id": version_id, "headline": report.headline.text}
    current = reviewers.names(store).current
    with store.writing() as session:
        for row in session.scalars(select(DraftRow).filter_by(**own)):
            if (
                current(row.author) == current(author)
                and msgspec.convert(row.report, Report) == report
            ):
                row.removed_by = None
                return row.id
        row = DraftRow(**own, author=author, planner=report.planner, report=asdict(report))
        row.offered = json.loads(msgspec.json.encode(origin))
        session.add(row)
        session.flush()
        return row.id


def drafts_of(store: Store, table: StoredTable) -> list[Draft]:
    """Those of every version of the table, the newest first and the removed ones last."""
    query = select(DraftRow).join(VersionRow).filter_by(table_id=table.id)
    query = query.order_by(DraftRow.removed_by.is_not(None), DraftRow.id.desc())
    with store.reading() as session:
        return [_draft(store, row) for row in session.scalars(query)]


def content(store: Store, draft_id: int) -> DraftContent:
    stacks = select(DraftStateRow.is_undone).filter_by(draft_id=draft_id).distinct()
    with store.reading() as session:
        row, undone = _row(session, draft_id), set(session.scalars(stacks))
        origin = msgspec.convert(row.offered, DraftOrigin) if row.offered else None
        report = msgspec.convert(row.report, Report)
        return DraftContent(_draft(store, row), report, origin, False in undone, True in undone)


def draft(store: Store, draft_id: int) -> Draft:
    with store.reading() as session:
        return _draft(store, _row(session, draft_id))


def edit(store: Store, draft_id: int, by: str, version_id: int, report: Report) -> None:
    """What the draft was can be brought back by `step`, up to the last `_UNDO_STEPS` edits."""
    states = select(DraftStateRow).filter_by(draft_id=draft_id).order_by(DraftStateRow.id.desc())
    with store.writing() as session:
        _change(session, _row(session, draft_id), by, version_id, asdict(report), is_undo=False)
        session.execute(delete(DraftStateRow).filter_by(draft_id=draft_id, is_undone=True))
        for state in session.scalars(states.offset(_UNDO_STEPS)).all():
            session.delete(state)


def step(store: Store, draft_id: int, by: str, *, is_redo: bool) -> bool:
    """Undo the last edit, or redo the last that was undone. False if there is none."""
    states = select(DraftStateRow).filter_by(draft_id=draft_id, is_undone=is_redo)
    with store.writing() as session:
        if state := session.scalar(states.order_by(DraftStateRow.id.desc()).limit(1)):
            row = _row(session, draft_id)
            _change(session, row, by, state.version_id, state.report, is_undo=not is_redo)
            session.delete(state)
        return state is not None


def set_removed(store: Store, draft_id: int, by: str | None) -> None:
    """Set the draft aside or, given None, bring it back."""
    with store.writing() as session:
        _row(session, draft_id).removed_by = by


def _change(
    session: Session,
    row: DraftRow,
    by: str,
    version_id: int,
    report: dict[str, Any],
    *,
    is_undo: bool,
) -> None:
    was = {"version_id": row.version_id, "report": row.report}
    session.add(DraftStateRow(draft_id=row.id, is_undone=is_undo, **was))
    row.version_id, row.report, row.headline = version_id, report, report["headline"]["text"]
    row.edited_by, row.revision = by, row.revision + 1


def _row(session: Session, draft_id: int) -> DraftRow:
    if (row := session.get(DraftRow, draft_id)) is None:
        raise KinwordError("That draft is no longer in the store. Choose another.")
    return row


def _draft(store: Store, row: DraftRow) -> Draft:
    found = Draft(*(getattr(row, field.name) for field in fields(Draft)))
    return replace(found, author=reviewers.names(store).current(found.author))


def draft_lessons(store: Store) -> list[StoredStory]:
    """Oldest first, without removed drafts and those that have no origin."""
    query = select(DraftRow).filter_by(removed_by=None).where(DraftRow.offered.is_not(None))
    with store.reading() as session:
        return [_lesson(row) for row in session.scalars(query.order_by(DraftRow.id))]


def _lesson(row: DraftRow) -> StoredStory:
    origin = msgspec.convert(row.offered, DraftOrigin)
    story = fact_keys(msgspec.convert(row.report, Report))
    return StoredStory(origin.version_id, origin.brief, story)
