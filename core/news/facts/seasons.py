"""Whether a series moves with the seasons, so that its moves within a year are no news."""

import numpy as np

from core.news.facts.indicators import PRECISION, Figure
from core.tables.table import Series

_YEARS = 4
_MIN_PAIRS = 4
_MIN_CORRELATION = 0.4
_STEADY = 0.02
"""A count that usually moves by more than this share is a flow, which the season may move."""


def is_adjusted(series: Series) -> bool:
    note = series.note.casefold()
    return "seasonally" in note and not {"not", "neither"} & set(note.split())


def is_seasonal(figure: Figure) -> bool:
    """Whether the area's recent moves went up and down in step with those a year before.

    Growth on the year is never seasonal. An unadjusted count is taken to be, unless it is steady
    and its history shows otherwise.
    """
    indicator = figure.indicator.level or figure.indicator
    year = indicator.series.frequency.per_year // indicator.step
    if year < 2 or figure.indicator.overlaps or is_adjusted(indicator.series):
        return False
    values = indicator.values[figure.row, : figure.column + 1][-_YEARS * year :]
    moves = values if indicator.basis else np.diff(values).round(PRECISION)
    pairs = np.array([moves[year:], moves[:-year]])
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    if pairs.shape[1] < _MIN_PAIRS:
        return indicator.scales_with_area
    if indicator.scales_with_area and np.median(abs(pairs)) > _STEADY * np.nanmax(abs(values)):
        return True
    # Signs, since one shock would swamp the correlation of the moves themselves.
    now, before = np.sign(pairs - np.sort(pairs, axis=None)[pairs.size // 2])
    now, before = now - now.mean(), before - before.mean()
    return bool(now @ before > _MIN_CORRELATION * np.sqrt((now @ now) * (before @ before)))
