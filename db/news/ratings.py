"""Ratings of reports. A rating keeps its text, and outlives its table."""

from dataclasses import asdict
from datetime import datetime

import msgspec
from sqlalchemy import JSON, CheckConstraint, ForeignKey, UniqueConstraint, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Mapped, mapped_column

from core.news.lessons import RatingLesson
from core.news.ratings import Answers, Rating
from core.news.report import Story
from db.base import Base, now
from db.review import reviewers
from db.store import Store
from db.tables import VersionRow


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


def record_rating(store: Store, version_id: int, *given: Rating, plan: Story | None = None) -> None:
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
                row.version_id,
                current(row.rater),
                row.area,
                msgspec.convert(row.plan, Story),
                Answers(row.topical, row.coherent, row.useful),
            )
            for row in session.scalars(select(RatingRow).order_by(RatingRow.id))
            if row.plan and row.version_id
        ]
