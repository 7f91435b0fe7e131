"""Changing the lexicon: load some languages, edit them in memory, then save the difference.

The slow work is done outside any transaction, so an import never holds up a reviewer for long.
"""

import json
import uuid
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, astuple
from typing import Any

from filelock import FileLock
from sqlalchemy import Connection, delete, func, insert, select

from core.lexicon.entries import Origin, gc_paused
from core.lexicon.formats.source import ParsedFile
from core.lexicon.holdings import Holdings, Lexeme, Record
from core.text.spelling import search_key
from db.lexicon import dictionaries
from db.lexicon.rows import (
    PREDICTIONS_MARK,
    DictionaryRow,
    EntryRow,
    LanguageRow,
    LexemeRow,
    PartRow,
    SetAsideRow,
)
from db.lexicon.set_aside import FileColumns
from db.lexicon.words import WORD_COLUMNS, as_words, encode_glosses, evidence_revision
from db.queries import among, fetch
from db.store import Store

_QUICK_COMPRESSION = 3


def editing_lock(store: Store) -> FileLock:
    """Hold it from `load` to `save`, so that no other import comes between them."""
    return FileLock(store.home / "locks" / "lexicon.lock")


@gc_paused()
def load(store: Store, languages: Iterable[str] = ()) -> Holdings:
    codes = frozenset(languages)
    listings = dictionaries.listings(store)
    records = dictionaries.records(store, languages=codes)
    query = select(*WORD_COLUMNS, LexemeRow.in_use, LexemeRow.merged_into)
    rows = sorted(fetch(store, query.where(among(LexemeRow.language, codes))))
    return Holdings(
        {listing.dictionary.id: listing.dictionary for listing in listings},
        {part.id: part for listing in listings for part in listing.parts},
        records,
        {w.id: Lexeme(w, bool(r[-2]), r[-1]) for w, r in zip(as_words(rows), rows, strict=True)},
        fetch(store, select(func.max(LexemeRow.id)))[0][0] or 0,
    )


@gc_paused()
def save(
    store: Store,
    before: Holdings,
    after: Holdings,
    files: Mapping[int, FileColumns] | None = None,
    *,
    set_aside: Sequence[SetAsideRow] = (),
    brought_back: Iterable[int] = (),
) -> tuple[int, ...]:
    """Store an edit in one transaction, and return the ids of the dictionaries set aside.

    `files` are those that are new, by their part's id.
    """
    files = files or {}
    changed = [lexeme for id_, lexeme in after.lexemes.items() if before.lexemes.get(id_) != lexeme]
    lexemes = [_lexeme_row(lexeme) for lexeme in changed]
    stored = {record.id: record.lexeme_id for record in before.records}
    entries = [_entry_row(r) for r in after.records if stored.get(r.id) != r.lexeme_id]
    parts = [asdict(after.parts[id_]) | columns for id_, columns in files.items()]
    dropped = (before.parts.keys() - after.parts.keys()) | files.keys()
    language_rows = _language_rows(store, before, after, changed)
    with store.writing() as session:
        connection = session.connection()
        connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        connection.execute(delete(EntryRow).where(among(EntryRow.part_id, dropped)))
        connection.execute(delete(PartRow).where(among(PartRow.id, dropped)))
        session.execute(delete(DictionaryRow).where(~among(DictionaryRow.id, after.dictionaries)))
        for dictionary in after.dictionaries.values():
            if dictionary != before.dictionaries.get(dictionary.id):
                session.merge(DictionaryRow(**asdict(dictionary)))
        if parts:
            connection.execute(insert(PartRow), parts)
        _upsert(connection, LexemeRow, lexemes)
        _upsert(connection, EntryRow, entries)
        for row in language_rows:
            session.merge(row)
        session.execute(delete(SetAsideRow).where(among(SetAsideRow.id, brought_back)))
        session.add_all(set_aside)
    return tuple(row.id for row in set_aside)


def _upsert(connection: Connection, table: Any, rows: Sequence[tuple[Any, ...]]) -> None:
    """Insert or update rows that follow the table's columns, without SQLAlchemy's work per row."""
    columns = table.__table__.columns.keys()
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns[1:])
    if rows:
        connection.exec_driver_sql(
            f"INSERT INTO {table.__tablename__} ({', '.join(columns)}) "
            f"VALUES ({', '.join('?' * len(columns))}) ON CONFLICT (id) DO UPDATE SET {changes}",
            list(rows),
        )


def _lexeme_row(lexeme: Lexeme) -> tuple[Any, ...]:
    word = lexeme.word
    gloss_key = "\n".join(["", *(search_key(gloss.text) for gloss in word.glosses), ""])
    return (
        *(word.id, word.language, word.headword, word.spelling, word.pos, word.homonym),
        *(word.transcribed, lexeme.merged_into, lexeme.in_use),
        *(search_key(word.spelling), gloss_key, encode_glosses(word.glosses), word.origin.value),
    )


def _entry_row(record: Record) -> tuple[Any, ...]:
    entry = record.entry
    return (
        *(record.id or None, record.part_id, record.lexeme_id),
        *(entry.headword, entry.pos, entry.homonym, encode_glosses(entry.glosses)),
        *(entry.concept, entry.place, entry.position),
        *(entry.cognate_set, entry.borrowed, json.dumps(entry.cognates) if entry.cognates else ""),
    )


def file_columns(source: ParsedFile) -> FileColumns:
    kept = source.file.data if source.writable else source.etymons
    packed = zlib.compress(kept, _QUICK_COMPRESSION) if kept else None
    problems = [astuple(problem) for problem in source.problems]
    return {"problems": problems, "options": asdict(source.options), "original": packed}


def _language_rows(
    store: Store, before: Holdings, after: Holdings, changed: Sequence[Lexeme]
) -> list[LanguageRow]:
    counts = Counter(lexeme.word.language for lexeme in after.lexemes.values() if lexeme.in_use)
    real = after.real_languages()
    new_evidence = (real ^ before.real_languages()) | {
        lexeme.word.language
        for new in changed
        for lexeme in (new, before.lexemes.get(new.word.id, new))
        if lexeme.word.origin is not Origin.PREDICTED or lexeme.merged_into
    }

    def revision(code: str) -> str:
        kept = "" if code in new_evidence else evidence_revision(store, code) + PREDICTIONS_MARK
        return kept + uuid.uuid4().hex[:12]

    return [
        LanguageRow(
            code=code, words=counts[code], starter=code not in real, revision=revision(code)
        )
        for code in new_evidence | {lexeme.word.language for lexeme in changed}
    ]
