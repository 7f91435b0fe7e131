"""Pairs that are likely related but teach a lexicographer little, and would flood a review."""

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
from core.text.heads import compound_heads
from core.text.spelling import search_key

_SHORTEST_LOAN = 6
_LONGER_THAN_ROOTS = 11
_SAME_START, _ECHO = 7, 4
_PAIRS_SAMPLED = 1000
_LIKE_ITS_GLOSS = 80
_LENGTH_AND_ASPIRATION = re.compile(r"(.)(?=\1)|h(?=[ptk])")


class Routine(IntEnum):
    """A compound may be a long derivative, and a name an abbreviation."""

    NO = 0
    LOAN = 1
    COMPOUND = 2
    NAME = 3


def routine_pairs(a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows) -> NDArray[np.int8]:
    """A `Routine` for each pair. The likeliest pairs come first."""
    kinds = np.maximum(_routine_words(a)[rows_a], _routine_words(b)[rows_b])
    signs = {}
    for pair in np.flatnonzero(kinds == Routine.NO):
        x, y = a.words[rows_a[pair]], b.words[rows_b[pair]]
        shorter = min(len(x.spelling), len(y.spelling))
        if shorter >= _SHORTEST_LOAN:
            signs[pair] = _signs_of_a_loan(x, y)
        if shorter >= _LONGER_THAN_ROOTS:
            kinds[pair] = Routine.COMPOUND
    # Close relatives are spelt alike throughout, and so are their glosses in another relative.
    counts = Counter(chain.from_iterable(islice(signs.values(), _PAIRS_SAMPLED)))
    usual = {sign for sign, n in counts.items() if n > max(10, min(len(signs), _PAIRS_SAMPLED) / 2)}
    kinds[[pair for pair, found in signs.items() if found - usual]] = Routine.LOAN
    return kinds


@lru_cache(maxsize=4)
def _routine_words(vocabulary: Vocabulary) -> NDArray[np.int8]:
    heads = compound_heads([word.spelling for word in vocabulary.words])
    return np.array(list(map(_routine_word, vocabulary.words, heads)), np.int8)


def _routine_word(word: Word, head: str) -> Routine:
    spelling = word.spelling
    if word.pos == "PROPN" or spelling.istitle() or spelling.isupper() or "." in spelling:
        return Routine.NAME
    is_compound = head or " " in spelling or "-" in spelling.strip("-")
    return Routine.COMPOUND if is_compound else Routine.NO


def _signs_of_a_loan(a: Word, b: Word) -> set[str | None]:
    """The languages of glosses that both words echo, and None if they are spelt alike."""
    x, y = _key(a.spelling), _key(b.spelling)
    signs: set[str | None] = {None} if x[:_SAME_START] == y[:_SAME_START] else set()
    for gloss in (*a.glosses, *b.glosses):
        if _echoes(x, key := _key(gloss.text)) and _echoes(y, key):
            signs.add(gloss.language)
    return signs - {a.language, b.language}


def _echoes(key: str, gloss: str) -> bool:
    return key[:_ECHO] == gloss[:_ECHO] or ratio(key, gloss) >= _LIKE_ITS_GLOSS


@lru_cache(maxsize=1 << 17)
def _key(text: str) -> str:
    """Spellings differ most in how they mark length and aspiration."""
    return _LENGTH_AND_ASPIRATION.sub("", search_key(text))
