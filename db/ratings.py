"""Journalists' ratings of reports. A rating keeps its text, and outlives its table."""

from dataclasses import asdict
from datetime import datetime

from sqlalchemy import CheckConstraint, ForeignKey, UniqueConstraint, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Mapped, mapped_column

from core.news.ratings import Answers, Rating
from db.base import Base, now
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


def record(store: Store, version_id: int, rating: Rating) -> None:
    """A rater has one rating of a report. A later one replaces it."""
    key = {"rater": rating.rater, "area": rating.area, "planner": rating.planner}
    judged = {"text": rating.text, **asdict(rating.answers)}
    statement = insert(RatingRow).values(version_id=version_id, **key, **judged)
    with store.writing() as session:
        session.execute(
            statement.on_conflict_do_update(index_elements=["version_id", *key], set_=judged)
        )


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
