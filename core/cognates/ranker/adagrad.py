"""Fitting the weights, so that a cognate beats "no cognate", and that beats every other word.

This is an adaptive-threshold loss: ranking alone would leave scores that do not compare across
words. It is taken over three views of a pair, since each has to stand by itself: the plain
features (the shortlist), all the features (words without glosses), and those with the meanings.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.contexts import Hashes

_SMALLEST_SLOPE = 0.01


class Examples(NamedTuple):
    """Group `g` is the pairs `groups[g]:groups[g + 1]`, led by a related one if `related[g]`.

    `features` and `bounds` are from `list_features`. `fixed` is a pair's log odds without its
    features' weights and without `meanings`.
    """

    features: Hashes
    bounds: NDArray[np.int64]
    fixed: Floats
    meanings: Floats
    groups: NDArray[np.int64]
    related: NDArray[np.bool_]
    worth: Floats


def descend(
    weights: Floats, squares: Floats, examples: Examples, order: np.ndarray, *, rate: float
) -> None:
    """AdaGrad steps on `weights` and `squares`, one for each group in `order`."""
    odds = np.empty((3, np.diff(examples.groups).max(initial=0)))
    _descend(weights, squares, np.zeros_like(weights), odds, order, rate, tuple(examples))


@njit(nogil=True, cache=True, fastmath=True)
def _descend(
    weights: np.ndarray,
    squares: np.ndarray,
    gradient: np.ndarray,
    odds: np.ndarray,
    order: np.ndarray,
    rate: float,
    examples: tuple[np.ndarray, ...],
) -> None:
    features, bounds, fixed, meanings, groups, related, worth = examples
    for group in order:
        first, count = groups[group], groups[group + 1] - groups[group]
        for k in range(count):
            total, span = fixed[first + k], 2 * (first + k)
            for kind in range(2):
                for place in range(bounds[span + kind], bounds[span + kind + 1]):
                    total += weights[features[place]]
                odds[kind, k] = total
            odds[2, k] = total + meanings[first + k]
        for view in range(3):
            _to_slopes(odds[view, :count], related[group], worth[group] / 2)
        # Pairs of a group share features, so their slopes are summed before any step is taken.
        for stepping in range(2):
            for span in range(2 * first, 2 * (first + count)):
                k = span // 2 - first
                slope = odds[1, k] + odds[2, k] + (0.0 if span % 2 else odds[0, k])
                if abs(slope) < _SMALLEST_SLOPE:
                    continue
                for place in range(bounds[span], bounds[span + 1]):
                    feature = features[place]
                    if stepping:
                        squares[feature] += gradient[feature] * gradient[feature]
                        weights[feature] -= rate * gradient[feature] / np.sqrt(squares[feature])
                        gradient[feature] = 0
                    else:
                        gradient[feature] += slope


@njit(nogil=True, cache=True, fastmath=True)
def _to_slopes(odds: np.ndarray, related: bool, worth: float) -> None:
    """Replace log odds with the loss's slopes. "No cognate" has the log odds 0."""
    others = 1.0
    for k in range(len(odds)):
        odds[k] = np.exp(min(odds[k], 60.0))
        others += odds[k] if k or not related else 0.0
    everything = others + odds[0] * related
    for k in range(len(odds)):
        odds[k] *= worth * (0.5 / others + 1 / everything)
    if related:
        odds[0] = -worth * others / everything
