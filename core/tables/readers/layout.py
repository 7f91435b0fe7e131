"""Where a sheet's header, labels, values and flags are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, compress, filterfalse, islice, pairwise

from core.errors import KinwordError
from core.io.sheets import Row, Sheet, heading_key
from core.tables.choices import ReadingChoices
from core.tables.dates import parse_period, split_period
from core.tables.figures import is_flag, is_missing, is_number
from core.tables.flags import from_status
from core.tables.readers.headings import TIME_KINDS, HeadingKind, kind_of

_HEADER_ROWS = 40
_SAMPLE_ROWS = 300
_FOOTNOTE = re.compile(
    r"(?:\*|[¹²³]|\(?\d\)|(?:sources?|notes?|footnotes?|(?:last |latest )?updated?|lähde|källa"
    r"|kilde|special values?|available flags)\b(?! \w)).*|.+:",
    re.IGNORECASE | re.DOTALL,
)
_ABOUT = re.compile(r"title|table|dataset|units?\b.*|.*\b(?:date|period|release|contact)\b.*", re.I)
_CODE_HEADING = re.compile(r"(?:(?:^|[\W_])(?:code|id)|numm?ero?|nr|kode?|koodi)$", re.IGNORECASE)
_Columns = list[list[str]]


class NoTableError(KinwordError):
    """The sheet holds something else, such as notes."""


@dataclass(frozen=True, slots=True)
class SheetLayout:
    """Columns count from 0. The rows of `header` and `body` are all equally wide."""

    notes: list[Row]
    """Above the header."""
    header: list[Row]
    body: list[Row]
    footnotes: list[Row]
    headings: list[str]
    labels: list[int]
    values: list[int]
    flags: dict[int, int]
    """For a column of values, the column of its flags."""
    left_out: list[int]
    """Other figures, such as a total or a change, which do not tell series apart."""


def find_layout(sheet: Sheet, choices: ReadingChoices) -> SheetLayout:
    rows = sheet.rows
    main = _main_header(sheet, choices.header_row)
    end = _body_end(rows, main)
    width = max(len(row.cells) for row in rows[main:end])
    keyed = _keyed_rows(rows[: main + 1], width)
    rows = [row if len(row.cells) == width else _padded(row, width) for row in rows]
    start = main + 1
    while start < end - 1 and _continues_header(rows[start], rows[main]):
        start += 1
    body = [row for row in rows[start:end] if row.cells != rows[main].cells]
    headings = _lowest_cells(rows[main:start])
    columns = _sort_columns(sheet.name, headings, body, choices)
    top, values = main, columns[1]
    while top and not choices.header_row and _tops_header(rows[top - 1], rows[top], values):
        top -= 1
    if not choices.header_row and all(row.cells[values[0]] for row in rows[keyed:top]):
        top = min(top, keyed)
    header = rows[top:start]
    return SheetLayout(rows[:top], header, body, rows[end:], _lowest_cells(header), *columns)


def _keyed_rows(rows: Sequence[Row], width: int) -> int:
    """Where the header starts, if it is set apart from the titles and each row names a dimension.

    The last of `rows` is the main header. Above it may be `Type of fuel,Diesel,,,`.
    """
    main = len(rows) - 1
    start = max(
        (at for at in range(1, main + 1) if rows[at].number > rows[at - 1].number + 1), default=main
    )
    stubs = [row.cells[0] for row in rows[start:main]]
    are_notes = any(_FOOTNOTE.fullmatch(s) or _ABOUT.fullmatch(s) or not s for s in stubs)
    return main if are_notes or any(len(row.cells) < width for row in rows[start:main]) else start


def _lowest_cells(header: list[Row]) -> list[str]:
    """A period stays a column's heading, though a unit may stand under it."""
    columns = zip(*(row.cells for row in reversed(header)), strict=False)
    return [next(chain(filter(parse_period, cells), filter(None, cells)), "") for cells in columns]


def _padded(row: Row, width: int) -> Row:
    return Row(row.number, row.cells + [""] * (width - len(row.cells)))


def _is_datum(cell: str) -> bool:
    return bool(cell) and (is_number(cell) or is_missing(cell))


