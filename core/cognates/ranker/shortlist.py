"""The shortlist: each word aligned with every word of the other language, in single bytes.

Words of like length lie side by side in lanes, so that one vector instruction advances dozens of
alignments at once. Queries go in alphabetical order and reuse their common beginnings.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numba import int16, njit, uint8, uint64
from numpy.typing import NDArray

from core.cognates.ranker.aligner import Aligner
from core.cognates.ranker.contexts import LONGEST
from core.cognates.scorer import Rows

_UNITS_A_NAT = 3
_HEAD_START = 6 * _UNITS_A_NAT
_LANES = 256
_ABSENT = -2000
# Bytes have no sign, so gains and gaps are both stored with this added.
_ZERO = 64
_CACHE_LINE = 64


@dataclass(frozen=True, eq=False)
class Sweep:
    """The words of one side laid out for queries from the other.

    `targets` has the row in each slot and `slots` the slot of each row. `profile[s]` has what
    matching the query symbol `s` gains at each position of each slot.
    """

    queries: tuple[np.ndarray, np.ndarray, np.ndarray]
    targets: Rows
    slots: Rows
    bounds: NDArray[np.int64]
    profile: NDArray[np.uint8]
    bases: NDArray[np.int16]

    @classmethod
    def prepare(cls, aligner: Aligner, side: int, priors: np.ndarray) -> "Sweep":
        """For queries from `side`. `priors` is what each word of the other side starts from."""
        own, other = aligner.sides[side], aligner.sides[1 - side]
        lengths = np.diff(other.starts) - 1
        targets = np.argsort(lengths, kind="stable").astype(np.int32)
        slots = np.argsort(targets).astype(np.int32)
        depths = np.maximum.reduceat(lengths[targets], np.arange(0, len(targets), _LANES))
        bounds = np.concatenate([[0], np.cumsum(depths * _LANES)])
        places = bounds[slots // _LANES] + slots % _LANES - other.starts[:-1] * _LANES
        places = np.repeat(places, lengths + 1) + np.arange(len(other.symbols)) * _LANES
        inside = np.ones(len(places), bool)
        inside[other.starts[1:] - 1] = False
        symbols, gaps = np.zeros(bounds[-1], np.uint32), np.full(bounds[-1], 999, np.int32)
        symbols[places[inside]] = other.symbols[inside]
        gaps[places[inside]] = _units(other.gaps[inside])
        table = _units(aligner.table.T if side else aligner.table).astype(np.int32)
        bases = np.full(len(depths) * _LANES, _ABSENT, np.int16)
        bases[slots] = _units(other.bases + priors).clip(_ABSENT // 2, -_ABSENT // 2)
        profile = _aligned_bytes(len(table) * len(symbols)).reshape(len(table), len(symbols))
        _fill_profile(table, symbols, gaps, profile)
        own_gaps = (_units(own.gaps) + _ZERO).clip(0, 255).astype(np.uint8)
        return cls((own.starts, own.symbols, own_gaps), targets, slots, bounds, profile, bases)

    def shortlist(
        self, rows: Rows, counts: np.ndarray, hints: Iterable[tuple[np.ndarray, np.ndarray]]
    ) -> Rows:
        """The rows of each query's `counts` best words, query after query.

        Each kind of hint names places in `rows` and words that get a head start with them.
        """
        scores = np.empty((len(rows), len(self.bases)), np.int16)
        best = _aligned_bytes((LONGEST + 1) ** 2 * _LANES)
        shared = np.zeros(len(rows), np.int64)
        _count_shared(rows, *self.queries, shared)
        targets = self.bounds, self.profile, self.bases
        _sweep(rows, shared, *self.queries, *targets, best, LONGEST + 1, scores)
        for places, partners in hints:
            scores[places, self.slots[partners]] += _HEAD_START
        chosen, slots = np.empty(counts.sum(), np.int32), np.empty(len(self.bases), np.int32)
        _select(scores, counts, chosen, slots, *np.empty((2, len(slots)), np.int16))
        return self.targets[chosen]


def _units(nats: np.ndarray) -> NDArray[np.int16]:
    return np.ascontiguousarray(np.rint(nats * _UNITS_A_NAT), np.int16)


def _aligned_bytes(count: int) -> NDArray[np.uint8]:
    spare = np.empty(count + _CACHE_LINE, np.uint8)
    start = -spare.ctypes.data % _CACHE_LINE
    return spare[start : start + count]


# The kernels are given their arrays: allocating or slicing in them takes seconds to compile.
@njit(nogil=True, cache=True)
def _fill_profile(
    table: np.ndarray, symbols: np.ndarray, gaps: np.ndarray, profile: np.ndarray
) -> None:
    for query in range(len(table)):
        for place in range(len(symbols)):
            gain = table[query, symbols[place]] - gaps[place]
            profile[query, place] = max(0, min(255, gain + _ZERO))


@njit(nogil=True, cache=True)
def _count_shared(
    rows: np.ndarray, starts: np.ndarray, symbols: np.ndarray, gaps: np.ndarray, shared: np.ndarray
) -> None:
    """For each query, how many of its first segments score exactly as the last query's."""
    for query in range(1, len(rows)):
        here, before = starts[rows[query]], starts[rows[query - 1]]
        limit = min(starts[rows[query] + 1] - here, starts[rows[query - 1] + 1] - before) - 1
        for i in range(limit):
            if symbols[here + i] != symbols[before + i] or gaps[here + i] != gaps[before + i]:
                break
            shared[query] += 1


