"""What glosses and parts of speech say about a pair, as a grade whose worth is learned."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numba import njit, uint64
from numpy.typing import NDArray

from core.cognates.scorer import Rows, Vocabulary
from core.lexicon.entries import Word

CHANCE_LEVELS = (0.5, 0.8, 0.93, 0.98, 0.995, 0.999, 0.9998)
"""Senses are graded by the share of random pairs that are less alike, whatever the encoder."""

UNKNOWN, SHARED, NOT_SHARED, FIRST_LEVEL = range(4)
_LEVEL_WORTH = [-1.5, -1.0, -0.3, 0.5, 1.5, 2.5, 3.5, 4.0]
# The levels come twice: for words glossed in different languages, and in a common one.
MEANING_WORTH = np.array(
    [0, 5.5, -0.7, *_LEVEL_WORTH, *(w - 0.5 for w in _LEVEL_WORTH)], np.float32
)
SAME_PART, OTHER_PART, VERB_AND_OTHER = range(1, 4)
PART_WORTH = np.array([0, 0.5, -1, -2.5], np.float32)
NO_COSINE = -2.0
_COMMONEST_GLOSS = 200


@dataclass(frozen=True, eq=False)
class Glossary:
    """The meanings of a list of words. Word `i` has `keys[starts[i]:starts[i + 1]]`.

    A key is the hash of a gloss, and `languages` has a bit for each language of a word's glosses.
    """

    starts: NDArray[np.int64]
    keys: NDArray[np.int64]
    languages: NDArray[np.int64]
    parts: NDArray[np.int64]
    offsets: NDArray[np.int64]
    vectors: NDArray[np.float32]

    @classmethod
    def of(cls, vocabulary: Vocabulary, partner: str) -> "Glossary":
        """`partner` is the language that the words are to be compared with."""
        words, meanings = vocabulary.words, vocabulary.meanings
        keys = [[hash(key) for key in gloss_keys(word, partner)] for word in words]
        languages = [sum({_bit(gloss.language) for gloss in word.glosses}) for word in words]
        return cls(
            np.cumsum([0, *map(len, keys)]),
            np.array([key for word in keys for key in word], np.int64),
            np.array(languages, np.int64),
            np.array([hash(word.pos) for word in words], np.int64),
            meanings.offsets if meanings else np.zeros(len(words) + 1, np.int64),
            np.ascontiguousarray(meanings.vectors) if meanings else np.zeros((0, 0), np.float32),
        )

    def sharing(self, other: "Glossary", rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        """Places in `rows`, each with a row of `other` that has a gloss in common with it."""
        asked, places = spans(self.starts[rows], self.starts[rows + 1])
        keys, owners = other._index
        low, high = (np.searchsorted(keys, self.keys[places], side) for side in ("left", "right"))
        hits, found = spans(low, np.where(high - low > _COMMONEST_GLOSS, low, high))
        return asked[hits], owners[found]

    @cached_property
    def _index(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self.keys)
        return self.keys[order], np.repeat(np.arange(len(self.parts)), np.diff(self.starts))[order]


@cache
def _bit(language: str) -> int:
    return 1 << _bit.cache_info().currsize % 63


def gloss_keys(word: Word, partner: str) -> set[str | tuple[str, str]]:
    """A gloss in the partner's own language is shared with the word that it names."""
    return {(word.language, word.spelling)} | {
        (partner, gloss.text) if gloss.language == partner else gloss.text.casefold()
        for gloss in word.glosses
    }


def compare(a: Glossary, b: Glossary, rows_a: Rows, rows_b: Rows) -> tuple[np.ndarray, np.ndarray]:
    """Whether each pair shares a gloss, and the cosine of its closest senses or `NO_COSINE`."""
    sides = ((side.starts, side.keys, side.offsets, side.vectors) for side in (a, b))
    shared, cosines = np.empty(len(rows_a), bool), np.empty(len(rows_a), np.float32)
    _compare(rows_a, rows_b, *sides, shared, cosines)
    return shared, cosines


def chance_cosines(a: Glossary, b: Glossary) -> NDArray[np.float32]:
    """The cosines that random pairs reach at each of `CHANCE_LEVELS`."""
    generator = np.random.default_rng(0)
    known = [np.flatnonzero(np.diff(side.offsets)).astype(np.int32) for side in (a, b)]
    if not all(map(len, known)):
        return np.linspace(0.2, 0.8, len(CHANCE_LEVELS), dtype=np.float32)
    rows_a, rows_b = (generator.choice(rows, 60_000) for rows in known)
    return np.quantile(compare(a, b, np.sort(rows_a), rows_b)[1], CHANCE_LEVELS).astype(np.float32)


def grade_meanings(
    a: Glossary, b: Glossary, rows_a: Rows, rows_b: Rows, levels: np.ndarray
) -> np.ndarray:
    shared, cosines = compare(a, b, rows_a, rows_b)
    comparable = (a.languages[rows_a] & b.languages[rows_b]) != 0
    grades = FIRST_LEVEL + len(_LEVEL_WORTH) * comparable.astype(np.int8)
    for level in levels:
        grades += cosines > level
    return np.where(shared, SHARED, np.where(cosines > NO_COSINE, grades, NOT_SHARED * comparable))


def grade_parts(a: Glossary, b: Glossary, rows_a: Rows, rows_b: Rows) -> np.ndarray:
    x, y, verb, none = a.parts[rows_a], b.parts[rows_b], hash("VERB"), hash("")
    different = OTHER_PART + ((x == verb) | (y == verb))
    return np.where(x == y, SAME_PART, different) * ((x != none) & (y != none))


def spans(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every number of each range, with the place of its range."""
    sizes = stops - starts
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (stops - np.cumsum(sizes))[owners]


@njit(nogil=True, cache=True, fastmath=True)
def _compare(
    rows_a: np.ndarray,
    rows_b: np.ndarray,
    a: tuple[np.ndarray, ...],
    b: tuple[np.ndarray, ...],
    shared: np.ndarray,
    cosines: np.ndarray,
) -> None:
    starts_a, keys_a, offsets_a, vectors_a = a
    starts_b, keys_b, offsets_b, vectors_b = b
    for pair in range(len(rows_a)):
        x, y, common, closest = rows_a[pair], rows_b[pair], False, np.float32(NO_COSINE)
        for i in range(uint64(starts_a[x]), uint64(starts_a[x + 1])):
            for j in range(uint64(starts_b[y]), uint64(starts_b[y + 1])):
                common |= keys_a[i] == keys_b[j]
        for i in range(uint64(offsets_a[x]), uint64(offsets_a[x + 1])):
            for j in range(uint64(offsets_b[y]), uint64(offsets_b[y + 1])):
                cosine = np.float32(0)
                for k in range(vectors_a.shape[1]):
                    cosine += vectors_a[i, k] * vectors_b[j, k]
                closest = max(closest, cosine)
        shared[pair], cosines[pair] = common, closest
