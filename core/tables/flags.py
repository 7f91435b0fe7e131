"""Marks beside values and labels: status flags, read as Eurostat's letters, and footnote marks."""

import re
from enum import IntFlag, auto
from functools import cache

MARK = r"(?:[¹²³⁰⁴-⁹]{1,2}[)⁾]?|[†‡]|\(\d\d?\)|(?<=\s)\d\)|\[(?i:note )?\d\d?\])"

_AT_THE_END = re.compile(rf"(?<=\S)\s?(?:{MARK}|\*{{1,3}})$")


class Flag(IntFlag):
    BREAK = auto()
    """The value starts a new series: it does not compare with earlier ones."""
    PROVISIONAL = auto()
    ESTIMATE = auto()
    FORECAST = auto()
    REVISED = auto()
    LOW_RELIABILITY = auto()
    DEFINITION_DIFFERS = auto()
    CONFIDENTIAL = auto()


_LETTERS = {
    "b": Flag.BREAK,
    "p": Flag.PROVISIONAL,
    "e": Flag.ESTIMATE,
    "s": Flag.ESTIMATE,
    "i": Flag.ESTIMATE,
    "f": Flag.FORECAST,
    "r": Flag.REVISED,
    "u": Flag.LOW_RELIABILITY,
    "d": Flag.DEFINITION_DIFFERS,
    "c": Flag.CONFIDENTIAL,
    "C": Flag.CONFIDENTIAL,
}
_ALL_LETTERS = r"b?c?d?e?f?i?m?n?p?r?s?u?z?(?:[|@][A-Z])?"
_SDMX_CODES = "BCDEFIPRU"
_WORDS = {
    "break": "b",
    "confidential": "c",
    "definition": "d",
    "estimat|imput": "e",
    "forecast|project": "f",
    "provisional|preliminary": "p",
    "revis": "r",
    "reliab": "u",
}


@cache
def meaning(letters: str) -> Flag:
    """`meaning("bu")` is a break of low reliability. Letters of no known meaning add nothing."""
    return Flag(sum({_LETTERS.get(letter, 0) for letter in letters}))


def in_words(letters: str) -> str:
    return ", ".join(str(flag.name).lower().replace("_", " ") for flag in meaning(letters))


@cache
def from_status(status: str) -> str:
    """The flag letters for a status that a file gives apart from the value, as a code or words."""
    if re.search(r"[^\W\d]{5}", status) and not re.fullmatch(_ALL_LETTERS, status):
        return "".join(mark for word, mark in _WORDS.items() if re.search(word, status.lower()))
    if len(status) == 1 and status.isupper():
        return status.lower() if status in _SDMX_CODES else ""
    return "".join(re.findall(r"[A-Za-z@*]", status.replace("|", "@")))


def from_confidentiality(status: str) -> str:
    """SDMX has other codes for this: F is "free", not "forecast"."""
    return "@C" if status in ("C", "D", "S") or status.lower().startswith("confidential") else ""


def without_mark(label: str) -> str:
    """`Finland¹`, `Finland (1)`, `Finland 1)`, `Finland*` and `Finland [note 1]` are `Finland`."""
    return _AT_THE_END.sub("", label)
