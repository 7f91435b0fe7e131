"""Saved drafts, and ratings of reports. A rating keeps its text, and outlives its table."""

from dataclasses import asdict, dataclass, fields
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import JSON, CheckConstraint, ForeignKey, UniqueConstraint, delete, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Mapped, mapped_column

from core.errors import KinwordError
from core.news.ratings import Answers, Rating
from core.news.report import Report
from db.base import Base, now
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


@dataclass(frozen=True, slots=True)
class Draft:
    id: int
    version_id: int
    author: str
    saved_at: datetime
    headline: str
    planner: str


def save_draft(store: Store, version_id: int, author: str, report: Report) -> int:
    """The draft's id. Saving the same report again gives the same draft."""
    own = {"version_id": version_id, "author": author, "headline": report.headline.text}
    with store.writing() as session:
        for row in session.scalars(select(DraftRow).filter_by(**own)):
            if msgspec.convert(row.report, Report) == report:
                return row.id
        row = DraftRow(**own, planner=report.planner, report=asdict(report))
        session.add(row)
        session.flush()
        return row.id


def drafts_of(store: Store, table: StoredTable) -> list[Draft]:
    """Those of every version of the table, the newest first."""
    query = select(*(getattr(DraftRow, field.name) for field in fields(Draft)))
    query = query.join(VersionRow).filter_by(table_id=table.id).order_by(DraftRow.id.desc())
    with store.reading() as session:
        return [Draft(*row) for row in session.execute(query)]


def draft_report(store: Store, draft_id: int) -> Report:
    with store.reading() as session:
        row = session.get(DraftRow, draft_id)
        if row is None:
            raise KinwordError("That draft has been deleted. Choose another.")
        return msgspec.convert(row.report, Report)


def delete_draft(store: Store, draft_id: int) -> None:
    with store.writing() as session:
        session.execute(delete(DraftRow).where(DraftRow.id == draft_id))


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


def record_rating(store: Store, version_id: int, rating: Rating) -> None:
    """A rater has one rating of a report. A later one replaces it."""
    key = {"rater": rating.rater, "area": rating.area, "planner": rating.planner}
    judged = {"text": rating.text, **asdict(rating.answers)}
    statement = insert(RatingRow).values(version_id=version_id, **key, **judged)
    upsert = statement.on_conflict_do_update(index_elements=["version_id", *key], set_=judged)
    with store.writing() as session:
        session.execute(upsert)


def ratings(
    store: Store, *, table_id: int | None = None, version_id: int | None = None
) -> list[Rating]:
    """All ratings, or those of one table or one version, oldest first."""
    query = select(RatingRow).order_by(RatingRow.id)
    if version_id is not None:
        query = query.filter_by(version_id=version_id)
    if table_id is not None:
        query = query.join(VersionRow).where(VersionRow.table_id == table_id)
    with store.reading() as session:
        return [
            Rating(r.rater, r.area, r.planner, r.text, Answers(r.topical, r.coherent, r.useful))
            for r in session.scalars(query)
        ]
