"""What each category of a dimension adds to the description of a series."""

import re
from dataclasses import dataclass

from core.news.tables.cube import Category, Dimension, Role
from core.news.tables.formats.headings import Kind, kind_of
from core.news.tables.names.products import is_eurostat_price_code
from core.news.tables.names.units import Measuring, read_measuring
from core.news.tables.names.vocabulary import in_english, label_of, word_list

_TOTAL = re.compile(
    r"(?:(?:total|all|overall|_T|SSS|both sexes|(?:men|boys|males) and (?:women|girls|females)"
    r"|all (?:ages|items|persons|sectors|industries|groups))\W*)+",
    re.IGNORECASE,
)
_SEXES = {
    **dict.fromkeys(("men", "male", "males"), "men"),
    **dict.fromkeys(("women", "female", "females"), "women"),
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
    """`kind` is SEX, AGE, PRODUCT, INDUSTRY, INDICATOR, or None for any other breakdown."""

    kind: Kind | None
    text: str
    """Empty for a total, and for a category that only says how the series is measured."""
    measuring: Measuring
    code: str
    heading: str


def read_facets(dimension: Dimension) -> dict[Category, Facet]:
    labels = {c: _spaced(label_of(dimension.name, c)) for c in dimension.categories.items}
    kind = _kind(dimension, list(labels.values()))
    heading = dimension.label or dimension.name
    return {category: _facet(kind, category, labels[category], heading) for category in labels}


def _spaced(label: str) -> str:
    """A heading that a program wrote, such as `unemployment_rate` or `lifeExp`, as words."""
    if " " in label or label.isupper() or label in ("GWh", "TWh", "MWh"):
        return label
    return re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", label)


def _kind(dimension: Dimension, labels: list[str]) -> Kind | None:
    kind = kind_of(dimension.name, dimension.label)
    if any(is_eurostat_price_code(category.code) for category in dimension.categories.items):
        return Kind.PRODUCT
    parts = [label for label in labels if not _TOTAL.fullmatch(label)]
    if kind is None and parts and all(label.casefold() in _SEXES for label in parts):
        return Kind.SEX
    is_contents = dimension.role is Role.SERIES and dimension.name.lower().startswith("content")
    if kind is None and (is_contents or dimension.name.startswith(("headings", "sheet"))):
        return Kind.INDUSTRY if sum(bool(industry_name(p)) for p in parts) > 1 else Kind.INDICATOR
    return kind


def _facet(kind: Kind | None, category: Category, label: str, heading: str) -> Facet:
    of_unit = read_measuring(in_english(category.unit))[0]

    def facet(kind: Kind | None, text: str, measuring: Measuring = of_unit) -> Facet:
        return Facet(kind, text, measuring, category.code, heading)

    if kind is Kind.FREQUENCY or _TOTAL.fullmatch(label) or kind_of(label) is Kind.VALUE:
        return facet(
            kind, "", read_measuring(label)[0].before(of_unit) if "(" in label else of_unit
        )
    if kind is Kind.SEX and (
        sex := _SEXES.get({"F": "women", "M": "men"}.get(label, label.lower()))
    ):
        return facet(kind, sex)
    if kind is Kind.AGE and (age := _age(label)):
        return facet(kind, age)
    if kind in (Kind.PRODUCT, Kind.INDUSTRY):
        return facet(kind, label)
    measuring, rest = read_measuring(label)
    if kind is Kind.UNIT and rest and not (measuring.measure or category.code.isupper()):
        return facet(kind, "", Measuring(unit=rest))
    if kind in (Kind.INDICATOR, Kind.UNIT, Kind.ADJUSTMENT) or not rest:
        return facet(kind if kind is Kind.INDICATOR else None, rest, measuring.before(of_unit))
    return facet(None, label)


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
