"""The `decisions` table: one row for each `Decision`, never updated or deleted."""

from datetime import datetime

from sqlalchemy import CheckConstraint, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from db.base import Base


class DecisionRow(Base):
    __tablename__ = "decisions"
    __table_args__ = (
        CheckConstraint("a < b", name="pair_order"),
        Index(None, "a", "b"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    uid: Mapped[str] = mapped_column(unique=True)
    a: Mapped[int] = mapped_column(ForeignKey("lexemes.id"))
    b: Mapped[int] = mapped_column(ForeignKey("lexemes.id"), index=True)
    verdict: Mapped[str | None]
    author: Mapped[str] = mapped_column(index=True)
    time: Mapped[datetime]
    note: Mapped[str]
    citation: Mapped[str]
    proto_form: Mapped[str]
    borrower: Mapped[int | None] = mapped_column(ForeignKey("lexemes.id"))
    donor: Mapped[str]
    settles: Mapped[bool]
    batch: Mapped[str] = mapped_column(index=True)
    undoes: Mapped[str | None] = mapped_column(ForeignKey("decisions.uid"), unique=True)
