"""Marking routine pairs: international loans, compounds and names, which would flood a review."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.fuzz import ratio

from core.cognates.scorer import Rows, Vocabulary
from core.lexicon.entries import Word
from core.text.compounds import compound_heads
from core.text.spelling import search_key

# Set by reading the review queues of North Sami with Skolt Sami and with Finnish.
_SHORTEST_LOAN, _LONGER_THAN_CHANCE = 4, 6
_LONGER_THAN_ROOTS = 11
_SAME_START, _SAME_START_AS_GLOSS = 7, 4
_PAIRS_SAMPLED = 1000
_LIKE_ITS_GLOSS = 80
_LENGTH_AND_ASPIRATION = re.compile(r"(.)(?=\1)|h(?=[ptk])")


class Routine(IntEnum):
    """Why a pair is routine, if it is. `COMPOUND` covers long derivatives, `NAME` abbreviations."""

    NO = 0
    LOAN = 1
    COMPOUND = 2
    NAME = 3


def categorise_pairs(a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows) -> NDArray[np.int8]:
    """A `Routine` for each pair. The pairs must be given in order of falling probability."""
    categories = np.maximum(_word_categories(a)[rows_a], _word_categories(b)[rows_b])
    signs: dict[int, set[str | None]] = {}
    sampled: list[set[str | None]] = []
    for pair in np.flatnonzero(categories == Routine.NO).tolist():
        x, y = a.words[rows_a[pair]], b.words[rows_b[pair]]
        shorter = min(len(x.spelling), len(y.spelling))
        if shorter >= _SHORTEST_LOAN:
            like = (*_like_glosses(a, rows_a[pair]), *_like_glosses(b, rows_b[pair]))
            signs[pair] = _signs_of_a_loan(x, y, like)
        if shorter >= _LONGER_THAN_ROOTS:
            categories[pair] = Routine.COMPOUND
        if shorter >= _LONGER_THAN_CHANCE and len(sampled) < _PAIRS_SAMPLED:
            sampled.append(signs[pair])
    # Close relatives are spelt alike throughout, and so are their glosses in another relative.
    counts = Counter(chain.from_iterable(sampled))
    usual = {sign for sign, n in counts.items() if n > max(10, len(sampled) / 2)}
    categories[[pair for pair, found in signs.items() if found - usual]] = Routine.LOAN
    return categories


@lru_cache(maxsize=4)
def _word_categories(vocabulary: Vocabulary) -> NDArray[np.int8]:
    heads = compound_heads([word.spelling for word in vocabulary.words])
    return np.array(list(map(_word_category, vocabulary.words, heads)), np.int8)


def _word_category(word: Word, head: str) -> Routine:
    spelling = word.spelling
    if word.pos == "PROPN" or spelling.istitle() or spelling.isupper() or "." in spelling:
        return Routine.NAME
    is_compound = head or " " in spelling or "-" in spelling.strip("-")
    return Routine.COMPOUND if is_compound else Routine.NO


def _signs_of_a_loan(a: Word, b: Word, glosses: Iterable[tuple[str, str]]) -> set[str | None]:
    """The languages of those `glosses` that both words resemble, and None if they begin alike."""
    x, y = _key(a.spelling), _key(b.spelling)
    is_long = min(len(a.spelling), len(b.spelling)) >= _LONGER_THAN_CHANCE
    signs: set[str | None] = {None} if is_long and x[:_SAME_START] == y[:_SAME_START] else set()
    signs.update(code for code, key in glosses if _resembles(x, key) and _resembles(y, key))
    return signs - {a.language, b.language}


def _like_glosses(vocabulary: Vocabulary, row: int) -> list[tuple[str, str]]:
    """The language and key of each gloss that the word resembles. Every run asks again."""
    known = _known_like_glosses(vocabulary)
    if row not in known:
        word = vocabulary.words[row]
        keys = ((gloss.language, _key(gloss.text)) for gloss in word.glosses)
        known[row] = [(code, key) for code, key in keys if _resembles(_key(word.spelling), key)]
    return known[row]


@lru_cache(maxsize=4)
def _known_like_glosses(_vocabulary: Vocabulary) -> dict[int, list[tuple[str, str]]]:
    return {}


def _resembles(key: str, gloss: str) -> bool:
    return (
        key[:_SAME_START_AS_GLOSS] == gloss[:_SAME_START_AS_GLOSS]
        or ratio(key, gloss) >= _LIKE_ITS_GLOSS
    )


@lru_cache(maxsize=1 << 17)
def _key(text: str) -> str:
    """Spellings differ most in how they mark length and aspiration."""
    return _LENGTH_AND_ASPIRATION.sub("", search_key(text))