def _main_header(sheet: Sheet, number: int) -> int:
    """The fullest row of words or periods that has numbers below it."""
    rows = sheet.rows
    if number:
        if (at := next((i for i, row in enumerate(rows) if row.number == number), None)) is None:
            raise KinwordError(f"{sheet.name} has nothing in row {number}. Choose another header.")
        return at
    top = rows[: _HEADER_ROWS + 10]
    has_data = [any(map(_is_datum, row.cells)) for row in top]
    has_figures = [any(_is_datum(c) and not _may_head(c) for c in row.cells) for row in top]

    # A title with commas in it may have more cells than the table.
    width = max((len(row.cells) for row in compress(top, has_data)), default=0)

    def header_score(at: int) -> tuple[int, ...]:
        cells = rows[at].cells
        indent = next(column for column, cell in enumerate(cells) if cell)
        filled = min(width, indent + sum(map(bool, cells)))
        known = sum(kind_of(cell) not in (None, HeadingKind.NOTE) for cell in cells)
        is_key = cells[indent].endswith(":")
        known += len(cells) > 2 and all(map(parse_period, cells[-2:]))
        return filled, not is_key, known, sum(has_data[at + 1 : at + 4]), has_data[at + 1], -at

    candidates = [
        at
        for at, is_body in enumerate(has_figures[:_HEADER_ROWS])
        if any(has_data[at + 1 : at + 10]) and not is_body
    ]
    if not candidates:
        has_numbers = any(has_data[1:])
        lack = "no header row above its numbers" if has_numbers else "no numbers under a header"
        raise NoTableError(
            f"{sheet.name} has {lack}. A table needs a row of headings, "
            "such as area, period and value, and then rows of figures."
        )
    return max(candidates, key=header_score)


def _may_head(cell: str) -> bool:
    return cell.isalpha() or parse_period(cell) is not None


def _body_end(rows: Sequence[Row], main: int) -> int:
    columns = sum(map(bool, rows[main].cells))
    for at in range(len(rows) - 1, main, -1):
        filled = [cell for cell in rows[at].cells if cell]
        is_full = len(filled) == columns > 1 and rows[at].number == rows[at - 1].number + 1
        if (is_full or any(map(_is_datum, filled[1:]))) and not _FOOTNOTE.fullmatch(filled[0]):
            return at + 1
    return min(main + 2, len(rows))


def _continues_header(row: Row, main: Row) -> bool:
    """A row of subheadings or units has no first label. Eurostat names its stub in a last row."""
    filled = [cell for cell in row.cells if cell]
    if all(re.search(r"\((Labels|Codes)\)$|^TIME$", cell) for cell in filled[:1]):
        return True
    stub = kind_of(row.cells[0].partition("/")[0])
    names_a_dimension = stub in TIME_KINDS or (stub is HeadingKind.SEX and len(filled) > 2)
    if names_a_dimension and not any(map(_is_datum, filled)):
        return True
    if row.cells[0] and main.cells[0]:
        return False
    is_periods = all(map(parse_period, filled[1:])) and not any(map(parse_period, main.cells))
    if any(map(_is_datum, filled)):
        return is_periods and not row.cells[0] and all(map(parse_period, filled))
    return not row.cells[0] or all(map(kind_of, filled))


def _tops_header(row: Row, below: Row, values: Sequence[int]) -> bool:
    over, stub = [row.cells[column] for column in values], row.cells[: values[0]]
    if row.number + 1 != below.number or not over[0] or not any(row.cells[1:]):
        return False
    if any(stub):
        under = [below.cells[column] for column in values]
        is_nested = all(lower for upper, lower in zip(over, under, strict=True) if upper)
        parts_repeats = any(over[1:]) and len(set(under)) < len(under)
        if parts_repeats or (is_nested and not all(under)):
            return not stub[-1].endswith(":")
        is_merged = len(set(under)) < len(under) and not any(below.cells[: values[0]])
        is_named = kind_of(stub[-1]) not in (None, HeadingKind.NOTE, HeadingKind.UNIT)
        return is_merged or is_named
    return len(over) == 1 or sum(map(bool, over)) > 1 or not any(below.cells[: values[0]])


