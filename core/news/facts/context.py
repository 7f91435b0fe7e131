"""Facts that set the lead beside what the user named, its own past and the table's forecasts."""

from collections.abc import Iterator

import numpy as np

from core.news.facts.fact import Expectation, Fact, LongerView, Outlook, Peak, SinceBaseline
from core.news.facts.indicators import PRECISION, Basis, Figure, IndicatorKind, is_proportional
from core.news.facts.seasons import is_seasonal
from core.news.facts.suspects import has_jumped
from core.news.facts.topics import Topic
from core.tables.periods import Period
from core.tables.table import Measure

_LONGER_VIEW_WEIGHT = 0.7
_PEAK_PERIODS, _PEAK_YEARS, _BELOW_PEAK = 10, 30, 0.97
"""A peak tops so many figures, is at most so old, and the figure is now under this share of it."""


def expectation(topic: Topic, lead: Figure) -> Iterator[Fact]:
    """An expected value is for the latest period. For an index, it is the growth on the year."""
    table = lead.indicator.table
    series = table.lead_series or lead.indicator.series
    for figure in topic.figures(lead.row, lead.period):
        indicator = figure.indicator
        is_own = indicator.series.id == series.id and not indicator.level
        is_meant = indicator.basis is Basis.YEAR if series.measure is Measure.INDEX else is_own
        if table.expected is not None and is_meant and not figure.is_forecast:
            yield Fact(figure, Expectation(table.expected), 1, 1)
            return


def since_baseline(topic: Topic, lead: Figure) -> Iterator[Fact]:
    """The comparison of levels if the table has them, and otherwise of the lead's growth rates."""
    now, period = _level(topic, lead), lead.indicator.table.baseline
    if period and (then := _comparable(now, period)):
        yield Fact(now, SinceBaseline(then, _growth(now, then)), 1, 1)


def longer_view(topic: Topic, lead: Figure) -> Iterator[Fact]:
    """The level against five years before, ten in a yearly series, or as far as it goes back."""
    now = _level(topic, lead)
    is_noisy = now.period.frequency.per_year > 12  # One week says little about five years.
    if is_noisy or now.indicator.basis or now.is_forecast or now.indicator.table.baseline:
        return
    for years in (10, 5, 4, 3) if now.period.frequency.per_year == 1 else (5, 4, 3, 2):
        period = now.period
        for _ in range(years):
            period = period.year_before
        then = _comparable(now, period)
        if then and now.column - then.column > 1 and not has_jumped(now, then):
            yield Fact(now, LongerView(then, _growth(now, then), years), 0, _LONGER_VIEW_WEIGHT)
            return


def peak(lead: Figure) -> Iterator[Fact]:
    """The highest level or rate, if the series rose to it and has since fallen well back."""
    now = lead.sources[-1] if lead.indicator.is_growth else lead
    is_plain = now.indicator.kind in (IndicatorKind.LEVEL, IndicatorKind.RATE)
    if not is_plain or now.is_forecast or now.is_tiny or is_seasonal(now):
        return
    values = now.indicator.values[now.row, : now.column + 1]
    known = np.flatnonzero(~np.isnan(values))
    first, top = now.at(int(known[0])), now.at(int(np.nanargmax(values)))
    is_inside = first.column < top.column < now.column - 2 and len(known) >= _PEAK_PERIODS
    is_clear = (values == top.value).sum() == 1 and now.value < _BELOW_PEAK * top.value > 0
    is_comparable = not (now.has_break_since(first) or has_jumped(now, first))
    age, span = now.period.year - top.period.year, now.period.year - first.period.year
    if is_inside and is_clear and is_comparable and age <= _PEAK_YEARS and span > 2:
        yield Fact(now, Peak(top, None, first), 0, _LONGER_VIEW_WEIGHT)


def _level(topic: Topic, lead: Figure) -> Figure:
    figures = topic.figures(lead.row, lead.period)
    return next((figure for figure in figures if not figure.indicator.basis), lead)


def _comparable(now: Figure, period: Period) -> Figure | None:
    then = now.indicator.figure(now.row, period)
    return then if then and then.column < now.column and not now.has_break_since(then) else None


def _growth(now: Figure, then: Figure) -> float | None:
    is_amount = not now.indicator.in_per_cent and is_proportional(now.indicator)
    if is_amount and then.value > 0 and then.value >= then.indicator.least_base[then.column]:
        return round(100 * (now.value / then.value - 1), PRECISION)
    return None


def outlook(lead: Figure) -> Iterator[Fact]:
    later = map(lead.at, range(lead.column + 1, len(lead.indicator.periods)))
    first = next(later, None)
    if first and first.is_known and first.is_forecast:
        rest = [figure for figure in later if figure.is_known and figure.is_forecast]
        if not first.has_break_since(lead):
            yield Fact(lead, Outlook(first, rest[-1] if rest else None), 1, 1)
