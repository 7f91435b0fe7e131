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


@njit(nogil=True, cache=True, fastmath=True)
def descend(weights, squares, examples, order, rate):
    """AdaGrad steps on `weights` and `squares`, for the groups in `order`."""
    features, bounds, fixed, meanings, groups, related, worth = examples
    odds = np.empty((3, np.diff(groups).max()))
    gradient = np.zeros(len(weights), np.float32)
    for group in order:
        first, count = groups[group], groups[group + 1] - groups[group]
        for k in range(count):
            total = fixed[first + k]
            for kind in range(2):
                for place in range(
                    bounds[2 * (first + k) + kind], bounds[2 * (first + k) + kind + 1]
                ):
                    total += weights[features[place]]
                odds[kind, k] = total
            odds[2, k] = total + meanings[first + k]
        for view in range(3):
            _to_slopes(odds[view, :count], related[group], worth[group] / 2)
        for summed in (False, True):
            for k in range(count):
                slope = 0.0
                for kind in (1, 0):
                    slope += odds[1, k] + odds[2, k] if kind else odds[0, k]
                    if abs(slope) < _SMALLEST_SLOPE:
                        continue
                    for place in range(
                        bounds[2 * (first + k) + kind], bounds[2 * (first + k) + kind + 1]
                    ):
                        feature = features[place]
                        if not summed:
                            gradient[feature] += slope
                        else:
                            squares[feature] += gradient[feature] ** 2
                            weights[feature] -= rate * gradient[feature] / np.sqrt(squares[feature])
                            gradient[feature] = 0


@njit(nogil=True, cache=True, fastmath=True)
def _to_slopes(odds, related, worth):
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
