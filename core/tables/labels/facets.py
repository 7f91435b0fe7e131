"""What each category of a dimension adds to the description of a series."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from core.tables.cube import Category, Dimension
from core.tables.labels.categories import Siblings
from core.tables.labels.english import content_words, is_english, is_list, respelt
from core.tables.labels.phrases import without_shouting
from core.tables.labels.topics import known_topic
from core.tables.labels.units import UNSAID, WEIGHT, Measurement, read_measurement
from core.tables.labels.vocabulary import has_code_list, in_english, label_of, word_list
from core.tables.readers.headings import HeadingKind, kind_of
from core.tables.table import Measure

_TOTAL = re.compile(
    r"(?:(?:total|all|overall|_T|TOT|SSS|both sexes|(?:men|boys|males) and (?:women|girls|females)"
    r"|BTSX|in total|all.(?:ages|items|persons))\W*)+"
    r"|\w+ in total(?: - \w+ in total)+|all countries of the world|not applicable|_Z"
    r"|non.transformed data",
    re.IGNORECASE,
)
_SAYS_TOTAL = re.compile(
    r"^(?:total|all|alla|alle|samtliga|kaikki)\b|(?:\bof|[-:]) all\b"
    r"|\b(?:total|totalt|yhteensä|i alt|kokku|insgesamt)\)?$",
    re.IGNORECASE,
)
_FORMULA = re.compile(r" \(=?[A-Z]\d*(?: ?[-+] ?[A-Z]\d*)+\)|, [A-Z]+ = .*")
_DEFINITION = re.compile(
    r" \((?:[^()\d]+ [-+] [^()\d]+|(?![^()]*(?:only|excl|except))(?:[^ ()\d]+ ){7}[^()\d]+)\)"
)
"""A sum in words, or a long bracket that rules nothing out."""
_ALL_ITEMS = re.compile(
    r"(?:CP(?:-HI)?)?00?|(?:HICP - )?all.items?(?: HICP| CPI| index| \(HICP=.*)?"
    r"|\w+ \(overall index\)",
    re.IGNORECASE,
)
_CLASSIFIERS = content_words(
    "types kinds forms groups classes categories sizes levels years ages sum products covered"
)
_LEADING_CODE = re.compile(r"^(?:[A-Z]{1,4}\d[\d.]*|0[\d.]*|\d+\.[\d.]+|SSS) (?=[A-ZÅÄÖ]|all )")
_NUMBERING = re.compile(r"^[A-Z]{0,4}\d[\d.+x-]*\)? (?=[^\W\d])")
_OF_INDICATORS = re.compile(r"^indic_| (?:statistics|indicator)$")
_PLACEHOLDER = re.compile(r"[A-Z][a-z]+_\d")
NACE_CODES = re.compile(r" \(\d\d\d?(?:(?:, ?| to |-)\d\d\d?)*\)$")
_MOST_UNITS = 100
"""A longer list of no known kind is a classification, whose labels need no search for units."""
_SEXES = {
    **dict.fromkeys(("men", "male", "males", "m", "mle", "men+"), "men"),
    **dict.fromkeys(("women", "female", "females", "f", "fmle", "women+"), "women"),
    **{group: group for group in ("boys", "girls")},
    **dict.fromkeys(("people", "persons", "t"), ""),
}
_OF_MEASURES = (
    HeadingKind.INDICATOR,
    HeadingKind.UNIT,
    HeadingKind.ADJUSTMENT,
    HeadingKind.FREQUENCY,
)
_YEARS = r"(?: ?(?:years?|år|v|vuotta|vuotiaat|jahre|ans|años)\.?(?: old)?)?"
_OVER = "(?:over|older|more|above)"
_AGES = {
    rf"(?:0|(?:aged? )?(?:less than|under) 1|in 1st){_YEARS}|(?:at )?birth": "under one",
    rf"(?:less than|under|<|-) ?(\d+){_YEARS}": r"under \1",
    rf"(?:from |aged? )?(\d+) ?(?:-|–|to) ?(\d+){_YEARS}": r"aged \1 to \2",
    rf"(?:aged? )?(\d+)(?:{_YEARS} (?:or|and) {_OVER}| ?[+-]{_YEARS})": r"aged \1 or over",
    rf"(?:aged? )?(\d+){_YEARS}": r"aged \1",
}


@dataclass(frozen=True, eq=False)
class Facet:
    """`kind` is None for a breakdown of which nothing is known."""

    kind: HeadingKind | None
    text: str
    """Empty for a total, and for a category that only says how the series is measured."""
    measurement: Measurement
    code: str
    heading: str
    is_heading: bool
    """The text itself heads a column."""
    declared_unit: str = ""
    """The unit that the file gives apart from the label."""
    says_total: bool = False
    """The label calls it a total of something that it names: "Total exports"."""
    siblings: Siblings | None = None

    @cached_property
    def name(self) -> str:
        """As it stands inside a sentence. A label that is no plain noun phrase is quoted."""
        if self.kind is HeadingKind.PARTY:
            is_phrase = re.search(r"^[A-Z].* (Party|Alliance|Union)$", self.text)
            return f"the {self.text}" if is_phrase else self.text
        is_industry = self.kind is HeadingKind.INDUSTRY
        known = self.text if self.is_group else industry_name(self.text) if is_industry else ""
        return known or (self.siblings.name(self.text) if self.siblings else self.text)

    @property
    def is_alone(self) -> bool:
        """It is its dimension's only category, and so holds for the whole table."""
        return self.siblings is not None and len(self.siblings.labels) == 1

    @property
    def is_group(self) -> bool:
        """It is a sex or an age group, in Kinword's own words."""
        is_sex = self.kind is HeadingKind.SEX and self.text in _SEXES.values()
        return is_sex or age_range(self) is not None

    @property
    def is_total(self) -> bool:
        return not self.text and self.measurement == UNSAID

    @cached_property
    def is_breakdown(self) -> bool:
        """It says which part is measured, and not what or how."""
        return self.kind not in _OF_MEASURES


