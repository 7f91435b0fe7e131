"""What a total is made of: its largest categories and areas, and an area's share of its own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, takewhile

import numpy as np

from core.news.facts.fact import Fact, Shares
from core.news.facts.indicators import Figure
from core.news.facts.topics import Topic, is_residual

_NAMED = 3
_LEAST_SUM, _MOST_SUM = 0.95, 1.005
"""What the parts must come to, as a share of the whole. Parts that come to more overlap."""
_LEAST_OWN, _LEAST_TOP, _MOST = 0.01, 0.05, 0.995
"""An area's own share, or the largest of several, says nothing outside these."""
_WEIGHT = 0.7


def of_categories(lead: Figure, topics: Mapping[str, Topic]) -> Iterator[Fact]:
    """A fact for each breakdown that sums to the lead. A summand without a topic rules it out."""
    whole, groups = lead.sources[-1], defaultdict[str, list[Figure]](list)
    for series in whole.indicator.table.parts_of(whole.indicator.series):
        if series.adds_up and (topic := topics.get(series.id)):
            figures = topic.figures(whole.row, whole.period)
            groups[series.breakdown] += [f for f in figures if _is_level_of(f, series.id)]
    for parts in groups.values():
        largest = _largest(parts) if _make_up(parts, whole) else ()
        if largest and not is_residual(largest[0].indicator.series):
            yield from _fact(whole, Shares(whole, largest, tuple(parts)))


def of_areas(lead: Figure) -> Iterator[Fact]:
    """An aggregate's largest areas, or an area's share of the aggregate that they all make up."""
    own = lead.sources[-1]
    indicator, areas = own.indicator, own.indicator.table.areas
    if not indicator.series.is_sum or not indicator.series.compares_across_areas:
        return
    known = np.flatnonzero(~np.isnan(indicator.values[:, own.column])).tolist()
    parts = [own.of(row) for row in known if not areas[row].is_aggregate]
    wholes = [own] if own.area.is_aggregate else [own.of(r) for r in known if areas[r].is_aggregate]
    if whole := next((each for each in wholes if _make_up(parts, each)), None):
        is_whole = whole == own
        named = _largest(parts) if is_whole else (own,)
        yield from _fact(own, Shares(whole, named, tuple(parts) if is_whole else ()))


def _is_level_of(figure: Figure, series_id: str) -> bool:
    return figure.indicator.series.id == series_id and not figure.indicator.level


def _make_up(parts: Sequence[Figure], whole: Figure) -> bool:
    values = [part.value for part in parts]
    if len(values) < 2 or min(values) < 0 or whole.indicator.in_per_cent or whole.is_tiny:
        return False
    is_actual = not any(figure.is_forecast for figure in (whole, *parts))
    return is_actual and 0 < _LEAST_SUM * whole.value <= sum(values) <= _MOST_SUM * whole.value


def _largest(parts: Sequence[Figure]) -> tuple[Figure, ...]:
    """In order, and only as far as there is no tie."""
    ranked = sorted(parts, key=lambda part: -part.value)
    values = [*(part.value for part in ranked[: _NAMED + 1]), 0]
    clear = list(takewhile(lambda pair: pair[0] > pair[1], pairwise(values)))
    return tuple(ranked[: min(_NAMED, len(clear))])


def _fact(figure: Figure, shares: Shares) -> Iterator[Fact]:
    least = _LEAST_TOP if shares.rests_on else _LEAST_OWN
    if shares.parts and least <= (first := shares.parts[0].value / shares.whole.value) <= _MOST:
        yield Fact(figure, shares, first, _WEIGHT)
