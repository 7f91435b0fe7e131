"""The word lists beside this module, and the English for the codes and labels in them."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from core.tables.cube import Category

_INDENT = re.compile(r"^(?:[¬•·] *|[-–.>]+ +)+(?=[^\W\d])")
"""Marks that only show a label's depth in a list."""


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
    return in_english(_INDENT.sub("", category.text))


@lru_cache(maxsize=4096)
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


def mid_sentence(label: str) -> str:
    """Without its first capital, unless that belongs to an abbreviation or a name."""
    first, *others = label.split(" ")
    if len(others) > 1 and all(word[:1].isupper() for word in others if len(word) > 3):
        return " ".join(word.lower() if word.istitle() else word for word in (first, *others))
    is_plain = first[1:].islower() and not (
        others and others[0].istitle() and others[0][1:2].islower()
    )
    return label[:1].lower() + label[1:] if is_plain else label


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
