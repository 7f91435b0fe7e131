"""Countries by code or by name, from the Unicode CLDR as Babel ships it."""

import re
import unicodedata
from functools import cache

from babel import Locale
from babel.core import get_global

from core.tables.dates import LANGUAGES
from core.tables.labels.vocabulary import word_list

_NO_COUNTRIES = {"EU", "EZ", "EA", "UN", "QO", "ZZ", "XA", "XB"}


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
