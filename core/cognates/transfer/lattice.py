"""Numba kernels that sum over all local alignments of two words (the forward-backward algorithm).

An alignment's weight is the product of its matches, its inner gaps, and a weight for where it
starts and stops in each word. So a prefix or an ending can be left out as a whole.

A side is (`starts`, `keys`, `weights`). Word w has the positions `starts[w]:starts[w + 1]`,
`table[keys_a[i], keys_b[j]]` weighs a match, and `weights` has the columns below for each position.
"""

import numpy as np
from numba import njit

MATCH, GAP, START, STOP = range(4)
MAX_SEGMENTS = 24
_SIZE = MAX_SEGMENTS + 1
_ANY, _NO_GAP_IN_B, _MATCHED = range(3)

Side = tuple[np.ndarray, np.ndarray, np.ndarray]
Weights = tuple[Side, Side, np.ndarray]
"""The last three arguments of the kernels."""


@njit(nogil=True, cache=True, fastmath=True, inline="always")
def _forward(x: int, y: int, a: Side, b: Side, table: np.ndarray, paths: np.ndarray) -> float:
    """`paths[i + 1, j + 1]` gets the weight of the alignments so far that reach (i, j)."""
    (starts_a, keys_a, weights_a), (starts_b, keys_b, weights_b) = a, b
    total = 0.0
    for i in range(starts_a[x + 1] - starts_a[x]):
        p, left = starts_a[x] + i, 0.0
        for j in range(starts_b[y + 1] - starts_b[y]):
            q = starts_b[y] + j
            match = table[keys_a[p], keys_b[q]] * weights_a[p, MATCH] * weights_b[q, MATCH]
            matched = match * (paths[i, j, _ANY] + weights_a[p, START] * weights_b[q, START])
            down = matched + weights_a[p, GAP] * paths[i, j + 1, _NO_GAP_IN_B]
            left = down + weights_b[q, GAP] * left
            paths[i + 1, j + 1, _MATCHED] = matched
            paths[i + 1, j + 1, _NO_GAP_IN_B] = down
            paths[i + 1, j + 1, _ANY] = left
            total += matched * weights_a[p, STOP] * weights_b[q, STOP]
    return total + 1e-300


@njit(nogil=True, cache=True, fastmath=True)
def log_totals(
    rows_a: np.ndarray, rows_b: np.ndarray, a: Side, b: Side, table: np.ndarray
) -> np.ndarray:
    """The log of the summed weights of each pair's alignments. Shape: (pairs,)."""
    found, paths = np.empty(len(rows_a), np.float32), np.zeros((_SIZE, _SIZE, 3))
    for pair in range(len(rows_a)):
        found[pair] = np.log(_forward(rows_a[pair], rows_b[pair], a, b, table, paths))
    return found


@njit(nogil=True, cache=True, fastmath=True)
def expected_counts(
    rows_a: np.ndarray,
    rows_b: np.ndarray,
    pair_weights: np.ndarray,
    a: Side,
    b: Side,
    table: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """How often each weight is used in the pairs' alignments: the gradient of `log_totals`.

    Returns matches by (position of a, key of b), and arrays like each side's `weights`.
    """
    (starts_a, keys_a, weights_a), (starts_b, keys_b, weights_b) = a, b
    matches = np.zeros((len(keys_a), table.shape[1]), np.float32)
    uses_a, uses_b = np.zeros_like(weights_a), np.zeros_like(weights_b)
    paths, rest = np.zeros((_SIZE, _SIZE, 3)), np.zeros((_SIZE, _SIZE, 2))
    for pair in range(len(rows_a)):
        x, y = rows_a[pair], rows_b[pair]
        scale = pair_weights[pair] / _forward(x, y, a, b, table, paths)
        n, m = starts_a[x + 1] - starts_a[x], starts_b[y + 1] - starts_b[y]
        rest[n, : m + 1], rest[: n + 1, m] = 0, 0
        for i in range(n - 1, -1, -1):
            p, right = starts_a[x] + i, 0.0
            for j in range(m - 1, -1, -1):
                q = starts_b[y] + j
                after_any = rest[i + 1, j + 1, 0] + right
                after_down = after_any + rest[i + 1, j, 1]
                stop = scale * weights_a[p, STOP] * weights_b[q, STOP]
                match = table[keys_a[p], keys_b[q]] * weights_a[p, MATCH] * weights_b[q, MATCH]
                rest[i, j, 0] = match * (after_down + stop)
                rest[i, j, 1] = weights_a[p, GAP] * after_down
                right = weights_b[q, GAP] * after_any
                matched = paths[i + 1, j + 1, _MATCHED]
                used = matched * (after_down + stop)
                started = rest[i, j, 0] * weights_a[p, START] * weights_b[q, START]
                matches[p, keys_b[q]] += used
                uses_a[p, GAP] += rest[i, j, 1] * paths[i, j + 1, _NO_GAP_IN_B]
                uses_b[q, GAP] += right * paths[i + 1, j, _ANY]
                for column, amount in ((MATCH, used), (START, started), (STOP, matched * stop)):
                    uses_a[p, column] += amount
                    uses_b[q, column] += amount
    return matches, uses_a, uses_b
