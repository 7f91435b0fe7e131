"""A report's scope: its focus area, period and comparison areas, with defaults filled in."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.facts.finder import FactFinder
from core.news.facts.topics import Topic
from core.tables.flags import Flag, meaning
from core.tables.periods import Period
from core.tables.table import Area, Table

_DEFAULT_REFERENCE = "US"
_PEER_WEIGHT, _DEFAULT_REFERENCE_WEIGHT = 1.2, 0.55
"""Editorial weights of a comparison: with the aggregate or a chosen area, and with the US."""


@dataclass(frozen=True, slots=True)
class ReportScope:
    """Areas are given as rows of the table's areas."""

    focus: int
    peers: dict[int, float]
    """The areas to compare with, and the weight of each comparison."""
    asked: Period
    period: Period
    """The focus area's latest, which is before `asked` if its figures lag."""
    topics: dict[Topic, Period]
    """The topics that have a figure for the focus, each with its latest period."""
    reference: int | None = None
    """The area that the user chose to compare with."""


def resolve_scope(finder: FactFinder, brief: Brief) -> ReportScope:
    table = finder.table
    asked = brief.period or latest_observed(table)
    focus = _row(table, brief.focus) if brief.focus is not None else _default_focus(finder, asked)
    topics = _topics(finder.topics, focus, asked, brief)
    topics = topics or _topics(finder.variant_topics, focus, asked, brief)
    if not topics:
        area = table.areas[focus].name
        raise KinwordError(
            f"The table has no figures {f'for {area} ' if area else ''}up to {asked}"
            f"{' on these themes' if brief.themes else ''}. Choose another area, period or theme."
        )
    period = max(topics.values())
    reference = _row(table, brief.reference) if brief.reference else None
    peers = _peers(table, focus, brief, topics)
    return ReportScope(focus, peers, asked, period, topics, reference)


def latest_observed(table: Table) -> Period:
    """The last period with a value that is no forecast, if there is one."""
    cells = table.observations
    is_known = ~np.isnan(cells.value)
    forecasts = [n for n, letters in enumerate(table.flags) if Flag.FORECAST in meaning(letters)]
    observed = cells.period[is_known & ~np.isin(cells.flags, forecasts)]
    return table.periods[int(observed.max()) if len(observed) else -1]


def _row(table: Table, code: str) -> int:
    codes = [area.code for area in table.areas]
    return codes.index(code if code in codes else table.find_area(code).code)


def _topics(topics: list[Topic], focus: int, asked: Period, brief: Brief) -> dict[Topic, Period]:
    wanted = [topic for topic in topics if not brief.themes or topic.theme in brief.themes]
    latest = {topic: period for topic in wanted if (period := topic.latest(focus, asked))}
    alike = {topic: last for topic, last in latest.items() if topic.frequency is asked.frequency}
    return alike if brief.period and alike else latest


def _default_focus(finder: FactFinder, asked: Period) -> int:
    """The only country, or the aggregate, or the area that stands out most in the main series."""
    countries = [row for row, area in enumerate(finder.table.areas) if not area.is_aggregate]
    if len(countries) == 1:
        return countries[0]
    topics = sorted(finder.topics or finder.variant_topics, key=lambda topic: not topic.is_headline)
    for row, area in enumerate(finder.table.areas):
        if area.is_aggregate and any(topic.latest(row, asked) == asked for topic in topics):
            return row
    for topic in topics:
        for indicator in sorted(topic.indicators, key=lambda each: not each.in_per_cent):
            column = indicator.columns_until(asked) - 1
            if column >= 0 and not np.isnan(indicator.ranked[:, column]).all():
                return finder.most_outlying(indicator, column)
    return 0


def _peers(table: Table, focus: int, brief: Brief, topics: dict[Topic, Period]) -> dict[int, float]:
    """The best aggregate that has figures, and the reference country."""
    rows = [row for row in range(len(table.areas)) if row != focus]
    aggregates = (
        row
        for row in rows
        if table.areas[row].is_aggregate
        and not _are_same_union(table.areas[row], table.areas[focus])
        and any(topic.figures(row, period) for topic, period in topics.items())
    )
    peers = dict.fromkeys(islice(aggregates, 1), _PEER_WEIGHT)
    if brief.reference:
        return peers | {_row(table, brief.reference): _PEER_WEIGHT}
    if brief.reference is not None:
        return peers
    usual = [r for r in rows if table.areas[r].country == _DEFAULT_REFERENCE or len(rows) == 1]
    return dict.fromkeys(usual, _DEFAULT_REFERENCE_WEIGHT) | peers


def _are_same_union(a: Area, b: Area) -> bool:
    """Whether they are two compositions of one union, such as the EU of 27 and of 28."""
    return b.is_aggregate and a.name.split()[:2] == b.name.split()[:2]
