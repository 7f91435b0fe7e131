"""The word lists beside this module, and the English for the codes and labels in them."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from core.tables.cube import Category

_INDENT = re.compile(r"^(?:[¬•·] *|[-–.>]+ +)+(?=[^\W\d])")
"""Marks that only show a label's depth in a list."""
_TRAILING_CODE = re.compile(r" +\[[\dA-Z-]+\]$")
CACHED_LABELS = 262_144
"""More than a table may have series, so that no label of one is parsed twice."""


@cache
def word_list(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))


def label_of(dimension: str, category: Category) -> str:
    """The category's own label, or Eurostat's for its code, in English where that is known."""
    known = word_list("eurostat").get(dimension.casefold(), {})
    if not category.label and category.code in known:
        return known[category.code]
    for pattern, label in word_list("eurostat")["patterns"].get(dimension.casefold(), {}).items():
        if not category.label and (match := re.fullmatch(pattern, category.code)):
            return match.expand(label)
    return in_english(_TRAILING_CODE.sub("", _INDENT.sub("", category.text)))


def has_code_list(dimension: str) -> bool:
    """In such a dimension of Eurostat's, a code that the list lacks narrows the series down."""
    return dimension in word_list("eurostat")


@lru_cache(maxsize=CACHED_LABELS)
def in_english(label: str) -> str:
    """Translate the label if each of its parts is a term of statistics, or else leave it alone."""
    parts = re.split(r"(\s*[(),]\s*|\.\s+|\.$)", label)
    translated = [_glossary().get(part.casefold(), part) for part in parts]
    pairs = zip(parts, translated, strict=True)
    unknown = (part == english and re.search(r"[^\W\d]{2}", part) for part, english in pairs)
    return _glossary().get(label.casefold()) or (label if any(unknown) else "".join(translated))


@cache
def _glossary() -> dict[str, str]:
    return {
        " ".join(term.split()): english
        for english, terms in word_list("glossary").items()
        for term in terms.split("|")
    }


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
