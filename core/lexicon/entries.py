"""What a dictionary says about a word, and the word that users rank and decide on."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Gloss:
    """One translation. Glosses with the same `sense` translate the same meaning."""

    text: str
    language: str = ""
    sense: int = 0


@dataclass(frozen=True, slots=True)
class Entry:
    """One entry of one dictionary, as imported. `pos` is a Universal Dependencies tag."""

    language: str
    headword: str
    pos: str = ""
    homonym: int = 0
    glosses: tuple[Gloss, ...] = ()
    concept: str = ""
    transcribed: bool = False
    place: str = ""


@dataclass(frozen=True, slots=True)
class Word:
    """A lexeme, with the glosses of all its entries. Its id never changes.

    `headword` is shown and exported. `spelling` is the same with look-alike marks unified,
    and is what identity and alignment use.
    """

    id: int
    language: str
    headword: str
    spelling: str
    pos: str = ""
    homonym: int = 0
    glosses: tuple[Gloss, ...] = ()
    transcribed: bool = False
