"""Suggested translations between two languages, and the table of the accepted ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.io.sheet_output import CellValue
from core.lexicon.entries import Word, gloss_text
from core.meanings.search import Index, SimilarWord
from core.progress import Steps
from db import meanings
from db.cache import cached
from db.lexicon import words
from db.store import Store
from kinword.meanings.search import index

COLUMNS = (
    *("lang_a", "word_a", "id_a", "pos_a", "gloss_a"),
    *("lang_b", "word_b", "id_b", "pos_b", "gloss_b"),
    *("author", "time"),
)
_FOR_A_SEARCHED_WORD = 5
_WORDS_SEARCHED = 20

# For pages, which never import db.
decided = meanings.translations


@dataclass(frozen=True, slots=True)
class Suggestion:
    word: Word
    origin: str
    translation: SimilarWord


@cached(keep=4, revision=lambda store, *languages: tuple(index(store, x) for x in languages))
def _best(_store: Store, _language_a: str, _language_b: str) -> list[Suggestion]:
    """Each word's best suggestion. The first search fills it, since that reports its progress."""
    return []


def suggestions(
    store: Store, language_a: str, language_b: str, *, search: str = ""
) -> Steps[list[Suggestion]]:
    """Pairs without a verdict: each word's best, closest first, or a few for the words found."""
    source, target = index(store, language_a), index(store, language_b)
    if search.strip():
        ids = words.search(store, language_a, search)[:_WORDS_SEARCHED]
        chosen = [source.words[source.row_of[id_]] for id_ in ids if id_ in source.row_of]
        found = yield from _suggested(source, target, chosen, _FOR_A_SEARCHED_WORD)
    else:
        found = _best(store, language_a, language_b)
        if not found:
            best = yield from _suggested(source, target, list(source.words), 1)
            found[:] = sorted(best, key=_surest_first)
    judged = {(t.a.id, t.b.id) for t in meanings.translations(store, language_a, language_b)}
    return [one for one in found if (one.word.id, one.translation.word.id) not in judged]


def accepted_rows(store: Store, language_a: str, language_b: str) -> Iterator[Sequence[CellValue]]:
    """The accepted translations, under `COLUMNS`."""
    verdicts = meanings.translations(store, language_a, language_b)
    for verdict in sorted(verdicts, key=lambda one: (one.a.headword, one.b.headword)):
        if verdict.accepted:
            time = f"{verdict.time:%Y-%m-%dT%H:%M:%SZ}"
            yield *_cells(verdict.a), *_cells(verdict.b), verdict.author, time


def _suggested(
    source: Index, target: Index, chosen: list[Word], top: int
) -> Steps[list[Suggestion]]:
    found = yield from target.nearest_to_each(source, chosen, top=top)
    return [
        Suggestion(word, source.origin_of(word), one)
        for word, own in zip(chosen, found, strict=True)
        for one in own
    ]


def _surest_first(suggestion: Suggestion) -> tuple[bool, float, int]:
    """Among equals, short words come first, as they tend to be the common ones."""
    guessed = bool(suggestion.origin or suggestion.translation.origin)
    return guessed, -round(suggestion.translation.similarity, 2), len(suggestion.word.headword)


def _cells(word: Word) -> tuple[CellValue, ...]:
    return word.language, word.headword, word.id, word.pos, gloss_text(word.glosses)
