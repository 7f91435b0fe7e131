"""Measures of a ranking and of its probabilities."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True, slots=True)
class CalibrationBin:
    """Of `count` pairs that were given about `predicted`, the share `observed` are related."""

    predicted: float
    observed: float
    count: int


def recall_at(k: int, scores: ArrayLike, cognate_scores: ArrayLike) -> float:
    """The share of one word's cognates among its `k` best candidates.

    `scores` are those of all its candidates, cognates included. A cognate that was no candidate
    has the score -inf. Ties count at their expected value (thesis, section 4.3.3).
    """
    ordered, wanted = np.sort(np.asarray(scores)), np.asarray(cognate_scores)
    worse, no_better = np.searchsorted(ordered, wanted), np.searchsorted(ordered, wanted, "right")
    expected = (k - (len(ordered) - no_better)) / np.maximum(no_better - worse, 1)
    return float(np.mean(np.clip(expected, 0, 1) * (wanted > -np.inf)))


def mean_recall_at(k: int, words: Iterable[tuple[ArrayLike, ArrayLike]]) -> float:
    """`recall_at` averaged over words. MAR@k is this, averaged over directions."""
    return float(np.mean([recall_at(k, scores, cognates) for scores, cognates in words]))


def average_precision(related: ArrayLike, scores: ArrayLike) -> float:
    """The area under the precision-recall curve, without interpolation. 0 if none is related."""
    # Pages import this module, and scikit-learn takes a second to load.
    from sklearn.metrics import average_precision_score

    return float(average_precision_score(related, scores)) if np.any(related) else 0.0


def calibration(
    related: ArrayLike, probabilities: ArrayLike, *, bins: int = 10
) -> list[CalibrationBin]:
    """The reliability curve over bins of equal width. Empty bins are left out."""
    from sklearn.calibration import calibration_curve

    observed, predicted = calibration_curve(related, probabilities, n_bins=bins, pos_label=True)
    places = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], np.asarray(probabilities))
    counts = np.unique(places, return_counts=True)[1]
    return list(map(CalibrationBin, predicted.tolist(), observed.tolist(), counts.tolist()))
