"""From a series' categories to its subject, unit and kind of measure."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from core.tables.cube import About, Dimension
from core.tables.labels.facets import Facet, is_eurostat_price_code, read_facets
from core.tables.labels.measures import SeriesKey, settled, with_own_measure
from core.tables.labels.subjects import narrowed, with_measuring
from core.tables.labels.titles import dataset_title, topic_of_title
from core.tables.labels.topics import Topic, known_topic, topic_of
from core.tables.labels.units import ADJUSTMENTS, Measuring, read_measuring
from core.tables.labels.vocabulary import in_english
from core.tables.readers.headings import Kind
from core.tables.table import Measure, Series, Unit

_AMOUNTS = (Measure.LEVEL, Measure.NATIONAL_CURRENCY)
_BEST_FIRST = [*list(ADJUSTMENTS)[:3], "", *list(ADJUSTMENTS)[3:]]
_VAGUE = ("rate", "amount", "level", "share", "result", "estimate", "year ending", "as of")
_CODES_SINCE_2026 = {"CP-HI13", "CP13", "13", "HICP2025", "I25"}


@dataclass(frozen=True, slots=True)
class _Setting:
    """What holds for all the series of a table."""

    topic: str
    measuring: Measuring
    is_coicop_2018: bool


def name_series(
    place: str, about: About, dimensions: Sequence[Dimension], keys: Sequence[SeriesKey]
) -> list[Series]:
    tables = [read_facets(dimension) for dimension in dimensions]
    setting = _setting(place, about, dimensions)
    series = []
    for identifier, key in zip(_identifiers(keys), keys, strict=True):
        facets = [table[category] for table, category in zip(tables, key.categories, strict=True)]
        series.append(_describe(identifier, key, facets, setting))
    return _with_variants_marked(series)


def _identifiers(keys: Sequence[SeriesKey]) -> list[str]:
    codes = [[category.code for category in key.categories if category.code] for key in keys]
    has_words = any(re.search(r"[\s,]", code) for parts in codes for code in parts)
    names = [(" | " if has_words else ",").join(parts) or "value" for parts in codes]
    for marks in ([key.frequency for key in keys], range(1, len(keys) + 1)):
        uses = Counter(names)
        names = [n if uses[n] == 1 else f"{n} ({m})" for n, m in zip(names, marks, strict=True)]
    return names


def _setting(place: str, about: About, dimensions: Sequence[Dimension]) -> _Setting:
    names = {dimension.name.casefold() for dimension in dimensions}
    codes = {c.code.partition(" ")[0] for d in dimensions for c in d.categories.items}
    of_title, title = read_measuring(topic_of_title(about.title))
    title = in_english(title)
    hints = [title, dataset_title(about.dataset)]
    if not title.isascii():
        hints.append(topic_of_title(about.subject))
    if not title:
        stem = re.split(r"[.,]", place)[0].removeprefix("estat_")
        words = re.sub(r"[\W_\d]+", " ", stem).strip()
        hints += [dataset_title(stem.lower()), _topic_of_codes(names, codes, dimensions), words]
    return _Setting(
        # The other hints are weaker than a title, so they only count if they name a known topic.
        next((hint for hint in hints if known_topic(hint)), title),
        read_measuring(in_english(about.unit))[0].before(of_title),
        "coicop18" in names or bool(codes & _CODES_SINCE_2026) or {"TOTAL", "CP-HI01"} <= codes,
    )


def _topic_of_codes(names: set[str], codes: set[str], dimensions: Sequence[Dimension]) -> str:
    """Eurostat's bulk files have no title."""
    has_price_codes = any(code.startswith("HICP") or is_eurostat_price_code(code) for code in codes)
    if has_price_codes or names & {"coicop", "coicop18"}:
        # Household spending is classified like prices, but it comes in money.
        units = (f for d in dimensions if d.name == "unit" for f in read_facets(d).values())
        return "" if any(unit.measuring.measure in _AMOUNTS for unit in units) else "CPI"
    return "Unemployment" if "PC_ACT" in codes and "wstatus" not in names else ""


def _describe(identifier: str, key: SeriesKey, facets: list[Facet], setting: _Setting) -> Series:
    label, parts = _topic_and_parts(facets, setting)
    measuring = _measuring(label, key, facets, setting)
    measure = measuring.measure or Measure.LEVEL
    is_rate = measure is Measure.PERCENTAGE and measuring.phrase in ("", "{}")
    is_count = measure is Measure.LEVEL and measuring.unit in ("", "people")
    label = label or ("index" if measure is Measure.INDEX else "")
    topic = topic_of(label, in_per_cent=is_rate, is_count=is_count)
    part = narrowed(topic, parts, is_coicop_2018=setting.is_coicop_2018)
    whole = with_measuring(part, measuring)
    return Series(
        identifier,
        whole.subject,
        key.frequency,
        measure,
        _unit(whole, measuring, measure),
        whole.theme,
        is_plural=whole.is_plural,
        is_price=whole.is_price,
        is_total=part.subject == topic.subject and not measuring.is_minor,
        is_sum=measure is Measure.LEVEL and whole.is_sum,
        is_variant=measuring.is_minor,
        note=measuring.adjustment,
        decimals=key.decimals,
    )


def _unit(topic: Topic, measuring: Measuring, measure: Measure) -> Unit:
    if measure.in_per_cent:
        return Unit("%")
    is_said = measuring.unit == "people" and topic.subject.startswith("the number")
    return Unit("" if is_said else measuring.unit or topic.unit, measuring.scale or 1)


def _topic_and_parts(facets: list[Facet], setting: _Setting) -> tuple[str, list[Facet]]:
    """The label that says what is measured, and the facets that narrow it down."""
    vague = _VAGUE if setting.topic else ()
    parts = [facet for facet in facets if facet.text and facet.text.casefold() not in vague]
    known = [part for part in parts if known_topic(part.text)]
    indicators = [part for part in parts if part.kind is Kind.INDICATOR]
    if of_table := known_topic(setting.topic):
        # Under "Exports", a column headed "Timber" is a part. One with its own unit is not.
        own = (part for part in indicators if part.measuring.measure or not part.is_heading)
        indicators = [] if of_table.is_price else list(own)
    if main := next(iter(known + indicators), None):
        return main.text, [part for part in parts if part is not main]
    return setting.topic, parts


def _measuring(label: str, key: SeriesKey, facets: list[Facet], setting: _Setting) -> Measuring:
    found = reduce(Measuring.before, (facet.measuring for facet in facets), Measuring())
    found = with_own_measure(label, found.before(read_measuring(key.symbol)[0]))
    is_other_topic = setting.topic and known_topic(label) not in (None, known_topic(setting.topic))
    return settled(label, found if is_other_topic else found.before(setting.measuring), key)


def _with_variants_marked(series: list[Series]) -> list[Series]:
    """Of the series that say the same, all but the best are variants."""

    def sense(one: Series) -> tuple[object, ...]:
        return one.subject, one.frequency, one.measure in _AMOUNTS or one.measure

    def merit(one: Series) -> tuple[int, bool, str]:
        base = one.unit.name if one.measure is Measure.INDEX else ""
        return -_BEST_FIRST.index(one.note), one.compares_across_areas, base

    best: dict[tuple[object, ...], Series] = {}
    for one in series:
        best[sense(one)] = max(best.get(sense(one), one), one, key=merit)
    has_news = not all(one.is_variant for one in series)
    return [
        replace(one, is_variant=best[sense(one)] is not one or (one.is_variant and has_news))
        for one in series
    ]