def read_facets(dimension: Dimension, topic: str = "") -> dict[Category, Facet]:
    """`topic` is what the title says is measured."""
    labels = {c: label_of(dimension.name, c) for c in dimension.categories.items}
    if dimension.size == 1 and _PLACEHOLDER.fullmatch((lone := next(iter(labels))).text):
        return {lone: _placeholder(dimension, lone, topic)}
    labels = dict(zip(labels, map(_spaced, _without_prefix(list(labels.values()))), strict=True))
    kind = _kind(dimension, list(labels.values()))
    if kind is None and (named := known_topic(topic)) and named.subject == "consumer prices":
        kind = HeadingKind.COICOP if any(map(_ALL_ITEMS.fullmatch, labels.values())) else None
    if kind in (None, HeadingKind.INDICATOR, HeadingKind.PRODUCT):
        labels = dict(zip(labels, _without_codes(list(labels.values())), strict=True))
    if kind is not HeadingKind.PARTY:
        labels = {category: without_shouting(label) for category, label in labels.items()}
    if kind in (None, HeadingKind.INDICATOR):
        labels = dict(zip(labels, _without_definitions(list(labels.values())), strict=True))
    if kind is HeadingKind.INDICATOR:
        labels = dict(zip(labels, _as_measure_names(list(labels.values())), strict=True))
    heading = _spaced(dimension.label or dimension.name)
    names = [heading] if kind is HeadingKind.INDICATOR else [heading, topic]
    said = _CLASSIFIERS.union(*(content_words(name) for name in names if not is_list(name)))
    marked = [category for category, label in labels.items() if _SAYS_TOTAL.search(label)]
    is_long = len(labels) > _MOST_UNITS
    has_scale = not is_long and all(read_measurement(label)[0].scale for label in labels.values())

    name_things = kind in (HeadingKind.COICOP, HeadingKind.PRODUCT, HeadingKind.INDUSTRY)
    siblings = Siblings(list(labels.values()), heading, topic, name_things)

    def is_total(category: Category, text: str) -> bool:
        """Whether the label can go unsaid. "Total exports" cannot, under "Trade"."""
        is_declared = bool(dimension.total) and category.code == dimension.total
        if is_declared and kind not in (*_OF_MEASURES, HeadingKind.AGE):
            return True
        if kind is HeadingKind.COICOP and any(map(_ALL_ITEMS.fullmatch, category[:2])):
            return True
        if text == "under one" and "life expectancy" in topic.lower():  # That is at birth.
            return True
        if (
            kind is HeadingKind.INDICATOR
            and is_list(topic)
            and content_words(text) & content_words(topic)
        ):
            return False
        if category not in marked:
            is_lone = dimension.size == 1 and kind is None and not has_code_list(dimension.name)
            return is_lone and bool(re.fullmatch(r"[A-Z_\d]+", text))
        words, named = content_words(text), known_topic(_SAYS_TOTAL.sub("", text).strip(" ,"))
        if kind is not HeadingKind.INDICATOR and named and named == known_topic(topic):
            return True
        is_first_and_only = marked == [next(iter(labels))] and not is_list(heading)
        return words <= said or (is_first_and_only and bool(words & content_words(heading)))

    def facet(category: Category) -> Facet:
        label, unit = _apart_from_unit(labels[category], in_english(category.unit))
        own_kind, text, measurement = _interpret(kind, label, may_be_unit=not is_long)
        if own_kind is HeadingKind.INDICATOR and label == "Balance" and dimension.size > 2:
            text = label  # Beside exports and imports it is a measure, and not their unit.
        if has_scale and own_kind is None:  # In only some labels, a number may be a size class.
            measurement, text = read_measurement(label)
        if measurement.phrase == WEIGHT and read_measurement(unit)[0].unit[:3] not in (
            "",
            "%",
            "per",
        ):
            measurement = UNSAID  # In tonnes, it is no weight in an index.
        text = "" if is_total(category, text) else text
        where = category.code, heading, dimension.is_header
        if kind is HeadingKind.UNIT:  # As a multiplier, "Units" is 1.
            unit, measurement = ("", UNSAID) if label == "Units" else (label, measurement)
        says_total = bool(_SAYS_TOTAL.search(text))
        return Facet(own_kind, text, measurement, *where, unit, says_total, siblings)

    return {category: facet(category) for category in labels}


