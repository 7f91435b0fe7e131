"""Marking routine pairs: international loans, compounds and names, which would flood a review."""

import re
from collections import Counter
from enum import IntEnum
from functools import lru_cache
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.fuzz import ratio

from core.cognates.scorer import Rows, Vocabulary
from core.lexicon.entries import Word
from core.text.compounds import compound_heads
from core.text.spelling import search_key

# Set by reading the review queue of the North and Skolt Sami dictionaries.
_SHORTEST_LOAN = 6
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
    signs = {}
    for pair in np.flatnonzero(categories == Routine.NO):
        x, y = a.words[rows_a[pair]], b.words[rows_b[pair]]
        shorter = min(len(x.spelling), len(y.spelling))
        if shorter >= _SHORTEST_LOAN:
            signs[pair] = _signs_of_a_loan(x, y)
        if shorter >= _LONGER_THAN_ROOTS:
            categories[pair] = Routine.COMPOUND
    # Close relatives are spelt alike throughout, and so are their glosses in another relative.
    counts = Counter(chain.from_iterable(islice(signs.values(), _PAIRS_SAMPLED)))
    usual = {sign for sign, n in counts.items() if n > max(10, min(len(signs), _PAIRS_SAMPLED) / 2)}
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


def _signs_of_a_loan(a: Word, b: Word) -> set[str | None]:
    """The languages of glosses that both words resemble, and None if they begin alike."""
    x, y = _key(a.spelling), _key(b.spelling)
    signs: set[str | None] = {None} if x[:_SAME_START] == y[:_SAME_START] else set()
    for gloss in (*a.glosses, *b.glosses):
        if _resembles(x, key := _key(gloss.text)) and _resembles(y, key):
            signs.add(gloss.language)
    return signs - {a.language, b.language}


def _resembles(key: str, gloss: str) -> bool:
    return (
        key[:_SAME_START_AS_GLOSS] == gloss[:_SAME_START_AS_GLOSS]
        or ratio(key, gloss) >= _LIKE_ITS_GLOSS
    )


@lru_cache(maxsize=1 << 17)
def _key(text: str) -> str:
    """Spellings differ most in how they mark length and aspiration."""
    return _LENGTH_AND_ASPIRATION.sub("", search_key(text))
