"""Reading a statistics table from any file that Kinword knows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.errors import KinwordError, Problem
from core.io import limits
from core.io.files import File
from core.io.sheets import WORKBOOK_SUFFIXES, Sheet, read_sheets
from core.io.workbooks import is_workbook
from core.tables.assembly import assemble
from core.tables.choices import Question, ReadingChoices
from core.tables.cube import (
    Categorical,
    Category,
    Cube,
    Dimension,
    DimensionRole,
    PointCertainty,
    stack,
)
from core.tables.dates import parse_period
from core.tables.readers.jsonstat import read_jsonstat
from core.tables.readers.layout import NoTableError
from core.tables.readers.px import is_px, read_px
from core.tables.readers.sdmx import read_sdmx, sdmx_header
from core.tables.readers.sheet import read_sheet
from core.tables.roles import Roles, assign_roles
from core.tables.table import Table

_NO_CHOICES = ReadingChoices()
_SUFFIXES = (".csv", ".tsv", ".json", ".px", *WORKBOOK_SUFFIXES)


class DimensionSummary(NamedTuple):
    """What a column, header row or dimension of the file was taken to hold."""

    name: str
    role: DimensionRole
    size: int
    examples: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TableReading:
    table: Table
    problems: list[Problem]
    understood: list[DimensionSummary]
    sheets: list[str]
    """The sheets or files that hold a table, if there are several."""


class _SheetTable(NamedTuple):
    name: str
    cube: Cube
    problems: list[Problem]


def read_table(file: File, choices: ReadingChoices = _NO_CHOICES) -> TableReading:
    """Raises `Question` where the file has two readings, and `KinwordError` where it has none."""
    parts = _parts(file, choices)
    chosen = _chosen(file.name, parts, choices.sheet)
    cube = _joined(file.name, chosen)
    if not len(cube):
        raise KinwordError(f"{file.name} has no values.")
    dimensions = tuple(dimension.with_one_spelling() for dimension in cube.dimensions)
    overrides = {"title": choices.subject, "unit": choices.unit, "source": choices.source}
    about = replace(cube.about, **{name: text for name, text in overrides.items() if text})
    cube = replace(cube, about=about, dimensions=dimensions)
    roles = assign_roles(cube, choices)
    table, problems = assemble(cube, roles, choices)
    return TableReading(
        table,
        [problem for part in chosen for problem in part.problems] + problems,
        list(_summaries(roles)),
        [part.name for part in parts] if len(parts) > 1 else [],
    )


def _parts(file: File, choices: ReadingChoices) -> list[_SheetTable]:
    """Each table in the file. Sheets of notes are passed over."""
    parts, refusals = [], []
    members, size = file.unpacked(), 0
    for member in [m for m in members if m.suffix in _SUFFIXES] or members:
        for source, points in _sources(member):
            try:
                if isinstance(source, Cube):
                    cube, problems = source, list[Problem]()
                elif header := sdmx_header(source):
                    cube, problems = read_sdmx(source, header, points), []
                else:
                    cube, problems = read_sheet(source, choices, points)
            except NoTableError as refusal:
                refusals.append(refusal)
            else:
                name = re.sub(rf"^{re.escape(file.name)}, (sheet )?", "", cube.place)
                parts.append(_SheetTable(name, cube, problems))
                size += len(cube)
                limits.refuse_over(limits.CELLS, size, what="cells", place=file.name)
    if not parts:
        raise refusals[-1] if refusals else KinwordError(f"{file.name} is empty.")
    return parts


def _sources(file: File) -> Iterator[tuple[Sheet | Cube, PointCertainty]]:
    if is_workbook(file):
        yield from ((sheet, PointCertainty.LIKELY) for sheet in read_sheets(file))
        return
    text = file.text().lstrip()
    if re.match(r'\{\s*["}]|\[\s*[\[{]', text) or (text and file.suffix == ".json"):
        yield from ((cube, PointCertainty.CERTAIN) for cube in read_jsonstat(file))
    elif is_px(text):
        yield read_px(file.name, text), PointCertainty.CERTAIN
    elif re.match(r"<[?!a-zA-Z]", text):
        raise KinwordError(f"{file.name} is a web page or XML. Download the table as CSV or XLSX.")
    elif text:
        head = text[:20_000]
        has_commas = head.count(",") > head.count(";") + head.count("\t")
        points = PointCertainty.LIKELY if has_commas else PointCertainty.UNKNOWN
        yield from ((sheet, points) for sheet in read_sheets(file))


def _chosen(place: str, parts: list[_SheetTable], sheet: str) -> list[_SheetTable]:
    """The sheet that the user chose, or else all those that have periods, if they are alike."""
    if sheet:
        if named := [part for part in parts if part.name.casefold() == sheet.casefold()]:
            return named
        names = ", ".join(part.name for part in parts)
        raise KinwordError(f"{place} has no table named {sheet}. It has {names}.")
    dated = [part for part in parts if _has_periods(part)] or parts
    if len({tuple(dimension.name for dimension in part.cube.dimensions) for part in dated}) > 1:
        raise Question(
            f"{place} holds several tables that differ in their columns. Which one do you want?",
            choice="sheet",
            answers={part.name: part.cube.about.title or part.name for part in dated},
        )
    return dated


def _has_periods(part: _SheetTable) -> bool:
    labels = (c.text for d in part.cube.dimensions for c in d.categories.items[:3])
    return any(map(parse_period, (part.name, *labels)))


def _joined(place: str, parts: list[_SheetTable]) -> Cube:
    """Sheets that hold the same labels are told apart by their names."""
    if len(parts) == 1:
        return parts[0].cube
    cube = stack(place, [part.cube for part in parts])
    names = [Categorical.repeat(Category(part.name), len(part.cube)) for part in parts]
    sheets = Categorical.chain(names)
    if Categorical.zip([d.categories for d in cube.dimensions], len(cube)).determines(sheets):
        return cube
    titles = {part.cube.about.title for part in parts}
    about = cube.about if len(titles) == 1 else replace(cube.about, title="", unit="")
    dimensions = Dimension("sheet", sheets, is_header=True), *cube.dimensions
    return replace(cube, about=about, dimensions=dimensions)


def _summaries(roles: Roles) -> Iterator[DimensionSummary]:
    for role, dimensions in (
        (DimensionRole.AREA, [roles.area] if roles.area else []),
        (DimensionRole.PERIOD, [roles.period] if roles.period.name else []),
        (DimensionRole.SERIES, roles.series),
        (DimensionRole.IGNORED, roles.ignored),
    ):
        for dimension in dimensions:
            examples = tuple(category.text for category in dimension.categories.items[:60])
            yield DimensionSummary(dimension.name, role, dimension.size, examples)
