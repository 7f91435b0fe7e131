"""Evidence from glosses and parts of speech. A pair falls in a bin, whose weight is learned."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numba import int32, njit, uint64
from numpy.typing import NDArray

from core.cognates.scorer import Rows, Vocabulary
from core.lexicon.entries import Word

COSINE_QUANTILES = (0.5, 0.8, 0.93, 0.98, 0.995, 0.999, 0.9998)
"""Cosines are binned by their quantile among random pairs, so the bins suit any encoder."""

# The quantiles and the bins' initial log odds are judgements. Training re-estimates the log odds.
UNKNOWN, SHARED, NOT_SHARED, FIRST_COSINE_BIN = range(4)
_COSINE_BIN_WEIGHTS = [-1.5, -1.0, -0.3, 0.5, 1.5, 2.5, 3.5, 4.0]
# The cosine bins come twice: for words glossed in different languages, and in a common one.
MEANING_WEIGHTS = np.array(
    [0, 5.5, -0.7, *_COSINE_BIN_WEIGHTS, *(w - 0.5 for w in _COSINE_BIN_WEIGHTS)], np.float32
)
SAME_POS, OTHER_POS, VERB_AND_OTHER = range(1, 4)
POS_WEIGHTS = np.array([0, 0.5, -1, -2.5], np.float32)
NO_COSINE = -2.0
_MOST_WORDS_PER_GLOSS = 200


@dataclass(frozen=True, eq=False)
class GlossIndex:
    """The glosses, parts of speech and sense vectors of a word list, as flat arrays.

    Word i has the gloss hashes `keys[starts[i]:starts[i + 1]]` and the sense vectors
    `vectors[offsets[i]:offsets[i + 1]]`, each to be multiplied by its `scales`. `languages[i]` is a
    bit mask of its glosses' languages.
    """

    starts: NDArray[np.int64]
    keys: NDArray[np.int64]
    languages: NDArray[np.int64]
    pos_hashes: NDArray[np.int64]
    offsets: NDArray[np.int64]
    vectors: NDArray[np.int8]
    scales: NDArray[np.float32]

    @classmethod
    def of(cls, vocabulary: Vocabulary, partner: str) -> "GlossIndex":
        """Index a vocabulary for comparison with words of the language `partner`."""
        words, meanings = vocabulary.words, vocabulary.meanings
        # As many lists would set off the garbage collector, which takes longer than all the rest.
        keys = [tuple(map(hash, gloss_keys(word, partner))) for word in words]
        languages = [sum({_bit(gloss.language) for gloss in word.glosses}) for word in words]
        return cls(
            np.cumsum([0, *map(len, keys)]),
            np.array([key for word in keys for key in word], np.int64),
            np.array(languages, np.int64),
            np.array([hash(word.pos) for word in words], np.int64),
            meanings.offsets if meanings else np.zeros(len(words) + 1, np.int64),
            *_quantised(meanings.vectors if meanings else np.zeros((0, 0), np.float32)),
        )

    def sharing(self, other: "GlossIndex", rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        """The pairs that share a gloss, as (indices into `rows`, rows of `other`).

        Glosses that more than `_MOST_WORDS_PER_GLOSS` words have are skipped.
        """
        asked, places = spans(self.starts[rows], self.starts[rows + 1])
        keys, owners = other._index
        low, high = (np.searchsorted(keys, self.keys[places], side) for side in ("left", "right"))
        hits, found = spans(low, np.where(high - low > _MOST_WORDS_PER_GLOSS, low, high))
        return asked[hits], owners[found]

    @cached_property
    def _index(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self.keys)
        return self.keys[order], np.repeat(np.arange(len(self.pos_hashes)), np.diff(self.starts))[
            order
        ]


def _quantised(vectors: np.ndarray) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Each vector as bytes and a scale. Comparing senses waits for memory, not for arithmetic."""
    largest = np.maximum(vectors.max(axis=1, initial=1e-9), -vectors.min(axis=1, initial=0))
    scales = (largest / 127).astype(np.float32)
    scaled = vectors / scales[:, None]
    return np.ascontiguousarray(np.rint(scaled, out=scaled), np.int8), scales


@cache
def _bit(language: str) -> int:
    return 1 << _bit.cache_info().currsize % 63


