"""Facts that set the lead beside what the user named, and beside the table's forecasts."""

from collections.abc import Iterator

from core.news.facts.fact import Expectation, Fact, Outlook, SinceBaseline
from core.news.facts.indicators import PRECISION, Basis, Figure, is_proportional
from core.news.facts.topics import Topic
from core.tables.table import Measure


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
    period = lead.indicator.table.baseline
    figures = topic.figures(lead.row, lead.period)
    now = next((figure for figure in figures if not figure.indicator.basis), lead)
    then = period and now.indicator.figure(now.row, period)
    if then and then.column < now.column and not now.has_break_since(then):
        is_amount = not now.indicator.in_per_cent and is_proportional(now.indicator)
        growth = None
        if is_amount and then.value > 0 and then.value >= then.indicator.least_base[then.column]:
            growth = round(100 * (now.value / then.value - 1), PRECISION)
        yield Fact(now, SinceBaseline(then, growth), 1, 1)


def outlook(lead: Figure) -> Iterator[Fact]:
    later = map(lead.at, range(lead.column + 1, len(lead.indicator.periods)))
    first = next(later, None)
    if first and first.is_known and first.is_forecast:
        rest = [figure for figure in later if figure.is_known and figure.is_forecast]
        if not first.has_break_since(lead):
            yield Fact(lead, Outlook(first, rest[-1] if rest else None), 1, 1)
