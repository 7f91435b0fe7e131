"""A generative model of sound laws between roots, fitted by expectation maximisation (EM).

A root is four slots: its initial consonants, its first vowels, the consonants after them, and its
ending. Each slot holds a whole cluster, so digraphs and diphthongs are units. A pair's likelihood
ratio is the product of one table entry for each slot, and the first vowels' entry is conditioned on
the next syllable's. That is cheap enough to weigh every pair of roots, however unlike they look. So
the model finds laws such as tj : č, which a search among look-alikes never proposes.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from core.cognates.ranker.aligner import Aligner, AlignerSide, Floats
from core.cognates.ranker.feature_hashing import EncodedSpellings
from core.cognates.ranker.glosses import spans
from core.cognates.ranker.matcher import Matcher
from core.cognates.scorer import Rows


class _RootSlot(NamedTuple):
    """A slot covers the zones `start:stop`. Its table is smoothed towards the aligner's scores.

    Those are multiplied by `sharpness`, no ratio starts below `floor`, and `pseudocount` pairs move
    a cluster's row halfway from there.
    """

    start: int
    stop: int
    sharpness: float
    floor: float
    pseudocount: float


# All constants were chosen on the development data (see docs/methods/cognates.md). The later slots
# have so many clusters that, with less smoothing, their tables would fit chance matches.
_SLOTS = (
    _RootSlot(0, 1, 0.7, 0.02, 5),
    _RootSlot(1, 2, 0.7, 0.02, 5),
    _RootSlot(2, 3, 1.0, 0.001, 50),
    _RootSlot(3, 5, 1.0, 0.001, 50),
)
_VOWELS, _NEXT_VOWELS = 1, (3, 4)
_CONDITION_PSEUDOCOUNT = 30
_ROOTS = (4000, 7000)
"""How many words take part, of the smaller vocabulary and of the larger."""
_COGNATE_SHARE = 0.2
_SEARCHES, _STEPS_A_SEARCH = 5, 5
_LEAST_PROBABILITY = 3e-4
_MOST_PAIRS = 1_000_000


class WeightedPairs(NamedTuple):
    """`pairs` holds (row of a, row of b), shape (pairs, 2). `weights` has the shape (pairs,)."""

    pairs: Rows
    weights: Floats


@dataclass(frozen=True, eq=False)
class _Clusters:
    """What one language's roots have in one slot.

    `ids` numbers each root's cluster. By cluster: `shares` is its frequency, and `examples` one
    root that has it.
    """

    ids: NDArray[np.uint32]
    shares: Floats
    examples: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray, weights: Floats) -> "_Clusters":
        _, examples, ids = np.unique(keys, return_index=True, return_inverse=True)
        return cls(ids.astype(np.uint32), np.bincount(ids, weights).astype(np.float32), examples)


class _Roots:
    """The `count` words of one language with the highest priors, cut into slots.

    `weights` is each one's share of the priors. `bounds[root, z]` is the position where its zone z
    starts. `conditioned` holds the first vowels together with the next syllable's.
    """

    def __init__(self, spellings: EncodedSpellings, priors: Floats, count: int) -> None:
        self.rows = np.argsort(-priors, kind="stable")[:count].astype(np.int32)
        self.places = np.full(len(priors), -1)
        self.places[self.rows] = np.arange(len(self.rows))
        self.weights = np.exp(priors[self.rows]) / np.exp(priors[self.rows]).sum()
        self.bounds = spellings.zone_bounds(self.rows)
        symbols = spellings.symbols

        def keys(start: int, stop: int) -> np.ndarray:
            clusters = [symbols[i:j].tobytes() for i, j in self.bounds[:, [start, stop]].tolist()]
            numbers = {cluster: n for n, cluster in enumerate(dict.fromkeys(clusters))}
            return np.array([numbers[cluster] for cluster in clusters])

        self.slots = [_Clusters.of(keys(slot.start, slot.stop), self.weights) for slot in _SLOTS]
        both = keys(*_NEXT_VOWELS) << 32 | self.slots[_VOWELS].ids
        self.conditioned = _Clusters.of(both, self.weights)
        self.unconditioned = self.slots[_VOWELS].ids[self.conditioned.examples]
        self.ids = np.stack([slot.ids for slot in self.slots])
        self.ids[_VOWELS] = self.conditioned.ids


def likely_roots(matcher: Matcher) -> WeightedPairs:
    """Pairs of roots with their posterior probability of being cognate.

    The matcher gives the tables' starting values, and the evidence other than spelling. A word's
    probabilities sum to about 1 or less.
    """
    counts = _ROOTS[::-1] if len(matcher.words[0]) > len(matcher.words[1]) else _ROOTS
    a, b = (
        _Roots(words.spellings, words.priors, count)
        for words, count in zip(matcher.words, counts, strict=True)
    )
    initial = [_initial_table(matcher.aligner, a, b, number) for number in range(len(_SLOTS))]
    tables = [*initial]
    tables[_VOWELS] = initial[_VOWELS][np.ix_(a.unconditioned, b.unconditioned)]
    odds_a = a.weights * np.float32(_COGNATE_SHARE * min(len(a.rows), len(b.rows)))
    unclaimed = np.ones(len(b.rows), np.float32)
    for _ in range(_SEARCHES):
        i, j = _candidates(matcher, a, b, tables, odds_a, b.weights * unclaimed)
        fixed = odds_a[i] * b.weights[j] * np.exp(matcher.beyond_spelling(a.rows[i], b.rows[j]))
        for _ in range(_STEPS_A_SEARCH):
            odds = fixed * unclaimed[j]
            for table, ids_a, ids_b in zip(tables, a.ids, b.ids, strict=True):
                odds *= table[ids_a[i], ids_b[j]]
            # One step of Sinkhorn's scaling, with "no cognate" as a further choice for each word.
            posterior = odds / (1 + np.bincount(i, odds, 1))[i]
            claims = np.bincount(j, posterior, len(unclaimed))
            unclaimed = (unclaimed / (unclaimed + claims)).astype(np.float32)
            tables = _maximised(a, b, initial, _counter(i, j, posterior))
    return WeightedPairs(np.column_stack([a.rows[i], b.rows[j]]), posterior.astype(np.float32))


def _candidates(
    matcher: Matcher, a: _Roots, b: _Roots, tables: list[Floats], odds_a: Floats, odds_b: Floats
) -> tuple[np.ndarray, np.ndarray]:
    """The pairs of roots that their sounds leave possible, or that other evidence favours."""
    found = np.empty(_MOST_PAIRS, np.int64)
    contiguous = tuple(np.ascontiguousarray(table, np.float32) for table in tables)
    count = _search(a.ids, b.ids, contiguous, odds_a, odds_b, np.empty_like(odds_b), found)
    keys = [found[:count]]
    for i, partners in matcher.favoured_pairs(0, a.rows):
        j = b.places[partners]
        keys.append((i.astype(np.int64) * len(b.rows) + j)[j >= 0])
    ordered = np.sort(np.concatenate(keys))
    return np.divmod(ordered[np.diff(ordered, prepend=-1) > 0], len(b.rows))


_Counter = Callable[[_Clusters, _Clusters], tuple[np.ndarray, np.ndarray, np.ndarray]]


def _counter(i: np.ndarray, j: np.ndarray, posterior: np.ndarray) -> _Counter:
    """A function that gives a table's expected counts as (rows, columns, counts).

    Each count leaves out the average pair's own share, so that no pair is evidence for itself.
    """
    squares = posterior**2

    def count(a: _Clusters, b: _Clusters) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        cells = a.ids[i].astype(np.int64) * len(b.shares) + b.ids[j]
        totals = np.bincount(cells, posterior)
        seen = np.flatnonzero(totals > 0)
        counts = totals[seen] - np.bincount(cells, squares)[seen] / totals[seen]
        return *np.divmod(seen, len(b.shares)), counts.clip(0)

    return count


def _maximised(a: _Roots, b: _Roots, initial: list[Floats], count: _Counter) -> list[Floats]:
    """The M step: each slot's table of likelihood ratios."""
    tables = [
        _estimated(x, y, prior, slot.pseudocount, count)
        for x, y, prior, slot in zip(a.slots, b.slots, initial, _SLOTS, strict=True)
    ]
    plain, rows, columns = tables[_VOWELS], a.unconditioned, b.unconditioned
    by_a = _estimated(a.conditioned, b.slots[_VOWELS], plain[rows], _CONDITION_PSEUDOCOUNT, count)
    by_b = _estimated(
        a.slots[_VOWELS], b.conditioned, plain[:, columns], _CONDITION_PSEUDOCOUNT, count
    )
    tables[_VOWELS] = by_a[:, columns] * (by_b / plain[:, columns])[rows]
    return tables


