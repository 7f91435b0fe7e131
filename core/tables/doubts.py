"""What must be asked about a series before it is told: what it measures, and in what unit.

An answer is proposed only if the story that it gives is true, however raw its words.
"""

import math
import re
from functools import lru_cache

from babel.numbers import is_currency

from core.tables.figures import SCALE_WORDS, format_value
from core.tables.labels.categories import in_categories
from core.tables.labels.context import TableContext
from core.tables.labels.english import content_words, is_english
from core.tables.labels.facets import Facet
from core.tables.labels.measures import (
    ALWAYS_PER_CENT,
    LARGEST_USUAL_GROWTH,
    SeriesKey,
    declared_measurement,
)
from core.tables.labels.phrases import head_of, is_plain, looks_plural
from core.tables.labels.topics import UNNAMED, known_topic
from core.tables.labels.units import CURRENCIES, UNSAID, read_measurement
from core.tables.table import Doubt, Measure, Series, Unit

_LARGEST_COUNT = 2e10
_MOST_UNIT_WORDS = 3
_A_RATE = re.compile(
    r"\b(?:rate|share|proportion|ratio|turnout|unemployment|yield|margin|interest|votes|who|change"
    r"|support|poverty|inflation)s?\b"
)
_MONEY = (
    "price|wage|cost|rent|earning|income|sale|export|import|GDP|turnover|investment|expenditure"
    "|spending|revenue|debt|salary"
)
_AN_AMOUNT = re.compile(
    rf"\b(?:{_MONEY}|production|output|consumption|number|population|index)s?\b"
)
_A_QUOTIENT = re.compile(r"(?:rate|share|ratio|proportion|percentage)s?")
_PER_CENT_CODE = re.compile(r"(?:\b|_)PCT?(?:\b|_)")
_A_COUNT = ("the number of", "the population")
_BALANCE = "balance points", "A balance of answers in a survey"
_PER_CENT_ANSWERS = (
    ("% change on the year", "Growth on a year earlier"),
    ("% change on the previous period", "Growth on the period before"),
    ("%", "A share or a rate"),
)


def doubts_about(series: Series, key: SeriesKey, context: TableContext) -> tuple[Doubt, ...]:
    facets = context.facets_of(key)
    unit = context.unit_of(key, facets)
    of_unit = (
        _unit_doubt(series, key, unit, facets)
        or _counted_rate_doubt(series, key)
        or _scale_doubt(series, key, unit)
    )
    of_subject = _subject_doubt(series, context) or (None if of_unit else _share_doubt(series))
    return tuple(filter(None, (of_subject, of_unit)))


def missing_unit(lead: Series, key: SeriesKey, context: TableContext) -> tuple[Doubt, ...]:
    """A bare number will do for a count, a rate or a score, but not for an amount of something.

    It is not false, so it is asked about only for the lead, and keeps no series from being told.
    """
    name, is_asked = lead.subject, any(doubt.key == "unit" for doubt in lead.doubts)
    if lead.measure is not Measure.LEVEL or lead.unit.name or name.startswith(_A_COUNT) or is_asked:
        return ()
    is_unsaid = lead.unit.scale == 1 and not context.unit_of(key, context.facets_of(key))
    is_measured = is_unsaid and key.decimals and (lead.is_sum or name.startswith(UNNAMED))
    is_money = re.fullmatch(rf"(?:{_MONEY})s?", head_of(name))
    if not (is_money or is_measured or key.high > _LARGEST_COUNT):
        return ()
    question = "The file gives no unit. What is it, such as %, tonnes or million euros?"
    is_share = _PER_CENT_CODE.search(lead.id) and 0 <= key.low <= key.high <= 100
    guess = "%" if is_share else _as_count(key)
    return (Doubt("unit", question, SCALE_WORDS.get(round(math.log10(lead.unit.scale)), guess)),)


def _as_count(key: SeriesKey) -> str:
    """The answer "number", unless the figures show that they are no count."""
    return "" if key.decimals or key.low < 0 else "number"


def _subject_doubt(series: Series, context: TableContext) -> Doubt | None:
    """A part may be quoted in its own language, but what is measured must be plain."""
    name = series.subject
    if name.startswith(UNNAMED):
        label, hint = name.partition(f"{UNNAMED} for ")[2], context.file_topic
        guess = name if name != UNNAMED else topic.subject if (topic := known_topic(hint)) else hint
        question = f"What does {label or 'this table'} measure, in plain English?"
        return Doubt("subject", question, guess)
    if context.unread and not series.breakdown:
        said = f"{name} {series.statistic} {context.topic}"
        if content_words(context.unread) - content_words(said):
            question = f"Under its title the file says “{context.unread}”. What is measured?"
            return Doubt("subject", question, name + in_categories([context.unread.rstrip(".")]))
    if series.whole or series.is_votes or is_plain(name):
        return None
    return Doubt("subject", f"What is “{name}” in plain English?", name)


def _share_doubt(series: Series) -> Doubt | None:
    """Told as it is labelled, a share of those with some income would pass for the income."""
    name = series.subject
    if series.measure is not Measure.PERCENTAGE or _A_RATE.search(name):
        return None
    question = f"The figures for {name} are in per cent. What do they measure, as a share of what?"
    return Doubt("subject", question, f"the share of {name}") if _AN_AMOUNT.search(name) else None


