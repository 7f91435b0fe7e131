"""From a series' categories to its subject, unit and kind of measure."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from core.tables.cube import Category, CubeMetadata, Dimension
from core.tables.labels.english import content_words, is_list
from core.tables.labels.facets import Facet, is_eurostat_price_code, read_facets
from core.tables.labels.measures import CHANGES, SeriesKey, measurement_of, says_nothing_new
from core.tables.labels.partners import with_what_is_traded
from core.tables.labels.phrases import as_subject, is_plain, is_subject, looks_plural
from core.tables.labels.subjects import TOTAL_WORD, narrowed, unit_beside, with_measurement, within
from core.tables.labels.titles import dataset_title, topic_of_file, topic_of_title
from core.tables.labels.topics import (
    AN_AVERAGE,
    SeriesTopic,
    as_share_of,
    known_topic,
    topic_of,
)
from core.tables.labels.units import UNSAID, Measurement, read_measurement
from core.tables.labels.vocabulary import CACHED_LABELS, in_english
from core.tables.readers.headings import HeadingKind, kind_of
from core.tables.table import Measure, Series, Unit

NAMING = "2"
"""Raise it when a label gets another subject, or stored tables will refuse their new editions."""
_MOST_SCOPE_WORDS = 6
_ANY_FIELD = re.compile(
    r",|\b(?:figures|indicators|characteristics|statistics|accounts|survey|balance)\b"
    r"|^(?:foreign|external|international) trade$",
    re.I,
)
"""A title such as "Key figures", or a list, confines nothing."""
_AMOUNTS = (Measure.LEVEL, Measure.NATIONAL_CURRENCY)
_BEST_FIRST = (
    *("seasonally and calendar adjusted", "seasonally adjusted"),
    *("seasonally adjusted, at annual rates", "trend", "a moving average", ""),
    *("calendar adjusted", "not seasonally adjusted"),
)
_VAGUE = content_words(
    "rate amount level share result estimate year ending as volume price index stock"
)
_PER_HEAD = re.compile(r"\bper (?:capita|inhabitant|head)\b", re.IGNORECASE)
_CODES_SINCE_2026 = {"CP-HI13", "CP13", "13", "HICP2025", "I25"}
_VOTES = re.compile(r"\b(?:votes?|röster|stemmer|äänet|äänimäärä|ääniä|hääled|stimmen)\b", re.I)
_NO_PARTY = re.compile(
    r"valid|blank|spoil|reject|non.?vot|not vot|electorate|eligible|turnout|giltig|ej röst|gyldig"
    r"|skolk|berätt|berett|forkast|hylät|äänioik",
    re.IGNORECASE,
)
_A_BALANCE = re.compile(r"\b(?:net|balance|surplus|deficit|excess|increase|change|transactions)\b")


@dataclass(frozen=True, slots=True)
class TableContext:
    """What holds for all the series of a table."""

    topic: str
    measurement: Measurement
    unit: str
    """As the file declares it for the whole table."""
    is_coicop_2018: bool
    has_votes: bool
    facets: Sequence[Mapping[Category, Facet]]
    """For each dimension."""
    unread: str
    """A subtitle that says more than a unit, and so may narrow the title down."""
    scope: str
    """The title, if no measure's label has a word of it and each would lose its scope."""
    file_topic: str
    """What the file's name suggests is measured. It is only ever proposed."""
    has_rates: bool
    """Some measures' labels say that they are rates, so a title's "per 1,000" is only theirs."""

    def measurement_for(self, label: str, facets: list[Facet]) -> Measurement:
        """What the title and notes say of this series, whose measure has this label."""
        title, said = self.topic, self.measurement
        is_per_head = _PER_HEAD.search(title) and not (self.has_rates or is_list(title))
        if is_per_head and label != title and content_words(label) & content_words(title):
            return said.before(Measurement(phrase="{} per capita"))
        is_other_topic = title and known_topic(label) not in (None, known_topic(title))
        is_count = self.has_rates and said.unit[:4] == "per " and not any(map(_is_rate, facets))
        return UNSAID if is_other_topic or is_count else said

    def facets_of(self, key: SeriesKey) -> list[Facet]:
        return [facets[c] for facets, c in zip(self.facets, key.categories, strict=True)]

    def unit_of(self, key: SeriesKey, facets: list[Facet]) -> str:
        """The table's own unit counts only for a series whose labels give none, or rule it out."""
        own = ", ".join(facet.declared_unit for facet in facets if facet.declared_unit)
        is_said = key.symbol or any(facet.measurement.measure for facet in facets)
        is_count = self.unit.lower().startswith("number of")
        is_other = is_count and any(AN_AVERAGE.search(f.text.lower()) for f in facets)
        return own or ("" if is_said or is_other else self.unit)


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


