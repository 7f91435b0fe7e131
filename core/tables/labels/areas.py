"""Names for a table's areas, and finding the one that a user means."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache

from babel.core import get_global

from core.errors import KinwordError
from core.tables.cube import Category
from core.tables.labels.aggregates import (
    is_aggregate,
    matches,
    parent_codes,
    union_of,
    whole_name,
    wider_codes,
)
from core.tables.labels.countries import country_name, country_of, name_key, with_article
from core.tables.labels.vocabulary import word_list
from core.tables.readers.headings import Kind
from core.tables.table import Area

_SAMPLE = 40
_LISTED = 8
_LEADING_CODE = re.compile(r"^(?:[A-Z]{0,3}-?\d{2,6}|0|SSS)\s+(?:-\s+)?(?=\D)")


def are_places(categories: Sequence[Category]) -> bool:
    """Whether labels under a heading that says nothing are countries, regions or towns."""
    texts = [_text(c) for c in categories[:_SAMPLE] if not matches("total", c.text)]
    known = sum(
        bool(union_of(text) or whole_name(text) or matches("region", text) or country_of(text))
        for text in texts
        if len(text) > 3 or (text.isupper() and len(texts) > 1)
    )
    return 2 * known > len(texts) or any(text in _towns() or whole_name(text) for text in texts)


def name_areas(categories: Sequence[Category], kind: Kind | None) -> dict[Category, Area]:
    """Each category's area. The aggregates come first, and the best one to compare with leads."""
    parents = parent_codes([category.code for category in categories])
    countries = _countries(categories, kind)
    if not countries:
        countries = _countries_among_regions(categories, parents)
        parents |= {category.code for category in countries} | wider_codes(categories)
    areas = {c: _area(c, countries.get(c, ""), c.code in parents) for c in categories}
    return _told_apart(dict(sorted(areas.items(), key=lambda pair: _standing(pair[1]))))


def find_area(areas: Sequence[Area], text: str) -> Area:
    key, union = name_key(text), union_of(text)
    country = country_of(text.strip()) or country_of(text.strip().upper())
    for test in (
        lambda area: area.code == text,
        lambda area: key and key in map(name_key, (area.code, area.name, area.alias)),
        lambda area: country and area.country == country,
        lambda area: union and area.name == union.name,
    ):
        if found := next(filter(test, areas), None):
            return found
    if not any(area.code for area in areas):
        raise KinwordError(
            f"The table was read as having no areas, so it has no {text}. "
            "Leave the area out, or choose the column that holds the areas."
        )
    raise KinwordError(f"The table has no figures for {text}. {_suggestion(areas, text)}")


def _suggestion(areas: Sequence[Area], text: str) -> str:
    labels = [area.label for area in areas]
    if near := get_close_matches(text.title(), labels, n=3, cutoff=0.75):
        return f"Did you mean {' or '.join(near)}?"
    more = f" and {len(labels) - _LISTED} more" if len(labels) > _LISTED else ""
    return f"It has {', '.join(labels[:_LISTED])}{more}."


def _text(category: Category) -> str:
    return _LEADING_CODE.sub("", category.text)


@cache
def _towns() -> set[str]:
    zones = get_global("zone_territories")
    of_zones = {zone.rpartition("/")[2].replace("_", " ") for zone in zones}
    return (of_zones - {"Center", "General"}) | set(word_list("areas")["towns"].split())


def _countries(categories: Sequence[Category], kind: Kind | None) -> dict[Category, str]:
    """The country of each category that is one, if the table is mainly of countries."""

    def country(category: Category) -> str:
        if kind is Kind.DISTRICT:  # Here CA is California.
            return country_of(category.text) if len(category.text) > 3 else ""
        codes = () if is_aggregate(category.text) else (category.code, category.label)
        found = map(country_of, (category.text, *filter(str.isupper, codes)))
        return next(filter(None, found), "")

    countries = {category: code for category in categories if (code := country(category))}
    others = sum(not is_aggregate(_text(c), c.code) for c in categories if c not in countries)
    enough = 0.4 if kind is Kind.COUNTRY else 0.7
    return countries if len(countries) > enough * (len(countries) + others) else {}


def _countries_among_regions(
    categories: Sequence[Category], parents: set[str]
) -> dict[Category, str]:
    """Those whose regions follow them by code, or the one country in a list of towns."""
    coded = {c: code for c in categories if c.code in parents and (code := country_of(c.code))}
    doubtful = ["", *word_list("areas")["also_regions"]]
    names = (category for category in categories if len(category.text) > 3)
    named = {c: code for c in names if (code := country_of(c.text)) not in doubtful}
    return coded or (named if len(named) == 1 else {})


def _area(category: Category, country: str, is_parent: bool) -> Area:
    code, alias, text = category.code, category.label, _text(category)
    if country:
        is_plain = re.fullmatch(r"[A-Z][a-z]+(?: [A-Z][a-z]+)?", text)
        is_english = country == country_of(text, languages=("en",)) and len(text) > 3
        name = text if is_plain and is_english else country_name(country)
        return Area(code, with_article(name), is_parent, country, alias)
    union = union_of(code, text)
    if name := union.name if union else whole_name(text):
        return Area(code, name, True, alias=alias)
    return Area(code, with_article(text), is_parent or is_aggregate(text, code), alias=alias)


def _standing(area: Area) -> tuple[int, int]:
    if not area.is_aggregate:
        return 3, 0
    if union := union_of(area.code, area.alias):
        return 1, union.rank
    return (0 if area.country or area.name in ("all areas", "the whole country") else 2), 0


def _told_apart(areas: dict[Category, Area]) -> dict[Category, Area]:
    """The first area of a name keeps it, and each other one gets a more exact name."""
    seen, named = set(), {}
    for category, area in areas.items():
        union = union_of(area.code, area.alias)
        exact = (union and union.exact_name) or f"{area.name} ({area.code})"
        named[category] = replace(area, name=exact) if area.name in seen else area
        seen.add(area.name)
    return named
