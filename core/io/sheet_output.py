"""Writing rows as TSV, CSV or XLSX. `sheets` reads them."""

import csv
import io
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TextIO

from core.errors import KinwordError

if TYPE_CHECKING:
    from xlsxwriter.worksheet import Worksheet

CellValue = str | int | float

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SHEET_ROWS = 1_048_575  # Excel's limit, less the header.
# A workbook is written faster from memory, but a longer one would take too much of it.
_ROWS_IN_MEMORY = 100_000


@dataclass(frozen=True, slots=True)
class OutputSheet:
    """Rows to write under a header. `title` names the sheet in a workbook."""

    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[CellValue]]


def write_tsv(stream: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    if header:
        writer.writerow(header)
    writer.writerows(rows)


def is_formula(cell: object) -> bool:
    """Whether a spreadsheet program would run this cell of a CSV file."""
    return isinstance(cell, str) and cell.startswith(_FORMULA_STARTS)


def csv_for_spreadsheets(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV that opens with the right letters, and in which no text is run as a formula."""

    def inert(cell: object) -> object:
        return f"'{cell}" if is_formula(cell) else cell

    stream = io.StringIO()
    csv.writer(stream).writerows(map(inert, row) for row in rows)
    return stream.getvalue().encode("utf-8-sig")


def write_text(sheet: OutputSheet, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_tsv(stream, sheet.header, sheet.rows)


def write_workbook(sheets: Sequence[OutputSheet], path: Path) -> None:
    import xlsxwriter

    contents = [list(islice(sheet.rows, _SHEET_ROWS + 1)) for sheet in sheets]
    longest = max(map(len, contents))
    if longest > _SHEET_ROWS:
        raise KinwordError("That is more rows than a spreadsheet holds. Export it as TSV.")
    options = {"constant_memory": longest > _ROWS_IN_MEMORY}
    with path.open("wb") as stream, xlsxwriter.Workbook(stream, options) as book:
        for sheet, rows in zip(sheets, contents, strict=True):
            worksheet = book.add_worksheet(sheet.title)
            worksheet.write_row(0, 0, sheet.header, book.add_format({"bold": True}))
            worksheet.freeze_panes(1, 0)
            worksheet.set_column(0, len(sheet.header) - 1, 14)
            _fill(worksheet, rows)


def as_file(sheet: OutputSheet, suffix: Literal["xlsx", "tsv"]) -> bytes:
    """The bytes of an XLSX or TSV file, for a download."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        if suffix == "xlsx":
            write_workbook([sheet], path)
        else:
            write_text(sheet, path)
        return path.read_bytes()


def _fill(worksheet: "Worksheet", rows: Iterable[Sequence[CellValue]]) -> None:
    """Text is written as text, so `=1+1` is no formula and `007` no number."""
    for number, row in enumerate(rows, start=1):
        for column, cell in enumerate(row):
            if not isinstance(cell, str):
                worksheet.write_number(number, column, cell)
            elif cell:
                worksheet.write_string(number, column, cell)
