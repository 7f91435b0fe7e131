"""Sound correspondences between two languages, and the laws that they follow."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import takewhile
from statistics import geometric_mean
from typing import TYPE_CHECKING, NamedTuple

from core.cognates.conditions import Condition, Environment, Neighbour, decision_list
from core.lexicon.entries import Word
from core.text.sounds import SoundClass, sound_class

if TYPE_CHECKING:
    from core.cognates.ranker import AlignmentColumn

NOTHING = "∅"
# Judgements. The first keeps the share of a correspondence that no other pair shows above 0.
_PSEUDOCOUNT = 0.1
_FEWEST_FOR_A_LAW = 2

WordPair = tuple[Word, Word]


class WordPosition(StrEnum):
    INITIAL = "initial"
    FIRST_VOWEL = "first vowel"
    MEDIAL = "medial"
    LATER_VOWEL = "later vowel"
    FINAL = "final"
    ENDING = "ending"


class Correspondence(NamedTuple):
    """What one language has where the other has something else, or nothing ("")."""

    place: WordPosition
    a: str
    b: str

    def __str__(self) -> str:
        mark = "-" if self.place is WordPosition.ENDING else ""
        return " : ".join(mark + unit if unit else NOTHING for unit in (self.a, self.b))


Row = tuple[Correspondence, ...]
"""The correspondences of two words, in order."""


@dataclass(frozen=True, slots=True)
class Law:
    """The usual counterpart of a sound where one of `conditions` holds. None is "elsewhere".

    Without conditions it holds everywhere. `exceptions` are the pairs that have the sound in the
    same environment with another counterpart. Laws are equal if they say the same.
    """

    sounds: Correspondence
    conditions: tuple[Condition | None, ...]
    support: list[WordPair] = field(compare=False)
    exceptions: list[tuple[Correspondence, WordPair]] = field(compare=False)

    @property
    def where(self) -> str:
        return ", or ".join(f"if {x}" if x else "elsewhere" for x in self.conditions)

    def __str__(self) -> str:
        return f"{self.sounds.place} {self.sounds} {self.where}".strip()


@dataclass(frozen=True, slots=True)
class Irregular:
    """A pair, the mean share of its correspondences in the other pairs, and its rarest one."""

    pair: WordPair
    regularity: float
    rarest: Correspondence


class Correspondences:
    """The correspondences of some cognate pairs, each with the pairs that show it."""

    def __init__(self, pairs: Sequence[WordPair], rows: Sequence[Row]) -> None:
        self.pairs, self._rows = pairs, rows
        support: dict[Correspondence, list[WordPair]] = defaultdict(list)
        self._cases: dict[tuple[WordPosition, str], list[tuple[int, int]]] = defaultdict(list)
        for number, (pair, row) in enumerate(zip(pairs, rows, strict=True)):
            for found in dict.fromkeys(row):
                support[found].append(pair)
                self._cases[found[:2]].append((number, row.index(found)))
        self.support = dict(sorted(support.items(), key=lambda item: (-len(item[1]), item[0])))
        self._with_b: Counter[tuple[WordPosition, str]] = Counter()
        for (place, _, b), shown_by in support.items():
            self._with_b[place, b] += len(shown_by)
        self._laws: dict[tuple[WordPosition, str], list[Law]] = {}

    def share(self, found: Correspondence) -> float:
        """How often the first language's sound, in this place, has this counterpart."""
        return len(self.support[found]) / len(self._cases[found[:2]])

    def laws(self, place: WordPosition | None = None) -> list[Law]:
        """The laws of one place or of all but the endings, the best supported first."""
        places = {place} if place else set(WordPosition) - {WordPosition.ENDING}
        found = (law for sound in self._cases if sound[0] in places for law in self.laws_of(*sound))
        return sorted(found, key=lambda law: (-len(law.support), law.sounds))

    def laws_of(self, place: WordPosition, sound: str) -> list[Law]:
        """The laws of one sound of the first language. Their environments do not overlap."""
        if (place, sound) not in self._laws:
            found = self._find_laws(place, sound) if (place, sound) in self._cases else ()
            self._laws[place, sound] = [x for x in found if len(x.support) >= _FEWEST_FOR_A_LAW]
        return self._laws[place, sound]

    def least_regular(self, count: int) -> list[Irregular]:
        """The `count` pairs whose correspondences are rarest in the other pairs (leave-one-out)."""
        shares = {found: self._share_without_one(found) for found in self.support}
        means = [geometric_mean([shares[found] for found in row]) for row in self._rows]
        worst = sorted(range(len(means)), key=means.__getitem__)[:count]
        return [
            Irregular(self.pairs[i], means[i], min(self._rows[i], key=shares.__getitem__))
            for i in worst
        ]

    def _find_laws(self, place: WordPosition, sound: str) -> Iterator[Law]:
        cases = [(self.pairs[n], self._rows[n], at) for n, at in self._cases[place, sound]]
        cases.sort(key=lambda case: len(case[0][0].spelling))
        roots = ["".join(x.a for x in root_of(row)) for _, row, _ in cases]
        shown = [(row[at], pair) for pair, row, at in cases]
        branches = decision_list(
            [x.b for x, _ in shown], [_environment(*case) for case in cases], roots
        )
        for counterpart in dict.fromkeys(branch.counterpart for branch in branches):
            own = [branch for branch in branches if branch.counterpart == counterpart]
            covered = [shown[case] for branch in own for case in branch.cases]
            yield Law(
                Correspondence(place, sound, counterpart),
                tuple(branch.condition for branch in own if len(branches) > 1),
                [pair for found, pair in covered if found.b == counterpart],
                [(found, pair) for found, pair in covered if found.b != counterpart],
            )

    def _share_without_one(self, found: Correspondence) -> float:
        """The leave-one-out share, in whichever direction is higher: a merger is regular in one."""
        fewest = min(len(self._cases[found[:2]]), self._with_b[found.place, found.b])
        return (len(self.support[found]) - 1 + _PSEUDOCOUNT) / fewest