def table_context(place: str, about: CubeMetadata, dimensions: Sequence[Dimension]) -> TableContext:
    names = {dimension.name.casefold() for dimension in dimensions}
    codes = {c.code.partition(" ")[0] for d in dimensions for c in d.categories.items}
    about = _without_short_unit(about)
    of_title, title = read_measurement(topic_of_title(about.title))
    title = _without_scope(in_english(title), dimensions)
    if kind_of(title) in (HeadingKind.SEX, HeadingKind.AGE):  # "Sex by age" names no measure.
        title = ""
    hints = [title, dataset_title(about.dataset)]
    if not title.isascii():
        hints.append(topic_of_title(about.subject))
    if not title:
        stem = re.split(r"[.,]", place)[0].removeprefix("estat_")
        words = re.sub(r"[\W_\d]+", " ", stem).strip()
        hints += [dataset_title(stem.lower()), _topic_of_codes(names, codes, dimensions), words]
    # The other hints are weaker than a title, so they only count if they name a known topic.
    topic = next((hint for hint in hints if known_topic(hint)), title)
    facets = [_as_measures(read_facets(dimension, topic), topic) for dimension in dimensions]
    every = [facet for of_dimension in facets for facet in of_dimension.values()]
    measures = {f.text for f in every if f.kind is HeadingKind.INDICATOR and f.text}
    texts = [about.title, place, *measures]
    unit = in_english(about.unit)
    of_subtitle, unread = read_measurement(in_english(about.subtitle))
    notes = read_measurement(unit)[0].before(of_subtitle)
    # Columns that only say "Change on the year" are about the one column that has a name.
    named = [each.values() for each in facets if measures & {f.text for f in each.values()}]
    unnamed = [facet.measurement for each in named for facet in each if not facet.text]
    are_derived = (m.is_auxiliary or (m.measure and m.measure.is_growth) for m in unnamed)
    is_sole = len(measures) == 1 and all(are_derived)
    if is_sole and unnamed and topic:
        facets = [_with_one_name(each, min(measures), topic) for each in facets]
    return TableContext(
        topic or (min(measures) if is_sole else ""),
        notes.before(of_title),
        unit,
        "coicop18" in names or bool(codes & _CODES_SINCE_2026) or {"TOTAL", "CP-HI01"} <= codes,
        any(f.kind is HeadingKind.PARTY for f in every) and any(map(_VOTES.search, texts)),
        facets,
        about.subtitle if len(re.findall(r"[^\W\d]{3,}", unread)) > 3 else "",
        _scope(topic, every),
        topic_of_file(place),
        any(map(_is_rate, every)),
    )


def _is_rate(facet: Facet) -> bool:
    said = f"{facet.text} {facet.measurement.unit} {facet.measurement.phrase} {facet.declared_unit}"
    return not facet.is_breakdown and bool(re.search(r"(?i)\b(?:rates?|per(?! cent))\b", said))


def _without_short_unit(about: CubeMetadata) -> CubeMetadata:
    """A unit may end in its own abbreviation, which the title then uses."""
    spelled_out, bracket, short = about.unit.partition(" (")
    if (
        not short
        or bracket + short not in about.title
        or not read_measurement(spelled_out)[0].scale
    ):
        return about
    return replace(about, title=about.title.replace(bracket + short, ""), unit=spelled_out)


def _scope(topic: str, facets: list[Facet]) -> str:
    """Under "First registered vehicles", "Vans" are not all vans."""
    scope = topic.rpartition(". ")[2]
    if len(scope.split()) > _MOST_SCOPE_WORDS or _ANY_FIELD.search(scope) or known_topic(topic):
        return ""
    names = (facet.text for facet in facets if facet.says_total or not facet.is_breakdown)
    is_named = any(content_words(scope) & content_words(name) for name in names)
    return scope if _names_a_measure(scope) and not is_named else ""


def _without_scope(title: str, dimensions: Sequence[Dimension]) -> str:
    """What follows "Producer price index." narrows nothing, if a category is "PPI total"."""
    first, _, scope = title.partition(". ")
    if not (scope and (topic := known_topic(first))):
        return title
    labels = (category.text for d in dimensions for category in d.categories.items)
    totals = (TOTAL_WORD.sub("", label) for label in labels if TOTAL_WORD.search(label))
    return first if topic in map(known_topic, totals) else title


def _with_one_name(facets: dict[Category, Facet], name: str, topic: str) -> dict[Category, Facet]:
    """A measure and its unnamed rates of change share its name, or the title if it repeats that."""
    if all(facet.text != name for facet in facets.values()):
        return facets
    is_title = content_words(topic_of_title(name)) <= content_words(topic)
    text = "" if is_title and not known_topic(name) else name
    return {category: replace(facet, text=text) for category, facet in facets.items()}