def _sort_columns(
    place: str, headings: list[str], body: list[Row], choices: ReadingChoices
) -> tuple[list[int], list[int], dict[int, int], list[int]]:
    sample = body[:: max(1, len(body) // _SAMPLE_ROWS)]
    cells = [
        [row.cells[column] for row in sample if row.cells[column]]
        or [row.cells[column] for row in body if row.cells[column]][:_SAMPLE_ROWS]
        for column in range(len(headings))
    ]
    used = [column for column, filled in enumerate(cells) if filled]
    numeric = [column for column in used if _is_numeric(cells[column])]
    values = _value_columns(place, headings, cells, numeric, choices)
    if not values:
        raise NoTableError(
            f"{place} has no column of numbers. Check that it is a statistics table, "
            "with one number in a cell."
        )
    flags = {
        column - 1: column
        for column in used
        if column - 1 in values and column not in values and _holds_flags(headings, cells, column)
    }
    if shared := [c for c in used if c not in values and _is_status(headings[c], cells[c])]:
        flags = flags if len(shared) > 1 else dict.fromkeys(values, shared[0])
    left_out = {
        column
        for column in numeric
        if heading_key(headings[column]) not in _chosen(choices)
        and not _is_label(headings[column], cells[column])
        and not all(map(parse_period, cells[column]))
        and (choices.value_columns or column > values[0] or not cells[column][0].isdigit())
    }
    taken = {*values, *flags.values(), *left_out}
    labels = [c for c in used if c not in taken and not parse_period(headings[c])]
    return labels, values, flags, sorted(left_out.difference(values, flags.values()))


def _chosen(choices: ReadingChoices) -> set[str]:
    return {heading_key(choices.area_column), heading_key(choices.period_column)} - {""}


def _is_numeric(cells: list[str]) -> bool:
    present = list(islice(filterfalse(is_missing, cells), 60))
    return 2 * sum(map(is_number, present)) >= len(present)


def _is_status(heading: str, cells: list[str]) -> bool:
    """Under a bare "status" there may also be categories, such as employed and unemployed."""
    is_category = heading_key(heading) == "status" and all(
        len(cell) > 4 and not from_status(cell) for cell in set(cells)
    )
    return kind_of(heading) is HeadingKind.FLAG and not is_category


def _holds_flags(headings: list[str], cells: _Columns, column: int) -> bool:
    heading = headings[column]
    is_unnamed = not heading or re.search(r"flag|status", heading, re.IGNORECASE)
    return bool(is_unnamed) and all(map(is_flag, set(cells[column])))


def _value_columns(
    place: str, headings: list[str], cells: _Columns, numeric: list[int], choices: ReadingChoices
) -> list[int]:
    keys = [heading_key(heading) for heading in headings]
    if choices.value_columns:
        if unknown := [name for name in choices.value_columns if heading_key(name) not in keys]:
            raise KinwordError(
                f"{place} has no column {unknown[0]}. Its columns are {', '.join(headings[:20])}."
            )
        return sorted({keys.index(heading_key(name)) for name in choices.value_columns})
    numeric = [column for column in numeric if keys[column] not in _chosen(choices)]
    if dated := [c for c, heading in enumerate(headings) if cells[c] and parse_period(heading)]:
        # Columns with no heading of their own are under a merged one.
        return sorted({*dated, *(c for c in numeric if c > dated[0] and not headings[c])})
    if len(named := [c for c in numeric if kind_of(headings[c]) is HeadingKind.VALUE]) == 1:
        return named
    values = [column for column in numeric if not _is_label(headings[column], cells[column])]
    has_periods = any(kind_of(heading) is HeadingKind.PERIOD for heading in headings) or any(
        filled and all(map(parse_period, filled[:20])) and column not in values
        for column, filled in enumerate(cells)
    )
    if has_periods or choices.period_column:
        return values
    years = [column for column in values if all(map(parse_period, cells[column]))]
    if len(dated := [c for c in values if split_period(headings[c])]) > 1 or (dated and not years):
        return dated
    return [column for column in values if column not in years[:1]]


def _is_label(heading: str, cells: list[str]) -> bool:
    """Years, codes, ages and row numbers are numbers, but not statistics."""
    kind = kind_of(heading)
    if kind in (*TIME_KINDS, HeadingKind.NOTE, HeadingKind.FLAG):
        return True
    if not all(cell.isdigit() for cell in cells if not is_missing(cell)):
        return False
    if not heading and len(cells) > 1 and cells[0] in ("0", "1"):
        return len({int(b) - int(a) for a, b in pairwise(c for c in cells if c.isdigit())}) == 1
    is_code = _CODE_HEADING.search(heading) is not None
    is_padded = any(len(cell) > 1 and cell.startswith("0") for cell in cells)
    of_figures = (None, HeadingKind.VALUE, HeadingKind.INDICATOR, HeadingKind.UNIT)
    return is_code or is_padded or kind not in of_figures
