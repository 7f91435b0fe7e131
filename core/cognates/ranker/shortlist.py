"""Shortlisting candidates by aligning each word with all the others in 8-bit arithmetic.

Only the basic features are scored. Target words of similar length lie side by side in SIMD lanes,
so one instruction advances dozens of alignments. Words are aligned from their ends, which are more
often alike than their beginnings. Queries come sorted by their ends, and reuse the
dynamic-programming rows of the segments that they share with the previous one.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numba import int16, njit, uint8, uint64
from numpy.typing import NDArray

from core.cognates.ranker.aligner import Aligner
from core.cognates.ranker.feature_hashing import MAX_SEGMENTS
from core.cognates.scorer import Rows
from core.threads import in_blocks

# Scores are rounded to thirds of a unit of log odds (a nat). This and the bonus are judgements.
_UNITS_PER_NAT = 3
_FAVOURED_BONUS = 6 * _UNITS_PER_NAT
_LANES = 256
_ABSENT = -2000
# Bytes have no sign, so gains and gaps are both stored with this added.
_ZERO = 64
_CACHE_LINE = 64
_HEIGHT = MAX_SEGMENTS + 2
# These bound a thread's memory, and its share of an index. Judgements, not tuned.
_SCORES_AT_ONCE, _BYTES_A_THREAD = 12_000_000, 2_000_000

Favoured = Callable[[Rows], Iterable[tuple[np.ndarray, np.ndarray]]]
"""Gives the pairs of some queries that get a bonus, as (indices into the queries, target rows)."""


@dataclass(frozen=True, eq=False)
class ShortlistIndex:
    """One language's words (the targets), laid out for fast alignment with the other's.

    Targets are sorted by length into slots, in blocks of `_LANES`. `targets` maps a slot to a row,
    and `slots` a row to a slot. `profile[s]` is the gain of matching query symbol s at each
    position of each slot, and `bounds` is where each block starts in it. `bases` is each slot's
    score if nothing matches.
    """

    queries: tuple[np.ndarray, np.ndarray, np.ndarray]
    targets: Rows
    slots: Rows
    bounds: NDArray[np.int64]
    profile: NDArray[np.uint8]
    bases: NDArray[np.int16]

    @classmethod
    def prepare(
        cls, aligner: Aligner, side: int, priors: np.ndarray, among: Rows | None = None
    ) -> "ShortlistIndex":
        """Build the index for queries from `side`. `priors` has the target words' priors.

        With `among`, only those rows are targets, and no pairs can be favoured.
        """
        own, other = aligner.sides[side], aligner.sides[1 - side]
        if among is not None:
            other, priors = other.only(among), priors[among]
        lengths = np.diff(other.starts) - 1
        targets = np.argsort(lengths, kind="stable").astype(np.int32)
        slots = np.argsort(targets).astype(np.int32)
        depths = np.maximum.reduceat(lengths[targets], np.arange(0, len(targets), _LANES))
        bounds = np.concatenate([[0], np.cumsum(depths * _LANES)])
        places = bounds[slots // _LANES] + slots % _LANES + (other.starts[1:] - 2) * _LANES
        places = np.repeat(places, lengths + 1) - np.arange(len(other.symbols)) * _LANES
        inside = np.ones(len(places), bool)
        inside[other.starts[1:] - 1] = False
        symbols, gaps = np.zeros(bounds[-1], np.uint32), np.full(bounds[-1], 999, np.int32)
        symbols[places[inside]] = other.symbols[inside]
        gaps[places[inside]] = _units(other.gaps[inside])
        table = _units(aligner.table.T if side else aligner.table).astype(np.int32)
        bases = np.full(len(depths) * _LANES, _ABSENT, np.int16)
        bases[slots] = _units(other.bases + priors).clip(_ABSENT // 2, -_ABSENT // 2)
        profile = _aligned_bytes(len(table) * len(symbols)).reshape(len(table), len(symbols))

        def fill(start: int, stop: int) -> None:
            _fill_profile(table[start:stop], symbols, gaps, profile[start:stop])

        list(in_blocks(fill, len(table), size=1 + _BYTES_A_THREAD // (len(symbols) + 1)))
        own_gaps = (_units(own.gaps) + _ZERO).clip(0, 255).astype(np.uint8)
        own_gaps[own.starts[1:] - 1] = 255  # So that a word's end matches nothing.
        rows = targets if among is None else among[targets]
        return cls((own.starts, own.symbols, own_gaps), rows, slots, bounds, profile, bases)

    def shortlist(self, rows: Rows, counts: np.ndarray, favoured: Favoured = lambda _: ()) -> Rows:
        """The rows of the best `counts[i]` targets of each query `rows[i]`, joined in one array."""
        parts = 1 + len(rows) // int(np.clip(_SCORES_AT_ONCE // len(self.bases), 128, 512))
        pieces = zip(np.array_split(rows, parts), np.array_split(counts, parts), strict=True)
        return np.concatenate([self._best_targets(*piece, favoured) for piece in pieces])

    def _best_targets(self, rows: Rows, counts: np.ndarray, favoured: Favoured) -> Rows:
        scores = np.empty((len(rows), len(self.bases)), np.int16)
        best = _aligned_bytes(_HEIGHT * (MAX_SEGMENTS + 1) * _LANES)
        shared = np.zeros(len(rows), np.int64)
        _count_shared(rows, *self.queries, shared)
        targets = self.bounds, self.profile, self.bases
        _align_all(rows, shared, *self.queries, *targets, best, _HEIGHT, scores)
        for places, partners in favoured(rows):
            scores[places, self.slots[partners]] += _FAVOURED_BONUS
        chosen, shape = np.empty(counts.sum(), np.int32), (2, len(self.bases))
        _select(scores, counts, chosen, *np.empty(shape, np.int32), *np.empty(shape, np.int16))
        return self.targets[chosen]


def _units(nats: np.ndarray) -> NDArray[np.int16]:
    return np.ascontiguousarray(np.rint(nats * _UNITS_PER_NAT), np.int16)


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
    """Count into `shared` the last segments whose symbol and gap score the previous query has."""
    for query in range(1, len(rows)):
        here, before = starts[rows[query] + 1] - 2, starts[rows[query - 1] + 1] - 2
        for i in range(min(here - starts[rows[query]], before - starts[rows[query - 1]]) + 1):
            if symbols[here - i] != symbols[before - i] or gaps[here - i] != gaps[before - i]:
                break
            shared[query] += 1


@njit(nogil=True, cache=True)
def _align_all(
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
    """Fill `scores[query, slot]` with alignment scores. Sums saturate at 255.

    A slot is a target's position in the padded layout. The score for skipping all of the query's
    segments is left out, since it does not change the order of its targets.
    """
    # Unsigned indices spare Numba's check for negative ones, which would stop vectorisation.
    lanes = uint64(_LANES)
    for block in range(len(bounds) - 1):
        first, size = uint64(bounds[block]), uint64(bounds[block + 1] - bounds[block])
        stride, slot = size + lanes, uint64(block) * lanes
        for k in range(stride * uint64(height)):
            best[k] = 0
        for query in range(len(rows)):
            end = starts[rows[query] + 1] - 1
            length = end - starts[rows[query]]
            # Two rows in one pass save reading. A spare row has a word's end, and matches nothing.
            for i in range(shared[query], length, 2):
                symbol, gap = uint64(symbols[end - i - 1]), gaps[end - i - 1]
                next_symbol, next_gap = uint64(symbols[end - i - 2]), gaps[end - i - 2]
                above = uint64(i) * stride
                row, below = above + stride, above + stride + stride
                for k in range(size):
                    left, up = best[row + k], best[above + k + lanes]
                    cell = _cell(best[above + k], up, left, profile[symbol, first + k], gap)
                    lower = _cell(
                        left, cell, best[below + k], profile[next_symbol, first + k], next_gap
                    )
                    best[row + k + lanes], best[below + k + lanes] = cell, lower
            last = uint64(length) * stride + size
            for k in range(lanes):
                scores[query, slot + k] = best[last + k] + bases[slot + k]


@njit(inline="always")
def _cell(diagonal: int, up: int, left: int, gain: int, gap: int) -> int:
    """The best of skipping a segment and matching two, in steps that have byte instructions."""
    gain = uint8(max(gain, gap) - gap)
    return max(uint8(min(diagonal, uint8(~gain)) + gain), max(up, left))


@njit(nogil=True, cache=True)
def _select(
    scores: np.ndarray,
    counts: np.ndarray,
    chosen: np.ndarray,
    columns: np.ndarray,
    slots: np.ndarray,
    peaks: np.ndarray,
    values: np.ndarray,
) -> None:
    """Fill `chosen` with the slots of each query's `counts` highest scores. Early slots win ties.

    A query's scores are wrapped into a table, and only columns with a high maximum are searched.
    """
    width, taken = uint64(scores.shape[1]), 0
    for query in range(len(scores)):
        count = counts[query]
        span = min(width, uint64((8 * count // _LANES + 2) * _LANES + 32))
        for k in range(span):
            peaks[k] = _ABSENT
        for first in range(uint64(0), width, span):
            for k in range(min(span, width - first)):
                peaks[k] = max(peaks[k], scores[query, first + k])
        floor, high, size = _nth_best(peaks, np.int64(span), count), 0, 0
        for column in range(span):
            columns[high] = column
            high += peaks[column] >= floor
        for first in range(uint64(0), width, span):
            for k in range(high):
                slot = first + uint64(columns[k])
                if slot >= width:
                    break
                slots[uint64(size)], values[uint64(size)] = slot, scores[query, slot]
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
    """The nth largest of `values[:size]`, by binary search on the value."""
    low, high = _ABSENT, -_ABSENT
    while low < high:
        middle, count = int16((low + high + 1) >> 1), np.int32(0)
        for k in range(size):
            count = np.int32(count + (values[k] >= middle))
        low, high = (middle, high) if count >= n else (low, middle - 1)
    return low
