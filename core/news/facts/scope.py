"""A report's scope: its focus area, period and lead, with defaults filled in."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.facts.finder import FactFinder
from core.news.facts.indicators import Indicator
from core.news.facts.topics import Topic
from core.tables.flags import Flag, meaning
from core.tables.labels.areas import is_bare_code
from core.tables.labels.vocabulary import word_list
from core.tables.periods import Period
from core.tables.table import Table

_FEW_COUNTRIES = 10
"""Among more, the first is only the first in the alphabet."""
_FEW_PERIODS, _NEARLY = 4, 0.8


@dataclass(frozen=True, slots=True)
class ReportScope:
    """Areas are given as rows of the table's areas."""

    focus: int
    asked: Period
    period: Period
    """The focus area's latest, which is before `asked` if its figures lag."""
    topics: dict[Topic, Period]
    """The topics that have a figure for the focus, each with its latest period."""
    lead: Topic | None
    """None if the table has no lead for the focus, or the user's themes leave it out."""
    chosen: tuple[int, ...] | None
    """The areas that the user chose to compare with. None leaves them to Kinword."""


def resolve_scope(finder: FactFinder, brief: Brief) -> ReportScope:
    table = finder.table
    asked = brief.period or latest_observed(table)
    focus = _row(table, brief.focus) if brief.focus is not None else _default_focus(finder, asked)
    area = table.areas[focus]
    if area.is_abolished and not brief.period:
        raise KinwordError(
            f"{area.label} no longer exists in {asked}. Choose another area, or an earlier period."
        )
    topics = _topics(finder.topics, focus, asked, brief)
    topics = topics or _topics(finder.variant_topics, focus, asked, brief)
    if not topics:
        raise KinwordError(
            f"The table has no figures {f'for {area.name} ' if area.name else ''}up to {asked}"
            f"{' on these themes' if brief.themes else ''}. Choose another area, period or theme."
        )
    lead = next((topic for topic in _leads(finder) if topic in topics), None)
    if lead and not brief.themes:
        # One story has one frequency, and nothing in it is newer than its lead.
        until = topics[lead]
        alike = (topic for topic in topics if topic.frequency is lead.frequency)
        latest = {t: topics[t] if topics[t] <= until else t.latest(focus, until) for t in alike}
        topics = {topic: period for topic, period in latest.items() if period}
    return ReportScope(focus, asked, max(topics.values()), topics, lead, _chosen(table, brief))


def latest_observed(table: Table) -> Period:
    """The lead's last period in which most values are no forecasts, or else its first."""
    cells, lead = table.observations, table.lead_series
    if lead:
        number = table.series.index(lead)
        first, last = np.searchsorted(cells.series, np.array([number, number + 1], np.int32))
        cells = cells.take(np.arange(first, last))
    is_known = ~np.isnan(cells.value)
    forecasts = [n for n, letters in enumerate(table.flags) if Flag.FORECAST in meaning(letters)]
    is_actual = np.where(np.isin(cells.flags, forecasts), -1, 1) * is_known
    observed = np.flatnonzero(np.bincount(cells.period, is_actual) > 0)
    if len(observed):
        return table.periods[int(observed.max())]
    return table.periods[int(cells.period[is_known].min()) if is_known.any() else -1]


def _row(table: Table, code: str) -> int:
    codes = [area.code for area in table.areas]
    return codes.index(code if code in codes else table.find_area(code).code)


def _chosen(table: Table, brief: Brief) -> tuple[int, ...] | None:
    if brief.reference == "":
        return ()
    codes = filter(None, (brief.reference, *table.compare_with))
    return tuple(dict.fromkeys(_row(table, code) for code in codes)) or None


def _leads(finder: FactFinder) -> list[Topic]:
    """The table's lead, then the same at other frequencies. With no lead, its totals."""
    if own := finder.topic_of.get(finder.table.lead):
        subject = own.indicators[0].series.subject
        return [own, *(t for t in finder.topics if t.indicators[0].series.subject == subject)]
    totals = (topic for topic in finder.topics if topic.is_total)
    return sorted(totals, key=lambda topic: -topic.frequency.per_year)


def _topics(topics: list[Topic], focus: int, asked: Period, brief: Brief) -> dict[Topic, Period]:
    """Forecasts count only if the user chose the period, or there is nothing else."""
    wanted = [topic for topic in topics if not brief.themes or topic.theme in brief.themes]
    actual = not brief.period
    latest = {t: period for t in wanted if (period := t.latest(focus, asked, actual=actual))}
    latest = latest or {t: period for t in wanted if (period := t.latest(focus, asked))}
    alike = {topic: last for topic, last in latest.items() if topic.frequency is asked.frequency}
    return alike if brief.period and alike else latest


def _default_focus(finder: FactFinder, asked: Period) -> int:
    """The only country, or a named aggregate, or the largest area, or the first with a figure."""
    areas = finder.table.areas
    countries = [row for row, area in enumerate(areas) if not area.is_aggregate]
    if len(countries) == 1:
        return countries[0]
    topics = _leads(finder)[:1] or finder.topics or finder.variant_topics
    aggregates = [r for r, a in enumerate(areas) if a.is_aggregate and not is_bare_code(a.name)]
    published = [row for row in aggregates if not areas[row].is_summed]
    own = [each for topic in topics for each in topic.indicators]
    full = _last_full(own[0], asked) if own else asked
    periods = asked.previous, full, full.previous
    # A few countries often publish before their aggregate.
    for period, rows in ((asked, aggregates), *((period, published) for period in periods)):
        for row in rows:
            if any(topic.latest(row, asked, actual=True) == period for topic in topics):
                return row
    known = (~np.isnan(_latest(each, asked)) for each in own)
    has_figure = next((rows for rows in known if rows.any()), np.ones(1, bool))
    every = chain(own, (each for topic in finder.topics for each in topic.indicators))
    for size in (each for each in every if each.scales_with_area and not each.series.is_change):
        sizes = np.where(has_figure, _latest(size, asked), np.nan)
        if not np.isnan(sizes).all():
            return int(np.nanargmax(sizes))
    row_of = {areas[row].country: int(row) for row in np.flatnonzero(has_figure)}
    largest = word_list("areas")["largest"].split() if len(row_of) > _FEW_COUNTRIES else ()
    return next((row_of[code] for code in largest if code in row_of), int(has_figure.argmax()))


def _last_full(indicator: Indicator, asked: Period) -> Period:
    """The latest period that has nearly as many figures as any of the last few."""
    stop = indicator.columns_until(asked)
    start = max(0, stop - _FEW_PERIODS)
    counts = np.count_nonzero(~np.isnan(indicator.values[:, start:stop]), axis=0)
    full = np.flatnonzero(counts >= _NEARLY * counts.max(initial=0))
    return indicator.periods[start + full[-1]] if len(full) else asked


def _latest(indicator: Indicator, asked: Period) -> NDArray[np.float64]:
    column = indicator.columns_until(asked) - 1
    return indicator.ranked[:, column] if column >= 0 else np.full(len(indicator.values), np.nan)
