"""Queries on dictionaries, their files and entries, and which of them each word came from."""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import Select, func, select

from core.errors import Problem
from core.io.files import File
from core.lexicon.entries import Cognate, Entry, Gloss, gc_paused
from core.lexicon.holdings import Dictionary, Part, Record
from db.lexicon.rows import DictionaryRow, EntryRow, LexemeRow, PartRow
from db.lexicon.words import decode_glosses
from db.queries import among, fetch
from db.store import Store

_WORD = func.coalesce(LexemeRow.merged_into, LexemeRow.id)


@dataclass(frozen=True, slots=True)
class Listing:
    """A dictionary with its files."""

    dictionary: Dictionary
    parts: list[Part]

    @property
    def entries_by_language(self) -> Counter[str]:
        return sum((Counter(part.entries_by_language) for part in self.parts), Counter())


def listings(store: Store) -> list[Listing]:
    """All dictionaries, oldest first."""
    with store.reading() as session:
        dictionaries = session.execute(_select(DictionaryRow, Dictionary)).all()
        parts = [Part(*row) for row in session.execute(_select(PartRow, Part))]
    return [
        Listing(Dictionary(*row), [part for part in parts if part.dictionary_id == row.id])
        for row in dictionaries
    ]


@gc_paused()
def records(
    store: Store,
    *,
    languages: Iterable[str] | None = None,
    part_ids: Iterable[int] | None = None,
    word_ids: Iterable[int] | None = None,
) -> list[Record]:
    """Entries in the order of their files. `word_ids` also finds those of words merged into them.

    A record's `lexeme_id` is the one that it was given, which may since have been merged.
    """
    return as_records(record_rows(store, languages, part_ids, word_ids))


def record_rows(
    store: Store,
    languages: Iterable[str] | None = None,
    part_ids: Iterable[int] | None = None,
    word_ids: Iterable[int] | None = None,
) -> list[Any]:
    """Set-aside dictionaries keep these rows, so a change to their columns needs a migration."""
    query = select(
        *(LexemeRow.language, EntryRow.headword, EntryRow.pos, EntryRow.homonym, EntryRow.glosses),
        *(EntryRow.concept, LexemeRow.transcribed, EntryRow.place, EntryRow.position),
        *(EntryRow.cognate_set, EntryRow.borrowed, EntryRow.cognates),
        *(EntryRow.part_id, EntryRow.lexeme_id, EntryRow.id),
    ).join_from(EntryRow, LexemeRow)
    if languages is not None:
        query = query.where(among(LexemeRow.language, languages))
    if part_ids is not None:
        query = query.where(among(EntryRow.part_id, part_ids))
    if word_ids is not None:
        ids = list(word_ids)
        query = query.where(among(LexemeRow.id, ids) | among(LexemeRow.merged_into, ids))
    return sorted(fetch(store, query), key=lambda row: row[-1])


def as_records(rows: list[Any]) -> list[Record]:
    glosses = decode_glosses([row[4] for row in rows])
    return list(map(_record, rows, glosses))


def original(store: Store, part_id: int) -> File | None:
    """The file as it was imported. Giella XML and LIFT are kept, and of CLDF its etymons."""
    query = select(PartRow.name, PartRow.original).filter_by(id=part_id)
    with store.reading() as session:
        name, packed = session.execute(query).first() or ("", None)
    return File(name, zlib.decompress(packed)) if packed else None


def options(store: Store, part_id: int) -> dict[str, Any]:
    """The options that a file was read with."""
    with store.reading() as session:
        return session.scalar(select(PartRow.options).filter_by(id=part_id)) or {}


def problems(store: Store, dictionary_id: int) -> list[Problem]:
    """The rows that were skipped or in doubt when the dictionary's files were imported."""
    query = select(PartRow.problems).filter_by(dictionary_id=dictionary_id).order_by(PartRow.id)
    with store.reading() as session:
        return [Problem(*problem) for listed in session.scalars(query) for problem in listed]


def concepts(store: Store, *, starter: bool) -> dict[int, list[str]]:
    """The concepts that words came with, in the starter list or in the other dictionaries."""
    parts = select(PartRow.id).join(DictionaryRow).where(DictionaryRow.starter == starter)
    query = _by_word(EntryRow.concept).where(EntryRow.concept != "", EntryRow.part_id.in_(parts))
    return _grouped(store, query)


def dictionaries_of(store: Store, words: Iterable[int]) -> dict[int, list[int]]:
    """For each word, the ids of the dictionaries that have it."""
    query = _by_word(PartRow.dictionary_id).join(PartRow, PartRow.id == EntryRow.part_id)
    return _grouped(store, query.where(among(_WORD, words)))


def positions(store: Store, part_id: int) -> dict[int, list[int]]:
    """For each word of a dictionary's file, the numbers of the entry elements that gave it."""
    return _grouped(store, _by_word(EntryRow.position).where(EntryRow.part_id == part_id))


def _by_word(column: Any) -> Select[Any]:
    return select(_WORD, column).join_from(EntryRow, LexemeRow).order_by(EntryRow.id)


def _grouped(store: Store, query: Select[Any]) -> dict[int, list[Any]]:
    grouped = defaultdict(list)
    for word, value in dict.fromkeys(fetch(store, query)):
        grouped[word].append(value)
    return dict(grouped)


def _select(table: Any, shape: Any) -> Any:
    return select(*(getattr(table, column.name) for column in fields(shape))).order_by(table.id)


def _record(row: Any, glosses: tuple[Gloss, ...]) -> Record:
    concept, transcribed, place, position, cognate_set, borrowed, named = row[5:12]
    cognates = tuple(map(Cognate._make, json.loads(named))) if named else ()
    details = concept, bool(transcribed), place, position, cognate_set, bool(borrowed), cognates
    return Record(Entry(row[0], row[1], row[2], row[3], glosses, *details), *row[12:])
