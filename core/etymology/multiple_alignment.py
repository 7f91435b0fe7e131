"""Aligning all the words of an etymon in one grid."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from rapidfuzz import fuzz

from core.cognates.alignment import align, align_cells, gains_for
from core.etymology.etymon import Etymon, Role
from core.etymology.proposal.sets import Proposal
from core.lexicon.entries import Word
from core.text.sounds import segments

_SAMPLE = 12  # Words against which typicality is measured. A judgement, to bound the time.

_Cells = tuple[str, ...]
_letters = cache(segments)


def align_all(spellings: Sequence[str]) -> list[list[str]]:
    """A row of letters for each word, all of one length. A gap is ""."""
    if len(spellings) == 2:
        columns = align(*spellings)
        return [[column[side] for column in columns] for side in (0, 1)]
    return align_units([tuple(segments(spelling)) for spelling in spellings])


def align_etymon(etymon: Etymon, split: Callable[[Word], Sequence[str]]) -> dict[int, list[str]]:
    """A row for each reflex, by word id. Rows that were aligned by hand stay as they are."""
    by_hand = etymon.alignment
    words = [member.word for member in etymon.in_role(Role.REFLEX)]
    others = [word for word in words if word.id not in by_hand]
    rows = align_units([tuple(split(word)) for word in others], list(by_hand.values()))
    found = dict(zip([*by_hand, *(word.id for word in others)], rows, strict=True))
    return {word.id: found[word.id] for word in words}


def align_proposal(
    proposal: Proposal, split: Callable[[Word], Sequence[str]]
) -> dict[int, list[str]]:
    """A row for each candidate, by word id. Alternatives are fitted to the best words' columns."""
    best = {row.best.word.id: tuple(split(row.best.word)) for row in proposal.rows}
    others = {x.word.id: tuple(split(x.word)) for row in proposal.rows for x in row.alternatives}
    rows = _align_in_turn(tuple(best.values()), tuple(others.values()))
    return dict(zip([*best, *others], map(list, rows), strict=True))


@lru_cache(maxsize=512)  # The cards in hand are sent again after each answer.
def _align_in_turn(first: tuple[_Cells, ...], then: tuple[_Cells, ...]) -> list[list[str]]:
    return align_units(then, [tuple(row) for row in align_units(first)])


def align_units(words: Sequence[_Cells], fixed: Sequence[_Cells] = ()) -> list[list[str]]:
    """The rows that are `fixed` already, and then one for each word, which is given in its units.

    Progressive alignment (Feng and Doolittle 1987): each word, the most typical first, is
    aligned with the columns of those before it, so the time grows linearly with the set.
    """
    grid = [_ProfileColumn() for _ in (fixed[0] if fixed else ())]
    for number, row in enumerate(fixed):
        for column, cell in zip(grid, row, strict=True):
            column.add(number, cell)
    distinct = list(dict.fromkeys(words))
    others = ["".join(word) for word in distinct[:: len(distinct) // _SAMPLE + 1]]
    distinct.sort(key=lambda word: -sum(fuzz.ratio("".join(word), other) for other in others))
    for word in distinct:
        grid = _with_word(grid, word)
    keys: list[int | _Cells] = [*range(len(fixed)), *words]
    return [[column.cells.get(key, "") for column in grid] for key in keys]


class _ProfileColumn:
    """One column of the alignment so far: each word's unit, and how often each occurs."""

    def __init__(self) -> None:
        self.cells: dict[int | _Cells, str] = {}
        self.counts: Counter[str] = Counter()

    def add(self, word: int | _Cells, unit: str) -> None:
        if unit:
            self.cells[word] = unit
            self.counts[unit] += 1

    def gains(self, others: Sequence[str]) -> dict[str, float]:
        """Each unit's sum-of-pairs score against the column, so a fuller one attracts more."""
        counts = self.counts.items()
        return {other: sum([_gain(unit, other) * n for unit, n in counts]) for other in others}


def _with_word(grid: list[_ProfileColumn], word: _Cells) -> list[_ProfileColumn]:
    columns = {str(number): column for number, column in enumerate(grid)}
    gains = {name: column.gains(word) for name, column in columns.items()}
    widened = []
    for name, unit in align_cells(list(columns), word, gains.__getitem__):
        widened.append(columns[name] if name else _ProfileColumn())
        widened[-1].add(word, unit)
    return widened


@cache
def _gain(a: str, b: str) -> float:
    """The mean gain of each letter of the shorter unit with its best match in the longer."""
    shorter, longer = sorted((_letters(a), _letters(b)), key=len)
    return sum([max(map(gains_for(x).__getitem__, longer)) for x in shorter]) / len(shorter)
