"""How a series is measured. A declared unit beats a label, and the figures check the result."""

import re
from dataclasses import replace
from functools import lru_cache, reduce
from typing import NamedTuple

from core.tables.cube import Category
from core.tables.labels.english import content_words
from core.tables.labels.facets import Facet
from core.tables.labels.phrases import is_name
from core.tables.labels.topics import known_topic
from core.tables.labels.units import CURRENCIES, UNSAID, Measurement, read_measurement
from core.tables.periods import Frequency
from core.tables.samples import Sample
from core.tables.table import Measure

CHANGES = {
    Measure.YEAR_GROWTH: "the annual change in {}",
    Measure.PERIOD_GROWTH: "the change in {}",
    Measure.PERCENTAGE: "growth in {}",
}
"""The words for a change that is given as an amount."""

# A price index lies around 100, while inflation, unemployment and growth seldom average this.
_LARGEST_RATE = 30
LARGEST_USUAL_GROWTH = 12
# A birth rate or an exchange rate is no percentage, but these always are.
ALWAYS_PER_CENT = re.compile(
    r"(?:employment|jobless|interest|poverty|vacancy|participation|tax|literacy|saving|activity)"
    r" rates?\b|\bshare\b(?! price)|\b(?:turnout|inflation)\b",
    re.IGNORECASE,
)
_BESIDE_UNIT = re.compile(r" \([A-Z]+\)$|, [A-Z]{2,}\d$|^[Nn]umber of ")
_IN_SINGULAR = re.compile(
    r"(?i)^(?:(?!per )\w+[ -])?\w*(?:watt|joule|hour|metre|litre|tonne|hectare)(?=$| of | per )"
)


class SeriesKey(NamedTuple):
    """A series' category in each dimension, and what its cells show."""

    categories: tuple[Category, ...]
    frequency: Frequency
    decimals: int
    symbol: str
    """A per cent or currency sign in the cells."""
    typical: float
    """The mean size of its values."""
    low: float
    high: float
    last: int
    """The number of its last period among the table's."""
    sample: Sample


def measurement_of(
    label: str, key: SeriesKey, facets: list[Facet], of_table: Measurement, unit: str
) -> Measurement:
    """`unit` is the declared one, and `of_table` what the title and notes say."""
    found = reduce(Measurement.before, (facet.measurement for facet in facets), UNSAID)
    declared = declared_measurement(unit)
    if declared.is_auxiliary:
        return declared
    if found.is_guess and declared.measure is Measure.LEVEL:
        return _as_amount(found, declared)
    if declared.measure and declared.measure.in_per_cent and not (found.unit or found.scale):
        found = replace(found, measure=None) if found.measure is Measure.LEVEL else found
    amounts = (f.declared_unit for f in facets if _IN_SINGULAR.fullmatch(f.declared_unit))
    if found.unit in CURRENCIES and (each := next(amounts, "")):  # A price, with two units.
        found = replace(found, unit=f"{found.unit} per {each.lower()}")
    found = found.before(declared).before(read_measurement(key.symbol)[0])
    if found.measure is None and ALWAYS_PER_CENT.search(label):
        found = replace(found, measure=Measure.PERCENTAGE)
    return _inferred(label, found.before(of_table), key)


def says_nothing_new(unit: str, subject: str) -> bool:
    """Whether the subject names what is counted, so that no unit need follow a number."""
    if not unit or " per " in f" {unit}":
        return not unit
    is_noun = unit == "people" or (unit.endswith("s") and not read_measurement(unit)[0].unit)
    is_counted = is_noun and subject.startswith("the number")
    return is_counted or content_words(unit) <= content_words(subject)


@lru_cache(maxsize=4096)
def declared_measurement(unit: str) -> Measurement:
    """Words that name no known unit are the unit themselves: "offences"."""
    found, rest = read_measurement(unit)
    if not rest or found.measure not in (None, Measure.LEVEL):
        return found
    own = _IN_SINGULAR.sub(r"\g<0>s", _BESIDE_UNIT.sub("", rest))
    words = " ".join(filter(None, (found.unit, own)))
    is_word = rest.istitle() or (rest == rest.capitalize() and not is_name(rest))
    return replace(found, measure=Measure.LEVEL, unit=words.lower() if is_word else words)


def _as_amount(change: Measurement, unit: Measurement) -> Measurement:
    phrase = CHANGES.get(change.measure or Measure.PERCENTAGE, change.phrase)
    return replace(unit, phrase=phrase, adjustment=change.adjustment)


def _inferred(label: str, found: Measurement, key: SeriesKey) -> Measurement:
    """Decide the kind of measure from the labels first, and from the values' size last."""
    topic = known_topic(label, in_per_cent=True)
    is_yearly = key.frequency.per_year == 1
    looks_like_rate = found.measure is None and key.decimals > 0 and key.typical < _LARGEST_RATE
    is_growth = found.measure is not None and found.measure.is_growth
    if topic and topic.is_price and not found.is_auxiliary:
        found = _of_prices(label, found, key)
    elif topic and topic.theme == "Unemployment" and looks_like_rate:
        found = replace(found, measure=Measure.PERCENTAGE)
    elif topic and topic.subject == "GDP" and found.measure is Measure.PERCENTAGE:
        is_small = key.typical < LARGEST_USUAL_GROWTH and key.low < 0
        found = replace(found, is_some_growth=found.is_some_growth or is_small)
    elif is_growth and found.unit != "%" and (found.unit or not key.decimals):
        return _as_amount(found, replace(found, measure=Measure.LEVEL))
    elif found.is_guess and not key.decimals and key.typical > _LARGEST_RATE:
        return _as_amount(found, Measurement(Measure.LEVEL))
    if found.measure is Measure.PERCENTAGE and found.is_some_growth and not found.phrase:
        if is_yearly:
            return replace(found, measure=Measure.YEAR_GROWTH)
        return replace(found, phrase="the rate of change in {}")
    if found.measure is Measure.PERIOD_GROWTH and is_yearly:
        return replace(found, measure=Measure.YEAR_GROWTH)
    return found


def _of_prices(label: str, found: Measurement, key: SeriesKey) -> Measurement:
    if found.measure in (None, Measure.INDEX) and not found.unit:
        is_index = key.typical >= _LARGEST_RATE
        found = replace(found, measure=Measure.INDEX if is_index else Measure.PERCENTAGE)
    if found.measure is not Measure.PERCENTAGE or found.phrase:
        return found
    if "inflation" in label.casefold():
        return replace(found, measure=Measure.YEAR_GROWTH)
    return replace(found, is_some_growth=True)
