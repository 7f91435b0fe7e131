"""Fitting the spelling weights with AdaGrad, under an adaptive-threshold loss.

A group is one related pair with log odds p, and unrelated pairs n that share a word with it. "No
cognate" is a threshold at 0. With Z = 1 + sum(exp(n)), the loss is -log(exp(p) / (exp(p) + Z)) +
0.5 log(Z). So p is pushed above the threshold and each n below it, which makes scores comparable
across words. A group of one rejected pair has the loss 1.5 log(Z).

The loss is summed over three scores of a pair, since each is used alone somewhere: the basic
features (in the shortlist), all spelling features (words without glosses), and those plus meaning.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.feature_hashing import Hashes

# Smaller gradients are skipped, for speed. A judgement, not tuned.
_SMALLEST_GRADIENT = 0.01


class TrainingGroups(NamedTuple):
    """Training pairs in groups. Group g is pairs `groups[g]:groups[g + 1]`.

    If `related[g]`, its first pair is a positive example. All other pairs are negative. `features`
    and `bounds` are from `list_features`. `fixed` is the part of each pair's log odds that is not
    trained here, and `meanings` the part from glosses, part of speech and third language; both have
    the shape (pairs,). `group_weights` scales the loss. Shape: (groups,).
    """

    features: Hashes
    bounds: NDArray[np.int64]
    fixed: Floats
    meanings: Floats
    groups: NDArray[np.int64]
    related: NDArray[np.bool_]
    group_weights: Floats


def adagrad_steps(
    weights: Floats,
    squared_gradients: Floats,
    examples: TrainingGroups,
    order: np.ndarray,
    *,
    learning_rate: float,
) -> None:
    """Update `weights` and `squared_gradients` in place, one step for each group in `order`."""
    log_odds = np.empty((3, np.diff(examples.groups).max(initial=0)))
    _adagrad_steps(
        weights,
        squared_gradients,
        np.zeros_like(weights),
        log_odds,
        order,
        learning_rate,
        tuple(examples),
    )


@njit(nogil=True, cache=True, fastmath=True)
def _adagrad_steps(
    weights: np.ndarray,
    squared_gradients: np.ndarray,
    gradient: np.ndarray,
    log_odds: np.ndarray,
    order: np.ndarray,
    learning_rate: float,
    examples: tuple[np.ndarray, ...],
) -> None:
    features, bounds, fixed, meanings, groups, related, group_weights = examples
    for group in order:
        first, count = groups[group], groups[group + 1] - groups[group]
        for k in range(count):
            total, span = fixed[first + k], 2 * (first + k)
            for kind in range(2):
                for place in range(bounds[span + kind], bounds[span + kind + 1]):
                    total += weights[features[place]]
                log_odds[kind, k] = total
            log_odds[2, k] = total + meanings[first + k]
        for view in range(3):
            _to_gradients(log_odds[view, :count], related[group], group_weights[group] / 2)
        # Pairs of a group share features, so their slopes are summed before any step is taken.
        for stepping in range(2):
            for span in range(2 * first, 2 * (first + count)):
                k = span // 2 - first
                derivative = log_odds[1, k] + log_odds[2, k] + (0.0 if span % 2 else log_odds[0, k])
                if abs(derivative) < _SMALLEST_GRADIENT:
                    continue
                for place in range(bounds[span], bounds[span + 1]):
                    feature = features[place]
                    if stepping:
                        squared_gradients[feature] += gradient[feature] * gradient[feature]
                        weights[feature] -= (
                            learning_rate * gradient[feature] / np.sqrt(squared_gradients[feature])
                        )
                        gradient[feature] = 0
                    else:
                        gradient[feature] += derivative


@njit(nogil=True, cache=True, fastmath=True)
def _to_gradients(log_odds: np.ndarray, related: bool, weight: float) -> None:
    """Overwrite one group's log odds with the derivative of the loss with respect to each."""
    others = 1.0
    for k in range(len(log_odds)):
        log_odds[k] = np.exp(min(log_odds[k], 60.0))
        others += log_odds[k] if k or not related else 0.0
    everything = others + log_odds[0] * related
    for k in range(len(log_odds)):
        log_odds[k] *= weight * (0.5 / others + 1 / everything)
    if related:
        log_odds[0] = -weight * others / everything