def _unit_doubt(series: Series, key: SeriesKey, unit: str, facets: list[Facet]) -> Doubt | None:
    """`unit` is the declared one."""
    declared, name = declared_measurement(unit).measure, series.subject
    if re.search(r" (?:or|eller|tai) ", unit):
        guess = "%" if key.high <= 100 and series.measure.in_per_cent else _as_count(key)
        return Doubt("unit", f"The file gives the unit as “{unit}”. Which is it for {name}?", guess)
    is_conflict = declared is not None and declared.in_per_cent != series.measure.in_per_cent
    if is_conflict and declared is not Measure.INDEX and not series.is_auxiliary:
        question = f"The label of {name} conflicts with its unit, “{unit}”. What is the unit?"
        return Doubt("unit", question, unit)
    if series.unit.name in CURRENCIES and (own := _unit_in_name(name)):
        question = f"The file gives {name} in {series.unit.name}. What is the unit?"
        return Doubt("unit", question, own if series.unit.scale == 1 else "")
    if series.measure is Measure.LEVEL and not _is_plain_unit(series.unit.name):
        said = unit or series.unit.name
        is_remark = len(said.split()) > _MOST_UNIT_WORDS and read_measurement(said)[0] is UNSAID
        question = f"What does the unit “{said}” mean, in plain English?"
        return Doubt("unit", question, _unit_in_brackets(facets) if is_remark else said)
    is_open = series.measure is Measure.PERCENTAGE and not series.adds_up
    is_open &= not re.search(r"(?i)(?:%|cent|centage) of ", unit)
    return _per_cent_doubt(name, key) if is_open else None


def _counted_rate_doubt(series: Series, key: SeriesKey) -> Doubt | None:
    """A rate may be in money or in years, but a count's unit on it belongs to other rows."""
    name, unit = series.subject, series.unit
    if series.measure is not Measure.LEVEL or unit == Unit() or " per " in f" {name} {unit.name}":
        return None
    is_per_cent = bool(ALWAYS_PER_CENT.search(name) and key.decimals and key.high <= 100)
    is_things = looks_plural(unit.name) and not read_measurement(unit.name)[0].unit
    is_count = unit.name in ("", "people") or (is_things and not unit.name.endswith("points"))
    is_quotient = _A_QUOTIENT.fullmatch(head_of(name)) or (is_per_cent and unit.name == "people")
    if not (is_quotient and is_count):
        return None
    said = unit.name or f"{SCALE_WORDS.get(round(math.log10(unit.scale)), 'multiple')}s"
    question = f"The file gives {name} in {said}, as if it were a count. What is the unit?"
    return Doubt("unit", question, "%" if is_per_cent else "")


def _unit_in_brackets(facets: list[Facet]) -> str:
    """What ends a category's label, if it starts with a known unit: "(kt CO2 equivalent)"."""
    ends = (re.search(r"\((([^ ()]+)[^()]*)\)$", facet.text) for facet in facets)
    return next((end[1] for end in ends if end and read_measurement(end[2])[0].unit), "")


def _unit_in_name(subject: str) -> str:
    """A count and "paid hours" say their unit, whatever the file declares for its other series."""
    unit = read_measurement(head_of(subject))[0].unit
    return "number" if subject.startswith(_A_COUNT) else "" if unit in CURRENCIES else unit


def _per_cent_doubt(name: str, key: SeriesKey) -> Doubt | None:
    is_balance = key.low < 0 and re.search(r"(?i)\b(?:indicator|balance)\b", name)
    if key.high > 100 and not re.search(r"share of|ratio|change|rate\b", name):
        question = f"The figures for {name} reach {format_value(key.high)}. Are they in per cent?"
        others = [_BALANCE] if is_balance else [("number", "A count")] if _as_count(key) else []
        guess = others[0][0] if others else ""
        return Doubt("unit", question, guess, (*others, *_PER_CENT_ANSWERS))
    if _A_RATE.search(name) or (key.low >= 0 and key.typical > LARGEST_USUAL_GROWTH):
        return None
    is_growth = key.low < 0 or _AN_AMOUNT.search(name)
    answer = _BALANCE if is_balance else _PER_CENT_ANSWERS[0 if is_growth else 2]
    question = f"Do the percentages for {name} give growth, or a share or rate?"
    return Doubt("unit", question, answer[0], (*_PER_CENT_ANSWERS, _BALANCE))


def _scale_doubt(series: Series, key: SeriesKey, unit: str) -> Doubt | None:
    """A count has decimals only if it is in thousands or millions, and nothing says which."""
    is_bare = series.measure is Measure.LEVEL and series.unit == Unit() and not unit
    if not (is_bare and key.decimals and series.subject.startswith(_A_COUNT)):
        return None
    question = (
        f"The file gives no unit for {series.subject}, which may be in thousands or millions."
    )
    answers = ("thousand", "In thousands"), ("million", "In millions"), ("number", "As given")
    return Doubt("unit", f"{question} What is the unit?", "", answers)


@lru_cache(maxsize=4096)
def _is_plain_unit(name: str) -> bool:
    """A number or a code that is left in it may be a scale that was not understood."""
    known, rest = read_measurement(name)
    is_code = rest.isupper() and not is_currency(rest)
    is_raw = is_code or re.search(r"\b\d+\b|[_(,]|[A-Z]{5}|^[A-Z]\w+ ", rest)
    is_short = len(rest.split()) <= _MOST_UNIT_WORDS + bool(known.unit)
    return not is_raw and is_short and is_english(rest)
