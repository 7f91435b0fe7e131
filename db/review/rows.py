"""The log of decisions, and notes on cognate sets."""

from datetime import datetime

from sqlalchemy import CheckConstraint, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from db.base import Base, now


class DecisionRow(Base):
    __tablename__ = "decisions"
    __table_args__ = (
        CheckConstraint("a < b", name="pair_order"),
        Index(None, "a", "b"),
        {"info": {"append_only": True}},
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


class AnnotationRow(Base):
    """Sets change as pairs are decided, so a note on a set is kept with one of its words."""

    __tablename__ = "annotations"
    __table_args__ = ({"info": {"append_only": True}},)

    id: Mapped[int] = mapped_column(primary_key=True)
    word: Mapped[int] = mapped_column(ForeignKey("lexemes.id"))
    author: Mapped[str]
    time: Mapped[datetime] = mapped_column(default=now)
    proto_form: Mapped[str]
    citation: Mapped[str]
    note: Mapped[str]
