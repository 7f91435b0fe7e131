"""Telling from their spelling which pairs of words share a root.

Both words of a pair must agree with the other pair's, which chance seldom brings about. So these
tests can be much looser than a test on one word could be.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from core.lexicon.entries import Word
from core.text.sounds import SoundClass, sound_class

WordPair = tuple[Word, Word]

# In letters. Judgements, not tuned.
_SHORTEST_STEM, _SHORTEST_MODIFIER = 4, 3
_SYLLABLES = re.compile(r"(C*V?)(V*)(C*)(?:.*?(V+C*))?")


class _Shape(NamedTuple):
    """`opening` is a word up to its first vowel letter, and `root` up to its second syllable's.

    The root has its last consonants as sound classes, since they alternate within a family. The
    `stem` ends before the last syllable's vowel, with a doubled consonant made single.
    """

    opening: str
    root: str
    stem: str


def family_keys(a: Word, b: Word) -> tuple[Hashable, ...]:
    """Two pairs that have a key in common are taken to be of one family."""
    x, y = _shape(a.spelling), _shape(b.spelling)
    return (0, x.root, y.opening), (1, x.opening, y.root)


class Bases:
    """Some pairs, indexed to find their derivatives and compounds."""

    def __init__(self, pairs: Iterable[WordPair]) -> None:
        self._pairs: set[tuple[str, str]] = set()
        self._by_stem: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for a, b in pairs:
            self._pairs.add(spelt := (a.spelling.lower(), b.spelling.lower()))
            self._by_stem[stem_of(spelt[0])].append(spelt)

    def underlie(self, a: Word, b: Word) -> bool:
        """Whether both words are built on those of one of the pairs, at the start or at the end."""
        x, y = a.spelling.lower(), b.spelling.lower()
        bases = (base for end in range(len(x) + 1) for base in self._by_stem.get(x[:end], ()))
        return any(_extends(x, p) and _extends(y, q) for p, q in bases) or any(
            (x[i:], y[j:]) in self._pairs
            for i in range(_SHORTEST_MODIFIER, len(x) - _SHORTEST_STEM + 1)
            for j in range(_SHORTEST_MODIFIER, len(y) - _SHORTEST_STEM + 1)
        )


def may_derive(word: str, base: str) -> bool:
    """Whether it is longer, and has the base's stem and no further consonant in its root."""
    return _extends(word, base) and _shape(word).root == _shape(base).root


def _extends(word: str, base: str) -> bool:
    return len(word) > len(base) and word.startswith(stem_of(base))


def stem_of(spelling: str) -> str:
    return _shape(spelling).stem


@lru_cache(maxsize=1 << 17)
def _shape(spelling: str) -> _Shape:
    letters = spelling.lower()
    kinds = list(map(sound_class, letters))
    pattern = "".join("V" if kind is SoundClass.VOWEL else "C" for kind in kinds)
    found = _SYLLABLES.fullmatch(pattern)
    assert found
    closing = (k for k in kinds[found.start(3) : found.end(3)] if k is not SoundClass.MARK)
    root = " ".join([letters[: found.end(2)], *(kind for kind, _ in groupby(closing))])
    end = found.start(4) if found[4] else len(letters)
    is_doubled = end > 1 and letters[end - 1] == letters[end - 2]
    stem = letters[: max(end - is_doubled, _SHORTEST_STEM)]
    return _Shape(letters[: found.end(1)], root, stem)
