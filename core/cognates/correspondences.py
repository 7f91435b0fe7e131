"""Sound correspondences between two languages, counted in their cognate pairs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from statistics import geometric_mean
from typing import NamedTuple

from core.cognates.alignment import align
from core.lexicon.entries import Word
from core.text.sounds import SoundClass, sound_class

WordPair = tuple[Word, Word]
Column = tuple[str, str]

# Keeps the share of a correspondence that no other pair shows above 0. A judgement.
_PSEUDOCOUNT = 0.1


class WordPosition(StrEnum):
    INITIAL = "initial"
    FIRST_VOWEL = "first vowel"
    MEDIAL = "medial"
    LATER_VOWEL = "later vowel"
    FINAL = "final"


class Correspondence(NamedTuple):
    """What one language has where the other has something else, or nothing ("")."""

    place: WordPosition
    a: str
    b: str


@dataclass(frozen=True, slots=True)
class Irregular:
    """A pair, the mean share of its correspondences in the other pairs, and its rarest one."""

    pair: WordPair
    regularity: float
    rarest: Correspondence


class Correspondences:
    """The correspondences of some cognate pairs, each with the pairs that show it."""

    def __init__(self, pairs: Sequence[WordPair]) -> None:
        self.pairs = pairs
        self._rows = [correspondences_in(a.spelling, b.spelling) for a, b in pairs]
        support: dict[Correspondence, list[WordPair]] = defaultdict(list)
        for pair, row in zip(pairs, self._rows, strict=True):
            for found in dict.fromkeys(row):
                support[found].append(pair)
        self.support = dict(sorted(support.items(), key=lambda item: (-len(item[1]), item[0])))
        self._with_a: Counter[tuple[WordPosition, str]] = Counter()
        self._with_b: Counter[tuple[WordPosition, str]] = Counter()
        for (place, a, b), shown_by in support.items():
            self._with_a[place, a] += len(shown_by)
            self._with_b[place, b] += len(shown_by)

    def share(self, found: Correspondence) -> float:
        """How often the first language's sound, in this place, has this counterpart."""
        return len(self.support[found]) / self._with_a[found.place, found.a]

    def exceptions(self, found: Correspondence) -> list[tuple[Correspondence, WordPair]]:
        """The pairs in which the same sound in the same place has another counterpart."""
        others = [other for other in self.support if other[:2] == found[:2] and other != found]
        return [(other, pair) for other in others for pair in self.support[other]]

    def least_regular(self, count: int) -> list[Irregular]:
        """The `count` pairs whose correspondences are rarest in the other pairs (leave-one-out)."""
        shares = {found: self._share_without_one(found) for found in self.support}
        means = [geometric_mean([shares[found] for found in row]) for row in self._rows]
        worst = sorted(range(len(means)), key=means.__getitem__)[:count]
        return [
            Irregular(self.pairs[i], means[i], min(self._rows[i], key=shares.__getitem__))
            for i in worst
        ]

    def _share_without_one(self, found: Correspondence) -> float:
        """The leave-one-out share, in whichever direction is higher: a merger is regular in one."""
        fewest = min(self._with_a[found.place, found.a], self._with_b[found.place, found.b])
        return (len(self.support[found]) - 1 + _PSEUDOCOUNT) / fewest


@lru_cache(maxsize=1 << 17)
def correspondences_in(spelling_a: str, spelling_b: str) -> tuple[Correspondence, ...]:
    """The alignment in the units that linguists compare: `uo` with `a`, `hk` with `k`."""
    runs = _runs(align(spelling_a.lower(), spelling_b.lower()))
    found: list[Correspondence] = []
    vowel_seen = False
    for number, (is_vowel, columns) in enumerate(runs, start=1):
        if is_vowel:
            place = WordPosition.LATER_VOWEL if vowel_seen else WordPosition.FIRST_VOWEL
        elif not vowel_seen:
            place = WordPosition.INITIAL
        else:
            place = WordPosition.FINAL if number == len(runs) else WordPosition.MEDIAL
        vowel_seen |= is_vowel
        found += [Correspondence(place, *unit) for unit in _units(columns, whole=is_vowel)]
    return tuple(found)


def _runs(columns: Sequence[Column]) -> list[tuple[bool, list[Column]]]:
    """Runs of vowels and of consonants. A mark stays with the sound before it."""
    runs: list[tuple[bool, list[Column]]] = []
    for column in columns:
        is_vowel = _is_vowel(column)
        if runs and is_vowel in (None, runs[-1][0]):
            runs[-1][1].append(column)
        else:
            runs.append((bool(is_vowel), [column]))
    return runs


@lru_cache(maxsize=1 << 14)
def _is_vowel(column: Column) -> bool | None:
    kinds = {sound_class(cell) for cell in column} - {SoundClass.MARK}
    return SoundClass.VOWEL in kinds if kinds else None


def _units(run: Sequence[Column], *, whole: bool) -> list[Column]:
    """A vowel run is one unit. A consonant without a partner joins a neighbour that has one."""
    units = [run[0]]
    for a, b in run[1:]:
        if not whole and a and b and all(units[-1]):
            units.append((a, b))
        else:
            units[-1] = (units[-1][0] + a, units[-1][1] + b)
    return units
