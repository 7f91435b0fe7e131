"""Sheets that hold several tables below one another."""

from dataclasses import replace
from itertools import pairwise

from core.io.sheets import Row, Sheet
from core.tables.choices import Question, ReadingChoices
from core.tables.dates import parse_period
from core.tables.figures import is_number
from core.tables.readers.headings import kind_of
from core.tables.readers.sections import is_lone

_TOP_ROWS = 60
_MAX_ANSWERS = 30


def one_table(sheet: Sheet, choices: ReadingChoices) -> Sheet:
    """Of tables stacked in one sheet, the one whose header the user chose. Asks if none is."""
    rows = sheet.rows
    breaks = [
        at
        for at, (above, row) in enumerate(pairwise(rows[:-1]), start=1)
        if row.number > above.number + 1 or is_lone(above)
    ]
    if not breaks:
        return sheet
    first = next((at for at, row in enumerate(rows[:_TOP_ROWS]) if _heads_table(row)), len(rows))
    later = [at for at in breaks if at > first + 1 and _starts_another(rows, at, rows[first])]
    heads = (at for at in (first, *later) if at < len(rows) - 1)
    headers = [at for at in heads if any(map(is_number, rows[at + 1].cells[1:]))]
    if len(headers) < 2:
        return sheet
    starts = [0, *(at - is_lone(rows[at - 1]) for at in headers[1:]), len(rows)]
    tables = [rows[start:end] for start, end in pairwise(starts)]
    for table in tables:
        if table[0].number <= choices.header_row <= table[-1].number:
            return replace(sheet, rows=table)
    titles = [", ".join(filter(None, table[0].cells[:5])) for table in tables]
    numbers = [str(rows[at].number) for at in headers[:_MAX_ANSWERS]]
    raise Question(
        f"{sheet.name} holds several tables, one below another. "
        "Which row has the headings of the one that you want?",
        choice="header_row",
        answers=dict(zip(numbers, titles, strict=False)),
    )


def _heads_table(row: Row) -> bool:
    first, *others = row.cells
    others = [cell for cell in others if cell]
    is_stub = not first.endswith(":") and (not first or bool(kind_of(first)) or len(others) > 1)
    return is_stub and bool(others) and all(parse_period(c) or not is_number(c) for c in others)


def _starts_another(rows: list[Row], at: int, first: Row) -> bool:
    """A header that is only repeated, as at the top of a printed page, starts nothing."""
    row = rows[at]
    is_stub = row.cells[0] == first.cells[0] or kind_of(row.cells[0]) is not None
    return is_stub and _heads_table(row) and (row.cells != first.cells or is_lone(rows[at - 1]))
