"""Finding the facts in a table. What is found is kept, since most serves any focus."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from core.io import limits
from core.news.facts import comparisons, history, weights
from core.news.facts.fact import Extreme, Fact, Rank, Value
from core.news.facts.indicators import Figure, Indicator, Kind
from core.news.facts.outlierness import against_own_past, outlierness
from core.news.facts.topics import Topic, topics_of
from core.tables.flags import Flag
from core.tables.periods import Period
from core.tables.table import Table

_FEWEST_PEERS = 5
_OTHER_AREAS = 8
"""How many other areas, the most outlying, are searched for facts on each indicator."""
_FAR_OUT = 0.75
"""The outlierness from which another area's bare value is worth a sentence."""
_KEPT = 20_000


class Finder:
    def __init__(self, table: Table) -> None:
        _refuse_if_too_sparse(table)
        self.table = table
        self._about = lru_cache(_KEPT)(self._find)
        self._among_peers = lru_cache(_KEPT)(_among_peers)
        self._foremost = lru_cache(_KEPT)(self._find_foremost)

    @cached_property
    def topics(self) -> list[Topic]:
        return topics_of(self.table, (each for each in self.table.series if not each.is_variant))

    @cached_property
    def variant_topics(self) -> list[Topic]:
        """For an area that has only unadjusted figures, say."""
        return topics_of(self.table, (each for each in self.table.series if each.is_variant))

    def core(
        self, topic: Topic, row: int, period: Period, peers: Mapping[int, float]
    ) -> Iterator[Fact]:
        """The facts about the focus area, compared with the `peers`, at their weights."""
        figures = topic.figures(row, period)
        for figure in figures:
            facts = list(self._about(figure))
            for peer, weight in peers.items():
                found = comparisons.versus(figure, peer, facts[0].outlierness)
                facts += (each.weighted(weight * facts[0].weight) for each in found)
            share = 0.6 if weights.is_upstaged(figure, figures) else 1.0
            yield from (
                f.weighted(share) for f in facts if not weights.is_told_by_growth(f, figures)
            )

    def expanded(self, topic: Topic, row: int, period: Period) -> Iterator[Fact]:
        """What stands out in the other areas: their values, top places, highs and lows."""
        for own in topic.figures(row, period):
            for figure in self._outlying(own):
                for fact in self._about(figure):
                    match fact.detail:
                        case Rank(place=1):
                            yield fact
                        case Rank(place=2 | 3):
                            yield fact.weighted(0.35)
                        case Extreme():
                            yield fact.weighted(0.25)
                        case Value() if fact.outlierness > _FAR_OUT:
                            yield fact.weighted(0.3)

    def most_outlying(self, indicator: Indicator, column: int) -> int:
        return int(np.nan_to_num(self._among_peers(indicator, column), nan=-1).argmax())

    def _outlying(self, own: Figure) -> list[Figure]:
        if not own.indicator.compares_across_areas or weights.is_size(own.indicator):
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
        """The facts that hold whatever the focus, the value first."""
        score = self._outlierness(figure)
        facts = [Fact(figure, Value(), score, 1.0), *comparisons.rank(figure, score)]
        if len(self.table.areas) == 1 and (top := self._foremost(figure.period).get(figure)):
            facts.append(top)
        facts += history.changes(figure)
        if figure.indicator.kind is not Kind.INDEX:
            facts += history.milestones(figure)
        weight = weights.of_figure(figure)
        return tuple(fact.weighted(weight) for fact in facts)

    def _find_foremost(self, period: Period) -> dict[Figure, Fact]:
        """With no other area to compare with, the parts of a total are compared instead."""
        parts = (t for t in self.topics if t.frequency is period.frequency and not t.is_total)
        return comparisons.foremost([f for topic in parts for f in topic.figures(0, period)])

    def _outlierness(self, figure: Figure) -> float:
        """Among the areas, as in the thesis. Without enough of them, among the area's own past."""
        if figure.indicator.compares_across_areas and not figure.area.is_aggregate:
            scores = self._among_peers(figure.indicator, figure.column)
            if np.count_nonzero(~np.isnan(scores)) >= _FEWEST_PEERS:
                return float(scores[figure.row])
        return against_own_past(figure.indicator.values[figure.row, : figure.column + 1])


def _refuse_if_too_sparse(table: Table) -> None:
    """Each series is laid out over all areas, so empty cells take memory too."""
    if len(table.series) * len(table.areas) * len(table.periods) > limits.CELLS:
        cells = table.observations
        columns = len(np.unique(cells.series.astype(np.int64) * len(table.periods) + cells.period))
        what = "cells, counting the empty ones"
        limits.refuse_over(limits.CELLS, columns * len(table.areas), what=what, place=table.title)


def _among_peers(indicator: Indicator, column: int) -> NDArray[np.float64]:
    return outlierness(indicator.ranked[:, column])
