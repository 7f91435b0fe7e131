"""Scoring a fact: newsworthiness = (0.25 + o / (1 + o)) × editorial weight × recency.

o is its outlierness. The editorial weights, here and wherever a `Fact` is made or reweighted, were
chosen by a model reading reports. None is fitted to data.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.news.facts.fact import Extreme, Fact, Rank, Value, Versus
from core.news.facts.indicators import Basis, Figure, IndicatorKind
from core.news.facts.seasons import is_seasonal
from core.tables.flags import Flag
from core.tables.periods import Period

_BASE_INTEREST = 0.25
"""The interest at an outlierness of 0. Outlierness adds less than 1. A judgement."""
_QUARTILES = np.array([0.25, 0.5, 0.75])
_HISTORY_PERIODS = 60
"""How many of a series' latest periods make the sample for its temporal outlierness."""


@dataclass(frozen=True, slots=True)
class CandidateFact:
    """A fact scored for one report. `is_core` means that it is about the focus area."""

    fact: Fact
    is_core: bool
    recency: float

    @property
    def newsworthiness(self) -> float:
        """Outlierness saturates, so that one runaway country does not take over every report."""
        interest = _BASE_INTEREST + self.fact.outlierness / (1 + self.fact.outlierness)
        return interest * self.fact.weight * self.recency


def recency(figure: Figure, reported: Period) -> float:
    """1 / (age + 1)², where age counts the series' own periods that have ended since."""
    now = Period.containing(reported.end, figure.period.frequency)
    ended = now.ordinal - (now.end > reported.end)
    return 1 / (max(0, ended - figure.period.ordinal) / figure.indicator.step + 1) ** 2


def iqr_outlierness(values: NDArray[np.float64]) -> NDArray[np.float64]:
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


def temporal_outlierness(history: NDArray[np.float64]) -> float:
    """The last value's outlierness within its recent history. 0 with under four values."""
    recent = history[-_HISTORY_PERIODS:]
    if np.count_nonzero(~np.isnan(recent)) < 4 or np.isnan(recent[-1]):
        return 0.0
    return float(iqr_outlierness(recent)[-1])


def editorial_weight(figure: Figure) -> float:
    """A factor up to 1 that discounts unreliable values, totals, indexes and seasonal changes."""
    indicator = figure.indicator
    weight = 0.5 if Flag.LOW_RELIABILITY in figure.flags else 1.0
    if figure.is_tiny:
        return 0.1 * weight
    if indicator.scales_with_area or indicator.kind is IndicatorKind.INDEX:
        return 0.4 * weight
    if indicator.is_growth and indicator.basis is Basis.PERIOD:
        is_short = indicator.step < indicator.series.frequency.per_year
        weight *= (0.35 if is_seasonal(figure) else 0.7) if is_short else 1.0
    # A rate says more than the head count behind it.
    return weight * (0.8 if indicator.level and indicator.series.is_sum else 1.0)


def has_better_sibling(figure: Figure, siblings: Sequence[Figure]) -> bool:
    """Whether the topic also has this level's growth rate, or an inflation rate."""
    others = (each.indicator for each in siblings if each != figure)
    return any(other.level is figure.indicator or other.is_inflation for other in others)


def is_told_by_growth(fact: Fact, siblings: Sequence[Figure]) -> bool:
    """Whether a growth rate of the same subject makes this fact on a level or index redundant."""
    indicator = fact.figure.indicator
    if indicator.in_per_cent:
        return False
    growths = [figure.indicator for figure in siblings if figure.indicator.basis]
    match fact.detail:
        case Value() if indicator.kind is IndicatorKind.LEVEL:
            return any(growth.level is indicator for growth in growths)
        case Rank() | Versus() | Extreme():
            return False
    return bool(growths)
