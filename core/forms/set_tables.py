"""Tables of cognate sets: a row for each set, with its id and then a word for each language."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

from core.errors import KinwordError
from core.io import limits
from core.io.files import File
from core.io.sheets import Row, Sheet, heading_key, read_sheets

WANTED = "?"
_NO_WORD = frozenset(["", WANTED, "-", "–", "—", "NA", "N/A", "#N/A", "n/a", "NULL", "null"])
_MOST_SETS, _MOST_COLUMNS = 100_000, 500
_LAYOUT = "The first row names an id column and then the languages, and each other row is a set."


@dataclass(frozen=True)
class SetTable:
    """Every row has as many cells as `header`, and begins with its id."""

    name: str
    header: list[str]
    rows: list[Row]

    @cached_property
    def languages(self) -> list[str]:
        """Each column's key, by which the headings of two tables are compared."""
        return [heading_key(_composed(heading)) or heading for heading in self.header[1:]]

    @cached_property
    def sets(self) -> list[dict[str, str]]:
        """Each row's words by language."""
        return [
            {
                language: " ".join(_composed(cell).split())
                for language, cell in zip(self.languages, row.cells[1:], strict=True)
                if cell not in _NO_WORD
            }
            for row in self.rows
        ]


def read_set_table(file: File) -> SetTable:
    """From the first sheet. Titles, notes and empty columns around the table are left out."""
    sheet = next(iter(read_sheets(file)), Sheet(file.name, []))
    limits.refuse_over(_MOST_SETS, len(sheet.rows), what="rows", place=sheet.name)
    rows = _without_empty_columns([row for row in sheet.rows if _filled(row) > 1], sheet.name)
    if len(rows) < 2 or len(rows[0].cells) < 3:
        raise KinwordError(f"{sheet.name} has no cognate sets of two or more languages. {_LAYOUT}")
    widest = max(map(_filled, rows))
    header = next((row for row in rows if all(row.cells[1:])), rows[0])
    # Above the header there may be titles, but nothing that is as wide as a set.
    if any(2 * _filled(row) > widest + 1 for row in rows if row.number < header.number):
        header = rows[0]
    below = [row for row in rows if row.number > header.number and row.cells != header.cells]
    table = SetTable(sheet.name, header.cells, below)
    _check(table, f"{sheet.name}, row {header.number}")
    return table


def _without_empty_columns(rows: list[Row], name: str) -> list[Row]:
    used = sorted({place for row in rows for place, cell in enumerate(row.cells) if cell})
    limits.refuse_over(_MOST_COLUMNS, len(used), what="columns", place=name)
    return [Row(n, [cells[at] if at < len(cells) else "" for at in used]) for n, cells in rows]


def _check(table: SetTable, header_place: str) -> None:
    languages = table.languages
    for number, (language, heading) in enumerate(zip(languages, table.header[1:], strict=True)):
        if heading in ("", WANTED):
            raise KinwordError(
                f"{header_place} names no language in column {number + 2}. {_LAYOUT}"
            )
        if language in languages[:number]:
            raise KinwordError(f"{header_place} has two columns for {heading}. Rename one.")
    for row in table.rows:
        place = f"{table.name}, row {row.number}"
        if row.cells[0] == WANTED:
            raise KinwordError(f"{place} has {WANTED} for its id. {_LAYOUT}")
        longest = max(len(cell.replace(" ", "")) for cell in row.cells[1:])
        limits.refuse_over(limits.WORD_LETTERS, longest, what="letters in a word", place=place)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
