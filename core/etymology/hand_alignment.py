"""Alignments that were corrected by hand: as they are typed, and as they are counted."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from core.cognates.correspondences import Row, correspondences_in
from core.errors import KinwordError
from core.lexicon.entries import Word
from core.text.sounds import sound_class
from core.text.spelling import unify

if TYPE_CHECKING:
    from core.cognates.ranker.units import UnitInventory

_GAP, _SPACE = "-", "_"


def as_typed(row: Sequence[str]) -> str:
    """Such as "g uo ll i -". A space within the word is "_"."""
    return " ".join(cell.replace(" ", _SPACE) or _GAP for cell in row)


def typed_alignment(lines: Mapping[Word, str]) -> dict[int, tuple[str, ...]]:
    """The rows by word id. Short rows end in gaps. Raises if a line does not spell its word."""
    rows = {word.id: _cells(word, line) for word, line in lines.items()}
    width = max(map(len, rows.values()))
    return {word: (*row, *[""] * (width - len(row))) for word, row in rows.items()}


def correspondences_by_hand(
    rows: Sequence[Sequence[str]], inventories: Sequence["UnitInventory"]
) -> Row:
    """The sound correspondences of two rows of a hand alignment, in lower case."""
    from core.cognates.ranker.unit_alignment import AlignmentColumn

    a, b = ([cell.lower() for cell in row] for row in rows)
    endings = zip(*map(_in_ending, (a, b), inventories), strict=True)
    columns = [
        AlignmentColumn(x, y, sound_class(x), sound_class(y), any(is_ending))
        for x, y, is_ending in zip(a, b, endings, strict=True)
        if x or y
    ]
    return correspondences_in(columns)


def _in_ending(row: Sequence[str], inventory: "UnitInventory") -> list[bool]:
    stem = len(inventory.stem("".join(row)))
    ends = accumulate(map(len, row))
    return [bool(cell) and end > stem for cell, end in zip(row, ends, strict=True)]


def _cells(word: Word, line: str) -> list[str]:
    """The cells of a typed line. A hyphen is a gap, unless the word has one at that place."""
    rest, cells = word.spelling, []
    for token in line.split():
        readings = token, unify(token).replace(_SPACE, " "), "" if token == _GAP else token
        cells.append(next(filter(rest.startswith, readings), token))
        rest = rest.removeprefix(cells[-1])
    if "".join(cells) != word.spelling:
        raise KinwordError(
            f"“{line}” does not spell {word.spelling}. Move only the spaces, and type - for a gap."
        )
    return cells
