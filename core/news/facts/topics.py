"""Topics: the indicators of one subject, such as the index and growth rates of health prices."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.news.facts.indicators import Figure, Indicator, indicators_of
from core.tables.labels.vocabulary import capitalised
from core.tables.periods import Frequency, Period
from core.tables.table import Series, Table

_HEADLINE_PROMINENCE = 3.5
_MAIN_PROMINENCE = 2.0


@dataclass(frozen=True, slots=True, eq=False)
class Topic:
    """Series of different frequencies may share a theme, but never a topic."""

    theme: str
    frequency: Frequency
    indicators: tuple[Indicator, ...]
    is_headline: bool
    """The first of the table's totals, which no report leaves out."""
    prominence: float
    """High for a total or what the title names, and low for a narrow or residual part."""

    @property
    def is_total(self) -> bool:
        return any(indicator.series.is_total for indicator in self.indicators)

    def latest(self, row: int, until: Period) -> Period | None:
        """The last period with a figure for the area that ends no later than `until`."""
        periods = []
        for indicator in self.indicators:
            values = indicator.values[row, : indicator.columns_until(until)]
            if len(known := np.flatnonzero(~np.isnan(values))):
                periods.append(indicator.periods[known[-1]])
        return max(periods, default=None)

    def figures(self, row: int, period: Period) -> list[Figure]:
        columns = ((each, each.column_of(period)) for each in self.indicators)
        found = (Figure(each, row, column) for each, column in columns if column is not None)
        known = [figure for figure in found if figure.is_known]
        return [figure for figure in known if not figure.spans_break] or known


def topics_of(table: Table, series: Iterable[Series]) -> list[Topic]:
    """Group series into topics. A subject with more words than its theme's shortest ranks lower."""
    groups: dict[tuple[str, str, Frequency], list[Series]] = defaultdict(list)
    fewest_words: dict[str, int] = {}
    for each in series:
        theme, words = each.theme or capitalised(each.subject), _words(each)
        groups[theme, each.subject, each.frequency].append(each)
        fewest_words[theme] = min(words, fewest_words.get(theme, words))
    topics, has_headline = [], set()
    for (theme, subject, frequency), siblings in groups.items():
        is_total = any(each.is_total for each in siblings)
        is_headline = is_total and frequency not in has_headline
        if table.lead:
            is_headline = any(each.id == table.lead for each in siblings)
        if is_headline:
            has_headline.add(frequency)
            prominence = _HEADLINE_PROMINENCE
        elif is_total or subject.removeprefix("the ").casefold() in table.title.casefold():
            prominence = _MAIN_PROMINENCE
        else:
            is_residual = subject.startswith("other ") or "miscellaneous" in subject
            prominence = fewest_words[theme] / _words(siblings[0]) * (0.6 if is_residual else 1)
        indicators = tuple(indicators_of(table, siblings))
        topics.append(Topic(theme, frequency, indicators, is_headline, prominence))
    return topics


def _words(series: Series) -> int:
    return max(1, len(series.subject.split()))
