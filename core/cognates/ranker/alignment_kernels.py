"""Numba kernels that align two words and read the features along the alignment.

Leaving every segment unmatched has a fixed score. So the best global alignment is the
maximum-weight common subsequence, in which a match weighs its own score minus those of two gaps.
"""

import numpy as np
from numba import njit, uint64

# Numba compiles these in, and its cache notices changes to this file only. So they are here, and
# `feature_hashing` has that many features of each kind.
BASIC_FEATURES, PAIRED_FEATURES, UNPAIRED_FEATURES = 4, 13, 6


@njit(nogil=True, cache=True)
def add_gap_weights(unpaired: np.ndarray, weights: np.ndarray, gaps: np.ndarray) -> None:
    """Add to each position's gap score the weights of its features."""
    for position in range(len(gaps)):
        for feature in range(UNPAIRED_FEATURES):
            gaps[position] += weights[unpaired[position, feature]]


@njit(nogil=True, cache=True, fastmath=True)
def score_pairs(
    rows_a: np.ndarray,
    rows_b: np.ndarray,
    a: tuple[np.ndarray, ...],
    b: tuple[np.ndarray, ...],
    table: np.ndarray,
    weights: np.ndarray,
    best: np.ndarray,
    scores: np.ndarray,
    matches: np.ndarray,
) -> None:
    """Fill `scores` with each pair's best alignment score plus the context features along it.

    `a` and `b` are `AlignerSide`s as tuples, and `best` is a zeroed dynamic-programming table.
    Unless `matches` has no rows, `matches[pair, i]` is set to the segment of b aligned with a's i.
    """
    starts_a, symbols_a, gaps_a, bases_a, paired_a = a
    starts_b, symbols_b, gaps_b, bases_b, paired_b = b
    one, two = uint64(1), uint64(2)
    for pair in range(len(rows_a)):
        x, y = uint64(rows_a[pair]), uint64(rows_b[pair])
        first_a, first_b = uint64(starts_a[x]), uint64(starts_b[y])
        n, m = uint64(starts_a[x + one]) - first_a - one, uint64(starts_b[y + one]) - first_b - one
        # Two rows in one pass are quicker. A spare row has the word's end, and is never read.
        for i in range(uint64(0), n, two):
            symbol, gap = uint64(symbols_a[first_a + i]), gaps_a[first_a + i]
            next_symbol, next_gap = uint64(symbols_a[first_a + i + one]), gaps_a[first_a + i + one]
            cell = lower = np.float32(0)
            for j in range(m):
                other, other_gap = uint64(symbols_b[first_b + j]), gaps_b[first_b + j]
                matched = best[i, j] + (table[symbol, other] - other_gap - gap)
                next_matched = cell + (table[next_symbol, other] - other_gap - next_gap)
                cell = max(cell, max(matched, best[i, j + one]))
                lower = max(lower, max(next_matched, cell))
                best[i + one, j + one], best[i + two, j + one] = cell, lower
        score = best[n, m] + bases_a[x] + bases_b[y]
        i, j = n, m
        while True:
            for feature in range(BASIC_FEATURES, PAIRED_FEATURES):
                score += weights[paired_a[first_a + i, feature] ^ paired_b[first_b + j, feature]]
            value = best[i, j]
            if value <= 0:
                break
            while best[i - one, j] == value:
                i -= one
            while best[i, j - one] == value:
                j -= one
            i, j = i - one, j - one
            if len(matches):
                matches[pair, i] = j
        scores[pair] = score


@njit(nogil=True, cache=True)
def list_features(
    rows_a: np.ndarray,
    rows_b: np.ndarray,
    matches: np.ndarray,
    a: tuple[np.ndarray, ...],
    b: tuple[np.ndarray, ...],
    features: np.ndarray,
    bounds: np.ndarray,
) -> None:
    """Fill `features` with the weight indices of each aligned pair, and `bounds` with offsets.

    Pair p has its basic and gap features in `features[bounds[2p]:bounds[2p + 1]]`, and its context
    features from there to `bounds[2p + 2]`.
    """
    starts_a, paired_a, unpaired_a = a
    starts_b, paired_b, unpaired_b = b
    count = 0
    for pair in range(len(rows_a)):
        first_a, first_b = starts_a[rows_a[pair]], starts_b[rows_b[pair]]
        n, m = starts_a[rows_a[pair] + 1] - first_a - 1, starts_b[rows_b[pair] + 1] - first_b - 1
        matched_b = 0
        for i in range(n + 1):
            j = matches[pair, i]
            if j >= 0:
                matched_b |= 1 << j
                for k in range(BASIC_FEATURES):
                    features[count + k] = paired_a[first_a + i, k] ^ paired_b[first_b + j, k]
                count += BASIC_FEATURES
            else:
                for k in range(UNPAIRED_FEATURES):
                    features[count + k] = unpaired_a[first_a + i, k]
                count += UNPAIRED_FEATURES
        for j in range(m + 1):
            if not matched_b >> j & 1:
                for k in range(UNPAIRED_FEATURES):
                    features[count + k] = unpaired_b[first_b + j, k]
                count += UNPAIRED_FEATURES
        bounds[2 * pair + 1] = count
        for i in range(n + 1):
            j = m if i == n else matches[pair, i]
            if j >= 0:
                for k in range(BASIC_FEATURES, PAIRED_FEATURES):
                    features[count] = paired_a[first_a + i, k] ^ paired_b[first_b + j, k]
                    count += 1
        bounds[2 * pair + 2] = count
