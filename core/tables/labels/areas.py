"""Recognising and naming a table's areas, and finding the one that a user means.

Countries come from the Unicode CLDR, as Babel ships it. Aggregates (unions, income groups, a
country among its regions) come from areas.toml.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import MAXYEAR
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

from core.errors import KinwordError
from core.tables.cube import Category
from core.tables.dates import LANGUAGES
from core.tables.labels.phrases import is_name, is_title_case
from core.tables.labels.vocabulary import word_list
from core.tables.readers.headings import HeadingKind
from core.tables.table import Area

WHOLE_COUNTRY = "the whole country"
WORLD = "the world"

_SAMPLE = 40
_LISTED = 8
_MANY_COUNTRIES = 20
_LEADING_CODE = re.compile(r"^(?:[A-Z]{0,3}-?\d{2,6}|0|SSS)\s+(?:-\s+)?(?=\D)|^\d+ ?, ?(?=[A-Z])")
_EXCLUSION = re.compile(r"[ ,(]+(?:excluding|excl|except|without)\b.*", re.IGNORECASE)
_LIFETIME = re.compile(r" ?\((\d{4})? ?[-–] ?(\d{4})?\)$")
_WHOLE_OF = re.compile(r"^(?i:whole|total),? (?=[A-Z])|(?<=[a-z]),? (?i:total)$")
_NO_COUNTRIES = {"EU", "EZ", "EA", "UN", "QO", "ZZ", "XA", "XB"}


def are_places(categories: Sequence[Category]) -> bool:
    """Whether labels under a heading that says nothing are countries, regions or towns."""
    texts = [_text(c) for c in categories[:_SAMPLE] if not matches("total", c.text)]
    known = sum(
        bool(union_of(text) or whole_name(text) or matches("region", text) or country_of(text))
        for text in texts
        if len(text) > 3 or (text.isupper() and len(texts) > 1)
    )
    names = [_WHOLE_OF.sub("", text) for text in texts]
    is_country_in_parts = names != texts and all(map(str.istitle, names))
    if is_country_in_parts and any(len(name) > 3 and country_of(name) for name in names):
        return True
    return 2 * known > len(texts) or any(text in _towns() or whole_name(text) for text in texts)


def name_areas(
    categories: Sequence[Category], kind: HeadingKind | None, wholes: set[str], year: int = MAXYEAR
) -> dict[Category, Area]:
    """Each category's area. The aggregates come first, and the best one to compare with leads.

    `wholes` are the codes that the file or its figures show to cover other areas, and `year` is the
    table's last.
    """
    parents = parent_codes([category.code for category in categories]) | wholes
    countries = _countries(categories, kind)
    labelled = {category: category for category in categories}
    if not countries:
        countries = _countries_among_regions(categories, parents)
        parents |= {category.code for category in countries} | wider_codes(categories)
    elif numbered := _by_numbers(categories, countries):
        countries = numbered
        parents |= {category.code for category in categories if category not in countries}
    elif len(countries) > _MANY_COUNTRIES:  # Other bare codes among them stand for groups.
        others, groups = [c for c in categories if c not in countries], word_list("areas")["groups"]
        parents |= {c.code for c in others if is_bare_code(c.text) or _is_world_region(c.text)}
        labelled |= {c: Category(c.code, groups[c.text]) for c in others if c.text in groups}
    areas = {c: _area(labelled[c], countries.get(c, ""), c.code in parents) for c in categories}
    in_order = sorted(areas.items(), key=lambda pair: _sort_key(pair[1], year))
    return _with_unique_names(dict(in_order))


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
    labels = [area.label for area in areas]
    more = f" and {len(labels) - _LISTED} more" if len(labels) > _LISTED else ""
    hint = f"It has {', '.join(labels[:_LISTED])}{more}."
    if near := get_close_matches(text.title(), labels, n=3, cutoff=0.75):
        hint = f"Did you mean {' or '.join(near)}?"
    raise KinwordError(f"The table has no figures for {text}. {hint}")


def _text(category: Category) -> str:
    return _LEADING_CODE.sub("", category.text)


@cache
def _towns() -> set[str]:
    zones = get_global("zone_territories")
    of_zones = {zone.rpartition("/")[2].replace("_", " ") for zone in zones}
    return (of_zones - {"Center", "General"}) | set(word_list("areas")["towns"].split())


def _countries(categories: Sequence[Category], kind: HeadingKind | None) -> dict[Category, str]:
    """The country of each category that is one, if the table is mainly of countries."""

    def country(category: Category) -> str:
        if kind is HeadingKind.DISTRICT:  # Here CA is California.
            return country_of(category.text) if len(category.text) > 3 else ""
        codes = () if is_aggregate(category.text) else (category.code, category.label)
        found = map(country_of, (category.text, *filter(str.isupper, codes)))
        return next(filter(None, found), "")

    countries = {category: code for category in categories if (code := country(category))}
    others = sum(not is_aggregate(_text(c), c.code) for c in categories if c not in countries)
    enough = 0.4 if kind is HeadingKind.COUNTRY else 0.7
    return countries if len(countries) > enough * (len(countries) + others) else {}


def _by_numbers(categories: Sequence[Category], named: dict[Category, str]) -> dict[Category, str]:
    """The countries by their UN numbers, if the names bear those out. The rest are then groups."""
    aliases = get_global("territory_aliases")
    found = {c: aliases.get(c.code.zfill(3), ()) for c in categories if c.code.isdigit()}
    # A country that has split has several successors, and keeps its own name.
    numbered = {c: codes[0] if len(codes) == 1 else "" for c, codes in found.items() if codes}
    uses = Counter(numbered.values())
    agreeing = sum(numbered.get(category) == code for category, code in named.items())
    if agreeing < 0.8 * len(named) or len(found) < len(categories):
        return {}
    own = {c: code if uses[code] == 1 else named.get(c, "") for c, code in numbered.items()}
    return {c: code for c, code in named.items() if code not in uses} | own


def _is_world_region(text: str) -> bool:
    """A region of the UN's, by its name or as the two countries that it has."""
    regions = (name for code, name in Locale("en").territories.items() if code.isdigit())
    pair = text.split(" and ")
    return text in regions or (len(pair) == 2 and all(map(country_of, pair)))


