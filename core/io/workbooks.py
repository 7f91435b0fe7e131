"""The cells of XLSX, XLS and ODS workbooks, as the text that their user sees."""

import html
import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import product
from pathlib import PurePosixPath

from lxml import etree

from core.errors import KinwordError
from core.io import limits
from core.io.files import DAMAGED_ARCHIVE, File, read_member

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BUILT_IN_PER_CENT = {"9", "10"}
_LITERAL_TEXT = re.compile(r'"[^"]*"|\\.')
_FILLED_COLUMN = re.compile(rb' r="([A-Z]{1,7})\d+"[^<>/]*>')
_FILLED_ROW = re.compile(rb' r="[A-Z]+(\d{1,10})"[^<>/]*>')
_STYLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,7})"[^<>]*? s="(\d{1,6})"')
_ERROR_CELL = re.compile(
    rb' r="([A-Z]+\d+)"[^<>]*? t="e"[^<>]*>(?:<f[^<>]*>(?:[^<>]*</f>)?)?<v>(#[!-;?-Z]{1,15})</v>'
)
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*)>")
_ODS_NAME = re.compile(rb'table:name="([^"]*)"')
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,18})"')

_Places = set[tuple[int, int]]
Rows = Iterator[tuple[int, list[str]]]
"""The rows that have content, each with its number from 1."""


def is_workbook(file: File) -> bool:
    """By content, since some agencies serve tab-separated text under a name such as `data.xls`."""
    return file.data.startswith((_ZIP, _XLS))


def error_cells(file: File) -> Iterator[tuple[str, str, str]]:
    """The sheet, cell and text of each error, such as #DIV/0!, in XLSX. They are read as empty."""
    if file.data.startswith(_ZIP):
        with file.archive() as archive:
            for title, member in _worksheets(archive):
                markup = _markup(archive, member)
                for cell in _ERROR_CELL.finditer(markup) if b' t="e"' in markup else ():
                    yield title, cell[1].decode(), cell[2].decode()


def read_workbook(file: File) -> Iterator[tuple[str, Rows]]:
    """Each sheet's place, for messages, and its rows."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        per_cent = _inspect(file) if file.data.startswith(_ZIP) else {}
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        for title in workbook.sheet_names:
            place = f"{file.name}, sheet {title}" if len(workbook.sheet_names) > 1 else file.name
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
            yield place, _rows(sheet.to_python(skip_empty_area=False), per_cent.get(title, set()))
    except (CalamineError, etree.XMLSyntaxError, *DAMAGED_ARCHIVE) as error:
        raise KinwordError(
            f"{file.name} cannot be opened as a spreadsheet. "
            "Save it as XLSX or CSV, with no password."
        ) from error


def _rows(grid: list[list], per_cent: _Places) -> Rows:
    for number, cells in enumerate(grid, start=1):
        if cells.count("") < len(cells):
            yield number, [_text(c, (number, n) in per_cent) for n, c in enumerate(cells, start=1)]


def _text(cell: object, is_per_cent: bool) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell * 100:.14g}%" if is_per_cent else f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell).strip()


def _inspect(file: File) -> dict[str, _Places]:
    """Refuse a workbook that is too large, and find each sheet's cells that show per cent.

    Calamine does neither: it fills the rectangle up to the last cell, and gives 6.8% as 0.068.
    """
    with file.archive() as archive:
        if "content.xml" in archive.namelist():
            return _inspect_ods(file, _markup(archive, "content.xml"))
        styles, size, per_cent = _per_cent_styles(archive), 0, {}
        for title, member in _worksheets(archive):
            markup = _markup(archive, member)
            size += _xlsx_size(markup)
            _refuse_large(file, size)
            styled = _STYLED_CELL.finditer(markup) if styles else ()
            per_cent[title] = {(int(c[2]), _column(c[1])) for c in styled if int(c[3]) in styles}
        return per_cent


def _refuse_large(file: File, size: int) -> None:
    if size > limits.CELLS:
        remedy = "Delete any stray cell far from the table (Ctrl+End finds it), or split the file."
        raise limits.LimitError(limits.CELLS, what="cells", place=file.name, remedy=remedy)


def _markup(archive: zipfile.ZipFile, name: str) -> bytes:
    return read_member(archive, archive.getinfo(name))


def _part(archive: zipfile.ZipFile, name: str) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    return etree.fromstring(
        _markup(archive, name) if name in archive.namelist() else b"<a/>", parser
    )


def _worksheets(archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    """Each sheet's title, and its member of the archive."""
    links = _part(archive, "xl/_rels/workbook.xml.rels").iter("{*}Relationship")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in _part(archive, "xl/workbook.xml").iter("{*}sheet"):
        target = targets["".join(sheet.xpath("@*[local-name() = 'id']"))]
        yield sheet.get("name", ""), str(PurePosixPath("/xl", target)).lstrip("/")


def _per_cent_styles(archive: zipfile.ZipFile) -> set[int]:
    styles = _part(archive, "xl/styles.xml")
    formats = _BUILT_IN_PER_CENT | {
        custom.get("numFmtId")
        for custom in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in _LITERAL_TEXT.sub("", custom.get("formatCode", ""))
    }
    used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {number for number, style in used if style.get("numFmtId") in formats}


def _column(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _xlsx_size(markup: bytes) -> int:
    columns, rows = (
        {cell[1] for cell in p.finditer(markup)} for p in (_FILLED_COLUMN, _FILLED_ROW)
    )
    return max(map(_column, columns), default=0) * max(map(int, rows), default=0)


def _inspect_ods(file: File, markup: bytes) -> dict[str, _Places]:
    """ODS says how often a row or a cell is repeated, and pads each sheet with empty ones."""
    per_cent: dict[str, _Places] = {}
    places: _Places = set()
    earlier = column = height = width = 0
    rows = range(1, 1)
    for tag in _ODS_TAG.finditer(markup):
        repeats = int(match[1]) if (match := _ODS_REPEATS.search(tag[2])) else 1
        if tag[1] == b"-row":
            rows, column = range(rows.stop, rows.stop + repeats), 0
        elif tag[1] == b"-cell":
            column += repeats
            if b"value" in tag[2]:
                height, width = rows.stop - 1, max(width, column)
                _refuse_large(file, earlier + height * width)
            if b'value-type="percentage"' in tag[2]:
                places.update(product(rows, range(column - repeats + 1, column + 1)))
        else:
            earlier, rows, height, width = earlier + height * width, range(1, 1), 0, 0
            title = name[1].decode() if (name := _ODS_NAME.search(tag[2])) else ""
            places = per_cent[html.unescape(title)] = set()
    return per_cent