def _as_measures(facets: dict[Category, Facet], topic: str) -> dict[Category, Facet]:
    """With totals of several things, such as revenue and spending, each label names a measure."""
    totals = [content_words(f.text) for f in facets.values() if f.says_total and f.kind is None]
    named = {w for w in totals if w <= content_words(topic) or known_topic(" ".join(w) + "s")}
    topics = {known_topic(f.text) for f in facets.values() if f.kind is None} - {None}
    if len(named) < 2 and len(topics) < 2:
        return facets
    return {c: replace(facet, kind=HeadingKind.INDICATOR) for c, facet in facets.items()}


def _topic_of_codes(names: set[str], codes: set[str], dimensions: Sequence[Dimension]) -> str:
    """Eurostat's bulk files have no title."""
    has_price_codes = any(code.startswith("HICP") or is_eurostat_price_code(code) for code in codes)
    if has_price_codes or names & {"coicop", "coicop18"}:
        # Household spending is classified like prices, but it comes in money.
        units = (f for d in dimensions if d.name == "unit" for f in read_facets(d).values())
        return "" if any(unit.measurement.measure in _AMOUNTS for unit in units) else "HICP"
    return "Unemployment" if "PC_ACT" in codes and "wstatus" not in names else ""


def _describe(identifier: str, key: SeriesKey, context: TableContext) -> Series:
    facets = context.facets_of(key)
    declared = context.unit_of(key, facets)
    label, parts = _topic_and_parts(facets, context)
    of_table = context.measurement_for(label, facets)
    measurement = measurement_of(label, key, facets, of_table, declared)
    measure = measurement.measure or Measure.LEVEL
    party = next((part.text for part in parts if part.kind is HeadingKind.PARTY), "")
    is_of_votes = context.has_votes and (label == context.topic or bool(_VOTES.search(label)))
    if measure is Measure.PERCENTAGE and not (measurement.phrase or measurement.is_some_growth):
        label = as_share_of(label, context.topic)
    topic = _votes(measure) if is_of_votes else _topic(label, measurement, declared)
    if (traded := with_what_is_traded(topic.subject, context.topic)) != topic.subject:
        topic = topic._replace(subject=traded)
    elif context.scope and label != context.topic and not is_of_votes:
        topic = topic if known_topic(label) and not topic.is_flow else within(topic, context.scope)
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
        is_sum=is_amount and (whole.is_sum or _looks_like_count(whole.subject, unit, key)),
        is_variant=measurement.is_minor
        or is_no_party
        or (measure.in_per_cent and key.low == key.high == 100),
        note=measurement.adjustment,
        decimals=key.decimals,
        is_auxiliary=measurement.is_auxiliary or is_no_party,
        is_change=measure in _AMOUNTS and bool(is_change),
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
    is_spread = not key.decimals and key.high > 3 * key.low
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
    parts = [facet for facet in facets if facet.text and not _repeats_title(facet, context.topic)]
    topics = [part for part in parts if known_topic(part.text)]
    known = [part for part in topics if not part.is_breakdown]
    indicators = [part for part in parts if part.kind is HeadingKind.INDICATOR]
    if of_table := known_topic(context.topic):
        # Under "Exports", a column headed "Timber" is a part. One with its own unit is not.
        own = (
            p for p in indicators if p.measurement.measure or p.declared_unit or not p.is_heading
        )
        indicators = [] if of_table.is_price else list(own)
    main = next(iter(known + indicators + topics), None)
    if main and not _is_category(main, context.topic):
        said = [
            part for part in indicators if content_words(part.text) <= content_words(context.topic)
        ]
        return main.text, [part for part in parts if part is not main and part not in said]
    return context.topic, parts


@lru_cache(maxsize=CACHED_LABELS)
def _names_a_measure(label: str) -> bool:
    subject = as_subject(label)
    return bool(known_topic(label)) or (is_subject(subject) and is_plain(subject))


def _is_category(facet: Facet, title: str) -> bool:
    """Labels such as "Divorced" and "Widowed" cannot rise or fall, so the title is chosen."""
    is_other_phrase = facet.siblings is not None and facet.siblings.lack_nouns
    is_other_phrase = is_other_phrase and not known_topic(facet.text)
    return is_other_phrase and _names_a_measure(title) and not is_list(title)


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
    if facet.text.startswith("Number of ") and not looks_plural(topic):
        return False
    return words <= _VAGUE or (words <= of_title and (is_list(facet.text) or not is_list(topic)))


def with_variants_marked(series: list[Series], keys: Sequence[SeriesKey]) -> list[Series]:
    """Among series of one subject, frequency and measure, mark all but the best as variants."""
    ends = {one.id: key.last for one, key in zip(series, keys, strict=True)}

    def meaning(one: Series) -> tuple[object, ...]:
        return one.subject, one.frequency, one.measure in _AMOUNTS or one.measure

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