def _countries_among_regions(
    categories: Sequence[Category], parents: set[str]
) -> dict[Category, str]:
    """Those whose regions follow them by code, or the one country in a list of towns."""
    coded = {c: code for c in categories if c.code in parents and (code := country_of(c.code))}
    doubtful = ["", *word_list("areas")["also_regions"]]
    names = (category for category in categories if len(category.text) > 3)
    bare = ((c, _WHOLE_OF.sub("", _text(c))) for c in names)
    named = {c: code for c, name in bare if (code := country_of(name)) not in doubtful}
    return coded or (named if len(named) == 1 else {})


def _area(category: Category, country: str, is_parent: bool) -> Area:
    code, alias, text = category.code, category.label, _text(category)
    if country:
        is_plain = re.fullmatch(r"[A-Z][a-z]+(?: [A-Z][a-z]+)?", text)
        is_english = country == country_of(text, languages=("en",)) and len(text) > 3
        name = text if is_plain and is_english else country_name(country)
        return Area(code, with_article(name), is_parent, country, alias)
    union, labelled = union_of(code, text), union_of(text)
    if union and labelled and labelled.name != union.name:
        union = labelled
    if name := union.name if union else whole_name(text):
        return Area(code, name, True, alias=alias)
    is_sum = is_parent or is_aggregate(text, code)
    if is_name(place := _WHOLE_OF.sub("", text)) or is_title_case(place):
        text = place
    if not (lifetime := _LIFETIME.search(text)):
        text = f"area {text}" if text.isdigit() else text
        return Area(code, with_article(text), is_sum, alias=alias)
    years = int(lifetime[1] or 0), int(lifetime[2] or MAXYEAR)
    name = text if lifetime[2] else text[: lifetime.start()]
    return Area(code, with_article(name), is_sum, alias=alias, years=years)


def is_bare_code(text: str) -> bool:
    return re.fullmatch(r"[A-Z][A-Z_\d]{2,}", text) is not None


def _sort_key(area: Area, year: int) -> tuple[int, int]:
    if not area.is_aggregate:
        return 3, 0
    if union := union_of(area.code, area.alias, year=year):
        return 1, union.rank
    if area.name == WHOLE_COUNTRY:  # A total beside it has no name that a reader would know.
        return 0, -1
    return (0 if area.country or area.name == "all areas" else 2), 0


def _with_unique_names(areas: dict[Category, Area]) -> dict[Category, Area]:
    """The first area of a name keeps it, and each other one gets a more exact name."""
    seen, named = set(), {}
    for category, area in areas.items():
        union = union_of(area.code, area.alias)
        exact = (union and union.exact_name) or f"{area.name} ({area.code})"
        named[category] = replace(area, name=exact) if area.name in seen else area
        seen.add(area.name)
    return named


class AreaUnion(NamedTuple):
    rank: int
    """The lowest is the best one to compare with."""
    name: str
    exact_name: str
    """It tells the union from its other compositions."""


