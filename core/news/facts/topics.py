"""Topics: the indicators of one subject, such as the index and growth rates of health prices."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from core.news.facts.indicators import Basis, Figure, Indicator, indicators_of
from core.news.facts.seasons import is_adjusted, is_seasonal
from core.tables.flags import Flag
from core.tables.labels.vocabulary import capitalised
from core.tables.periods import Frequency, Period
from core.tables.table import Series, Table

_TOTAL, _DIRECT_PART, _DETAIL = 2.0, 1.0, 0.3
"""The prominence of a total, of one of its parts or a series that has no whole, and of the rest."""
_RESIDUAL = re.compile(
    r"^(the )?others?\b|miscellaneous"
    r"|^([öø]vrig[ae]|andre|muut|sonstige|autres|otros)($| part(i|ei)| puolue| kandida)"
)


@dataclass(frozen=True, slots=True, eq=False)
class Topic:
    """Series of different frequencies may share a theme, but never a topic."""

    theme: str
    frequency: Frequency
    indicators: tuple[Indicator, ...]
    prominence: float
    """High for a total, and low for a narrow or residual part."""

    @property
    def is_total(self) -> bool:
        return any(indicator.series.is_total for indicator in self.indicators)

    def is_near(self, other: "Topic") -> bool:
        """Whether it stands alone, or is a part or a sibling of the other. A detail is neither."""
        wholes = {each.series.whole for each in self.indicators}
        near = {key for each in other.indicators for key in (each.series.id, each.series.whole)}
        return wholes == {""} or not wholes.isdisjoint(near - {""})

    def latest(self, row: int, until: Period, *, actual: bool = False) -> Period | None:
        """The last period with a figure (or an `actual` one) that ends no later than `until`."""
        periods = []
        for indicator in self.indicators:
            stop = indicator.columns_until(until)
            is_known = ~np.isnan(indicator.values[row, :stop])
            if actual:
                is_known &= (indicator.grid.flags[row, :stop] & Flag.FORECAST.value) == 0
            if len(known := np.flatnonzero(is_known)):
                periods.append(indicator.periods[known[-1]])
        return max(periods, default=None)

    def main_figure(self, figures: Iterable[Figure]) -> Figure:
        """The one that an agency would lead with: a rate, or else growth, or else a level."""

        def preference(figure: Figure) -> tuple[bool, ...]:
            indicator = figure.indicator
            is_short = indicator.basis is Basis.PERIOD
            is_lead = indicator.series.id == indicator.table.lead
            return (
                indicator.is_inflation,
                is_lead and indicator.in_per_cent and not indicator.level,
                indicator.in_per_cent,
                not indicator.is_growth,
                is_short == _leads_on_the_period(figure),
                is_lead,
            )

        return max(figures, key=preference)

    def figures(self, row: int, period: Period) -> list[Figure]:
        columns = ((each, each.column_of(period)) for each in self.indicators)
        found = (Figure(each, row, column) for each, column in columns if column is not None)
        known = [figure for figure in found if figure.is_known]
        return [figure for figure in known if not figure.spans_break] or known


def topics_of(table: Table, series: Iterable[Series]) -> list[Topic]:
    groups: dict[tuple[str, str, Frequency], list[Series]] = defaultdict(list)
    for each in series:
        groups[each.theme or capitalised(each.subject), each.subject, each.frequency].append(each)
    return [
        Topic(theme, frequency, tuple(indicators_of(table, alike)), _prominence(table, alike[0]))
        for (theme, _, frequency), alike in groups.items()
    ]


def sibling_key(series: Series) -> Hashable:
    """The same for the categories of one breakdown, such as every party's votes."""
    unnamed = series.subject.casefold().replace(series.part.casefold(), "")
    rest = series.whole or series.eldest or unnamed
    return rest, series.breakdown, series.measure, series.unit, series.frequency


def is_residual(series: Series) -> bool:
    return bool(_RESIDUAL.search((series.part.strip("“”") or series.subject).casefold()))


def _prominence(table: Table, series: Series) -> float:
    whole = table.series_by_id(series.whole)
    own = _TOTAL if series.is_total else _DETAIL if whole and whole.whole else _DIRECT_PART
    return own * (0.6 if is_residual(series) else 1)


def _leads_on_the_period(figure: Figure) -> bool:
    """Growth on the month or quarter leads only where the season cannot explain it."""
    level = figure.indicator.level or figure.indicator
    series = level.series
    is_stock = level.is_head_count and not series.is_flow and series.frequency.per_year <= 12
    return not series.is_price and (is_adjusted(series) or (is_stock and not is_seasonal(figure)))
