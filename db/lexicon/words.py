"""Queries on the words that users rank, search and decide on."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import case, func, select

from core.lexicon.entries import Gloss, Origin, Word, gc_paused
from core.text.spelling import search_key
from db.cache import cached
from db.lexicon.rows import PREDICTIONS_MARK, LanguageRow, LexemeRow
from db.queries import among, fetch
from db.store import Store

_WORD_FIELDS = "id language headword spelling pos homonym transcribed origin glosses"
WORD_COLUMNS = tuple(getattr(LexemeRow, name) for name in _WORD_FIELDS.split())
_ORIGINS = {origin.value: origin for origin in Origin}
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True, slots=True)
class Language:
    """`starter` says that it has no real dictionary, but only model-made words."""

    code: str
    words: int
    starter: bool
    revision: str


def languages(store: Store) -> list[Language]:
    """The languages that have words in use, by code."""
    query = select(LanguageRow).where(LanguageRow.words > 0).order_by(LanguageRow.code)
    with store.reading() as session:
        return [Language(r.code, r.words, r.starter, r.revision) for r in session.scalars(query)]


def revision(store: Store, language: str | None = None) -> str:
    """Changes when a word or gloss of the language does, or of any language if none is given."""
    return "".join(_revisions(store, language))


def evidence_revision(store: Store, language: str | None = None) -> str:
    """As `revision`, but for models: an accepted prediction, which none reads, changes nothing."""
    return "".join(own.partition(PREDICTIONS_MARK)[0] for own in _revisions(store, language))


@cached(keep=32, revision=Store.version)
def _revisions(store: Store, language: str | None) -> list[str]:
    query = select(LanguageRow.revision).order_by(LanguageRow.code)
    with store.reading() as session:
        return list(session.scalars(query.filter_by(code=language) if language else query))


def words(store: Store, language: str) -> list[Word]:
    """The words in use, ordered by id. The last few languages asked for are kept in memory."""
    return list(_in_use(store, language))


def attested(store: Store, language: str) -> list[Word]:
    """The words of real dictionaries. Only these are evidence about other words."""
    return [word for word in _in_use(store, language) if not word.is_model_made]


def unpredicted(store: Store, language: str) -> list[Word]:
    """What a model of the language itself reads: its real words, or else the starter list's."""
    return [word for word in _in_use(store, language) if word.origin is not Origin.PREDICTED]


def unpredicted_spellings(store: Store, language: str) -> list[str]:
    query = select(LexemeRow.spelling).filter_by(language=language, in_use=True)
    return [x for (x,) in fetch(store, query.where(LexemeRow.origin != Origin.PREDICTED.value))]


@gc_paused()
def words_by_id(store: Store, ids: Iterable[int], *, glosses: bool = True) -> dict[int, Word]:
    """Also words that are no longer in use. A merged word's id gives the word that it joined."""
    asked = LexemeRow.__table__.alias()
    columns = WORD_COLUMNS if glosses else WORD_COLUMNS[:-1]
    query = (
        select(*columns, asked.c.id)
        .join_from(asked, LexemeRow, LexemeRow.id == func.coalesce(asked.c.merged_into, asked.c.id))
        .where(among(asked.c.id, ids))
    )
    rows = fetch(store, query)
    if not glosses:
        return {row[-1]: _word(row) for row in rows}
    return {row[-1]: word for row, word in zip(rows, as_words(rows), strict=True)}


def merges(store: Store) -> dict[int, int]:
    """For each word that has been merged, the word that it joined."""
    query = select(LexemeRow.id, LexemeRow.merged_into).where(LexemeRow.merged_into.is_not(None))
    return dict(fetch(store, query))


def merged_words(store: Store, word_ids: Iterable[int]) -> list[Word]:
    """The words that were merged into these, each as it is on its own."""
    query = select(*WORD_COLUMNS).where(among(LexemeRow.merged_into, word_ids))
    return as_words(sorted(fetch(store, query)))


def out_of_use(store: Store, language: str | None = None) -> set[int]:
    """The ids of words whose entries have all gone. Their decisions are kept."""
    query = select(LexemeRow.id).where(~LexemeRow.in_use, LexemeRow.merged_into.is_(None))
    rows = fetch(store, query.filter_by(language=language) if language else query)
    return {id_ for (id_,) in rows}


def spelt(store: Store, language: str, spellings: Iterable[str]) -> list[tuple[Word, int, bool]]:
    """Every word with one of the spellings, as (word without glosses, id after merges, in use)."""
    root = LexemeRow.__table__.alias()
    query = (
        select(*WORD_COLUMNS[:-1], root.c.id, root.c.in_use)
        .join(root, root.c.id == func.coalesce(LexemeRow.merged_into, LexemeRow.id))
        .where(LexemeRow.language == language, among(LexemeRow.spelling, spellings))
    )
    return [(_word(r), r[-2], bool(r[-1])) for r in fetch(store, query)]


def search(store: Store, language: str, text: str) -> list[int]:
    """The words in use whose headword or gloss has the text, best match first.

    Special letters and letter case need not be typed, but a word that is spelt as typed wins.
    """
    key = search_key(text)
    if not key:
        return []
    headword, gloss = LexemeRow.headword_key, LexemeRow.gloss_key
    rank = case(
        (LexemeRow.headword == text.strip(), 0),
        (headword == key, 1),
        (func.instr(gloss, f"\n{key}\n") > 0, 2),
        (func.instr(headword, key) == 1, 3),
        (func.instr(gloss, f"\n{key}") + func.instr(gloss, f" {key}") > 0, 4),
        (func.instr(headword, key) > 0, 5),
        else_=6,
    )
    query = (
        select(LexemeRow.id)
        .filter_by(language=language, in_use=True)
        .where((func.instr(headword, key) > 0) | (func.instr(gloss, key) > 0))
        .order_by(rank * 1000 + func.length(headword))
    )
    return [id_ for (id_,) in fetch(store, query)]


def as_words(rows: Sequence[Sequence[Any]]) -> list[Word]:
    """Words from rows that begin with `WORD_COLUMNS`."""
    glosses = decode_glosses([row[8] for row in rows])
    return [_word(row, own) for row, own in zip(rows, glosses, strict=True)]


def encode_glosses(glosses: Iterable[Gloss]) -> str:
    return _encode([(gloss.text, gloss.language, gloss.sense) for gloss in glosses])


def decode_glosses(cells: Sequence[str]) -> list[tuple[Gloss, ...]]:
    """A whole column at once, since one call to the parser is much quicker than many."""
    lists = json.loads(f"[{','.join(cells)}]")
    return [tuple([Gloss(*gloss) for gloss in glosses]) for glosses in lists]


def _word(row: Sequence[Any], glosses: tuple[Gloss, ...] = ()) -> Word:
    return Word(
        row[0], row[1], row[2], row[3], row[4], row[5], glosses, bool(row[6]), _ORIGINS[row[7]]
    )


@cached(keep=8, revision=revision)
@gc_paused()
def _in_use(store: Store, language: str) -> list[Word]:
    query = select(*WORD_COLUMNS).filter_by(language=language, in_use=True).order_by(LexemeRow.id)
    return as_words(fetch(store, query))
