"""Known forms as donors of stem changes and affixes."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import prod
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from core.forms.analogy.attention import Keys
from core.forms.analogy.likeness import Likeness, of_change, of_stem
from core.forms.analogy.splits import splits_at
from core.forms.examples import Example

T = TypeVar("T", bound=Hashable)

NOVEL_CHANGE, NOVEL_AFFIX = np.exp(-7.0), np.exp(-8.0)
"""The weight, beside a perfect donor's 1, of something that no donor has."""
UNCHANGED, DELETING, _WRITING, _LONGER_AFFIX = 0.3, 0.4, 0.2, 0.75


class Donors:
    """One donor for each of `places`, which are rows of `splits.possible_cuts`."""

    def __init__(
        self, examples: Sequence[Example], places: NDArray[np.int64], likeness: Likeness
    ) -> None:
        self.examples, self.rows = examples, places[:, 0]
        self.splits = splits_at(examples, places.tolist())
        self.changes, self.change_numbers = numbered(split.change for split in self.splits)
        self.affixes, self.affix_numbers = numbered(split.affix for split in self.splits)
        self.cell_keys = likeness.of_cells([example.cell for example in examples])
        changes = [of_change(split.change) for split in self.splits]
        stems = [of_stem(examples[split.row].lemma, split.stem) for split in self.splits]
        self.change_keys = joined(self.cell_keys[self.rows], changes)
        self.affix_keys = joined(self.cell_keys[self.rows], stems)

    def novel_chances(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The probability of making up each donor's change, and its affix, letter by letter."""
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


def numbered(items: Iterable[T]) -> tuple[list[T], NDArray[np.int64]]:
    """The distinct items, and each item's place among them."""
    numbers: dict[T, int] = {}
    places = np.array([numbers.setdefault(item, len(numbers)) for item in items], np.int64)
    return list(numbers), places


def joined(cells: Keys, more: Sequence[Sequence[int]]) -> Keys:
    """Rows of cells' keys, or one row for all, each followed by a row of `more`."""
    repeated = np.broadcast_to(cells, (len(more), cells.shape[1]))
    return np.hstack([repeated, np.array(more, np.int32)])