def glossed_share(a: Vocabulary, b: Vocabulary) -> float:
    """The share of words that have a gloss, in the language that has the lower one."""
    return min(sum(bool(word.glosses) for word in side.words) / len(side.words) for side in (a, b))


def gloss_keys(word: Word, partner: str) -> set[str | tuple[str, str]]:
    """Keys that two words have in common if they share a gloss, or if one is the other's gloss.

    `partner` is the language that the word is compared with.
    """
    return {(word.language, word.spelling)} | {
        (partner, gloss.text) if gloss.language == partner else gloss.text.casefold()
        for gloss in word.glosses
    }


def compare(
    a: GlossIndex, b: GlossIndex, rows_a: Rows, rows_b: Rows
) -> tuple[np.ndarray, np.ndarray]:
    """Whether each pair shares a gloss, and the cosine of its closest senses or `NO_COSINE`."""
    sides = ((side.starts, side.keys, side.offsets, side.vectors, side.scales) for side in (a, b))
    shared, cosines = np.empty(len(rows_a), bool), np.empty(len(rows_a), np.float32)
    _compare(rows_a, rows_b, *sides, shared, cosines)
    return shared, cosines


def cosine_thresholds(a: GlossIndex, b: GlossIndex) -> NDArray[np.float32]:
    """The edges of the cosine bins: `COSINE_QUANTILES` of the sense cosines of random pairs."""
    generator = np.random.default_rng(0)
    known = [np.flatnonzero(np.diff(side.offsets)).astype(np.int32) for side in (a, b)]
    if not all(map(len, known)):
        return np.linspace(0.2, 0.8, len(COSINE_QUANTILES), dtype=np.float32)
    rows_a, rows_b = (generator.choice(rows, 60_000) for rows in known)
    return np.quantile(compare(a, b, np.sort(rows_a), rows_b)[1], COSINE_QUANTILES).astype(
        np.float32
    )


def meaning_bins(
    a: GlossIndex, b: GlossIndex, rows_a: Rows, rows_b: Rows, thresholds: np.ndarray
) -> np.ndarray:
    """Each pair's index into `MEANING_WEIGHTS`. Shape: (pairs,).

    A shared gloss comes first, then the cosine's bin. Without sense vectors, words glossed in a
    common language are `NOT_SHARED`, and others `UNKNOWN`.
    """
    shared, cosines = compare(a, b, rows_a, rows_b)
    comparable = (a.languages.take(rows_a) & b.languages.take(rows_b)) != 0
    bins = FIRST_COSINE_BIN + len(_COSINE_BIN_WEIGHTS) * comparable.astype(np.int8)
    for threshold in thresholds:
        bins += cosines > threshold
    return np.where(shared, SHARED, np.where(cosines > NO_COSINE, bins, NOT_SHARED * comparable))


def pos_bins(a: GlossIndex, b: GlossIndex, rows_a: Rows, rows_b: Rows) -> np.ndarray:
    """Each pair's index into `POS_WEIGHTS`, or 0 if a part of speech is missing."""
    x, y = a.pos_hashes.take(rows_a), b.pos_hashes.take(rows_b)
    verb, none = hash("VERB"), hash("")
    different = OTHER_POS + ((x == verb) | (y == verb))
    return np.where(x == y, SAME_POS, different) * ((x != none) & (y != none))


def spans(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All `range(starts[i], stops[i])` joined, as two arrays: each value's i, and the values."""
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
    starts_a, keys_a, offsets_a, vectors_a, scales_a = a
    starts_b, keys_b, offsets_b, vectors_b, scales_b = b
    for pair in range(len(rows_a)):
        x, y, common, closest = rows_a[pair], rows_b[pair], False, np.float32(NO_COSINE)
        for i in range(uint64(starts_a[x]), uint64(starts_a[x + 1])):
            for j in range(uint64(starts_b[y]), uint64(starts_b[y + 1])):
                common |= keys_a[i] == keys_b[j]
        for i in range(uint64(offsets_a[x]), uint64(offsets_a[x + 1])):
            for j in range(uint64(offsets_b[y]), uint64(offsets_b[y + 1])):
                product = int32(0)
                for k in range(vectors_a.shape[1]):
                    product = int32(product + int32(vectors_a[i, k]) * int32(vectors_b[j, k]))
                closest = max(closest, np.float32(product) * scales_a[i] * scales_b[j])
        shared[pair], cosines[pair] = common, closest
