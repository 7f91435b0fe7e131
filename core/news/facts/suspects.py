"""Figures that are true to the table, but would mislead if a planner chose to tell them."""

import numpy as np

from core.news.facts.indicators import Figure, IndicatorKind

_LEAST_JUMP, _TIMES_THE_NEXT, _LEAST_STEPS = 1.4, 3, 8
"""A jump is by this factor, and this many times the next largest of so many steps. Judgements."""
_WIPED_OUT = -99.5


def is_suspect(figure: Figure) -> bool:
    """Whether it is next to nothing, as a missing figure may be, or may follow a break."""
    level = figure.sources[-1]
    is_nothing = level.value == 0 and level.indicator.kind is IndicatorKind.LEVEL
    is_wiped_out = figure.indicator.is_growth and figure.value < _WIPED_OUT
    return is_nothing or is_wiped_out or has_jumped(figure)


def is_copy(figure: Figure, other: Figure) -> bool:
    """Whether two series have had the same values throughout, as a total given twice has."""
    levels = figure.sources[-1], other.sources[-1]
    own, others = (f.indicator.values[f.row, : f.column + 1] for f in levels)
    return np.array_equal(own, others, equal_nan=True)


def has_jumped(figure: Figure, since: Figure | None = None) -> bool:
    """Whether an average made a step unlike any other, as one does when its definition changes.

    The steps asked about are those after `since`, or else those that the figure's change spans.
    """
    level = figure.sources[-1]
    indicator = level.indicator
    if indicator.kind is not IndicatorKind.LEVEL or indicator.scales_with_area:
        return False
    start = since.column if since else min(figure.sources[0].column, level.column - 1)
    values = indicator.values[level.row]
    steps = np.abs(np.diff(np.log(np.where(values > 0, values, np.nan))))
    if (values <= 0).any() or len(known := np.sort(steps[~np.isnan(steps)])) < _LEAST_STEPS:
        return False
    least = max(np.log(_LEAST_JUMP), _TIMES_THE_NEXT * known[-2])
    return bool((steps[max(0, start) : level.column] >= least).any())
