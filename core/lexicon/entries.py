"""What a dictionary says about a word, and the word that users rank and decide on."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Gloss:
    """One translation. Glosses with the same `sense` translate the same meaning."""

    text: str
    language: str = ""
    sense: int = 0


class Cognate(NamedTuple):
    """A word of another language that an entry's etymology names as its cognate."""

    language: str
    headword: str
    pos: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    """One entry of one dictionary, as imported. `pos` is a Universal Dependencies tag.

    `position` counts the entry elements of an XML file from 0, for writing back into it.
    Entries of one file with the same `cognate_set` are cognates in its compilers' judgement,
    and `borrowed` marks one that they hold to be a loan.
    """

    language: str
    headword: str
    pos: str = ""
    homonym: int = 0
    glosses: tuple[Gloss, ...] = ()
    concept: str = ""
    transcribed: bool = False
    place: str = ""
    position: int = 0
    cognate_set: str = ""
    borrowed: bool = False
    cognates: tuple[Cognate, ...] = ()


class Origin(StrEnum):
    """Where a word comes from. A word that any real dictionary has is that dictionary's."""

    DICTIONARY = ""
    PREDICTED = "predicted"
    STARTER = "starter"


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
    origin: Origin = Origin.DICTIONARY

    @property
    def is_model_made(self) -> bool:
        """Such a word is marked wherever it shows, and is no evidence for any other."""
        return self.origin is not Origin.DICTIONARY


def origin_mark(word: Word) -> str:
    """What to show beside a word that no real dictionary has. It is empty for any other."""
    return {Origin.PREDICTED: "predicted", Origin.STARTER: "starter list"}.get(word.origin, "")


def marked_headword(word: Word) -> str:
    """The headword with its mark, for a table or a line of text: `guolli (starter list)`."""
    return f"{word.headword} ({origin_mark(word)})" if word.is_model_made else word.headword


def gloss_text(glosses: Iterable[Gloss]) -> str:
    """The glosses on one line: commas within a sense, semicolons between senses.

    A gloss that is spelt alike in several languages is given for the first of them only, and
    senses that read alike are given once.
    """
    first: dict[str, str] = {}
    shown = (x for x in glosses if first.setdefault(x.text, x.language) == x.language)
    senses = groupby(shown, key=lambda gloss: (gloss.sense, gloss.language))
    return "; ".join(dict.fromkeys(", ".join(gloss.text for gloss in own) for _, own in senses))


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause Python's cycle collector, which doubles the time to make many entries or words."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
