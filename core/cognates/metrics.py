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
    chance = (k - (len(ordered) - no_better)) / np.maximum(no_better - worse, 1)
    return float(np.mean(np.clip(chance, 0, 1) * (wanted > -np.inf)))


def mean_recall_at(k: int, words: Iterable[tuple[ArrayLike, ArrayLike]]) -> float:
    """`recall_at` averaged over words. MAR@k is this, averaged over directions."""
    return float(np.mean([recall_at(k, scores, cognates) for scores, cognates in words]))


def precision_recall(related: ArrayLike, scores: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Precision and recall at each distinct score, from the highest down."""
    values = np.asarray(scores)
    order = np.argsort(-values, kind="stable")
    last_of_tie = np.flatnonzero(np.append(values[order][1:] != values[order][:-1], True))
    found = np.cumsum(np.asarray(related, dtype=bool)[order])[last_of_tie]
    return found / (last_of_tie + 1), found / max(found[-1], 1)


def average_precision(related: ArrayLike, scores: ArrayLike) -> float:
    """The area under the precision-recall curve, without interpolation. 0 if none is related."""
    if not np.any(related):
        return 0.0
    precision, recall = precision_recall(related, scores)
    return float(precision @ np.diff(recall, prepend=0))


def calibration(
    related: ArrayLike, probabilities: ArrayLike, *, bins: int = 10
) -> list[CalibrationBin]:
    """The reliability curve over bins of equal width. Empty bins are left out."""
    truth, chance = np.asarray(related, dtype=bool), np.asarray(probabilities)
    places = np.minimum((chance * bins).astype(int), bins - 1)
    members = (places == place for place in np.unique(places))
    return [
        CalibrationBin(float(chance[m].mean()), float(truth[m].mean()), int(m.sum()))
        for m in members
    ]