def _placeholder(dimension: Dimension, category: Category, topic: str) -> Facet:
    """A lone label such as `Segment_1` says nothing, and its unit names the measure."""
    measurement, name = read_measurement(category.unit)
    text = "" if known_topic(topic) else name
    return Facet(HeadingKind.INDICATOR, text, measurement, category.code, dimension.label, False)


def _apart_from_unit(label: str, unit: str) -> tuple[str, str]:
    """A label may repeat its declared unit in brackets. The fuller of the two is the unit."""
    match = re.fullmatch(r"(.+) \(([^()]+)\)", label)
    if not match or not unit or read_measurement(match[2])[0].measure is not Measure.LEVEL:
        return label, unit
    shorter, longer = sorted((unit, match[2]), key=len)
    return (match[1], longer) if shorter.casefold() in longer.casefold() else (label, unit)


def age_range(facet: Facet) -> tuple[float, float] | None:
    """The first and last year of age, if the facet is an age group."""
    text = facet.text.replace("one", "1")
    if facet.kind is not HeadingKind.AGE or not re.fullmatch(
        r"(aged|under) \d+( to \d+| or over)?", text
    ):
        return None
    years = [int(year) for year in re.findall(r"\d+", text)]
    if text.startswith("under"):
        return 0, years[0] - 1
    return years[0], math.inf if text.endswith("over") else years[-1]


def divisions(facet: Facet) -> list[int]:
    """The NACE divisions that an industry's label ends in: 5 and 9 for "Mining (05 to 09)"."""
    codes = NACE_CODES.search(facet.text) if facet.kind is HeadingKind.INDUSTRY else None
    return [int(code) for code in re.findall(r"\b\d\d", codes[0])] if codes else []


def _without_prefix(labels: list[str]) -> list[str]:
    """Codes may repeat their dimension: `SEX_MLE`, `SEX_FMLE`."""
    starts = {label.partition("_")[0] if label.isupper() else "" for label in labels}
    is_shared = len(starts) == 1 and all("_" in label for label in labels)
    return (
        [label.partition("_")[2] for label in labels] if is_shared and kind_of(*starts) else labels
    )


def _without_codes(labels: list[str]) -> list[str]:
    """Most labels may start with a number in a list. In "2 Rooms" and "3 Rooms" it is none."""
    rests = [_NUMBERING.sub("", label) for label in labels]
    numbered = [rest for rest, label in zip(rests, labels, strict=True) if rest != label]
    starts = {rest.split()[0] for rest in numbered if rest[0].isupper()}
    if 2 * len(numbered) <= len(labels) or len(starts) < 3:
        return labels
    uses = Counter(rests)
    pairs = zip(rests, labels, strict=True)
    return [rest if uses[rest] == 1 and is_english(rest) else label for rest, label in pairs]


def _as_measure_names(labels: list[str]) -> list[str]:
    """Beside "Internet users", "Percentage of internet users" is their share of a whole."""
    labels = [respelt(re.sub(r" \(\d\d?\)$", "", label)) for label in labels]
    counted = {read_measurement(label)[1].lower() for label in labels[:_MOST_UNITS]}
    shares = [re.fullmatch(r"Percentage of ([^,(]+)(?:, %)?", label) for label in labels]
    return [
        f"Share of {share[1]}, %" if share and share[1].lower() in counted else label
        for share, label in zip(shares, labels, strict=True)
    ]


def _without_definitions(labels: list[str]) -> list[str]:
    """Of labels that differ only in their definitions, all but the first keep theirs."""
    shortened, used = [], set(labels)
    for label in labels:
        bare = _DEFINITION.sub("", label)
        shortened.append(label if bare in used else bare)
        used.add(bare)
    return shortened


