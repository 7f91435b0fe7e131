"""What a table's title, notes and labels say of all its series."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from core.tables.cube import Category, CubeMetadata, Dimension
from core.tables.labels.english import content_words, is_list
from core.tables.labels.facets import Facet, is_eurostat_price_code, read_facets
from core.tables.labels.measures import SeriesKey
from core.tables.labels.phrases import as_subject, core_of, is_plain, is_subject, looks_plural
from core.tables.labels.subjects import TOTAL_WORD
from core.tables.labels.titles import dataset_title, topic_of_file, topic_of_title
from core.tables.labels.topics import (
    AN_AVERAGE,
    known_topic,
)
from core.tables.labels.units import UNSAID, Measurement, read_measurement
from core.tables.labels.vocabulary import CACHED_LABELS, in_english
from core.tables.periods import Frequency
from core.tables.readers.headings import HeadingKind, kind_of
from core.tables.table import Measure

_MOST_SCOPE_WORDS = 6
_ANY_FIELD = re.compile(
    r",|\b(?:figures|indicators|characteristics|statistics|accounts?|survey|balance)\b"
    r"|^(?:foreign|external|international) trade$",
    re.I,
)
"""A title such as "Key figures", or a list, confines nothing."""
AMOUNTS = (Measure.LEVEL, Measure.NATIONAL_CURRENCY)
_TAIL = re.compile(r" ((?:in|of|among|for|from|to) [^\d(),]+)")
_PLACE_OR_TIME = re.compile(r"^in (?:the )?[A-Z]|\b(?:year|quarter|month|week|period)s?\b")
_UNSPECIFIC = content_words("persons people aged years")
_A_QUANTITY = re.compile(
    rf"{AN_AVERAGE.pattern}|\b(?:age|share|proportion|income|expenditure|consumption|duration)\b"
)
_PER_EACH = re.compile(r"\bper (?!cent\b)((?:square |cubic )?[a-z]+)(?=$| \(| (?:in|of|for|at) )")
_MEANS = ("average", "mean", "median")
_SPANS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_CODES_SINCE_2026 = {"CP-HI13", "CP13", "13", "HICP2025", "I25"}
VOTES = re.compile(r"\b(?:votes?|röster|stemmer|äänet|äänimäärä|ääniä|hääled|stimmen)\b", re.I)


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
    """The title or its end, if no measure's label has a word of it and each would lose it."""
    file_topic: str
    """What the file's name suggests is measured. It is only ever proposed."""
    has_rates: bool
    """Some measures' labels say that they are rates, so a title's "per 1,000" is only theirs."""
    narrowed_theme: str
    """Under "Youth unemployment" it is unemployment, which a measure's label may leave bare."""
    statistic: tuple[str, ...]
    """The title's "average" and "weekly", unless the labels tell their measures apart by such."""
    divisor: str
    """What the title's amount is "per", on the same terms."""

    def measurement_for(self, label: str, facets: list[Facet], frequency: Frequency) -> Measurement:
        """What the title and notes say of this series, whose measure has this label."""
        title, said = self.topic, self.measurement
        is_divided = self.divisor not in ("", frequency) and label != title
        if is_divided and content_words(label) & content_words(title.lower().partition(" per ")[0]):
            return said.before(Measurement(phrase=f"{{}} per {self.divisor}"))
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


def table_context(place: str, about: CubeMetadata, dimensions: Sequence[Dimension]) -> TableContext:
    names = {dimension.name.casefold() for dimension in dimensions}
    codes = {c.code.partition(" ")[0] for d in dimensions for c in d.categories.items}
    about = _without_short_unit(about)
    stem = re.split(r"[.,]", place)[0].removeprefix("estat_")
    given = about.title or dataset_title(about.dataset or stem.lower())
    headings = " ".join(f"{dimension.name} {dimension.label}" for dimension in dimensions)
    of_title, title = read_measurement(topic_of_title(given, headings))
    title = _without_scope(in_english(title), dimensions)
    if kind_of(title) in (HeadingKind.SEX, HeadingKind.AGE):  # "Sex by age" names no measure.
        title = ""
    hints = [title, dataset_title(about.dataset)]
    if not title.isascii():
        hints.append(topic_of_title(about.subject))
    if not title:
        words = re.sub(r"[\W_\d]+", " ", stem).strip()
        hints += [_topic_of_codes(names, codes, dimensions), words]
    # The other hints are weaker than a title, so they only count if they name a known topic.
    topic = next((hint for hint in hints if known_topic(hint)), title)
    facets = [_as_parts(_as_measures(read_facets(d, topic), topic), topic) for d in dimensions]
    every = [facet for of_dimension in facets for facet in of_dimension.values()]
    measures = {f.text for f in every if f.kind is HeadingKind.INDICATOR and f.text}
    if any(facet.measurement.basis for facet in every):  # The labels say which of them are real.
        of_title = replace(of_title, basis="")
    texts = [about.title, place, *measures]
    unit = in_english(about.unit)
    if (listed := re.fullmatch(r"(?i)number[,;] (.+)", unit)) and read_measurement(listed[1])[
        0
    ].unit:
        unit = ""  # "Number, ha" lists the units of several measures.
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
        any(f.kind is HeadingKind.PARTY for f in every) and any(map(VOTES.search, texts)),
        facets,
        about.subtitle if len(re.findall(r"[^\W\d]{3,}", unread)) > 3 else "",
        _scope(topic, every),
        topic_of_file(place),
        any(map(_is_rate, every)),
        _narrowed_theme(topic, every),
        _statistic(topic, every),
        _divisor(topic, every, headings),
    )


