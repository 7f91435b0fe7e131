"""Aligning all the words of a cognate set in one grid."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz import fuzz

from core.cognates.alignment import align, align_cells, gains_for
from core.text.sounds import segments

_SAMPLE = 12  # Words against which typicality is measured. A judgement, to bound the time.


def align_all(spellings: Sequence[str]) -> list[list[str]]:
    """A row of cells for each word, all of one length. A gap is "".

    Progressive alignment (Feng and Doolittle 1987): each word, the most typical first, is
    aligned with the columns of those before it, so the time grows linearly with the set.
    """
    if len(spellings) == 2:
        columns = align(*spellings)
        return [[column[side] for column in columns] for side in (0, 1)]
    distinct = list(dict.fromkeys(spellings))
    others = distinct[:: len(distinct) // _SAMPLE + 1]
    distinct.sort(key=lambda word: -sum(fuzz.ratio(word, other) for other in others))
    grid: list[_ProfileColumn] = []
    for spelling in distinct:
        grid = _with_word(grid, spelling)
    return [[column.cells.get(spelling, "") for column in grid] for spelling in spellings]


class _ProfileColumn:
    """One column of the alignment so far: each word's segment, and how often each occurs."""

    def __init__(self) -> None:
        self.cells: dict[str, str] = {}
        self.counts: Counter[str] = Counter()

    def add(self, spelling: str, segment: str) -> None:
        self.cells[spelling] = segment
        self.counts[segment] += 1

    def gains(self, others: Sequence[str]) -> dict[str, float]:
        """Each segment's sum-of-pairs score against the column, so a fuller one attracts more."""
        weighted = [(gains_for(segment), count) for segment, count in self.counts.items()]
        return {other: sum([gains[other] * n for gains, n in weighted]) for other in others}


def _with_word(grid: list[_ProfileColumn], spelling: str) -> list[_ProfileColumn]:
    cells = segments(spelling)
    columns = {str(number): column for number, column in enumerate(grid)}
    gains = {name: column.gains(cells) for name, column in columns.items()}
    widened = []
    for name, segment in align_cells(list(columns), cells, gains.__getitem__):
        widened.append(columns[name] if name else _ProfileColumn())
        if segment:
            widened[-1].add(spelling, segment)
    return widened
