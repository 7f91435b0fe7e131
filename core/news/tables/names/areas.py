"""Names for a table's areas, and which of them are aggregates."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache

from babel.core import get_global

from core.errors import KinwordError
from core.news.tables.cube import Category
from core.news.tables.formats.headings import Kind
from core.news.tables.names.countries import country_name, country_of, name_key, with_article
from core.news.tables.names.vocabulary import word_list
from core.news.tables.table import Area

_SAMPLE = 40
_LEADING_CODE = re.compile(r"^(?:[A-Z]{0,3}\d{2,6}|SSS)\s+(?:-\s+)?(?=\D)")


def are_places(categories: Sequence[Category]) -> bool:
    """Whether labels under a heading that says nothing are countries, regions or towns."""
    texts = [c.text for c in categories[:_SAMPLE] if not _matches("whole", c.text)]
    known = sum(
        bool(_union(text) or _matches("region", text) or country_of(text))
        for text in texts
        if len(text) > 3 or (text.isupper() and len(texts) > 1)
    )
    return 2 * known > len(texts) or any(text in _cities() for text in texts)


def name_areas(categories: Sequence[Category], kind: Kind | None) -> dict[Category, Area]:
    """Each category's area. The aggregates come first, and the best one to compare with leads."""
    countries = {c: country_of(c.text) or _coded_country(c) for c in categories if c.code}
    parts = [c for c in countries if countries[c] or not _is_group(c)]
    share = sum(bool(countries[c]) for c in parts) / max(1, len(parts))
    of_countries = share > (0.4 if kind is Kind.COUNTRY else 0.7)
    parents = _parents([category.code for category in categories])
    lone_country = sum(map(bool, countries.values())) == 1 and len(parts) < 45
    ranked = {}
    for category in categories:
        is_parent = category.code in parents
        is_whole = lone_country and len(category.text) > 3 and not of_countries
        country = countries.get(category, "") if of_countries or is_parent or is_whole else ""
        ranked[category] = _area(category, country, is_parent or bool(is_whole and country))
    order = sorted(categories, key=lambda category: ranked[category][0])
    return _told_apart({category: ranked[category][1] for category in order})


def find_area(areas: Sequence[Area], text: str) -> Area:
    key = name_key(text)
    for test in (
        lambda area: area.code == text,
        lambda area: key and key in map(name_key, (area.code, area.name, area.alias)),
        lambda area: area.country and area.country == country_of(text.strip()),
        lambda area: area.country and area.country == country_of(text.strip().upper()),
        lambda area: (union := _union(text)) and area.name == union[1],
    ):
        if found := next(filter(test, areas), None):
            return found
    if not any(area.code for area in areas):
        raise KinwordError(f"The table has no areas, so it has no {text}. Leave the area out.")
    labels = [area.label for area in areas]
    near = get_close_matches(text.title(), labels, n=3, cutoff=0.75)
    hint = f"Did you mean {' or '.join(near)}?" if near else f"It has {_some(labels)}."
    raise KinwordError(f"The table has no figures for {text}. {hint}")


def _some(labels: list[str]) -> str:
    return ", ".join(labels[:8]) + (f" and {len(labels) - 8} more" if len(labels) > 8 else "")


def _matches(pattern: str, text: str) -> bool:
    return re.search(word_list("areas")[pattern], text, re.IGNORECASE | re.VERBOSE) is not None


@cache
def _cities() -> set[str]:
    zones = get_global("zone_territories")
    return {zone.rpartition("/")[2].replace("_", " ") for zone in zones} - {"Center", "General"}


def _coded_country(category: Category) -> str:
    """A label that no list has, such as an old name, may come with a code that is known."""
    if _is_group(Category(category.text)):
        return ""
    return next((c for t in category[:2] if t.isupper() and (c := country_of(t))), "")


def _is_group(category: Category) -> bool:
    return any(
        _union(text) or _matches("whole", text) or _matches("group", text)
        for text in (_LEADING_CODE.sub("", category.text), category.code)
    )


def _union(text: str) -> tuple[int, str, str] | None:
    """A well-known aggregate's rank, its plain name and the name that tells it from its kin."""
    for rank, union in enumerate(word_list("areas")["unions"]):
        if match := re.fullmatch(union["pattern"], text, re.IGNORECASE):
            members = int(match.groupdict().get("members") or 0)
            exact = f"the {members}-country {union['name'].removeprefix('the ')}"
            return 100 * rank - members, union["name"], exact if members else union.get("exact", "")
    return None


def _parents(codes: Sequence[str]) -> set[str]:
    """NUTS codes and Nordic municipal codes start with the code of the larger area."""
    nested = [code for code in codes if re.fullmatch(r"[A-Z]{2}[A-Z\d]{1,3}|\d{4}", code)]
    if not any(char.isdigit() for code in nested for char in code if not _union(code)):
        return set()
    starts = {code[:end] for code in nested if not _union(code) for end in range(2, len(code))}
    is_numbered = any(code.isdigit() and len(code) not in (2, 4) for code in codes)
    return set() if is_numbered else starts.intersection(codes)


def _area(category: Category, country: str, is_parent: bool) -> tuple[tuple[int, int], Area]:
    """The area, and its place in the order of areas."""
    code, label = category.code, category.label
    text = _LEADING_CODE.sub("", category.text)
    if country:
        is_plain = re.fullmatch(r"[A-Z][a-z]+(?: [A-Z][a-z]+)?", text) and country == country_of(
            text, languages=("en",)
        )
        name = with_article(text if is_plain else country_name(country))
        return (2 if is_parent else 4, 0), Area(code, name, is_parent, country, label)
    if union := _union(code) or _union(text):
        return (1, union[0]), Area(code, union[1], True, alias=label)
    if _matches("whole", text):
        name = "all areas" if _matches("total", text) else "the whole country"
        return (0, 0), Area(code, name, True, alias=label)
    is_aggregate = is_parent or _is_group(category)
    return (3 if is_aggregate else 4, 0), Area(code, with_article(text), is_aggregate, alias=label)


def _told_apart(areas: dict[Category, Area]) -> dict[Category, Area]:
    """The first area of a name keeps it, and each other one gets a more exact name."""
    seen: Counter[str] = Counter()
    named = {}
    for category, area in areas.items():
        seen[area.name] += 1
        union = _union(area.code) or _union(area.alias)
        exact = (union and union[2]) or f"{area.name} ({area.code})"
        named[category] = area if seen[area.name] == 1 else replace(area, name=exact)
    return named
