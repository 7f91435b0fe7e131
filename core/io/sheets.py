"""Rows of text from CSV, TSV and spreadsheet files, however they were saved."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from core.errors import KinwordError
from core.io import limits
from core.io.files import File
from core.io.workbooks import is_workbook, read_workbook

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
# Each with its weight in `_regularity`, by judgement: commas also occur in numbers and labels.
_SEPARATORS = {"\t": 1.3, ";": 1.1, ",": 1.0, "|": 1.0}
_SAMPLE_ROWS = 200
_HEADER_ROWS = 30

Columns = Mapping[str, Collection[str]]
"""For each column's name, the other headings that users give it."""


class Row(NamedTuple):
    """The trimmed cells of a row, and its number as the user's editor shows it."""

    number: int
    cells: list[str]


SeparatorScore = Callable[[list[Row], str], float]
"""How well a separator fits a file, given the first rows as that separator splits them."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows that are not empty. `name` names the file and, in a workbook, the sheet."""

    name: str
    rows: list[Row]


@dataclass(frozen=True, slots=True)
class NamedRow:
    """A row under a header. Every known column is in `values`; an absent one is empty."""

    place: str
    values: dict[str, str]


def read_sheets(
    file: File, *, separator: str | None = None, score: SeparatorScore | None = None
) -> list[Sheet]:
    """Every sheet of a workbook that has content, or the one sheet of a text file.

    Unless it is given, a text file's separator is the one with the best `score`: by default, the
    one that splits the most rows into the same number of cells.
    """
    if is_workbook(file):
        sheets = (
            Sheet(name, [Row(number, cells) for number, cells in rows if any(cells)])
            for name, rows in read_workbook(file)
        )
        return [sheet for sheet in sheets if sheet.rows]
    text = file.text()
    return [_text_sheet(file.name, text, separator or _guess_separator(text, score or _regularity))]


def read_records(file: File, columns: Columns, *, required: Collection[str]) -> list[NamedRow]:
    """The rows below the header that has the required columns, from every sheet that has one."""
    sheets = read_sheets(file, score=header_width(columns, required))
    headed = [(s, header) for s in sheets if (header := find_header(s.rows, columns, required))]
    if not headed:
        raise KinwordError(
            f"{file.name} has no header row with {', '.join(required)}. "
            "Add a first row that names the columns."
        )
    return [record for sheet, header in headed for record in _records(sheet, header, columns)]


def find_header(rows: Sequence[Row], columns: Columns, required: Collection[str]) -> Row | None:
    """The header, below any title, with each known heading replaced by its column's name."""
    names = {heading_key(h): name for name, others in columns.items() for h in (name, *others)}
    for row in rows[:_HEADER_ROWS]:
        cells = [names.get(heading_key(cell), cell) for cell in row.cells]
        if all(name in cells for name in required):
            return Row(row.number, cells)
    return None


def heading_key(heading: str) -> str:
    """A heading without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def header_width(columns: Columns, required: Collection[str]) -> SeparatorScore:
    """Score a separator by the number of cells in the header that it gives, or 0 for no header."""

    def score(rows: list[Row], _separator: str) -> int:
        header = find_header(rows, columns, required)
        return len(header.cells) if header else 0

    return score


def _records(sheet: Sheet, header: Row, columns: Columns) -> Iterator[NamedRow]:
    for name in columns:
        if header.cells.count(name) > 1:
            raise KinwordError(
                f"{sheet.name}, row {header.number} has two columns for {name}. Rename one."
            )
    blank = dict.fromkeys(columns, "")
    for row in sheet.rows:
        if row.number <= header.number:
            continue
        place = f"{sheet.name}, row {row.number}"
        if any(row.cells[len(header.cells) :]):
            raise KinwordError(
                f"{place} has more cells than the header. Give each column a heading, "
                "and put quotation marks around any cell that holds the separator."
            )
        yield NamedRow(place, blank | dict(zip(header.cells, row.cells, strict=False)))


def _guess_separator(text: str, score: SeparatorScore) -> str:
    """Try each separator on the first rows. The earlier wins a tie, so a lone column is TSV."""
    return max(_SEPARATORS, key=lambda separator: score(_sample(text, separator), separator))


def _regularity(rows: list[Row], separator: str) -> float:
    """The mean of two counts: the rows that are split, and those of the commonest width."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return (widths.total() + max(widths.values(), default=0)) / 2 * _SEPARATORS[separator]


def _sample(text: str, separator: str) -> list[Row]:
    try:
        return list(islice(_split(text[:200_000], separator, strict=False), _SAMPLE_ROWS))
    except csv.Error:
        return []


def _text_sheet(name: str, text: str, separator: str) -> Sheet:
    limits.refuse_many_lines(text, place=name)
    limits.refuse_over(limits.CELLS, text.count(separator), what="cells", place=name)
    rows: list[Row] = []
    try:
        rows.extend(_split(text, separator, strict=True))
    except csv.Error as error:
        if mended := _with_stray_quotation_marks(text, separator):
            return Sheet(name, mended)
        raise KinwordError(
            f"{name}, row {rows[-1].number + 1 if rows else 1} has a quotation mark that is not "
            f"closed, or a cell of over {csv.field_size_limit():,} letters. Mend that cell."
        ) from error
    return Sheet(name, rows)


def _with_stray_quotation_marks(text: str, separator: str) -> list[Row]:
    """A typed cell such as `"fish" (big)` is read leniently; [] if its quote spans rows."""
    try:
        *rows, last = _split(f"{text}\nend", separator, strict=False)
    except csv.Error:
        return []
    return [] if any("\n" in cell for row in (*rows, last) for cell in row.cells) else rows


def _split(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    stream = _lines(text)
    if separator == "\t" and not _is_quoted_tsv(text):
        reader = csv.reader(stream, delimiter="\t", quoting=csv.QUOTE_NONE)
    else:
        reader = csv.reader(
            stream, delimiter=separator, strict=strict, skipinitialspace=separator != "\t"
        )
    for number, cells in enumerate(reader, start=1):
        trimmed = list(map(str.strip, cells))
        if any(trimmed) and not (number == 1 and trimmed[0].startswith("sep=")):
            yield Row(number, trimmed)


def _lines(text: str) -> Iterator[str]:
    """With any line ends. A `StringIO` would hold a copy at four bytes a letter."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")


def _is_quoted_tsv(text: str) -> bool:
    """Spreadsheets quote the cells of a TSV file. In a typed one, a quotation mark is text."""
    if '"' not in text:
        return False
    try:
        reader = csv.reader(_lines(text), delimiter="\t", strict=True)
        return not any("\t" in cell and "\n" in cell for cells in reader for cell in cells)
    except csv.Error:
        return False
