"""From a series' categories to its subject, unit and kind of measure."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from core.tables.cube import Category, CubeMetadata, Dimension
from core.tables.labels.facets import Facet, is_eurostat_price_code, read_facets
from core.tables.labels.subjects import narrowed, with_measurement
from core.tables.labels.titles import dataset_title, topic_of_title
from core.tables.labels.topics import known_topic, topic_of
from core.tables.labels.units import ADJUSTMENTS, Measurement, read_measurement
from core.tables.labels.vocabulary import in_english
from core.tables.periods import Frequency
from core.tables.readers.headings import HeadingKind
from core.tables.table import Measure, Series, Unit

_AMOUNTS = (Measure.LEVEL, Measure.NATIONAL_CURRENCY)
_BEST_FIRST = [*list(ADJUSTMENTS)[:3], "", *list(ADJUSTMENTS)[3:]]
_VAGUE = ("rate", "amount", "level", "share", "result", "estimate", "year ending", "as of")
_CODES_SINCE_2026 = {"CP-HI13", "CP13", "13", "HICP2025", "I25"}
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


@dataclass(frozen=True, slots=True)
class _TableContext:
    """What holds for all the series of a table."""

    topic: str
    measurement: Measurement
    is_coicop_2018: bool


def name_series(
    place: str, about: CubeMetadata, dimensions: Sequence[Dimension], keys: Sequence[SeriesKey]
) -> list[Series]:
    tables = [read_facets(dimension) for dimension in dimensions]
    context = _table_context(place, about, dimensions)
    series = []
    for identifier, key in zip(_identifiers(keys), keys, strict=True):
        facets = [table[category] for table, category in zip(tables, key.categories, strict=True)]
        series.append(_describe(identifier, key, facets, context))
    return _with_variants_marked(series)


def _identifiers(keys: Sequence[SeriesKey]) -> list[str]:
    codes = [[category.code for category in key.categories if category.code] for key in keys]
    has_words = any(re.search(r"[\s,]", code) for parts in codes for code in parts)
    names = [(" | " if has_words else ",").join(parts) or "value" for parts in codes]
    for marks in ([key.frequency for key in keys], range(1, len(keys) + 1)):
        uses = Counter(names)
        names = [n if uses[n] == 1 else f"{n} ({m})" for n, m in zip(names, marks, strict=True)]
    return names


def _table_context(
    place: str, about: CubeMetadata, dimensions: Sequence[Dimension]
) -> _TableContext:
    names = {dimension.name.casefold() for dimension in dimensions}
    codes = {c.code.partition(" ")[0] for d in dimensions for c in d.categories.items}
    of_title, title = read_measurement(topic_of_title(about.title))
    title = in_english(title)
    hints = [title, dataset_title(about.dataset)]
    if not title.isascii():
        hints.append(topic_of_title(about.subject))
    if not title:
        stem = re.split(r"[.,]", place)[0].removeprefix("estat_")
        words = re.sub(r"[\W_\d]+", " ", stem).strip()
        hints += [dataset_title(stem.lower()), _topic_of_codes(names, codes, dimensions), words]
    return _TableContext(
        # The other hints are weaker than a title, so they only count if they name a known topic.
        next((hint for hint in hints if known_topic(hint)), title),
        read_measurement(in_english(about.unit))[0].before(of_title),
        "coicop18" in names or bool(codes & _CODES_SINCE_2026) or {"TOTAL", "CP-HI01"} <= codes,
    )


def _topic_of_codes(names: set[str], codes: set[str], dimensions: Sequence[Dimension]) -> str:
    """Eurostat's bulk files have no title."""
    has_price_codes = any(code.startswith("HICP") or is_eurostat_price_code(code) for code in codes)
    if has_price_codes or names & {"coicop", "coicop18"}:
        # Household spending is classified like prices, but it comes in money.
        units = (f for d in dimensions if d.name == "unit" for f in read_facets(d).values())
        return "" if any(unit.measurement.measure in _AMOUNTS for unit in units) else "CPI"
    return "Unemployment" if "PC_ACT" in codes and "wstatus" not in names else ""


