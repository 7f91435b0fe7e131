"""From a series' categories to its subject, unit and kind of measure."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from core.news.tables.cube import About, Category, Dimension
from core.news.tables.formats.headings import Kind
from core.news.tables.names.facets import Facet, read_facets
from core.news.tables.names.products import is_eurostat_price_code
from core.news.tables.names.subjects import narrowed
from core.news.tables.names.titles import dataset_title, topic_of_title
from core.news.tables.names.topics import Topic, is_rate_in_per_cent, known_topic, topic_of
from core.news.tables.names.units import ADJUSTMENTS, Measuring, read_measuring
from core.news.tables.names.vocabulary import in_english
from core.news.tables.periods import Frequency
from core.news.tables.table import Measure, Series, Unit

_BEST_FIRST = [*list(ADJUSTMENTS)[:3], "", *list(ADJUSTMENTS)[3:]]


class SeriesKey(NamedTuple):
    """A series' category in each dimension, and what its cells show."""

    categories: tuple[Category, ...]
    frequency: Frequency
    decimals: int
    symbol: str


@dataclass(frozen=True, slots=True)
class _Setting:
    """What holds for all the series of a table."""

    topic: str
    of_title: Measuring
    of_unit: Measuring
    is_coicop_2018: bool


def name_series(
    place: str, about: About, dimensions: Sequence[Dimension], keys: Sequence[SeriesKey]
) -> list[Series]:
    facets = [read_facets(dimension) for dimension in dimensions]
    setting = _setting(place, about, dimensions)
    described = [
        _describe(
            identifier, key, [f[c] for f, c in zip(facets, key.categories, strict=True)], setting
        )
        for identifier, key in zip(_identifiers(keys), keys, strict=True)
    ]
    return _with_variants_marked(described)


def _identifiers(keys: Sequence[SeriesKey]) -> list[str]:
    codes = [[category.code for category in key.categories if category.code] for key in keys]
    has_words = any(re.search(r"[\s,]", code) for parts in codes for code in parts)
    names = [(" | " if has_words else ",").join(parts) or "value" for parts in codes]
    uses = Counter(names)
    names = [
        n if uses[n] == 1 else f"{n} ({k.frequency})" for n, k in zip(names, keys, strict=True)
    ]
    uses = Counter(names)
    return [name if uses[name] == 1 else f"{name} {at}" for at, name in enumerate(names, start=1)]


def _setting(place: str, about: About, dimensions: Sequence[Dimension]) -> _Setting:
    names = {dimension.name.casefold() for dimension in dimensions}
    codes = {category.code for d in dimensions for category in d.categories.items}
    of_title, title = read_measuring(topic_of_title(about.title))
    stem = re.split(r"[.,]", place)[0].removeprefix("estat_")
    is_prices = bool(names & {"coicop", "coicop18"}) or any(map(is_eurostat_price_code, codes))
    # These are weaker signs than a title, so they only count if they name a known topic.
    hints = (
        title,
        dataset_title(about.dataset),
        topic_of_title(about.subject) if not title.isascii() else "",
        "" if title else dataset_title(stem.lower()),
        "Consumer prices" if is_prices and not title and _has_price_units(dimensions) else "",
        "Unemployment" if "PC_ACT" in codes and not title and "wstatus" not in names else "",
        "" if title else re.sub(r"[\W_\d]+", " ", stem).strip(),
    )
    topic = next((hint for hint in hints if known_topic(hint, in_per_cent=True)), title)
    is_2018 = "coicop18" in names or bool(codes & {"CP-HI13", "CP13", "HICP2025", "I25"})
    return _Setting(
        topic,
        of_title,
        read_measuring(in_english(about.unit))[0],
        is_2018 or ("TOTAL" in codes and "CP-HI01" in codes),
    )


def _has_price_units(dimensions: Sequence[Dimension]) -> bool:
    """Household spending is classified like prices, but it comes in money or shares."""
    units = [d for d in dimensions if d.name.casefold() == "unit"]
    measures = [facet.measuring.measure for d in units for facet in read_facets(d).values()]
    return not any(measure in (Measure.LEVEL, Measure.NATIONAL_CURRENCY) for measure in measures)


