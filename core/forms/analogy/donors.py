"""Known forms, split in each possible way into a changed stem and an affix to imitate."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import prod
from typing import NamedTuple, TypeVar

import numpy as np

from core.forms.alignment import STEM_AND_ENDING, Chunks, align_inflections
from core.forms.analogy.attention import CellAttributes, Keys, Reals, of_stem
from core.forms.examples import Example
from core.forms.letters import Integers, shared_start

# All are a judgement.
_DEEPEST_CUT = 3
"""How many of the letters that align with the lemma an ending may take."""

T = TypeVar("T", bound=Hashable)

UNCHANGED, DELETING, _WRITING, _LONGER_AFFIX = 0.3, 0.4, 0.2, 0.75


class Edit(NamedTuple):
    from_end: int
    letter: str
    replacement: str


class StemChange(NamedTuple):
    edits: tuple[Edit, ...]
    added: str

    @classmethod
    def of(cls, lemma: str, cut: Chunks) -> "StemChange":
        edits = map(Edit, range(len(lemma), 0, -1), lemma, cut[1:-1])
        return cls(tuple(edit for edit in edits if edit.letter != edit.replacement), cut[-1])

    def fits(self, lemma: str) -> bool:
        return all(back <= len(lemma) and lemma[-back] == letter for back, letter, _ in self.edits)

    def apply(self, lemma: str) -> str:
        letters = list(lemma)
        for edit in self.edits:
            letters[-edit.from_end] = edit.replacement
        return "".join(letters) + self.added


def possible_cuts(examples: Sequence[Example]) -> list[tuple[int, int, int]]:
    """For each segmentation: its example's number, and the stem's start and stop in the form."""
    places = []
    chunks = align_inflections([(lemma, form) for lemma, form, _ in examples], STEM_AND_ENDING)
    for row, ((lemma, form, _), cut) in enumerate(zip(examples, chunks, strict=True)):
        start = len(cut[0])
        unchanged = start + max(1, shared_start(lemma, form[start:]))
        first = max(unchanged, len(form) - len(cut[-1]) - _DEEPEST_CUT)
        places += [(row, start, stop) for stop in range(min(first, len(form)), len(form) + 1)[:16]]
    return places


class Donors:
    """A donor for each of `places`, rows of `possible_cuts`. An affix is (prefix, ending)."""

    def __init__(
        self, examples: Sequence[Example], places: Integers, attributes: CellAttributes
    ) -> None:
        self.examples, self.rows = examples, places[:, 0]
        pairs, affixes = [], []
        for row, start, stop in places.tolist():
            lemma, form, _ = examples[row]
            pairs.append((lemma, form[start:stop]))
            affixes.append((form[:start], form[stop:]))
        cuts = align_inflections(pairs, STEM_AND_ENDING)
        changes = [StemChange.of(lemma, cut) for (lemma, _), cut in zip(pairs, cuts, strict=True)]
        self.changes, self.change_numbers = numbered(changes)
        self.affixes, self.affix_numbers = numbered(affixes)
        self.cell_keys = attributes.of_cells([example.cell for example in examples])
        edited = [(bool(edits), any(e.from_end > 1 for e in edits)) for edits, _ in changes]
        self.change_keys = joined(self.cell_keys[self.rows], edited)
        self.affix_keys = joined(self.cell_keys[self.rows], [of_stem(*pair) for pair in pairs])

    def novel_probabilities(self) -> tuple[Reals, Reals]:
        """The probability of each donor's change, and affix, under a unigram letter model."""
        counts = Counter("".join(example.form for example in self.examples))
        total = counts.total()

        def spelling(letters: str, step: float = 1.0) -> float:
            return prod(step * counts[letter] / total for letter in letters)

        changes = [
            UNCHANGED
            * spelling(added, _WRITING)
            * prod(_WRITING * spelling(new) if new else DELETING for _, _, new in edits)
            for edits, added in self.changes
        ]
        affixes = [(1 - _LONGER_AFFIX) * spelling("".join(a), _LONGER_AFFIX) for a in self.affixes]
        return np.array(changes)[self.change_numbers], np.array(affixes)[self.affix_numbers]


def numbered(items: Iterable[T]) -> tuple[list[T], Integers]:
    """The distinct items, and each item's place among them."""
    numbers: dict[T, int] = {}
    places = np.array([numbers.setdefault(item, len(numbers)) for item in items], np.int64)
    return list(numbers), places


def joined(cells: Keys, more: Sequence[Sequence[int]]) -> Keys:
    """Rows of cells' keys, or one row for all, each followed by a row of `more`."""
    repeated = np.broadcast_to(cells, (len(more), cells.shape[1]))
    return np.hstack([repeated, np.array(more, np.int32)])
