"""Generating a table's facts. Those that do not depend on the focus area are cached."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from core.io import limits
from core.news.facts import comparisons, history, newsworthiness
from core.news.facts.elections import party_topics
from core.news.facts.fact import Extreme, Fact, Rank, Value
from core.news.facts.indicators import Figure, Indicator, IndicatorKind
from core.news.facts.suspects import is_suspect
from core.news.facts.topics import Topic, sibling_key, topics_of
from core.tables.flags import Flag
from core.tables.periods import Period
from core.tables.table import Table

_MIN_PEERS = 5
_PEER_WEIGHT = 1.2
"""The editorial weight of a comparison with another area."""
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
        table = self.table
        return topics_of(table, (s for s in table.series if not s.is_variant or s.id == table.lead))

    @cached_property
    def topic_of(self) -> dict[str, Topic]:
        """By series id. Variants have none."""
        return {each.series.id: topic for topic in self.topics for each in topic.indicators}

    @cached_property
    def parties(self) -> list[Topic]:
        """If the table is an election's result, the parties' shares of the vote."""
        return party_topics(self.table)

    @cached_property
    def variant_topics(self) -> list[Topic]:
        """The fallback for an area that has only variants, such as unadjusted series."""
        variants = (each for each in self.table.series if each.is_variant)
        return topics_of(self.table, (each for each in variants if not each.is_auxiliary))

    def core(
        self, topic: Topic, row: int, period: Period, peers: Sequence[int] = ()
    ) -> Iterator[Fact]:
        """The core set: facts on the focus area. `peers` are the areas to compare it with."""
        figures = topic.figures(row, period)
        for figure in figures:
            facts = list(self._facts_about(figure))
            for peer in peers:
                found = comparisons.versus(figure, peer, facts[0].outlierness)
                facts += (each.weighted(_PEER_WEIGHT * facts[0].weight) for each in found)
            share = 0.6 if newsworthiness.has_better_sibling(figure, figures) else 1.0
            kept = (fact for fact in facts if not newsworthiness.is_told_by_growth(fact, figures))
            yield from (fact.weighted(share) for fact in kept)

    def expanded(self, own: Figure, rows: Sequence[int] | None) -> Iterator[Fact]:
        """The expanded set: the same figure in these areas or, given None, at either extreme."""
        for figure in self._others(own, rows):
            for fact in self._facts_about(figure):
                match fact.detail:
                    case Rank(place=1) if fact.compares_areas:
                        yield fact
                    case Extreme() if rows:
                        yield fact.weighted(0.8)
                    case Value() if rows:
                        yield fact.weighted(0.7)

    def _others(self, own: Figure, rows: Sequence[int] | None) -> list[Figure]:
        values = own.indicator.ranked[:, own.column]
        if not own.indicator.compares_across_areas or own.is_forecast or np.isnan(values).all():
            return []
        if rows is None:
            ends = int(np.nanargmax(values)), int(np.nanargmin(values))
            # The focus's own rank names those that are level with it.
            rows = [row for row in ends if values[row] != values[own.row]]
        figures = (own.of(row) for row in rows if row != own.row and not np.isnan(values[row]))
        sound = (f for f in figures if Flag.LOW_RELIABILITY not in f.flags and not f.spans_break)
        return [figure for figure in sound if not is_suspect(figure)]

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
        """With no other area to compare with, the parts of a total are compared instead.

        If one of them is left out for its unclear label, the others have no true rank.
        """
        parts = (t for t in self.topics if t.frequency is period.frequency and not t.is_total)
        figures = [figure for topic in parts for figure in topic.figures(0, period)]
        unclear = {sibling_key(series) for series in self.table.series if series.doubts}
        told = [f for f in figures if sibling_key(f.indicator.series) not in unclear]
        return comparisons.highest_of_series(told)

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