def correspondences_in(columns: Sequence["AlignmentColumn"]) -> Row:
    """The columns of the roots with their places, and then the two endings as one.

    Each side's units join to its spelling.
    """
    vowels = [SoundClass.VOWEL in (column.class_a, column.class_b) for column in columns]
    first = vowels.index(True) if any(vowels) else len(columns)
    consonants = next((n for n in range(first, len(columns)) if not vowels[n]), len(columns))
    end = _start_of_endings(columns, consonants)

    def place(number: int) -> WordPosition:
        if number < consonants:
            return WordPosition.INITIAL if number < first else WordPosition.FIRST_VOWEL
        if vowels[number]:
            return WordPosition.LATER_VOWEL
        return WordPosition.MEDIAL if any(vowels[number:]) else WordPosition.FINAL

    row = [Correspondence(place(n), x.a, x.b) for n, x in enumerate(columns[:end])]
    if rest := columns[end:]:
        endings = "".join(x.a for x in rest), "".join(x.b for x in rest)
        row.append(Correspondence(WordPosition.ENDING, *endings))
    return tuple(row)


def root_of(row: Row) -> Row:
    """What comes before the second vowel. The rest is often a suffix."""
    later = (WordPosition.LATER_VOWEL, WordPosition.ENDING)
    return tuple(takewhile(lambda found: found.place not in later, row))


def _start_of_endings(columns: Sequence["AlignmentColumn"], consonants: int) -> int:
    """What only one word has just before the endings is a suffix too.

    `consonants` is the column after the first vowels, which belongs to the root.
    """
    end = next((n for n, column in enumerate(columns) if column.is_ending), len(columns))
    while end > consonants + 1 and not (columns[end - 1].a and columns[end - 1].b):
        end -= 1
    return end


def _environment(pair: WordPair, row: Row, at: int) -> Environment:
    """The next syllable counts in both languages, since one of them may have lost it."""
    if row[at].place is WordPosition.ENDING:
        return ()
    later = row[at + 1 :]
    found = [
        (Neighbour.NEXT_VOWEL, pair[0].language, _first_vowel("".join(x.a for x in later))),
        (Neighbour.NEXT_VOWEL, pair[1].language, _first_vowel("".join(x.b for x in later))),
    ]
    if row[at].place is WordPosition.INITIAL:
        found = []
    for neighbour, near in ((Neighbour.FOLLOWING, later[:1]), (Neighbour.PRECEDING, row[:at][-1:])):
        units = (x.a for x in near if x.a and x.place is not WordPosition.ENDING)
        found += [(neighbour, pair[0].language, unit) for unit in units]
    return tuple(found)


def _first_vowel(text: str) -> str:
    return next((letter for letter in text if sound_class(letter) is SoundClass.VOWEL), "")
