"""Users' paradigms and their corrections, and the pairs that parallel text suggests."""

from datetime import datetime

from sqlalchemy import CheckConstraint, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from db.models.base import Base, now


class ParadigmFileRow(Base):
    __tablename__ = "paradigm_files"
    # A run records which files it learned from, so an id is never used twice.
    __table_args__ = (UniqueConstraint("language", "name"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    language: Mapped[str]
    name: Mapped[str]
    imported_at: Mapped[datetime] = mapped_column(default=now)


class ParadigmFormRow(Base):
    """As the user wrote it. A lemma need not be in any dictionary."""

    __tablename__ = "paradigm_forms"

    id: Mapped[int] = mapped_column(primary_key=True)
    file_id: Mapped[int] = mapped_column(
        ForeignKey("paradigm_files.id", ondelete="CASCADE"), index=True
    )
    lemma: Mapped[str]
    form: Mapped[str]
    tags: Mapped[str]


class CorrectionRow(Base):
    """The latest for a cell stands in place of the files' forms. An empty form withdraws it."""

    __tablename__ = "form_corrections"
    __table_args__ = ({"info": {"append_only": True}},)

    id: Mapped[int] = mapped_column(primary_key=True)
    language: Mapped[str] = mapped_column(index=True)
    lemma: Mapped[str]
    form: Mapped[str]
    tags: Mapped[str]
    author: Mapped[str]
    time: Mapped[datetime] = mapped_column(default=now)


class SuggestionRow(Base):
    """`times` is how often the two words were aligned."""

    __tablename__ = "pair_suggestions"
    __table_args__ = (CheckConstraint("a < b", name="pair_order"),)

    a: Mapped[int] = mapped_column(ForeignKey("lexemes.id"), primary_key=True)
    b: Mapped[int] = mapped_column(ForeignKey("lexemes.id"), primary_key=True)
    times: Mapped[int]
