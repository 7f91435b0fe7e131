"""Treebanks, vector files, and verdicts on suggested translations."""

from datetime import datetime

from sqlalchemy import CheckConstraint, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from db.models.base import Base, now


class ResourceRow(Base):
    """A treebank as compressed CoNLL-U, or word vectors as safetensors.

    `size` counts sentences or words. The content comes last, so that listing does not read it.
    """

    __tablename__ = "meaning_resources"
    __table_args__ = (UniqueConstraint("kind", "language", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    language: Mapped[str]
    name: Mapped[str]
    size: Mapped[int]
    digest: Mapped[str]
    imported_at: Mapped[datetime] = mapped_column(default=now)
    content: Mapped[bytes]


class TranslationRow(Base):
    """Append-only, like decisions. A pair's latest row counts, and a null verdict withdraws."""

    __tablename__ = "translations"
    __table_args__ = (CheckConstraint("a < b", name="ordered"), {"info": {"append_only": True}})

    id: Mapped[int] = mapped_column(primary_key=True)
    a: Mapped[int] = mapped_column(ForeignKey("lexemes.id"))
    b: Mapped[int] = mapped_column(ForeignKey("lexemes.id"))
    accepted: Mapped[bool | None]
    author: Mapped[str]
    time: Mapped[datetime] = mapped_column(default=now)
