"""Saved drafts, and ratings of reports. A rating keeps its text, and outlives its table."""

import json
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import JSON, CheckConstraint, ForeignKey, UniqueConstraint, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Mapped, mapped_column

from core.errors import KinwordError
from core.news.lessons import DraftLesson, FactKeys, PlansOffered, RatingLesson, fact_keys
from core.news.ratings import Answers, Rating
from core.news.report import Report
from db.base import Base, now
from db.review import reviewers
from db.store import Store
from db.tables import StoredTable, VersionRow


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
    report: Mapped[dict[str, Any]] = mapped_column(JSON)
    removed_by: Mapped[str | None]
    offered: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    edited_by: Mapped[str | None]
    revision: Mapped[int] = mapped_column(server_default="0")


class DraftStateRow(Base):
    """A draft as it was before an edit or, if `is_undone`, before an undo. These are two stacks."""

    __tablename__ = "draft_states"

    id: Mapped[int] = mapped_column(primary_key=True)
    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id", ondelete="CASCADE"), index=True)
    is_undone: Mapped[bool]
    version_id: Mapped[int] = mapped_column(ForeignKey("table_versions.id"))
    report: Mapped[dict[str, Any]] = mapped_column(JSON)


@dataclass(frozen=True, slots=True)
class Draft:
    id: int
    version_id: int
    author: str
    saved_at: datetime
    headline: str
    planner: str
    removed_by: str | None


def save_draft(
    store: Store, version_id: int, author: str, report: Report, offered: PlansOffered | None = None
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
        row.offered = json.loads(msgspec.json.encode(offered))
        session.add(row)
        session.flush()
        return row.id


def drafts_of(store: Store, table: StoredTable) -> list[Draft]:
    """Those of every version of the table, the newest first and the removed ones last."""
    query = select(*(getattr(DraftRow, field.name) for field in fields(Draft)))
    query = query.join(VersionRow).filter_by(table_id=table.id)
    query = query.order_by(DraftRow.removed_by.is_not(None), DraftRow.id.desc())
    with store.reading() as session:
        drafts = [Draft(*row) for row in session.execute(query)]
    current = reviewers.names(store).current
    return [replace(draft, author=current(draft.author)) for draft in drafts]


def draft_report(store: Store, draft_id: int) -> Report:
    with store.reading() as session:
        row = session.get(DraftRow, draft_id)
        if row is None:
            raise KinwordError("That draft is no longer in the store. Choose another.")
        return msgspec.convert(row.report, Report)


def draft_removed_by(store: Store, draft_id: int) -> str | None:
    with store.reading() as session:
        return session.scalar(select(DraftRow.removed_by).filter_by(id=draft_id))


def set_draft_removed(store: Store, draft_id: int, by: str | None) -> None:
    """Set the draft aside or, given None, bring it back."""
    with store.writing() as session:
        session.execute(update(DraftRow).filter_by(id=draft_id).values(removed_by=by))


def draft_lessons(store: Store) -> list[DraftLesson]:
    """Oldest first, without removed drafts and those that have no record of their plans."""
    query = select(DraftRow).filter_by(removed_by=None).where(DraftRow.offered.is_not(None))
    current = reviewers.names(store).current
    with store.reading() as session:
        return [
            DraftLesson(
                row.id,
                row.revision,
                current(row.author),
                row.planner,
                msgspec.convert(row.offered, PlansOffered),
                fact_keys(msgspec.convert(row.report, Report)),
            )
            for row in session.scalars(query.order_by(DraftRow.id))
        ]


class RatingRow(Base):
    __tablename__ = "ratings"
    __table_args__ = (
        UniqueConstraint("version_id", "rater", "area", "planner"),
        CheckConstraint(
            "min(topical, coherent, useful) >= 1 AND max(topical, coherent, useful) <= 7", "scale"
        ),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    version_id: Mapped[int | None] = mapped_column(
        ForeignKey("table_versions.id", ondelete="SET NULL")
    )
    rater: Mapped[str]
    area: Mapped[str]
    planner: Mapped[str]
    text: Mapped[str]
    topical: Mapped[int]
    coherent: Mapped[int]
    useful: Mapped[int]
    created_at: Mapped[datetime] = mapped_column(default=now)
    plan: Mapped[list[list[str]] | None] = mapped_column(JSON(none_as_null=True))


def record_rating(
    store: Store, version_id: int, *given: Rating, plan: FactKeys | None = None
) -> None:
    """A rater has one rating of a planner's report. An earlier one stands."""
    with store.writing() as session:
        for rating in given:
            judged = asdict(rating)
            judged |= judged.pop("answers")
            statement = insert(RatingRow).values(version_id=version_id, plan=plan, **judged)
            session.execute(statement.on_conflict_do_nothing())


def withdraw_rating(store: Store, version_id: int, rater: str, text: str) -> None:
    current = reviewers.names(store).current
    with store.writing() as session:
        for row in session.scalars(select(RatingRow).filter_by(version_id=version_id, text=text)):
            if current(row.rater) == current(rater):
                session.delete(row)


def ratings(
    store: Store, *, table_id: int | None = None, version_id: int | None = None
) -> list[Rating]:
    """All ratings, or those of one table or one version, oldest first.

    Where a rater judged one planner's text in several versions, only the last rating is given.
    """
    query = select(RatingRow).order_by(RatingRow.id)
    if version_id is not None:
        query = query.filter_by(version_id=version_id)
    if table_id is not None:
        query = query.join(VersionRow).where(VersionRow.table_id == table_id)
    current = reviewers.names(store).current
    with store.reading() as session:
        rows = {(current(r.rater), r.area, r.planner, r.text): r for r in session.scalars(query)}
        return [Rating(*key, Answers(r.topical, r.coherent, r.useful)) for key, r in rows.items()]


def rating_lessons(store: Store) -> list[RatingLesson]:
    """Oldest first, without those that have no record of their plan or have lost their table."""
    current = reviewers.names(store).current
    with store.reading() as session:
        return [
            RatingLesson(
                row.id,
                row.version_id,
                current(row.rater),
                row.area,
                row.planner,
                msgspec.convert(row.plan, FactKeys),
                Answers(row.topical, row.coherent, row.useful),
            )
            for row in session.scalars(select(RatingRow).order_by(RatingRow.id))
            if row.plan and row.version_id
        ]
