"""Alphabetical order, language by language.

The alphabets are data of Kinword's own, since CLDR and so ICU lack most Sami and Finnic ones.
"""

import re
import tomllib
import unicodedata
from functools import cache
from itertools import chain
from pathlib import Path

from core.text.spelling import search_key, unify

_SILENT = ("Lm", "Mn")  # Modifier letters such as Skolt ʹ, and combining accents.


class Alphabet:
    """Sorts letter by letter. Case, accents, marks, spaces and hyphens only break ties.

    After its own letters come the other Latin and Cyrillic ones, then the rest by code point.
    """

    def __init__(self, letters: str) -> None:
        self._places: dict[str, int] = {}
        self._names = letters.split()
        for place, alike in enumerate(self._names):
            for letter in alike.split("="):
                self._places.setdefault(letter, place)
        digraphs = sorted((x for x in self._places if len(x) > 1), key=len, reverse=True)
        self._places_of = cache(self._find_places)
        self._letter = re.compile("|".join((*digraphs, ".")))

    def key(self, word: str) -> tuple[list[int], str, str]:
        """A key to sort by."""
        spelling = unify(word)
        lower = spelling.lower()
        places = list(chain.from_iterable(map(self._places_of, self._letter.findall(lower))))
        return places, unicodedata.normalize("NFD", lower), spelling.swapcase()

    def initial(self, word: str) -> str:
        """The capital letter that the word is listed under, or # if it begins with none."""
        place = next(iter(self.key(word)[0]), -1)
        if place < 0:
            return "#"
        beyond = place - len(self._names)
        return (chr(beyond) if beyond >= 0 else self._names[place].partition("=")[0]).title()

    def _find_places(self, letter: str) -> list[int]:
        """No place for a mark, a negative one for a digit, and two for a letter such as ß."""
        if letter in self._places:
            return [self._places[letter]]
        if letter.isdecimal():
            return [int(letter) - 10]
        if not letter.isalpha() or unicodedata.category(letter) in _SILENT:
            return []
        base = unicodedata.normalize("NFD", letter)[0]
        plain = base if base in self._places else search_key(letter)
        return [self._places.get(part, len(self._names) + ord(part)) for part in plain]


@cache
def alphabet_of(language: str) -> Alphabet:
    """The language's own, or plain Latin and Cyrillic order if Kinword does not know it."""
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    own = next((letters for codes, letters in listed.items() if language in codes.split()), "")
    return Alphabet(f"{own} {listed['latin']} {listed['cyrillic']}")