def is_eurostat_price_code(code: str) -> bool:
    return re.fullmatch(r"CP-HI\w+|CP\d+", code) is not None


def _spaced(label: str) -> str:
    """A heading that a program wrote, such as `unemployment_rate` or `lifeExp`, as words."""
    if " " in label or label.isupper() or label in ("GWh", "TWh", "MWh"):
        return label
    return re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", label)


def _kind(dimension: Dimension, labels: list[str]) -> HeadingKind | None:
    kind = kind_of(dimension.name, dimension.label)
    codes = (category.code for category in dimension.categories.items)
    if any(map(is_eurostat_price_code, codes)):
        return HeadingKind.COICOP
    if kind is HeadingKind.PRODUCT and not any(
        read_measurement(x)[1] for x in labels[:_MOST_UNITS]
    ):
        return HeadingKind.INDICATOR
    parts = [label for label in labels if not _TOTAL.fullmatch(label)]
    sexes = [_SEXES.get(label.lower()) if label[1:] else None for label in parts]
    are_sexes = any(sexes) and None not in sexes
    if kind in (None, HeadingKind.INDICATOR) and are_sexes:
        return HeadingKind.SEX
    heading = (dimension.label or dimension.name).split()
    is_unheaded = heading[:1] == ["column"] and "1 year" in " ".join(labels)
    if kind is None and (HeadingKind.AGE in map(kind_of, heading) or is_unheaded):
        return HeadingKind.AGE if 2 * sum(bool(_age(part)) for part in parts) > len(parts) else None
    if kind is None and "NACE" in heading:
        return HeadingKind.INDUSTRY
    if kind is None and _OF_INDICATORS.search(f"{dimension.name} {dimension.label}".strip()):
        return HeadingKind.INDICATOR
    has_units = any(category.unit for category in dimension.categories.items)
    if kind is None and (has_units or dimension.is_header or _have_own_units(labels)):
        industries = sum(bool(industry_name(part)) for part in parts)
        return HeadingKind.INDUSTRY if industries > 1 else HeadingKind.INDICATOR
    return kind


def _have_own_units(labels: list[str]) -> bool:
    """Rows that each name a thing and its unit are measures, and no parts of one."""
    read = [read_measurement(label) for label in labels[:_MOST_UNITS]]
    return len({found for found, _ in read}) > 1 and all(r and f is not UNSAID for f, r in read)


def _interpret(
    kind: HeadingKind | None, label: str, *, may_be_unit: bool
) -> tuple[HeadingKind | None, str, Measurement]:
    """The facet's kind, text and measurement."""
    label = _FORMULA.sub("", label)
    is_read = may_be_unit or kind in _OF_MEASURES
    measurement, rest = read_measurement(label) if is_read else (UNSAID, label)
    rest = in_english(rest)
    if kind is HeadingKind.FREQUENCY or _TOTAL.fullmatch(in_english(_LEADING_CODE.sub("", label))):
        return kind, "", UNSAID
    if kind_of(label) is HeadingKind.VALUE:
        return kind, "", measurement
    if kind is HeadingKind.SEX and label.lower() in _SEXES:
        return kind, _SEXES[label.lower()], UNSAID
    if kind is HeadingKind.AGE and (age := _age(label) or _age(rest)):
        return kind, age, UNSAID if _age(label) else measurement
    if kind in (HeadingKind.COICOP, HeadingKind.PRODUCT, HeadingKind.INDUSTRY, HeadingKind.PARTY):
        return kind, label, UNSAID
    if kind is HeadingKind.UNIT:
        return kind, rest if measurement.measure else "", measurement
    if kind in _OF_MEASURES or not rest:
        return kind or HeadingKind.UNIT, rest, measurement
    return None, _LEADING_CODE.sub("", label), UNSAID


def _age(label: str) -> str:
    matches = ((re.fullmatch(pattern, label, re.I), words) for pattern, words in _AGES.items())
    return next((match.expand(words) for match, words in matches if match), "")


def industry_name(label: str) -> str:
    """The English name of an industry whose label starts with its NACE code."""
    match = re.fullmatch(r"([A-U](?:-?[A-U])*|[A-U]?\d\d)(?: (.+))?", label)
    if not match:
        return ""
    if re.fullmatch(r"S1\d", match[1]):  # A sector of the national accounts.
        return ""
    known = word_list("industries").get(re.sub(r"^[A-U](?=\d)", "", match[1]), "")
    translated = in_english(match[2] or "")
    return known or (translated.lower() if translated != (match[2] or "") else "")