def _divisor(title: str, facets: list[Facet], headings: str) -> str:
    """In "Population per municipality", it only names a dimension."""
    per = _PER_EACH.search(title.lower())
    if not per or is_list(title) or any(map(_is_rate, facets)):
        return ""
    if per[1] in ("capita", "inhabitant", "head"):
        return "capita"
    is_dimension = per[1] in headings.lower() or (kind_of(per[1]) and per[1] not in _SPANS.values())
    has_means = not _words_of_measures(facets).isdisjoint(_MEANS)
    return "" if is_dimension or has_means else per[1]


def _words_of_measures(facets: list[Facet]) -> set[str]:
    return {word for f in facets if not f.is_breakdown for word in f.text.lower().split()}


def _statistic(title: str, facets: list[Facet]) -> tuple[str, ...]:
    """Under "Average weekly earnings", "Total earnings" are no sum.

    In "Monthly sales", which are no average, the word may only say how often they are published.
    """
    core = core_of(title.lower().partition(",")[0])
    if is_list(core) or not AN_AVERAGE.search(core):
        return ()
    unsaid = filter(_words_of_measures(facets).isdisjoint, (_MEANS, tuple(_SPANS)))
    return tuple(word for group in unsaid for word in group if word in core.split())


def _narrowed_theme(title: str, facets: list[Facet]) -> str:
    """The theme of the title's noun, if no label has the words that narrow it down."""
    subject = as_subject(title)
    core = re.split(r" (?:aged )?\d", core_of(subject))[0].removesuffix(" persons")
    words = core.removesuffix(" people").split()
    noun = next(filter(known_topic, (" ".join(words[at:]) for at in range(len(words)))), "")
    if not (head := known_topic(noun)) or known_topic(subject) or is_list(title):
        return ""
    own = {word for word in content_words(subject) - content_words(noun) if word.isalpha()}
    labels = (content_words(facet.text) for facet in facets if not facet.is_group)
    is_said = any((own - _UNSPECIFIC) & label for label in labels)
    return head.theme if own - _UNSPECIFIC and not is_said else ""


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
    """Under "First registered vehicles", "Vans" are not all vans.

    Under "Turnover in hotels", "Turnover" and "Enterprises" have only "in hotels" left to say.
    """
    if known_topic(topic):
        return ""
    scope = topic.rpartition(". ")[2]
    names = (facet.text for facet in facets if facet.says_total or not facet.is_breakdown)
    said = frozenset().union(*map(content_words, names))
    is_short = len(scope.split()) <= _MOST_SCOPE_WORDS and not _ANY_FIELD.search(scope)
    if is_short and said.isdisjoint(content_words(scope)):
        return scope if names_a_measure(scope) else ""
    tail = _TAIL.fullmatch(as_subject(scope).removeprefix(core_of(as_subject(scope))))
    is_new = tail and said.isdisjoint(content_words(tail[1])) and is_plain(tail[1])
    return tail[1] if tail and is_new and not _PLACE_OR_TIME.search(tail[1]) else ""


def _without_scope(title: str, dimensions: Sequence[Dimension]) -> str:
    """Its second sentence may only be a measure's label, as in "Hotels. Guest nights".

    What follows "Producer price index." narrows nothing either, if a category is "PPI total".
    """
    first, _, scope = title.partition(". ")
    measures = (c.text for d in dimensions for c in d.categories.items if c.unit)
    if scope in measures and looks_plural(first) and names_a_measure(scope) and not is_list(scope):
        return first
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


def _as_parts(facets: dict[Category, Facet], topic: str) -> dict[Category, Facet]:
    """Under "Mean age of parents", "Mothers" is no measure: only the title names a quantity."""
    labels = [f.text.lower() for f in facets.values() if f.kind is HeadingKind.INDICATOR]
    quantity = core_of(as_subject(topic))
    has_total = any(facet.is_total for facet in facets.values()) and quantity.endswith("number")
    if len(labels) < 2 or not (has_total or _A_QUANTITY.search(quantity)) or is_list(quantity):
        return facets
    are_alike = len({(f.measurement, f.declared_unit) for f in facets.values()}) == 1
    said = content_words(quantity)
    own = (_A_QUANTITY.search(x) or known_topic(x) or content_words(x) & said for x in labels)
    if not are_alike or any(own) or any(label.startswith("number") for label in labels):
        return facets
    return {category: replace(facet, kind=None) for category, facet in facets.items()}


def _topic_of_codes(names: set[str], codes: set[str], dimensions: Sequence[Dimension]) -> str:
    """Eurostat's bulk files have no title."""
    has_price_codes = any(code.startswith("HICP") or is_eurostat_price_code(code) for code in codes)
    if has_price_codes or names & {"coicop", "coicop18"}:
        # Household spending is classified like prices, but it comes in money.
        units = (f for d in dimensions if d.name == "unit" for f in read_facets(d).values())
        return "" if any(unit.measurement.measure in AMOUNTS for unit in units) else "HICP"
    return "Unemployment" if "PC_ACT" in codes and "wstatus" not in names else ""


@lru_cache(maxsize=CACHED_LABELS)
def names_a_measure(label: str) -> bool:
    subject = as_subject(label)
    return bool(known_topic(label)) or (is_subject(subject) and is_plain(subject))
