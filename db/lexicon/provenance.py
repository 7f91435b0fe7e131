"""Which dictionaries and concept lists words came from, for crediting and writing back."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Select, func, select

from db.lexicon.rows import EntryRow, LexemeRow, PartRow
from db.lexicon.words import among, fetch
from db.store import Store

_WORD = func.coalesce(LexemeRow.merged_into, LexemeRow.id)


def concepts(store: Store) -> dict[int, list[str]]:
    """The concepts of each word that came with any."""
    return _grouped(store, _by_word(EntryRow.concept).where(EntryRow.concept != ""))


def dictionaries_of(store: Store, words: Iterable[int]) -> dict[int, list[int]]:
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