def _describe(
    identifier: str, key: SeriesKey, facets: list[Facet], context: _TableContext
) -> Series:
    label, parts = _topic_and_parts(facets, context)
    measurement = _measurement(label, key, facets, context)
    measure = measurement.measure or Measure.LEVEL
    is_rate = measure is Measure.PERCENTAGE and measurement.phrase in ("", "{}")
    is_count = measure is Measure.LEVEL and measurement.unit in ("", "people")
    label = label or ("index" if measure is Measure.INDEX else "")
    topic = topic_of(label, in_per_cent=is_rate, is_count=is_count)
    part = narrowed(topic, parts, is_coicop_2018=context.is_coicop_2018)
    whole = with_measurement(part, measurement)
    is_said = measurement.unit == "people" and whole.subject.startswith("the number")
    unit = Unit("" if is_said else measurement.unit or whole.unit, measurement.scale or 1)
    return Series(
        identifier,
        whole.subject,
        key.frequency,
        measure,
        Unit("%") if measure.in_per_cent else unit,
        whole.theme,
        is_plural=whole.is_plural,
        is_price=whole.is_price,
        is_total=part.subject == topic.subject and not measurement.is_minor,
        is_sum=measure is Measure.LEVEL and whole.is_sum,
        is_variant=measurement.is_minor,
        note=measurement.adjustment,
        decimals=key.decimals,
    )


def _topic_and_parts(facets: list[Facet], context: _TableContext) -> tuple[str, list[Facet]]:
    """The label that says what is measured, and the facets that narrow it down."""
    vague = _VAGUE if context.topic else ()
    parts = [facet for facet in facets if facet.text and facet.text.casefold() not in vague]
    known = [part for part in parts if known_topic(part.text)]
    indicators = [part for part in parts if part.kind is HeadingKind.INDICATOR]
    if of_table := known_topic(context.topic):
        # Under "Exports", a column headed "Timber" is a part. One with its own unit is not.
        own = (part for part in indicators if part.measurement.measure or not part.is_heading)
        indicators = [] if of_table.is_price else list(own)
    if main := next(iter(known + indicators), None):
        return main.text, [part for part in parts if part is not main]
    return context.topic, parts


def _measurement(
    label: str, key: SeriesKey, facets: list[Facet], context: _TableContext
) -> Measurement:
    found = reduce(Measurement.before, (facet.measurement for facet in facets), Measurement())
    found = found.before(read_measurement(key.symbol)[0])
    if found.measure is None and _ALWAYS_PER_CENT.search(label):
        found = replace(found, measure=Measure.PERCENTAGE)
    is_other_topic = context.topic and known_topic(label) not in (None, known_topic(context.topic))
    found = found if is_other_topic else found.before(context.measurement)
    return _infer_measure(label, found, key)


def _with_variants_marked(series: list[Series]) -> list[Series]:
    """Among series of one subject, frequency and measure, mark all but the best as variants."""

    def meaning(one: Series) -> tuple[object, ...]:
        return one.subject, one.frequency, one.measure in _AMOUNTS or one.measure

    def preference(one: Series) -> tuple[int, bool, str]:
        base = one.unit.name if one.measure is Measure.INDEX else ""
        return -_BEST_FIRST.index(one.note), one.compares_across_areas, base

    best: dict[tuple[object, ...], Series] = {}
    for one in series:
        best[meaning(one)] = max(best.get(meaning(one), one), one, key=preference)
    has_news = not all(one.is_variant for one in series)
    return [
        replace(one, is_variant=best[meaning(one)] is not one or (one.is_variant and has_news))
        for one in series
    ]


def _infer_measure(label: str, found: Measurement, key: SeriesKey) -> Measurement:
    """Decide the kind of measure from the labels first, and from the values' size last."""
    topic = known_topic(label, in_per_cent=True)
    is_yearly = key.frequency.per_year == 1
    looks_like_rate = found.measure is None and key.decimals > 0 and key.typical < _LARGEST_RATE
    if topic and topic.is_price:
        found = _of_prices(label, found, key)
    elif topic and topic.theme == "Unemployment" and looks_like_rate:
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


def _of_prices(label: str, found: Measurement, key: SeriesKey) -> Measurement:
    if found.measure in (None, Measure.INDEX) and not found.unit:
        is_index = key.typical >= _LARGEST_RATE or (found.measure and key.typical >= 10)
        found = replace(found, measure=Measure.INDEX if is_index else Measure.PERCENTAGE)
    if found.measure is not Measure.PERCENTAGE or found.phrase:
        return found
    if "inflation" in label.casefold():
        return replace(found, measure=Measure.YEAR_GROWTH)
    return replace(found, is_some_growth=True)
