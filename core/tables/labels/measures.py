"""Settling a series' kind of measure, from its labels first and from its values last."""

import re
from dataclasses import replace
from typing import NamedTuple

from core.tables.cube import Category
from core.tables.labels.topics import known_topic
from core.tables.labels.units import Measuring
from core.tables.periods import Frequency
from core.tables.table import Measure

# A price index lies around 100, while inflation and unemployment rates seldom average this.
_LARGEST_RATE = 30
# A birth rate or an exchange rate is no percentage, but these always are.
_ALWAYS_PER_CENT = re.compile(
    r"(?:employment|jobless|interest|poverty|vacancy|participation|tax|literacy|saving|activity)"
    r" rates?\b|\bshare\b(?! price)|\b(?:turnout|inflation)\b",
    re.IGNORECASE,
)
_CHANGES = {
    Measure.YEAR_GROWTH: "the annual change in {}",
    Measure.PERIOD_GROWTH: "the change in {}",
}


class SeriesKey(NamedTuple):
    """A series' category in each dimension, and what its cells show."""

    categories: tuple[Category, ...]
    frequency: Frequency
    decimals: int
    symbol: str
    """A per cent or currency sign in the cells."""
    typical: float
    """The mean size of its values."""


def with_own_measure(label: str, found: Measuring) -> Measuring:
    if found.measure is None and _ALWAYS_PER_CENT.search(label):
        return replace(found, measure=Measure.PERCENTAGE)
    return found


def settled(label: str, found: Measuring, key: SeriesKey) -> Measuring:
    topic = known_topic(label, in_per_cent=True)
    is_yearly = key.frequency.per_year == 1
    if topic and topic.is_price:
        found = _of_prices(label, found, key)
    elif topic and topic.theme == "Unemployment" and _looks_like_rate(found, key):
        found = replace(found, measure=Measure.PERCENTAGE)
    elif found.measure in _CHANGES and found.unit != "%" and (found.unit or not key.decimals):
        return replace(found, measure=Measure.LEVEL, phrase=_CHANGES[found.measure])
    if found.measure is Measure.PERCENTAGE and found.is_some_growth and not found.phrase:
        if is_yearly:
            return replace(found, measure=Measure.YEAR_GROWTH)
        return replace(found, phrase="the rate of change in {}")
    if found.measure is Measure.PERIOD_GROWTH and is_yearly:
        return replace(found, measure=Measure.YEAR_GROWTH)
    return found


def _looks_like_rate(found: Measuring, key: SeriesKey) -> bool:
    return found.measure is None and key.decimals > 0 and key.typical < _LARGEST_RATE


def _of_prices(label: str, found: Measuring, key: SeriesKey) -> Measuring:
    if found.measure in (None, Measure.INDEX) and not found.unit:
        is_index = key.typical >= _LARGEST_RATE or (found.measure and key.typical >= 10)
        found = replace(found, measure=Measure.INDEX if is_index else Measure.PERCENTAGE)
    if found.measure is not Measure.PERCENTAGE or found.phrase:
        return found
    if "inflation" in label.casefold():
        return replace(found, measure=Measure.YEAR_GROWTH)
    return replace(found, is_some_growth=True)
