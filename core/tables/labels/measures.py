"""How a series is measured. A declared unit beats a label, and the figures check the result."""

import re
from dataclasses import replace
from functools import lru_cache, reduce
from typing import NamedTuple

from babel.numbers import is_currency

from core.tables.cube import Category
from core.tables.figures import format_value
from core.tables.hierarchy import Sample
from core.tables.labels.english import content_words, is_english
from core.tables.labels.facets import Facet
from core.tables.labels.topics import known_topic
from core.tables.labels.units import UNSAID, Measurement, read_measurement
from core.tables.periods import Frequency
from core.tables.table import Doubt, Measure, Series, Unit

CHANGES = {
    Measure.YEAR_GROWTH: "the annual change in {}",
    Measure.PERIOD_GROWTH: "the change in {}",
    Measure.PERCENTAGE: "growth in {}",
}
"""The words for a change that is given as an amount."""

# A price index lies around 100, while inflation, unemployment and growth seldom average this.
_LARGEST_RATE = 30
_LARGEST_USUAL_GROWTH = 12
# A birth rate or an exchange rate is no percentage, but these always are.
_ALWAYS_PER_CENT = re.compile(
    r"(?:employment|jobless|interest|poverty|vacancy|participation|tax|literacy|saving|activity)"
    r" rates?\b|\bshare\b(?! price)|\b(?:turnout|inflation)\b",
    re.IGNORECASE,
)
_A_RATE = re.compile(
    r"\b(?:rate|share|proportion|ratio|turnout|unemployment|yield|margin|interest|votes|who|change"
    r"|support|poverty)s?\b"
)
_AN_AMOUNT = re.compile(
    r"\b(?:price|wage|cost|rent|earning|income|sale|export|import|GDP|production|output|turnover"
    r"|consumption|investment|number|population|index)s?\b"
)
_BALANCE = "balance points", "A balance of answers in a survey"
_PER_CENT_ANSWERS = (
    ("% change on the year", "Growth on a year earlier"),
    ("% change on the previous period", "Growth on the period before"),
    ("%", "A share or a rate"),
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
    declared = _declared(unit)
    if declared.is_auxiliary:
        return declared
    if found.is_guess and declared.measure is Measure.LEVEL:
        return _as_amount(found, declared)
    if declared.measure and declared.measure.in_per_cent and not (found.unit or found.scale):
        found = replace(found, measure=None) if found.measure is Measure.LEVEL else found
    found = found.before(declared).before(read_measurement(key.symbol)[0])
    if found.measure is None and _ALWAYS_PER_CENT.search(label):
        found = replace(found, measure=Measure.PERCENTAGE)
    return _inferred(label, found.before(of_table), key)


def unit_doubt(series: Series, key: SeriesKey, unit: str, *, is_share: bool) -> Doubt | None:
    """`is_share` says that the figures show it to be a part of 100%."""
    declared, name = _declared(unit).measure, series.subject
    if re.search(r" (?:or|eller|tai) ", unit):
        guess = "%" if key.high <= 100 and series.measure.in_per_cent else "number"
        return Doubt("unit", f"The file gives the unit as “{unit}”. Which is it for {name}?", guess)
    is_conflict = declared is not None and declared.in_per_cent != series.measure.in_per_cent
    if is_conflict and declared is not Measure.INDEX and not series.is_auxiliary:
        return Doubt(
            "unit",
            f"The label of {name} conflicts with its unit, “{unit}”. What is the unit?",
            unit,
        )
    if series.measure is Measure.LEVEL and not _is_plain_unit(series.unit.name):
        question = f"What does the unit “{unit or series.unit.name}” mean, in plain English?"
        return Doubt("unit", question, unit or series.unit.name)
    if series.is_sum and key.decimals and series.unit == Unit() and not unit:
        question = f"The file gives no unit for {name}, which may be in thousands or millions."
        is_count = name.startswith(("the number of", "the population"))
        return Doubt("unit", f"{question} What is the unit?", "thousand" if is_count else "number")
    if series.measure is not Measure.PERCENTAGE or is_share:
        return None
    if key.high > 100 and not re.search(r"share of|ratio|change|rate\b", name):
        question = f"The figures for {name} reach {format_value(key.high)}. Are they in per cent?"
        return Doubt("unit", question, "number", (("number", "A count"), *_PER_CENT_ANSWERS))
    if _A_RATE.search(name) or (key.low >= 0 and key.typical > _LARGEST_USUAL_GROWTH):
        return None
    is_balance = key.low < 0 and re.search(r"\b(?:indicator|balance)\b", name)
    is_growth = key.low < 0 or _AN_AMOUNT.search(name)
    answer = _BALANCE if is_balance else _PER_CENT_ANSWERS[0 if is_growth else 2]
    question = f"Do the percentages for {name} give growth, or a share or rate?"
    return Doubt("unit", question, answer[0], (*_PER_CENT_ANSWERS, _BALANCE))


def share_doubt(series: Series) -> Doubt | None:
    """Told as it is labelled, a share of those with some income would pass for the income."""
    name = series.subject
    if series.measure is not Measure.PERCENTAGE or _A_RATE.search(name):
        return None
    question = f"The figures for {name} are in per cent. What do they measure, as a share of what?"
    return Doubt("subject", question, f"the share of {name}") if _AN_AMOUNT.search(name) else None


def says_nothing_new(unit: str, subject: str) -> bool:
    """Whether the subject names what is counted, so that no unit need follow a number."""
    if not unit or " per " in f" {unit}":
        return not unit
    is_noun = unit == "people" or (unit.endswith("s") and not read_measurement(unit)[0].unit)
    is_counted = is_noun and subject.startswith("the number")
    return is_counted or content_words(unit) <= content_words(subject)


@lru_cache(maxsize=4096)
def _declared(unit: str) -> Measurement:
    """Words that name no known unit are the unit themselves: "offences"."""
    found, rest = read_measurement(unit)
    if not rest or found.measure not in (None, Measure.LEVEL):
        return found
    words = " ".join(filter(None, (found.unit, re.sub(r" \([A-Z]+\)$|^[Nn]umber of ", "", rest))))
    return replace(found, measure=Measure.LEVEL, unit=words.lower() if rest.istitle() else words)


@lru_cache(maxsize=4096)
def _is_plain_unit(name: str) -> bool:
    """A number or a code that is left in it may be a scale that was not understood."""
    known, rest = read_measurement(name)
    is_code = rest.isupper() and not is_currency(rest)
    is_raw = is_code or re.search(r"\b\d+\b|[_(,]|[A-Z]{5}|^[A-Z]\w+ ", rest)
    return not is_raw and len(rest.split()) <= 3 + bool(known.unit) and is_english(rest)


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
