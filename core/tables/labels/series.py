"""From a series' categories to its subject, unit and kind of measure."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from core.tables.labels.context import AMOUNTS, VOTES, TableContext, names_a_measure
from core.tables.labels.english import content_words, is_list
from core.tables.labels.facets import Facet
from core.tables.labels.measures import CHANGES, SeriesKey, measurement_of, says_nothing_new
from core.tables.labels.partners import with_what_is_traded
from core.tables.labels.phrases import core_of, looks_plural
from core.tables.labels.subjects import (
    narrowed,
    unit_beside,
    with_measurement,
    with_statistic,
    within,
)
from core.tables.labels.topics import (
    AN_AVERAGE,
    SeriesTopic,
    as_share_of,
    known_topic,
    topic_of,
)
from core.tables.labels.units import Measurement, read_measurement
from core.tables.labels.vocabulary import CACHED_LABELS
from core.tables.readers.headings import HeadingKind
from core.tables.table import Measure, Series, Unit

NAMING = "4"
"""Raise it when a label gets another subject, or stored tables will refuse their new editions."""
_BEST_FIRST = (
    *("seasonally and calendar adjusted", "seasonally adjusted"),
    *("seasonally adjusted, at annual rates", "trend", "a moving average", ""),
    *("calendar adjusted", "not seasonally adjusted"),
)
_VAGUE = content_words(
    "rate amount level share result estimate year ending as volume price index stock"
)
_NO_PARTY = re.compile(
    r"valid|blank|spoil|reject|non.?vot|not vot|electorate|eligible|turnout|giltig|ej röst|gyldig"
    r"|skolk|berätt|berett|forkast|hylät|äänioik",
    re.IGNORECASE,
)
_A_BALANCE = re.compile(r"\b(?:net|balance|surplus|deficit|excess|increase|change|transactions)\b")


def describe_series(context: TableContext, keys: Sequence[SeriesKey]) -> list[Series]:
    """Subjects that differ only in their capitals are one, so that its measures stay together."""
    series = [_describe(*pair, context) for pair in zip(_identifiers(keys), keys, strict=True)]
    spelled = {subject.casefold(): subject for subject in sorted({s.subject for s in series})}
    subjects = (spelled[one.subject.casefold()] for one in series)
    pairs = zip(series, subjects, strict=True)
    return [one if one.subject == name else replace(one, subject=name) for one, name in pairs]


def _identifiers(keys: Sequence[SeriesKey]) -> list[str]:
    codes = [[category.code for category in key.categories if category.code] for key in keys]
    has_words = any(re.search(r"[\s,]", code) for parts in codes for code in parts)
    names = [(" | " if has_words else ",").join(parts) or "value" for parts in codes]
    for marks in ([key.frequency for key in keys], range(1, len(keys) + 1)):
        uses = Counter(names)
        names = [n if uses[n] == 1 else f"{n} ({m})" for n, m in zip(names, marks, strict=True)]
    return names


def _describe(identifier: str, key: SeriesKey, context: TableContext) -> Series:
    facets = context.facets_of(key)
    declared = context.unit_of(key, facets)
    label, parts = _topic_and_parts(facets, context)
    of_table = context.measurement_for(label, facets, key.frequency)
    measurement = measurement_of(label, key, facets, of_table, declared)
    measure = measurement.measure or Measure.LEVEL
    party = next((part.text for part in parts if part.kind is HeadingKind.PARTY), "")
    is_of_votes = context.has_votes and (label == context.topic or bool(VOTES.search(label)))
    if measure is Measure.PERCENTAGE and not (measurement.phrase or measurement.is_some_growth):
        label = as_share_of(label, context.topic)
    topic = _votes(measure) if is_of_votes else _topic(label, measurement, declared)
    if (traded := with_what_is_traded(topic.subject, context.topic)) != topic.subject:
        topic = topic._replace(subject=traded)
    elif context.scope and label != context.topic and not is_of_votes:
        topic = topic if known_topic(label) and not topic.is_flow else within(topic, context.scope)
    if measure in AMOUNTS and not (is_of_votes or measurement.is_auxiliary):
        topic = with_statistic(topic, context.statistic, context.topic)
    part = narrowed(topic, parts, is_coicop_2018=context.is_coicop_2018)
    whole = with_measurement(part, measurement)
    unit = measurement.unit or whole.unit
    is_amount = measure is Measure.LEVEL
    is_said = says_nothing_new(unit, whole.subject) or (whole.counts_people and unit == "people")
    is_counted = is_amount and is_said
    is_no_party = is_of_votes and bool(_NO_PARTY.search(party))
    is_change = measurement.phrase in CHANGES.values() or _A_BALANCE.search(whole.subject)
    return Series(
        identifier,
        whole.subject,
        key.frequency,
        measure,
        Unit("%")
        if measure.in_per_cent
        else Unit("" if is_counted else unit_beside(whole.subject, unit), measurement.scale or 1),
        whole.theme,
        is_plural=whole.is_plural,
        is_price=whole.is_price,
        is_total=part.subject == topic.subject and not measurement.is_minor,
        is_sum=is_amount
        and (whole.is_sum or _looks_like_count(whole.subject, unit or declared, key)),
        is_variant=measurement.is_minor
        or is_no_party
        or (measure.in_per_cent and key.low == key.high == 100),
        note=measurement.adjustment,
        decimals=key.decimals,
        is_auxiliary=measurement.is_auxiliary or is_no_party,
        is_change=measure in AMOUNTS and bool(is_change),
        is_flow=whole.is_flow,
        is_votes=is_of_votes and bool(party) and not is_no_party,
        statistic=_statistic(label, facets, context),
    )


def _topic(label: str, measurement: Measurement, declared: str) -> SeriesTopic:
    measure = measurement.measure or Measure.LEVEL
    is_rate = measure is Measure.PERCENTAGE and measurement.phrase in ("", "{}")
    is_count = measure is Measure.LEVEL and not re.search(r"\bper\b|[A-Z]", measurement.unit)
    is_count &= measurement.unit in ("", "people") or not read_measurement(measurement.unit)[0].unit
    label = label or ("index" if measure is Measure.INDEX else "")
    unit = measurement.unit or declared.lower()
    return topic_of(label, in_per_cent=is_rate, is_count=is_count, unit=unit)


def _votes(measure: Measure) -> SeriesTopic:
    if measure.in_per_cent:
        return SeriesTopic("the share of votes", "Votes")
    return SeriesTopic("the number of votes", "Votes", is_sum=True)


def _looks_like_count(subject: str, unit: str, key: SeriesKey) -> bool:
    """Whole numbers that differ severalfold, and that nothing calls an average or an amount."""
    is_spread = not key.decimals and (key.high > 3 * key.low or unit.lower() == "number")
    is_measured = read_measurement(unit)[0].unit or AN_AVERAGE.search(f"{subject} {unit}")
    return is_spread and not is_measured


def _statistic(label: str, facets: list[Facet], context: TableContext) -> str:
    """The name of an index, which a plain subject such as "consumer prices" leaves out."""
    for name in (label, context.topic):
        topic = known_topic(name)
        if topic and topic.is_price and "index" in name.casefold():
            return f"the {name.partition(' (')[0].lower()}"
    if any(content_words(facet.text) == {"volume", "index"} for facet in facets):
        return "the volume index"
    return "the harmonised index of consumer prices" if label == "HICP" else ""


def _topic_and_parts(facets: list[Facet], context: TableContext) -> tuple[str, list[Facet]]:
    """The label that says what is measured, and the facets that narrow it down."""
    title = context.topic
    parts = [facet for facet in facets if facet.text and not _repeats_title(facet, title)]
    if context.narrowed_theme:
        parts = [part for part in parts if _theme(part) != context.narrowed_theme]
    # Of "Deaths per 1,000 births", the unit's noun is not what is measured.
    nouns = [p for p in parts if p.kind is HeadingKind.UNIT and p.measurement.unit[:4] == "per "]
    if title or any(part.kind is HeadingKind.INDICATOR for part in parts):
        parts = [part for part in parts if part not in nouns]
    topics = [part for part in parts if known_topic(part.text)]
    known = [part for part in topics if not part.is_breakdown]
    indicators = [part for part in parts if part.kind is HeadingKind.INDICATOR]
    if of_table := known_topic(title):
        # Under "Exports", a column headed "Timber" is a part. One with its own unit is not.
        own = (
            p for p in indicators if p.measurement.measure or p.declared_unit or not p.is_heading
        )
        indicators = [] if of_table.is_price else list(own)
    main = next(iter(known + indicators + topics), None)
    if main and not _is_category(main, title):
        said = [part for part in indicators if content_words(part.text) <= content_words(title)]
        return main.text, [part for part in parts if part is not main and part not in said]
    is_price = any(f.text == "Price" for f in facets) and not AN_AVERAGE.search(title.lower())
    return f"Price of {title}" if is_price and title and not of_table else title, parts


def _theme(facet: Facet) -> str:
    topic = known_topic(facet.text) or known_topic(facet.text, in_per_cent=False)
    return topic.theme if topic and not facet.is_breakdown else ""


def _is_category(facet: Facet, title: str) -> bool:
    """Labels such as "Divorced" and "Widowed" cannot rise or fall, so the title is chosen."""
    is_other_phrase = facet.siblings is not None and facet.siblings.lack_nouns
    is_other_phrase = is_other_phrase and not known_topic(facet.text)
    return is_other_phrase and names_a_measure(title) and not is_list(title)


@lru_cache(maxsize=CACHED_LABELS)
def _repeats_title(facet: Facet, topic: str) -> bool:
    """Whether a measure's label adds nothing to the title: "Volume index", or its first words."""
    if not topic or facet.is_breakdown:
        return False
    if facet.is_alone and not re.search(r"[^\W\d]{2}", facet.text):
        return True
    if known_topic(facet.text):
        return bool(re.match(rf"{re.escape(facet.text)} (?:of|from|due) ", topic, re.IGNORECASE))
    words, of_title = content_words(facet.text.removeprefix("Index of ")), content_words(topic)
    is_of_several = is_list(core_of(topic) if topic.startswith(facet.text) else topic)
    if facet.text.startswith("Number of ") and not looks_plural(topic):
        return False
    return words <= _VAGUE or (words <= of_title and (is_list(facet.text) or not is_of_several))


def with_variants_marked(series: list[Series], keys: Sequence[SeriesKey]) -> list[Series]:
    """Among series of one subject, frequency and measure, mark all but the best as variants."""
    ends = {one.id: key.last for one, key in zip(series, keys, strict=True)}

    def meaning(one: Series) -> tuple[object, ...]:
        return one.subject, one.frequency, one.measure in AMOUNTS or one.measure

    def preference(one: Series) -> tuple[int, bool, int, str]:
        base = one.unit.name if one.measure is Measure.INDEX else ""
        return -_BEST_FIRST.index(one.note), one.compares_across_areas, ends[one.id], base

    best: dict[tuple[object, ...], Series] = {}
    for one in series:
        best[meaning(one)] = max(best.get(meaning(one), one), one, key=preference)
    has_news = not all(one.is_variant for one in series)
    marks = (best[meaning(one)] is not one or (one.is_variant and has_news) for one in series)
    return [
        one if one.is_variant == mark else replace(one, is_variant=mark)
        for one, mark in zip(series, marks, strict=True)
    ]
