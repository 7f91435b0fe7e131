"""Dictionaries, their entries and the lexemes that the entries share."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from db.models.base import Base


class LexemeRow(Base):
    """Never deleted, so that decisions outlive the dictionaries that their words came from."""

    __tablename__ = "lexemes"

    id: Mapped[int] = mapped_column(primary_key=True)
    language: Mapped[str] = mapped_column(index=True)
    headword: Mapped[str]
    spelling: Mapped[str]
    pos: Mapped[str] = mapped_column(default="")
    homonym: Mapped[int] = mapped_column(default=0)
    transcribed: Mapped[bool] = mapped_column(default=False)
    merged_into: Mapped[int | None] = mapped_column(ForeignKey("lexemes.id"))
