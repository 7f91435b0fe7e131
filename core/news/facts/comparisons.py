"""Facts that compare a figure with others of the same period."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from core.news.facts.fact import Fact, Rank, Versus
from core.news.facts.indicators import Figure, IndicatorKind
from core.news.facts.newsworthiness import iqr_outlierness
from core.news.facts.topics import sibling_key

_MIN_RANKED = 3


def rank(figure: Figure, outlierness: float) -> Iterator[Fact]:
    """The figure's rank among non-aggregate areas, from the nearer end, unless too many tie."""
    indicator = figure.indicator
    if figure.area.is_aggregate or figure.is_forecast or not indicator.compares_across_areas:
        return
    values = indicator.ranked[:, figure.column]
    above, below, level = (
        int(np.count_nonzero(test))
        for test in (values > figure.value, values < figure.value, values == figure.value)
    )
    among = above + below + level
    is_flat = indicator.is_growth and abs(figure.value) < indicator.negligible
    if among < _MIN_RANKED or level == among or level > max(4, among / 4) or is_flat:
        return
    direction, place = (1, above + 1) if above < among / 2 else (-1, below + 1)
    if place > 1 and among == _MIN_RANKED:
        return
    # A rise near the bottom is among the smallest only if every area saw a rise.
    is_small_move = indicator.is_growth and direction * figure.value < 0
    if is_small_move and (values * figure.value <= 0).any():
        return
    weight = 1.25 if place == 1 else 1.1 if place <= 3 else 0.8 if place <= among / 5 else 0.35
    rows = np.flatnonzero(values == figure.value).tolist()
    tied = tuple(figure.of(row) for row in rows if row != figure.row)
    yield Fact(figure, Rank(place, among, direction, tied), outlierness, weight)


def highest_of_series(figures: Sequence[Figure]) -> dict[Figure, Fact]:
    """A first-place fact for each figure that tops the other categories of its breakdown."""
    alike = defaultdict(list)
    for figure in figures:
        indicator, series = figure.indicator, figure.indicator.series
        is_plain = indicator.kind is not IndicatorKind.INDEX and not indicator.level
        if series.breakdown and is_plain and not figure.is_forecast:
            alike[sibling_key(series)].append(figure)
    facts = {}
    for group in (each for each in alike.values() if len(each) >= _MIN_RANKED):
        top, *other_series = sorted(group, key=lambda figure: -figure.value)
        is_clear = top.value > max(other_series[0].value, top.indicator.negligible)
        if is_clear and not _may_contain(top, other_series):
            score = iqr_outlierness(np.array([figure.value for figure in (top, *other_series)]))[0]
            first_place = Rank(1, len(group), 1, (), tuple(other_series))
            facts[top] = Fact(top, first_place, float(score), 1.25)
    return facts


def _may_contain(top: Figure, others: Sequence[Figure]) -> bool:
    """Whether it may be the total of some of them: it is their sum, or they overlap."""
    series = top.indicator.series
    if not series.is_sum or series.adds_up:
        return False
    return bool(series.whole) or math.isclose(top.value, sum(f.value for f in others), rel_tol=0.02)


def versus(figure: Figure, row: int, outlierness: float) -> Iterator[Fact]:
    """The comparison with the area in `row`, unless one is a sum that includes the other."""
    indicator, other = figure.indicator, figure.of(row)
    is_usable = other.is_known and not other.spans_break and other.is_forecast == figure.is_forecast
    if row == figure.row or not is_usable or not indicator.compares_across_areas:
        return
    if not indicator.in_per_cent and (other.area.is_aggregate or figure.area.is_aggregate):
        values = indicator.ranked[:, figure.column]
        whole = other if other.area.is_aggregate else figure
        is_mean = (values <= whole.value).any() and (values >= whole.value).any()
        if not is_mean:
            return
    yield Fact(figure, Versus(other), outlierness, 1.0)