def union_of(*texts: str, year: int = MAXYEAR) -> AreaUnion | None:
    for rank, union in enumerate(word_list("areas")["unions"]):
        for text in texts if union.get("since", year) <= year else ():
            if match := re.fullmatch(union["pattern"], text, re.IGNORECASE):
                members = int(match.groupdict().get("members") or 0)
                counted = f"the {members}-country {union['name'].removeprefix('the ')}"
                exact = counted if members else union.get("exact", "")
                return AreaUnion(100 * rank - members, union["name"], exact)
    return None


def whole_name(text: str) -> str:
    """The name for a row such as "Total" or "Koko maa", or nothing for any other."""
    if matches("total", text):
        return "all areas"
    return WHOLE_COUNTRY if matches("whole_country", text) else ""


def is_aggregate(*texts: str) -> bool:
    """An area less a part of it is one only if the whole area is."""
    wholes = (_EXCLUSION.sub("", text) for text in texts)
    return any(union_of(text) or whole_name(text) or matches("group", text) for text in wholes)


def parent_codes(codes: Sequence[str]) -> set[str]:
    """NUTS codes and Nordic municipal codes start with the code of the larger area."""
    may_nest = re.compile(r"[A-Z]{2}(?:[A-Z\d]{1,3}|\d{4})|\d{4}").fullmatch
    nested = [code for code in codes if may_nest(code) and not union_of(code)]
    is_numbering = any(code.isdigit() and len(code) not in (2, 4) for code in codes)
    if is_numbering or all(code.isalpha() for code in nested):
        return set()
    return {code[:end] for code in nested for end in range(2, len(code))}.intersection(codes)


def wider_codes(categories: Sequence[Category]) -> set[str]:
    """Regions that are listed among at least as many municipalities, whose sums they are."""
    wider = {c.code for c in categories if matches("wider", c.code) or matches("wider", c.label)}
    others = [c for c in categories if c.code not in wider and not is_aggregate(c.text, c.code)]
    return wider if len(wider) <= len(others) else set()


def matches(pattern: str, text: str) -> bool:
    """Whether one of the patterns in areas.toml is found in the text."""
    return re.search(word_list("areas")[pattern], text, re.IGNORECASE | re.VERBOSE) is not None


def name_key(name: str) -> str:
    """A name without its accents, letter case, punctuation and article."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("&", " and "))
    words = re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
    return "".join("st" if word == "saint" else word for word in words if word != "the")


def country_of(text: str, *, languages: tuple[str, ...] = LANGUAGES) -> str:
    """The ISO 3166 code of two letters, or nothing."""
    if code := _by_code().get(text.upper() if len(text) == 2 else text):
        return code
    key = name_key(text)
    return next((code for language in languages if (code := _by_name(language).get(key))), "")


def country_name(code: str) -> str:
    if name := word_list("areas")["names"].get(code):
        return name
    return Locale("en").territories[code].replace(" & ", " and ").replace("St. ", "St ")


def with_article(name: str) -> str:
    return f"the {name}" if re.search(word_list("areas")["takes_article"], name) else name


@cache
def _by_code() -> dict[str, str]:
    codes = {code: code for code in map(str, Locale("en").territories) if code.isalpha()}
    for alias, countries in get_global("territory_aliases").items():
        if len(alias) == 3 and alias.isalpha() and len(countries) == 1:
            codes[alias] = countries[0]
    codes |= word_list("areas")["codes"]
    return {alias: code for alias, code in codes.items() if code not in _NO_COUNTRIES}


@cache
def _by_name(language: str) -> dict[str, str]:
    names = Locale(language).territories.items()
    keys = {name_key(name): code for code, name in names if code in _by_code()}
    for code, others in word_list("areas")["other_names"].items() if language == "en" else ():
        keys |= {name_key(name): code for name in others.split("|")}
    return keys


def home_country(source: str) -> str:
    """The country of a national agency, or nothing."""
    named = re.fullmatch(r"Statistics ([^,]+)(?:,.*)?|[^,]*Statistic[^,]*, ([^,]{4,})", source)
    return country_of(named[1] or named[2]) if named else ""


def as_of(areas: Sequence[Area], year: int, source: str) -> tuple[Area, ...]:
    """The areas in a table's last year. A national agency's "whole country" gets its name."""
    home = home_country(source)

    def dated(area: Area) -> Area:
        if home and area.name == WHOLE_COUNTRY and all(a.country != home for a in areas):
            return replace(area, name=with_article(country_name(home)), country=home)
        if area.years and area.years[1] < year:
            return replace(area, is_abolished=True)
        return replace(area, name=_LIFETIME.sub("", area.name)) if area.years else area

    return tuple(map(dated, areas))
