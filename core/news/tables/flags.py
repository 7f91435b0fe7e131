"""What the letters beside a value mean. Other agencies' marks are read as Eurostat's letters."""

from enum import IntFlag, auto
from functools import cache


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


@cache
def meaning(letters: str) -> Flag:
    """`meaning("bu")` is a break of low reliability. Letters of no known meaning add nothing."""
    return Flag(sum({_LETTERS.get(letter, 0) for letter in letters}))