def _describe(
    identifier: str, key: SeriesKey, facets: list[Facet], setting: _Setting
) -> tuple[Series, Measuring]:
    label, parts = _topic_and_parts(facets, setting)
    measuring = _measuring(label, key, facets, setting)
    measure = measuring.measure or Measure.LEVEL
    topic = topic_of(label, in_per_cent=measure is Measure.PERCENTAGE)
    if topic.is_price and topic.is_known and not measuring.measure:
        measure = Measure.INDEX
    whole = narrowed(topic, parts, is_coicop_2018=setting.is_coicop_2018)
    phrase = measuring.phrase or "{}"
    subject = phrase.replace("{}", _with_basis(whole, measuring.basis, phrase))
    is_count = measure is Measure.LEVEL and measuring.unit in ("", "people")
    unit = "" if is_count and subject.startswith("the number") else measuring.unit or topic.unit
    series = Series(
        identifier,
        subject,
        key.frequency,
        measure,
        Unit("%" if measure.in_per_cent else unit, measuring.scale or 1),
        whole.theme,
        is_plural=whole.is_plural and phrase.startswith("{}"),
        is_price=topic.is_price and phrase == "{}",
        is_total=whole.subject == topic.subject and not measuring.is_minor,
        is_sum=measure is Measure.LEVEL
        and phrase == "{}"
        and (
            (topic.is_sum and not measuring.unit.startswith("per "))
            or measuring.unit == "people"
            or measuring.scale > 1
        ),
        note=measuring.adjustment,
        decimals=key.decimals,
    )
    return series, measuring


def _with_basis(topic: Topic, basis: str, phrase: str) -> str:
    if not basis or "share" in phrase or (basis != "real {}" and phrase != "{}"):
        return topic.subject
    if basis == "real {}" and topic.subject.startswith("the "):
        return f"{topic.subject} in real terms"
    return basis.replace("{}", topic.subject)


def _topic_and_parts(facets: list[Facet], setting: _Setting) -> tuple[str, list[Facet]]:
    """The label that says what is measured, and the facets that narrow it down."""
    parts = [facet for facet in facets if facet.text]
    of_table = known_topic(setting.topic, in_per_cent=True)
    indicators = [part for part in parts if part.kind is Kind.INDICATOR]
    known = [part for part in parts if known_topic(part.text, in_per_cent=True)]
    if of_table and not known:
        # Under "Exports", a column headed "Timber" is a part. One with its own unit is not.
        indicators = [
            part
            for part in indicators
            if not of_table.is_price and (part.measuring.measure or "head" not in part.heading)
        ]
    if main := next(iter(known + indicators), None):
        return main.text, [part for part in parts if part is not main]
    return setting.topic, parts


def _measuring(label: str, key: SeriesKey, facets: list[Facet], setting: _Setting) -> Measuring:
    found = reduce(Measuring.before, (facet.measuring for facet in facets), Measuring())
    found = found.before(read_measuring(key.symbol)[0])
    is_inflation = re.search(r"\binflation\b", label, re.IGNORECASE) is not None
    if not found.measure and is_rate_in_per_cent(label):
        found = replace(found, measure=Measure.PERCENTAGE)
    topic = known_topic(label, in_per_cent=True)
    if label == setting.topic or not (
        topic and topic != known_topic(setting.topic, in_per_cent=True)
    ):
        found = found.before(setting.of_unit).before(setting.of_title)
    is_bare = found.measure in (None, Measure.PERCENTAGE) and not found.phrase
    if is_bare and topic and (is_inflation or (topic.is_price and found.measure)):
        is_yearly = is_inflation or key.frequency is Frequency.YEAR
        found = replace(found, measure=Measure.PERCENTAGE, is_some_growth=True)
        return replace(found, measure=Measure.YEAR_GROWTH) if is_yearly else _open_growth(found)
    if is_inflation and not topic:
        return replace(found, measure=Measure.PERCENTAGE)
    if not found.measure and key.decimals and not found.scale and _is_unemployment(topic):
        return replace(found, measure=Measure.PERCENTAGE)
    if key.frequency.per_year == 1 and (
        found.measure is Measure.PERIOD_GROWTH or (is_bare and found.is_some_growth)
    ):
        return replace(found, measure=Measure.YEAR_GROWTH)
    return _open_growth(found) if is_bare and found.is_some_growth else found


def _open_growth(found: Measuring) -> Measuring:
    return replace(found, phrase="the rate of change in {}")


def _is_unemployment(topic: Topic | None) -> bool:
    return topic is not None and topic.theme == "Unemployment"


def _with_variants_marked(described: list[tuple[Series, Measuring]]) -> list[Series]:
    def sense(series: Series) -> tuple[object, ...]:
        is_amount = series.measure in (Measure.LEVEL, Measure.NATIONAL_CURRENCY)
        return series.subject, series.frequency, is_amount or series.measure

    def merit(series: Series) -> tuple[object, ...]:
        base = series.unit.name if series.measure is Measure.INDEX else ""
        return -_BEST_FIRST.index(series.note), series.compares_across_areas, base

    best: dict[tuple[object, ...], Series] = {}
    for series, _ in described:
        best[sense(series)] = max(best.get(sense(series), series), series, key=merit)
    has_major = not all(measuring.is_minor for _, measuring in described)
    return [
        replace(series, is_variant=best[sense(series)] is not series or (m.is_minor and has_major))
        for series, m in described
    ]
