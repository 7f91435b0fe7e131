"""Journalists' ratings of reports. A rating keeps its text, and outlives its table."""

from datetime import datetime

from sqlalchemy import CheckConstraint, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from db.models.base import Base, now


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
