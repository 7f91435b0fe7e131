import io

import openpyxl
import pytest

from core.io.files import File
from core.tables.choices import ReadingChoices
from core.tables.listing import observation_rows
from core.tables.reading import read_table


@pytest.fixture
def read():
    """Read text, in which `|` ends a row, or a `File`."""

    def reading(content, name="table.csv", **choices):
        if isinstance(content, str):
            content = File(name, content.replace("|", "\n").encode())
        return read_table(content, ReadingChoices(**choices))

    return reading


@pytest.fixture
def figures(read):
    """What `kinword table` would print, without the series: a set of "area period value flags"."""

    def printed(content, **options):
        rows = observation_rows(read(content, **options).table)
        return {" ".join(filter(None, (a, p, value, flags))) for a, p, _, value, flags in rows}

    return printed


@pytest.fixture
def workbook():
    def make(sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        stream = io.BytesIO()
        book.save(stream)
        return File("book.xlsx", stream.getvalue())

    return make
