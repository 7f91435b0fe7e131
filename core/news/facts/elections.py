"""Election results: each party's share of the vote, and its place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from core.news.facts.fact import Fact, VoteResult
from core.news.facts.indicators import PRECISION, Figure, Indicator, IndicatorKind, as_published
from core.news.facts.topics import Topic, is_residual, sibling_key
from core.tables.labels.vocabulary import capitalised
from core.tables.periods import Period
from core.tables.table import Measure, Table, Unit

_NOTABLE_SWING = 5
"""A change of this many percentage points has an outlierness of 1."""


def party_topics(table: Table) -> list[Topic]:
    """A topic for each party's share, if the table's lead is a party's votes or their total."""
    lead = table.lead_series
    members = (s for s in [lead, *table.parts_of(lead)] if s.is_votes and s.part) if lead else ()
    if not (member := next(iter(members), None)):
        return []
    member = table.series_by_id(member.rate) or member
    key = sibling_key(member)
    votes = [as_published(table, s) for s in table.series if s.is_votes and sibling_key(s) == key]
    if len(votes) < 2:
        return []
    whole = table.series_by_id(member.whole)
    total = (as_published(table, whole),) if whole and not member.adds_up else tuple(votes)
    sums = _sums(total)
    shares = (_share(each, total, sums) for each in votes)
    return [Topic(capitalised(s.series.part), member.frequency, (s,), 1) for s in shares]


def results(parties: Sequence[Topic], row: int, period: Period) -> Iterator[Fact]:
    """A fact for each place, the first first. "Other parties" are no party, and have no place."""
    named = (party for party in parties if not is_residual(party.indicators[0].series))
    figures = [figure for party in named for figure in party.figures(row, period)]
    figures.sort(key=lambda figure: -figure.value)
    for place, figure in enumerate(figures, start=1):
        first, *tied = (each for each in figures if each.value == figure.value)
        if figure == first and figure.value > 0 and not figure.is_forecast:
            before = None if tied else _at_the_last_election(figure)
            result = VoteResult(place, tuple(tied), before, (*figures, *filter(None, [before])))
            swing = abs(figure.value - (before or figure).value)
            yield Fact(figure, result, swing / _NOTABLE_SWING, min(1, swing / 2 + 0.1))


def _at_the_last_election(figure: Figure) -> Figure | None:
    before = figure.at(figure.column - 1) if figure.column else None
    return before if before and before.is_known and not figure.has_break_since(before) else None


def _sums(counts: Sequence[Indicator]) -> dict[Period, np.ndarray]:
    """For each period, the votes in each area. A party that did not stand has none."""
    sums: dict[Period, np.ndarray] = {}
    for each in counts:
        for period, column in zip(each.periods, np.nan_to_num(each.values).T, strict=True):
            sums[period] = sums.get(period, 0) + column
    return sums


def _share(
    votes: Indicator, total: tuple[Indicator, ...], sums: dict[Period, np.ndarray]
) -> Indicator:
    subject = f"the share of the vote for {votes.series.part}"
    series = replace(votes.series, subject=subject, is_plural=False)
    if votes.in_per_cent:
        return replace(votes, series=series)
    series = replace(series, measure=Measure.PERCENTAGE, unit=Unit("%"), decimals=1, is_sum=False)
    nothing = np.zeros(len(votes.values))
    cast = np.array([sums.get(period, nothing) for period in votes.periods]).T
    shares = (100 * votes.values / np.where(cast > 0, cast, np.nan)).round(PRECISION)
    return Indicator(
        votes.table, series, votes.grid, IndicatorKind.RATE, shares, denominators=total
    )
