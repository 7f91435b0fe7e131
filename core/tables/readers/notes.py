"""What the rows above and below a table say: its title, source and unit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.io.sheets import Row, Sheet
from core.tables.cube import CubeMetadata
from core.tables.readers.layout import SheetLayout

_KEYS = {
    "title": "dataset|title|table|indicator",
    "source": "(?:data )?sources?|how to cite|lähde|källa|kilde|allikas|quelle|fuente",
    "unit": "units?|yksikkö|sort|enhet|enhed|einheit|unidad",
}
_EUROSTAT_CODE = re.compile(r"\s*\[(\w+?)(?:__custom_\w+|\$\w+)?\]$")
_STATED_SCALE = re.compile(
    r"(?:^\W*|\b(?:figures|values|amounts|numbers|data) (?:are )?(?:given |shown |expressed )?)"
    r"in ((?:thousand|million|billion|trillion)s?(?: of [^.,;]+)?|[€$£]\S+)\W*$",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(r".*?:|data extracted|(last )?updated|(generat|export|download)ed", re.I)


def read_notes(layout: SheetLayout) -> CubeMetadata:
    lines = list(_lines([*layout.notes, *layout.footnotes]))
    found = {key: _value(pattern, lines) for key, pattern in _KEYS.items()}
    if re.match(r"\d+-\d+-\d", found["title"]):  # That is the table's number.
        found["title"] = ""
    headlines = [line for row in layout.notes if (line := _headline(row))]
    title = found["title"] or next(iter(headlines), "")
    subtitles = [] if found["title"] else headlines[1:2]
    unit, subtitle = found["unit"], "".join(subtitles)[:120]
    scales = {match[1] for line in lines if (match := _STATED_SCALE.search(line))}
    if len(scales) == 1:
        unit = ", ".join(filter(None, (unit, *scales)))
    if is_from_eurostat(layout) and (code := _EUROSTAT_CODE.search(title)):
        return CubeMetadata(title[: code.start()], "ESTAT", code[1].lower(), unit)
    source = re.split(r"\. Table |\s*\(Enquir", found["source"])[0].replace("\n", " ")
    return CubeMetadata(title, source, unit=unit, subtitle=subtitle)


def without_references(sheet: Sheet) -> Sheet:
    """Under "Footnotes:" come numbered notes, to which labels refer by bare numbers: `Food 5`."""
    starts = (at for at, row in enumerate(sheet.rows) if row.cells[0] == "Footnotes:")
    marks = "|".join(filter(str.isdigit, (r.cells[0] for r in sheet.rows[next(starts, -1) :][1:])))
    if not marks:
        return sheet
    ending = re.compile(rf"(?<=[^\d\s])(?: (?:{marks}|[a-z]))+$")
    rows = (Row(row.number, [ending.sub("", cell) for cell in row.cells]) for row in sheet.rows)
    return replace(sheet, rows=list(rows))


def sole_title(sheet: Sheet) -> str:
    """The title on a workbook's list of contents, if that lists just one table."""
    if not re.search(r"(?i)sheet (?:index|contents)$", sheet.name):
        return ""
    titles = [c for row in sheet.rows for c in row.cells if re.match(r"Table \d+\w?\. ", c)]
    return titles[0] if len(titles) == 1 else ""


def is_from_eurostat(layout: SheetLayout) -> bool:
    return any("[ESTAT]" in row.cells[0] for row in layout.notes)


def fixed_dimensions(layout: SheetLayout) -> dict[str, str]:
    """Eurostat's workbooks name above each sheet the unit, sex and so on that it holds."""
    pairs = [[cell for cell in row.cells if cell] for row in layout.notes]
    return {
        re.sub(r"\s*\[\w+\]$", "", pair[0]): re.sub(r"\s*\[[\w-]+\]$", "", pair[1])
        for pair in pairs
        if is_from_eurostat(layout) and len(pair) == 2 and not pair[0].endswith(":")
    }


def stars_provisional(layout: SheetLayout) -> bool:
    lines = _lines([*layout.notes, *layout.footnotes])
    return any(re.match(r"\*\W*(provisional|prelimin|ennakko)", line, re.I) for line in lines)


def _lines(rows: Sequence[Row]) -> Iterator[str]:
    """Each row as one line, with a colon between a key and its value."""
    for row in rows:
        first, *others = (cell for cell in row.cells if cell)
        yield f"{first.rstrip(':')}: {', '.join(others)}" if others else first.lstrip("# ")


def _headline(row: Row) -> str:
    """The row's text, unless it is a key with its value. Commas may have split a title."""
    cells = [cell.lstrip("# ") for cell in row.cells if cell]
    is_key = re.fullmatch("|".join(_KEYS.values()), cells[0], re.IGNORECASE)
    unnumbered = re.sub(r"^(table )?[\d.-]+\w? ?:", "", cells[0], flags=re.IGNORECASE)
    return "" if is_key or _NO_TITLE.match(unnumbered) else ", ".join(cells)


def _value(key: str, lines: list[str]) -> str:
    """What follows the key on its line, or on the next line where PxWeb puts it."""
    for at, line in enumerate(lines):
        if match := re.match(rf"(?:{key})\s*:\s*(.*)", line, re.IGNORECASE):
            return match[1].rstrip(".") or _value_below(lines[at + 1 : at + 5])
    return ""


def _value_below(lines: list[str]) -> str:
    """PxWeb may give a value for each series, under its name. They count if they agree."""
    if not lines or not lines[0].endswith(":"):
        return "".join(lines[:1])
    return lines[1] if len(lines) == 4 and lines[1] == lines[3] else ""