def _estimated(
    a: _Clusters, b: _Clusters, prior: Floats, pseudocount: float, count: _Counter
) -> Floats:
    """The geometric mean of P(y | x) / P(y) and P(x | y) / P(x), each with a Dirichlet prior."""
    x, y, counts = count(a, b)
    totals_a = np.bincount(x, counts, len(a.shares)) + pseudocount
    totals_b = np.bincount(y, counts, len(b.shares)) + pseudocount
    table: Floats = prior * np.sqrt(pseudocount / totals_a, dtype=np.float32)[:, None]
    table *= np.sqrt(pseudocount / totals_b, dtype=np.float32)
    smoothing = pseudocount * prior[x, y]
    forward = (counts / b.shares[y] + smoothing) / totals_a[x]
    table[x, y] = np.sqrt(forward * (counts / a.shares[x] + smoothing) / totals_b[y])
    return table


def _initial_table(aligner: Aligner, a: _Roots, b: _Roots, number: int) -> Floats:
    """A slot's likelihood ratios from aligning its clusters as if they were words."""
    slot, x, y = _SLOTS[number], a.slots[number], b.slots[number]
    sides = (
        _as_words(aligner.sides[0], *a.bounds[x.examples][:, [slot.start, slot.stop]].T),
        _as_words(aligner.sides[1], *b.bounds[y.examples][:, [slot.start, slot.stop]].T),
    )
    shape = len(x.shares), len(y.shares)
    scores = replace(aligner, sides=sides).score(*np.indices(shape, np.int32).reshape(2, -1))
    ratios = np.exp(slot.sharpness * scores.reshape(shape).clip(-25, 25))
    return _normalised(_normalised(ratios, x, y) + np.float32(slot.floor), x, y)