@njit(nogil=True, cache=True)
def _sweep(
    rows: np.ndarray,
    shared: np.ndarray,
    starts: np.ndarray,
    symbols: np.ndarray,
    gaps: np.ndarray,
    bounds: np.ndarray,
    profile: np.ndarray,
    bases: np.ndarray,
    best: np.ndarray,
    height: int,
    scores: np.ndarray,
) -> None:
    """Each query against each slot, up to a constant for each query. Sums saturate at 255."""
    # Unsigned indices spare Numba's check for negative ones, which would stop vectorisation.
    lanes = uint64(_LANES)
    for block in range(len(bounds) - 1):
        first, size = uint64(bounds[block]), uint64(bounds[block + 1] - bounds[block])
        stride, slot = size + lanes, uint64(block) * lanes
        for k in range(stride * uint64(height)):
            best[k] = 0
        for query in range(len(rows)):
            start = starts[rows[query]]
            length = starts[rows[query] + 1] - start - 1
            for i in range(shared[query], length):
                symbol, gap = uint64(symbols[start + i]), gaps[start + i]
                above = uint64(i) * stride
                below = above + stride
                for k in range(size):
                    gain = uint8(max(profile[symbol, first + k], gap) - gap)
                    matched = uint8(min(best[above + k], uint8(~gain)) + gain)
                    skipped = max(best[above + k + lanes], best[below + k])
                    best[below + k + lanes] = max(matched, skipped)
            last = uint64(length) * stride + size
            for k in range(lanes):
                scores[query, slot + k] = best[last + k] + bases[slot + k]


@njit(nogil=True, cache=True)
def _select(
    scores: np.ndarray,
    counts: np.ndarray,
    chosen: np.ndarray,
    slots: np.ndarray,
    peaks: np.ndarray,
    values: np.ndarray,
) -> None:
    """A row is folded into columns, and only the columns with the highest peaks are searched."""
    width, taken = uint64(scores.shape[1]), 0
    for query in range(len(scores)):
        count = counts[query]
        span = min(width, uint64((4 * count // _LANES + 2) * _LANES + 32))
        for k in range(span):
            peaks[k] = _ABSENT
        for first in range(uint64(0), width, span):
            for k in range(min(span, width - first)):
                peaks[k] = max(peaks[k], scores[query, first + k])
        floor, size = _nth_best(peaks, np.int64(span), count), 0
        for column in range(span):
            if peaks[column] >= floor:
                for slot in range(column, width, span):
                    slots[size], values[size] = slot, scores[query, slot]
                    size += scores[query, slot] >= floor
        floor, ties = _nth_best(values, size, count), count
        for k in range(size):
            ties -= values[k] > floor
        for k in range(size):
            if values[k] > floor or (values[k] == floor and ties > 0):
                ties -= values[k] == floor
                chosen[taken] = slots[k]
                taken += 1


@njit(nogil=True, cache=True)
def _nth_best(values: np.ndarray, size: int, n: int) -> int:
    low, high = _ABSENT, -_ABSENT
    while low < high:
        middle, count = int16((low + high + 1) >> 1), np.int32(0)
        for k in range(size):
            count = np.int32(count + (values[k] >= middle))
        low, high = (middle, high) if count >= n else (low, middle - 1)
    return low
