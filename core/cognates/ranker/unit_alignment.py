"""The trained aligner's alignment of two words, in units."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from core.cognates.ranker.aligner import Aligner, Floats
from core.cognates.ranker.feature_hashing import encode
from core.cognates.ranker.units import UnitInventory, inventory_of, is_vowel
from core.cognates.scorer import Vocabulary
from core.text.sounds import SoundClass, segments, sound_class


@dataclass(frozen=True, slots=True)
class AlignmentColumn:
    """Two units that correspond. A gap is "".

    `is_ending` says that a unit of the column lies in its word's ending, so that the column is no
    evidence of a sound law between roots.
    """

    a: str
    b: str
    class_a: SoundClass
    class_b: SoundClass
    is_ending: bool = False


Alignment = tuple[AlignmentColumn, ...]


class _Units:
    """A word split into units, which are its `cells`.

    `owners` has the index of each segment's unit, and `ending` that of the ending's first unit.
    """

    def __init__(self, spelling: str, inventory: UnitInventory) -> None:
        self.cells = inventory.split(spelling)
        self.owners = [n for n, unit in enumerate(self.cells) for _ in segments(unit)]
        stem = len(inventory.stem(spelling))
        self.ending = sum(end <= stem for end in accumulate(map(len, self.cells)))


def align_in_units(
    weights: Floats, a: Vocabulary, b: Vocabulary, spellings: Sequence[tuple[str, str]]
) -> list[Alignment]:
    """Align pairs of spellings, one of each language, in the units of these vocabularies.

    Each side's cells join to its spelling. The words need not be in the vocabularies.
    """
    if not spellings:
        return []
    first, second = (encode([pair[side] for pair in spellings], side) for side in (0, 1))
    aligner, inventories = (
        Aligner.prepare(first, second, weights),
        (inventory_of(a), inventory_of(b)),
    )
    rows = np.arange(len(spellings), dtype=np.int32)
    alignments = []
    for row, matches in enumerate(aligner.align(rows, rows)[1].tolist()):
        x, y = map(_Units, spellings[row], inventories)
        matched = [(i, j) for i, j in enumerate(matches) if j >= 0]
        links = _links([(x.owners[i], y.owners[j]) for i, j in matched], x, y)
        alignments.append(_columns(links, x, y))
    return alignments


def _links(touching: list[tuple[int, int]], a: _Units, b: _Units) -> list[tuple[int, int]]:
    """Units that are paired one to one, from those that have matched segments.

    Vowels with vowels and consonants with consonants go first.
    """
    links: dict[int, int] = {}
    for i, j in sorted(touching, key=lambda x: is_vowel(a.cells[x[0]]) != is_vowel(b.cells[x[1]])):
        if i not in links and j not in links.values():
            links[i] = j
    return sorted(links.items())


def _columns(links: list[tuple[int, int]], a: _Units, b: _Units) -> Alignment:
    """Between two links, units of the same kind are paired too: they fill the same slot."""

    def column(i: int | None, j: int | None) -> AlignmentColumn:
        present = [(units, k) for units, k in ((a, i), (b, j)) if k is not None]
        x, y = "" if i is None else a.cells[i], "" if j is None else b.cells[j]
        is_ending = any(k >= units.ending for units, k in present)
        return AlignmentColumn(x, y, sound_class(x), sound_class(y), is_ending)

    columns, i, j = [], 0, 0
    for next_i, next_j in [*links, (len(a.cells), len(b.cells))]:
        while i < next_i and j < next_j and is_vowel(a.cells[i]) == is_vowel(b.cells[j]):
            columns.append(column(i, j))
            i, j = i + 1, j + 1
        columns += [column(k, None) for k in range(i, next_i)]
        columns += [column(None, k) for k in range(j, next_j)]
        if next_i < len(a.cells):
            columns.append(column(next_i, next_j))
        i, j = next_i + 1, next_j + 1
    return tuple(columns)
