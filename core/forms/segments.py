"""Words that are written as segments with spaces between, such as `tʃʰ a m`."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from core.forms.letters import FIRST_STAND_IN, VARIANTS

_LAST_POINT = 0x10FFFF
_BASES = (_LAST_POINT + 1 - FIRST_STAND_IN) // VARIANTS
_LONGEST_SEGMENT = 3  # In letters without accents. A few longer ones do not matter.


def is_segmented(words: Iterable[str]) -> bool | None:
    """Whether most have spaces between segments. None if all are too short to tell."""
    spaced = [
        2 * word.count(" ") * _LONGEST_SEGMENT > len(word)
        for word in words
        if " " in word or sum(map(str.isalpha, word)) > _LONGEST_SEGMENT
    ]
    return 2 * sum(spaced) > len(spaced) if spaced else None


class SegmentCode:
    """One character for each segment of some words, since the transducer works on characters.

    A longer segment gets a private-use character, whose number tells its first letter and, as
    far as there is room, the rest. So `aː` is known to be a kind of `a`, and marked like `oː`.
    With an empty `separator`, each character is a segment.
    """

    def __init__(self, words: Iterable[str], *, separator: str) -> None:
        self._separator = separator
        self._segments: dict[str, str] = {}
        marks: dict[str, int] = {}
        counts = Counter(chain.from_iterable(map(self._split, words)))
        for segment in sorted(counts, key=lambda segment: (-counts[segment], segment)):
            parts = unicodedata.normalize("NFKD", segment)
            first, rest = parts[0], parts[1:]
            if segment == first and ord(first) < FIRST_STAND_IN:
                self._segments[segment] = segment
                continue
            mark = marks.setdefault(rest, len(marks)) % VARIANTS
            wanted = FIRST_STAND_IN + ord(first) % _BASES * VARIANTS + mark
            points = chain(range(wanted, _LAST_POINT), range(FIRST_STAND_IN, wanted))
            self._segments[next(c for c in map(chr, points) if c not in self._segments)] = segment
        self._letters = {segment: letter for letter, segment in self._segments.items()}

    def encode(self, word: str) -> str:
        return "".join(map(self._letters.__getitem__, self._split(word)))

    def decode(self, letters: str) -> str:
        return self._separator.join(map(self._segments.__getitem__, letters))

    def _split(self, word: str) -> Iterable[str]:
        return word.split(self._separator) if self._separator else word
