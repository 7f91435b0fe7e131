"""Words aligned in a grid, each cell coloured by its sound class."""

from collections.abc import Sequence
from html import escape

from core.cognates.correspondences import Row, WordPosition
from core.etymology.multiple_alignment import align_all
from core.text.sounds import SoundClass, sound_class

# Translucent, so that the page's own text colour reads on them in both themes.
_COLOURS = {
    SoundClass.VOWEL: "230 185 40",
    SoundClass.LABIAL: "230 90 90",
    SoundClass.DENTAL: "70 130 235",
    SoundClass.SIBILANT: "40 185 200",
    SoundClass.VELAR: "150 100 225",
    SoundClass.LARYNGEAL: "225 110 190",
    SoundClass.NASAL: "70 180 90",
    SoundClass.LIQUID: "240 130 40",
    SoundClass.GLIDE: "160 190 60",
    SoundClass.MARK: "140 140 140",
    SoundClass.OTHER: "140 140 140",
}
_TABLE = "border-collapse:separate;border-spacing:2px;width:auto;white-space:nowrap"
_CELL = "box-sizing:border-box;min-width:1.9em;padding:2px 5px;border-radius:4px;text-align:center"
_TEXT = "padding:2px 10px;text-align:left;font-weight:normal"


def alignment_html(
    spellings: Sequence[str], *, before: Sequence[str] = (), after: Sequence[str] = ()
) -> str:
    """Align two or more words. `before` and `after` give each row a text on either side."""
    return grid_html(align_all(spellings), before=before, after=after)


def correspondences_html(row: Row) -> str:
    """Two words in their units. The endings, which are not aligned, have a hyphen and no colour."""
    marks = ["-" * (found.place is WordPosition.ENDING) for found in row]
    columns = [(x.a and mark + x.a, x.b and mark + x.b) for x, mark in zip(row, marks, strict=True)]
    return grid_html(list(zip(*columns, strict=True)))


def sound_colour(segment: str) -> str:
    return f"rgb({_COLOURS[sound_class(segment)]} / .3)"


def grid_html(
    rows: Sequence[Sequence[str]], *, before: Sequence[str] = (), after: Sequence[str] = ()
) -> str:
    """Rows of aligned cells as HTML that needs no style sheet. All text is escaped."""
    lines = []
    for number, row in enumerate(rows):
        head = f'<th style="{_TEXT};padding-left:0">{escape(before[number])}</th>' if before else ""
        tail = f'<td style="{_TEXT};opacity:.75">{escape(after[number])}</td>' if after else ""
        lines.append(f"<tr>{head}{''.join(map(_cell, row))}{tail}</tr>")
    table = f'<table class="alignment" style="{_TABLE}">{"".join(lines)}</table>'
    return f'<div style="overflow-x:auto">{table}</div>'


def _cell(segment: str) -> str:
    if not segment:
        return f'<td style="{_CELL};opacity:.45">–</td>'
    kind, colour = sound_class(segment), f"background:{sound_colour(segment)}"
    return f'<td title="{kind}" style="{_CELL};{colour}">{escape(segment)}</td>'
