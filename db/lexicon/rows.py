"""Dictionaries, their entries and the lexemes that the entries share."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from db.base import Base


class DictionaryRow(Base):
    __tablename__ = "dictionaries"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    credit: Mapped[str]
    licence: Mapped[str]
    starter: Mapped[bool]
    imported_at: Mapped[datetime]
    predicted: Mapped[bool] = mapped_column(server_default="0")


class PartRow(Base):
    """One file of a dictionary. `original` is the file itself, compressed, for writing back.

    `options` are those that it was read with, which serve for its next edition too.
    """

    __tablename__ = "dictionary_parts"

    id: Mapped[int] = mapped_column(primary_key=True)
    dictionary_id: Mapped[int] = mapped_column(ForeignKey("dictionaries.id"), index=True)
    name: Mapped[str]
    format: Mapped[str]
    digest: Mapped[str]
    entries_by_language: Mapped[dict[str, int]] = mapped_column(JSON)
    judgements: Mapped[bool]
    problems: Mapped[list[Any]] = mapped_column(JSON)
    original: Mapped[bytes | None]
    options: Mapped[dict[str, Any]] = mapped_column(JSON, server_default="{}")


class SetAsideRow(Base):
    """A dictionary as it was before it was removed or replaced.

    `content` is its rows of the other tables, as compressed JSON. No query has to pass over them.
    """

    __tablename__ = "set_aside_dictionaries"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    replaced: Mapped[bool]
    time: Mapped[datetime]
    entries_by_language: Mapped[dict[str, int]] = mapped_column(JSON)
    content: Mapped[bytes]


class EntryRow(Base):
    """An entry as imported. Its language is its lexeme's. `glosses` and `cognates` are JSON."""

    __tablename__ = "entries"

    id: Mapped[int] = mapped_column(primary_key=True)
    part_id: Mapped[int] = mapped_column(ForeignKey("dictionary_parts.id"), index=True)
    lexeme_id: Mapped[int] = mapped_column(ForeignKey("lexemes.id"), index=True)
    headword: Mapped[str]
    pos: Mapped[str]
    homonym: Mapped[int]
    glosses: Mapped[str]
    concept: Mapped[str]
    place: Mapped[str]
    position: Mapped[int]
    cognate_set: Mapped[str]
    borrowed: Mapped[bool]
    cognates: Mapped[str]


class LexemeRow(Base):
    """Never deleted, so that decisions outlive the dictionaries that their words came from.

    The glosses (JSON) and search keys sum up its entries, so that ranking reads one table.
    `merged_into` always names a lexeme that is not itself merged.
    """

    __tablename__ = "lexemes"
    __table_args__ = (Index(None, "language", "in_use"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    language: Mapped[str]
    headword: Mapped[str]
    spelling: Mapped[str]
    pos: Mapped[str] = mapped_column(default="")
    homonym: Mapped[int] = mapped_column(default=0)
    transcribed: Mapped[bool] = mapped_column(default=False)
    merged_into: Mapped[int | None] = mapped_column(ForeignKey("lexemes.id"), index=True)
    in_use: Mapped[bool] = mapped_column(default=True)
    headword_key: Mapped[str] = mapped_column(default="")
    gloss_key: Mapped[str] = mapped_column(default="")
    glosses: Mapped[str] = mapped_column(default="[]")
    origin: Mapped[str] = mapped_column(server_default="")


PREDICTIONS_MARK = "+"


class LanguageRow(Base):
    """`revision` is new whenever one of the language's words changes.

    If only accepted predictions have, it is new only after `PREDICTIONS_MARK`.
    """

    __tablename__ = "languages"

    code: Mapped[str] = mapped_column(primary_key=True)
    words: Mapped[int]
    starter: Mapped[bool]
    revision: Mapped[str]
