"""What each category of a dimension adds to the description of a series."""

import re
from dataclasses import dataclass

from core.tables.cube import Category, Dimension, DimensionRole
from core.tables.labels.units import Measurement, read_measurement
from core.tables.labels.vocabulary import in_english, label_of, word_list
from core.tables.readers.headings import HeadingKind, kind_of

_TOTAL = re.compile(
    r"(?:(?:total|all|overall|_T|TOT|SSS|both sexes|(?:men|boys|males) and (?:women|girls|females)"
    r"|all (?:ages|items|persons|sectors|industries|groups))\W*)+",
    re.IGNORECASE,
)
_SEXES = {
    **dict.fromkeys(("men", "male", "males", "m"), "men"),
    **dict.fromkeys(("women", "female", "females", "f"), "women"),
    **{group: group for group in ("boys", "girls")},
}
_YEARS = r"(?: ?(?:years?|år|v|vuotta|vuotiaat|jahre|ans|años)\.?(?: old)?)?"
_AGES = {
    rf"(?:0|(?:less than|under) 1){_YEARS}": "under one",
    rf"(?:less than|under|<|-) ?(\d+){_YEARS}": r"under \1",
    rf"(?:from |aged? )?(\d+) ?(?:-|–|to) ?(\d+){_YEARS}": r"aged \1 to \2",
    rf"(\d+)(?:{_YEARS} (?:or|and) (?:over|older|more)| ?[+-]{_YEARS})": r"aged \1 or over",
    rf"(?:aged? )?(\d+){_YEARS}": r"aged \1",
}


@dataclass(frozen=True, slots=True)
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


def read_facets(dimension: Dimension) -> dict[Category, Facet]:
    labels = {c: _spaced(label_of(dimension.name, c)) for c in dimension.categories.items}
    kind = _kind(dimension, list(labels.values()))

    def facet(category: Category) -> Facet:
        own_kind, text, measurement = _interpret(kind, labels[category])
        measurement = measurement.before(read_measurement(in_english(category.unit))[0])
        heading = dimension.label or dimension.name
        return Facet(own_kind, text, measurement, category.code, heading, dimension.is_header)

    return {category: facet(category) for category in labels}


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
    if any(map(is_eurostat_price_code, codes)) or any(x.startswith("HICP - ") for x in labels):
        return HeadingKind.COICOP
    parts = [label for label in labels if not _TOTAL.fullmatch(label)]
    if kind is None and parts and all(label[1:] and label.lower() in _SEXES for label in parts):
        return HeadingKind.SEX
    is_named_contents = dimension.name.lower().startswith("content")
    is_contents = dimension.role is DimensionRole.SERIES and is_named_contents
    if kind is None and (is_contents or dimension.is_header):
        industries = sum(bool(industry_name(part)) for part in parts)
        return HeadingKind.INDUSTRY if industries > 1 else HeadingKind.INDICATOR
    return kind


def _interpret(kind: HeadingKind | None, label: str) -> tuple[HeadingKind | None, str, Measurement]:
    """The facet's kind, text and measurement."""
    measurement, rest = read_measurement(label)
    rest = in_english(rest)
    if kind is HeadingKind.FREQUENCY or _TOTAL.fullmatch(in_english(re.sub(r"^0+ ", "", label))):
        return kind, "", Measurement()
    if kind_of(label) is HeadingKind.VALUE:
        return kind, "", measurement
    if kind is HeadingKind.SEX and (sex := _SEXES.get(label.lower())):
        return kind, sex, Measurement()
    if kind is HeadingKind.AGE and (age := _age(label)):
        return kind, age, Measurement()
    if kind in (HeadingKind.COICOP, HeadingKind.PRODUCT, HeadingKind.INDUSTRY):
        return kind, label, Measurement()
    if kind is HeadingKind.UNIT and rest and not measurement.measure:
        return kind, "", Measurement(unit=rest)
    if kind in (HeadingKind.INDICATOR, HeadingKind.UNIT, HeadingKind.ADJUSTMENT) or not rest:
        return kind if kind is HeadingKind.INDICATOR else None, rest, measurement
    return None, label, Measurement()


def _age(label: str) -> str:
    matches = ((re.fullmatch(pattern, label, re.I), words) for pattern, words in _AGES.items())
    return next((match.expand(words) for match, words in matches if match), "")


def industry_name(label: str) -> str:
    """The English name of an industry whose label starts with its NACE code."""
    match = re.fullmatch(r"([A-U](?:-?[A-U])*|[A-U]?\d\d)(?: (.+))?", label)
    if not match:
        return ""
    known = word_list("industries").get(re.sub(r"^[A-U](?=\d)", "", match[1]), "")
    translated = in_english(match[2] or "")
    return known or (translated.lower() if translated != (match[2] or "") else "")
