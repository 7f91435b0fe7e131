"""Pairs that are likely related but teach a lexicographer little, and would flood a review."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.fuzz import ratio

from core.cognates.scorer import Rows, Vocabulary
from core.lexicon.entries import Word
from core.lexicon.spelling import search_key

_SHORTEST_FIRST_PART = 3
_SHORTEST_HEAD = 4
_SHORTEST_LOAN = 6
_LIKE_ITS_GLOSS = 72


class Routine(IntEnum):
    """Where several apply, the highest names the pair."""

    NO = 0
    LOAN = 1
    COMPOUND = 2
    NAME = 3


def routine_pairs(a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows) -> NDArray[np.int8]:
    """A `Routine` for each pair."""
    kinds = np.maximum(_routine_words(a)[rows_a], _routine_words(b)[rows_b])
    for pair in np.flatnonzero(kinds == Routine.NO):
        if _is_recent_loan(a.words[rows_a[pair]], b.words[rows_b[pair]]):
            kinds[pair] = Routine.LOAN
    return kinds


@lru_cache(maxsize=4)
def _routine_words(vocabulary: Vocabulary) -> NDArray[np.int8]:
    known = {word.spelling for word in vocabulary.words}
    stems = {spelling[:end] for spelling in known for end in (-2, -1, None)}
    return np.array([_routine_word(word, known, stems) for word in vocabulary.words], np.int8)


def _routine_word(word: Word, known: set[str], stems: set[str]) -> Routine:
    spelling = word.spelling
    if word.pos == "PROPN" or spelling.istitle() or spelling.isupper():
        return Routine.NAME
    if " " in spelling or "-" in spelling.strip("-"):
        return Routine.COMPOUND
    for cut in range(_SHORTEST_FIRST_PART, len(spelling) - _SHORTEST_HEAD + 1):
        # A short first part must be a known stem. A long one may be inflected beyond recognition.
        if spelling[cut:] in known and (cut > _SHORTEST_HEAD or spelling[:cut] in stems):
            return Routine.COMPOUND
    return Routine.NO


def _is_recent_loan(a: Word, b: Word) -> bool:
    """Long words that are spelt alike, or that both echo a translation, as `bussi` does "bus"."""
    if min(len(a.spelling), len(b.spelling)) < _SHORTEST_LOAN:
        return False
    keys = _key(a.spelling), _key(b.spelling)
    own = (a.language, b.language)
    glosses = [gloss.text for gloss in (*a.glosses, *b.glosses) if gloss.language not in own]
    return keys[0] == keys[1] or any(_echoed(gloss, keys) for gloss in glosses)


def _echoed(gloss: str, keys: Sequence[str]) -> bool:
    return all(ratio(key, _key(gloss)) >= _LIKE_ITS_GLOSS for key in keys)


_key = lru_cache(maxsize=1 << 17)(search_key)
