"""Aligning all the words of a cognate set in one grid."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz import fuzz

from core.cognates.alignment import align, align_cells, gains_for
from core.text.sounds import segments

_GUIDES = 12


def align_all(spellings: Sequence[str]) -> list[list[str]]:
    """A row of cells for each word, all of one length. A gap is "".

    Progressive alignment (Feng and Doolittle 1987): each word, the most typical first, is
    aligned with the columns of those before it, so the time grows linearly with the set.
    """
    if len(spellings) == 2:
        columns = align(*spellings)
        return [[column[side] for column in columns] for side in (0, 1)]
    distinct = list(dict.fromkeys(spellings))
    guides = distinct[:: len(distinct) // _GUIDES + 1]
    distinct.sort(key=lambda word: -sum(fuzz.ratio(word, guide) for guide in guides))
    grid: list[_Column] = []
    for spelling in distinct:
        grid = _with_word(grid, spelling)
    return [[column.cells.get(spelling, "") for column in grid] for spelling in spellings]


class _Column:
    def __init__(self) -> None:
        self.cells: dict[str, str] = {}
        self.counts: Counter[str] = Counter()

    def add(self, spelling: str, segment: str) -> None:
        self.cells[spelling] = segment
        self.counts[segment] += 1

    def gains(self, others: Sequence[str]) -> dict[str, float]:
        """The gains against all its cells, summed, so that a fuller column attracts more."""
        weighed = [(gains_for(segment), count) for segment, count in self.counts.items()]
        return {other: sum([gains[other] * n for gains, n in weighed]) for other in others}


def _with_word(grid: list[_Column], spelling: str) -> list[_Column]:
    cells = segments(spelling)
    columns = {str(number): column for number, column in enumerate(grid)}
    gains = {name: column.gains(cells) for name, column in columns.items()}
    widened = []
    for name, segment in align_cells(list(columns), cells, gains.__getitem__):
        widened.append(columns[name] if name else _Column())
        if segment:
            widened[-1].add(spelling, segment)
    return widened
