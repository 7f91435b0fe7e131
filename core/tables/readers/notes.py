"""What the rows above and below a table say: its title, source and unit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from core.io.sheets import Row, Sheet
from core.tables.cube import CubeMetadata
from core.tables.flags import from_status
from core.tables.labels.units import read_measurement
from core.tables.readers.headings import kind_of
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
_NO_TITLE = re.compile(
    r".*?:|data extracted|(last )?updated|(generat|export|download)ed"
    r"|\W*((back|return|go|link) to\b.*\b(contents?|index|menu|top|cover)\b|click here"
    r"|(table of )?contents$|back$)",
    re.IGNORECASE,
)
_RATIO = re.compile(
    r"(?:[;,] |(?<=\())([^\W\d][\w ]*"
    r"(?:/(?:10[0 ,]* [a-z]+|capita|person|hour|day|week|month|year))+)(?=\)?$)"
)
_ABOVE_NOTES = {"Footnotes:", "Footnotes", "Notes:", "Notes"}
_STATUS = re.compile(
    r"(?:\w+ )?estimated?|estimates|(?:provisional|preliminary|revised|estimated)"
    r"(?: (?:data|figures?|value))?|forecast|projection|break in (?:the )?(?:time )?series",
    re.IGNORECASE,
)


def read_notes(layout: SheetLayout) -> CubeMetadata:
    lines = list(_lines([*layout.notes, *layout.footnotes]))
    found = {key: _value(pattern, lines) for key, pattern in _KEYS.items()}
    if re.match(r"\d+-\d+-\d", found["title"]):  # That is the table's number.
        found["title"] = ""
    headlines = [line for row in layout.notes if (line := _headline(row))]
    title = found["title"] or next(iter(headlines), "")
    subtitles = [] if found["title"] else headlines[1:2]
    unit, subtitle = found["unit"], "".join(subtitles)[:120]
    if not unit and (ratio := _RATIO.search(title)) and not read_measurement(ratio[1])[0].unit:
        title, unit = title.replace(ratio[0], "").replace("()", "").strip(), ratio[1]
    scales = {match[1] for line in lines if (match := _STATED_SCALE.search(line))}
    if len(scales) == 1:
        unit = ", ".join(filter(None, (unit, *scales)))
    if is_from_eurostat(layout) and (code := _EUROSTAT_CODE.search(title)):
        return CubeMetadata(title[: code.start()], "ESTAT", code[1].lower(), unit)
    source = re.split(r"\. Table |\s*\(Enquir", found["source"])[0].replace("\n", " ")
    return CubeMetadata(title, source, unit=unit, subtitle=subtitle)


def without_unit_of(labels: Iterable[str], about: CubeMetadata) -> CubeMetadata:
    """The title's unit is not the table's, if some sections repeat it and others name another."""
    read = {label: read_measurement(label) for label in labels}
    units = {found.unit for found, _ in read.values()} - {"", "%"}
    if not any(re.search(r"^Number of |\)$", rest) for _, rest in read.values()):
        return about

    def rest(text: str) -> str:
        found, others = read_measurement(text)
        return others if found.unit in units else text

    return replace(about, title=rest(about.title), subtitle=rest(about.subtitle))


def without_references(sheet: Sheet) -> Sheet:
    """Labels refer to the numbered notes under a table by bare numbers: `Food 5`, `Solar3`."""
    starts = (at for at, row in enumerate(sheet.rows) if row.cells[0] in _ABOVE_NOTES)
    notes = [row.cells[0] for row in sheet.rows[next(starts, -1) :]]
    marks = "|".join(filter(str.isdigit, (note.partition(" ")[0] for note in notes[1:])))
    if not marks:
        return sheet
    ending = rf"(?:(?<=[a-z]{{3}})|(?<=\)))(?:{marks})(?:,(?:{marks}))*(?= |$)"
    if notes[0] == "Footnotes:" and any(map(str.isdigit, notes)):
        ending += rf"|(?<=[^\d\s])(?: (?:{marks}|[a-z]))+$"
    mark = re.compile(ending)
    rows = (Row(row.number, [mark.sub("", cell) for cell in row.cells]) for row in sheet.rows)
    return replace(sheet, rows=list(rows))


def status_in(note: str) -> str:
    """The flags of those sentences that are only a status. "Estimates exclude crews" is none."""
    sentences = (sentence.strip() for sentence in re.split(r"[.;]", note))
    return "".join(map(from_status, filter(_STATUS.fullmatch, sentences)))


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
    code, colon, rest = unnumbered.partition(": ")
    if colon and code.isupper() and not (kind_of(code) or code.lower() in _KEYS or " " in code):
        unnumbered = rest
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