def _as_words(side: AlignerSide, starts: np.ndarray, stops: np.ndarray) -> AlignerSide:
    """The stretches `starts:stops` as words of their own, without context features."""
    positions = spans(starts, stops + 1)[1]
    offsets, gaps = np.append(0, np.cumsum(stops + 1 - starts)), side.gaps[positions]
    gaps[offsets[1:] - 1] = 0
    bases = np.add.reduceat(gaps, offsets[:-1])
    contexts = np.zeros((len(positions), side.paired.shape[1]), side.paired.dtype)
    return AlignerSide(offsets, side.symbols[positions], gaps, bases, contexts)


def _normalised(ratios: Floats, a: _Clusters, b: _Clusters) -> Floats:
    """Scaled so that each cluster's ratios average 1 over random partners."""
    for _ in range(3):
        ratios = ratios / (ratios @ b.shares)[:, None]
        ratios /= a.shares @ ratios
    return ratios


@njit(nogil=True, cache=True, fastmath=True)
def _search(
    ids_a: np.ndarray,
    ids_b: np.ndarray,
    tables: tuple[np.ndarray, ...],
    odds_a: np.ndarray,
    odds_b: np.ndarray,
    odds: np.ndarray,
    found: np.ndarray,
) -> int:
    """Fill `found` with i * len(odds_b) + j for each possible pair, and return their count."""
    count = 0
    for i in range(len(odds_a)):
        total = np.float32(0)
        x0, x1, x2, x3 = ids_a[0, i], ids_a[1, i], ids_a[2, i], ids_a[3, i]
        for j in range(len(odds_b)):
            start = tables[0][x0, ids_b[0, j]] * tables[1][x1, ids_b[1, j]]
            odds[j] = start * tables[2][x2, ids_b[2, j]] * tables[3][x3, ids_b[3, j]] * odds_b[j]
            total += odds[j]
        least = np.float32(_LEAST_PROBABILITY * (1 / odds_a[i] + total))
        for j in range(len(odds_b)):
            if odds[j] > least and count < len(found):
                found[count] = i * len(odds_b) + j
                count += 1
    return count
