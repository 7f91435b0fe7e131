"""How far a value lies from its peers, by the interquartile range."""

import numpy as np
from numpy.typing import NDArray

_QUARTILES = np.array([0.25, 0.5, 0.75])
_MEMORY = 60
"""How many periods of a series' own past its latest value is judged against."""


def outlierness(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """A score for each value, NaN where it is missing (Soisalon-Soininen 2023, 6.4.1).

    With w = n^(-1/4), a value scores w·|value − median| / IQR. Strictly between the quartiles it
    scores w times the lower of the quartiles' scores. With an IQR of zero, the score runs from
    0.5w at the median to 0.5 + 1.5w at the extreme.
    """
    known = np.sort(values[~np.isnan(values)])
    if not len(known):
        return values
    low, median, high = np.interp(_QUARTILES * (len(known) - 1), np.arange(len(known)), known)
    weight, distance = len(known) ** -0.25, np.abs(values - median)
    if high == low:
        reach = np.where(values > median, known[-1] - median, median - known[0])
        share = distance / np.where(reach > 0, reach, 1)
        return np.where(distance == 0, 0.5 * weight, 0.5 + 1.5 * weight * share)
    inner = weight * weight * min(median - low, high - median) / (high - low)
    return np.where((low < values) & (values < high), inner, weight * distance / (high - low))


def against_own_past(history: NDArray[np.float64]) -> float:
    """The outlierness of the last value among those before it. A short past says nothing."""
    recent = history[-_MEMORY:]
    if np.count_nonzero(~np.isnan(recent)) < 4 or np.isnan(recent[-1]):
        return 0.0
    return float(outlierness(recent)[-1])
