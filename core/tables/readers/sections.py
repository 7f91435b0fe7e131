"""Rows among a table's figures that head the rows below them, or give their unit."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from core.io.sheets import Row
from core.tables.cube import Categorical, Category, Dimension
from core.tables.dates import parse_period
from core.tables.figures import is_flag, is_missing, is_number
from core.tables.labels.units import read_measurement
from core.tables.readers.layout import SheetLayout

_A_MEASURE = re.compile(r"^(?:total|number of|average) |\(.+\)", re.IGNORECASE)
_RATIO = re.compile(r"[^\W\d]+ per [^\W\d]+")


def in_sections(layout: SheetLayout) -> tuple[SheetLayout, list[Dimension], list[Dimension]]:
    """The layout without such rows, each row's section, and each cell's unit."""
    if not layout.labels:
        return layout, [], []
    layout, units = _with_units(layout)
    layout, sections = _with_sections(layout)
    if not units:
        return layout, sections, []
    columns = range(len(layout.values))
    starts = np.searchsorted(list(units), [row.number for row in layout.body], "right")
    given = [[""] * len(columns), *units.values()]
    cells = Categorical.of(given[start][column] for start in starts.tolist() for column in columns)
    return layout, sections, [Dimension("unit", cells.map(Category))]


def is_lone(row: Row) -> bool:
    return row.cells.count("") == len(row.cells) - 1


def filled(texts: Sequence[str]) -> list[str]:
    """A merged cell is written once, so a blank repeats the text before it."""
    last = ""
    return [last := text or last for text in texts]


def _is_text(cell: str) -> bool:
    return not (is_missing(cell) or is_number(cell) or is_flag(cell))


def _is_unit(text: str) -> bool:
    found, rest = read_measurement(text)
    return bool(found.measure and not rest) or _RATIO.fullmatch(text) is not None


def _with_units(layout: SheetLayout) -> tuple[SheetLayout, dict[int, list[str]]]:
    """The units of the columns, by the number of the row from which on they hold."""
    units, body = {}, []
    starts = Categorical.of(row.cells[layout.values[0]] for row in layout.body)
    for row, may_be in zip(layout.body, starts.where(lambda c: not c[:1].isdigit()), strict=True):
        if may_be and (own := _units_in(row, layout)):
            units[row.number] = own
            stub = ["" if c in layout.values or x in own else x for c, x in enumerate(row.cells)]
            body += [Row(row.number, stub)] if any(stub) else []
        else:
            body.append(row)
    if not body:
        return layout, {}
    *upper, last = layout.header
    is_under_periods = bool(upper) and bool(parse_period(upper[-1].cells[layout.values[0]]))
    over = filled(_over_values(last, layout))
    # Where a unit follows, a lone word over the first rows is theirs, even one that is not known.
    is_first = is_under_periods and is_lone(last) and (bool(units) or _is_unit(over[0]))
    if is_first or (upper and units and _units_in(last, layout)):
        return replace(layout, header=upper, body=body), {last.number: over} | units
    return replace(layout, body=body), units


def _units_in(row: Row, layout: SheetLayout) -> list[str]:
    """A unit for each column of values, or none if it is another kind of row."""
    over = _over_values(row, layout)
    are_units = over[0] and all(_is_text(text) and _is_unit(text) for text in filter(None, over))
    return filled(over) if are_units else []


def _over_values(row: Row, layout: SheetLayout) -> list[str]:
    """A row's only text is for all its periods, wherever it stands."""
    over = [row.cells[column] for column in layout.values]
    is_wide = parse_period(layout.headings[layout.values[0]]) or (len(over) > 1 and not any(over))
    return [max(row.cells)] * len(over) if is_wide and is_lone(row) else over


def _with_sections(layout: SheetLayout) -> tuple[SheetLayout, list[Dimension]]:
    """Text over the figures always heads a section. A label does only if other labels repeat.

    Otherwise a label without figures may just lack them.
    """
    body = layout.body
    bare = {row.number for row in body if is_lone(row) and _is_text(max(row.cells))}
    rows = [row for row in body if row.number not in bare]
    spanning = any(r.cells.index(max(r.cells)) in layout.values for r in body if r.number in bare)
    after_gaps = {b.number for a, b in pairwise(body) if b.number > a.number + 1}
    if not rows or not (bare or after_gaps):
        return layout, []
    labels = [tuple(row.cells[column] for column in layout.labels) for row in rows]
    if not spanning and (len(set(labels)) == len(labels) or not labels[0][0]):
        return layout, []
    if spanning or body[0].number in bare:
        headings = filled([max(row.cells) if row.number in bare else "" for row in body])
        own = [text for text, row in zip(headings, body, strict=True) if row.number not in bare]
        return _under(replace(layout, body=rows), own)
    return (
        _in_blocks(layout, {body[0].number, *after_gaps}) if len(labels[0]) == 1 else (layout, [])
    )


def _in_blocks(layout: SheetLayout, starts: set[int]) -> tuple[SheetLayout, list[Dimension]]:
    """The first row after an empty one heads its block, and its figures are the block's total.

    If it has figures, it must name a measure: "Finland" does not head the countries below it.
    """
    (column,) = layout.labels
    labels = [row.cells[column] for row in layout.body]
    heads = {row.cells[column]: row for row in layout.body if row.number in starts}
    are_headings = all(is_lone(row) or _A_MEASURE.search(text) for text, row in heads.items())
    if not are_headings or sum(text in heads for text in labels) > len(heads):
        return layout, []
    headings = filled([text if text in heads else "" for text in labels])
    body = []
    for at, (row, text) in enumerate(zip(layout.body, labels, strict=True)):
        if text in heads or read_measurement(text)[0].unit:  # With its own unit it is no part.
            headings[at], text = text, "Total"
        body.append(Row(row.number, [*row.cells[:column], text, *row.cells[column + 1 :]]))
    return _under(replace(layout, body=body), headings)


def _under(layout: SheetLayout, headings: list[str]) -> tuple[SheetLayout, list[Dimension]]:
    """The header's last row may be the first of the headings."""
    *upper, last = layout.header
    if upper and not headings[0] and is_lone(last) and last.cells[layout.values[0]]:
        layout, headings = replace(layout, header=upper), [h or max(last.cells) for h in headings]
    return layout, [Dimension("section", Categorical.of(headings).map(Category), is_header=True)]
