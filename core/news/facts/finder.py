"""Generating a table's facts. Those that do not depend on the focus area are cached."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from core.io import limits
from core.news.facts import comparisons, history, newsworthiness
from core.news.facts.fact import Extreme, Fact, Rank, Value
from core.news.facts.indicators import Figure, Indicator, IndicatorKind
from core.news.facts.topics import Topic, topics_of
from core.tables.flags import Flag
from core.tables.periods import Period
from core.tables.table import Table

_MIN_PEERS = 5
_OTHER_AREAS = 8
"""How many other areas, the most outlying, are searched for facts on each indicator."""
_OUTLIER_THRESHOLD = 0.75
"""The outlierness above which another area's plain value becomes a candidate."""
_CACHE_SIZE = 20_000


class FactFinder:
    def __init__(self, table: Table) -> None:
        _refuse_if_too_sparse(table)
        self.table = table
        self._facts_about = lru_cache(_CACHE_SIZE)(self._find)
        self._among_peers = lru_cache(_CACHE_SIZE)(_among_peers)
        self._highest = lru_cache(_CACHE_SIZE)(self._find_highest)

    @cached_property
    def topics(self) -> list[Topic]:
        return topics_of(self.table, (each for each in self.table.series if not each.is_variant))

    @cached_property
    def variant_topics(self) -> list[Topic]:
        """The fallback for an area that has only variants, such as unadjusted series."""
        return topics_of(self.table, (each for each in self.table.series if each.is_variant))

    def core(
        self, topic: Topic, row: int, period: Period, peers: Mapping[int, float]
    ) -> Iterator[Fact]:
        """The core set: facts on the focus area. `peers` maps a comparison area to its weight."""
        figures = topic.figures(row, period)
        for figure in figures:
            facts = list(self._facts_about(figure))
            for peer, weight in peers.items():
                found = comparisons.versus(figure, peer, facts[0].outlierness)
                facts += (each.weighted(weight * facts[0].weight) for each in found)
            share = 0.6 if newsworthiness.has_better_sibling(figure, figures) else 1.0
            kept = (fact for fact in facts if not newsworthiness.is_told_by_growth(fact, figures))
            yield from (fact.weighted(share) for fact in kept)

    def expanded(self, topic: Topic, row: int, period: Period) -> Iterator[Fact]:
        """The expanded set: other areas' outlying values, top ranks, highs and lows."""
        for own in topic.figures(row, period):
            for figure in self._outlying(own):
                for fact in self._facts_about(figure):
                    match fact.detail:
                        case Rank(place=1):
                            yield fact
                        case Rank(place=2 | 3):
                            yield fact.weighted(0.35)
                        case Extreme():
                            yield fact.weighted(0.25)
                        case Value() if fact.outlierness > _OUTLIER_THRESHOLD:
                            yield fact.weighted(0.3)

    def most_outlying(self, indicator: Indicator, column: int) -> int:
        return int(np.nan_to_num(self._among_peers(indicator, column), nan=-1).argmax())

    def _outlying(self, own: Figure) -> list[Figure]:
        if not own.indicator.compares_across_areas or newsworthiness.scales_with_area(
            own.indicator
        ):
            return []
        scores = self._among_peers(own.indicator, own.column)
        values = own.indicator.ranked[:, own.column]
        if np.isnan(values).all() or np.nanmin(values) == np.nanmax(values):
            return []
        ends = [np.nanargmax(values), np.nanargmin(values)]
        rows = dict.fromkeys([*ends, *np.argsort(-scores, kind="stable")[:_OTHER_AREAS]])
        figures = (own.of(int(row)) for row in rows if row != own.row and not np.isnan(scores[row]))
        return [f for f in figures if Flag.LOW_RELIABILITY not in f.flags and not f.spans_break]

    def _find(self, figure: Figure) -> tuple[Fact, ...]:
        """The facts that do not depend on the focus area, the plain value first."""
        score = self._outlierness(figure)
        facts = [Fact(figure, Value(), score, 1.0), *comparisons.rank(figure, score)]
        if len(self.table.areas) == 1 and (top := self._highest(figure.period).get(figure)):
            facts.append(top)
        facts += history.changes(figure)
        if figure.indicator.kind is not IndicatorKind.INDEX:
            facts += history.milestones(figure)
        weight = newsworthiness.editorial_weight(figure)
        return tuple(fact.weighted(weight) for fact in facts)

    def _find_highest(self, period: Period) -> dict[Figure, Fact]:
        """With no other area to compare with, the parts of a total are compared instead."""
        parts = (t for t in self.topics if t.frequency is period.frequency and not t.is_total)
        figures = [figure for topic in parts for figure in topic.figures(0, period)]
        return comparisons.highest_of_series(figures)

    def _outlierness(self, figure: Figure) -> float:
        """Across areas, as in the thesis. With too few areas, across the area's own past."""
        if figure.indicator.compares_across_areas and not figure.area.is_aggregate:
            scores = self._among_peers(figure.indicator, figure.column)
            if np.count_nonzero(~np.isnan(scores)) >= _MIN_PEERS:
                return float(scores[figure.row])
        past = figure.indicator.values[figure.row, : figure.column + 1]
        return newsworthiness.temporal_outlierness(past)


def _refuse_if_too_sparse(table: Table) -> None:
    """Each series is laid out over all areas, so empty cells take memory too."""
    if len(table.series) * len(table.areas) * len(table.periods) > limits.CELLS:
        cells = table.observations
        columns = len(np.unique(cells.series.astype(np.int64) * len(table.periods) + cells.period))
        what = "cells, counting the empty ones"
        limits.refuse_over(limits.CELLS, columns * len(table.areas), what=what, place=table.title)


def _among_peers(indicator: Indicator, column: int) -> NDArray[np.float64]:
    return newsworthiness.iqr_outlierness(indicator.ranked[:, column])
