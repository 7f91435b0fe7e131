"""Reading a statistics table from any file that Kinword knows."""

import re
from codecs import BOM_UTF16_LE
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from core.errors import KinwordError, Problem
from core.io import limits
from core.io.encodings import UnknownEncodingError, with_encoding
from core.io.files import WESTERN, File
from core.io.sheets import WORKBOOK_SUFFIXES, Sheet, read_sheets
from core.io.workbooks import error_cells, is_workbook
from core.tables.assembly import assemble
from core.tables.choices import DecimalMark, Question, ReadingChoices
from core.tables.cube import (
    Categorical,
    Category,
    Cube,
    Dimension,
    DimensionRole,
    PointCertainty,
    stack,
)
from core.tables.dates import is_span, parse_period
from core.tables.figures import groups_by_commas
from core.tables.labels.areas import country_of
from core.tables.labels.categories import with_part
from core.tables.labels.english import content_words
from core.tables.labels.phrases import is_plain, mid_sentence
from core.tables.labels.topics import UNNAMED, known_topic
from core.tables.lead import names_part
from core.tables.readers.contents import is_front_page, listed_titles
from core.tables.readers.jsonstat import read_jsonstat
from core.tables.readers.layout import NoTableError
from core.tables.readers.px import code_page, is_px, read_px
from core.tables.readers.sdmx import read_sdmx, sdmx_header
from core.tables.readers.sheet import read_sheet
from core.tables.recipe import Recipe
from core.tables.roles import Roles, assign_roles
from core.tables.table import Table

_NO_CHOICES = ReadingChoices()
_SUFFIXES = (".csv", ".tsv", ".json", ".px", *WORKBOOK_SUFFIXES)
_COMMENTS = re.compile(r"(?:#(?: [^\r\n]*)?[\r\n]+)+")
_Reader = Callable[[], tuple[Cube, list[Problem]]]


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
    parts, unread = _parts(file, choices)
    chosen = _chosen(file.name, parts, choices.sheet)
    unread += [part.cube.place for part in parts if part not in chosen]
    cube = _joined(file.name, chosen)
    if not len(cube):
        raise KinwordError(f"{file.name} has no values.")
    dimensions = tuple(dimension.with_one_spelling() for dimension in cube.dimensions)
    # Where series declare units of their own, the user's is the lead's alone.
    has_units = any(each.unit for dimension in dimensions for each in dimension.categories.items)
    about = replace(
        cube.about,
        unit=choices.unit if choices.unit and not has_units else cube.about.unit,
        source=choices.source or cube.about.source,
    )
    cube = replace(cube, about=about, dimensions=dimensions)
    roles = assign_roles(cube, choices)
    cube, roles, spans = _without_spans(cube, roles, choices)
    decimal = choices.decimal or (DecimalMark.POINT if groups_by_commas(cube, roles.series) else "")
    table, problems = assemble(cube, roles, replace(choices, decimal=decimal))
    table = _in_users_words(table, choices)
    cause, remedy = "It is not read.", "If it is the table that you want, choose it as the sheet."
    passed_over = [Problem(place, cause, remedy) for place in unread if not choices.sheet]
    return TableReading(
        table,
        [problem for part in chosen for problem in part.problems] + spans + problems + passed_over,
        list(_summaries(roles)),
        [part.name for part in parts] if len(parts) > 1 else [],
    )


def _without_spans(
    cube: Cube, roles: Roles, choices: ReadingChoices
) -> tuple[Cube, Roles, list[Problem]]:
    """Figures for `2018–23`, among those for single years, are changes or averages."""
    periods = roles.period.categories
    spans = [category.text for category in periods.items if is_span(category.text)]
    if len(spans) in (0, len(periods.items)):
        return cube, roles, []
    cube = cube.take(periods.where(lambda category: category.text not in spans))
    cause = f"The figures for {', '.join(spans[:5])} span several years, so they are left out."
    problem = Problem(cube.place, cause, "Reports work out changes from single periods.")
    return cube, assign_roles(cube, choices), [problem]


def _in_users_words(table: Table, choices: ReadingChoices) -> Table:
    """The subject and unit that a user gives beat the lead's own labels."""
    lead = table.lead_series
    if not lead or not (choices.subject or choices.unit):
        return table
    topic = known_topic(choices.subject, in_per_cent=lead.measure.in_per_cent)
    words = content_words(topic.subject if topic and topic.is_price else choices.subject)
    is_said = words <= content_words(lead.subject) and not lead.subject.startswith(UNNAMED)
    subject = mid_sentence(choices.subject)
    if lead.part and not names_part(subject, lead):  # The words are about its whole.
        is_built_on_them = lead.subject.startswith(subject) or (is_said and topic)
        subject = lead.subject if is_built_on_them else with_part(subject, lead.part)
    elif is_said and content_words(lead.subject) <= words and is_plain(lead.subject):
        subject = lead.subject
    return Recipe(subject=choices.subject and subject, unit=choices.unit).applied_to(table)


def _parts(file: File, choices: ReadingChoices) -> tuple[list[_SheetTable], list[str]]:
    """Each table in the file, and the names of its other sheets and files, such as notes."""
    parts, refusals = [], {}
    everything, size = file.unpacked(), 0
    members = [member for member in everything if member.suffix in _SUFFIXES] or everything
    for member in members:
        for place, read in _sources(member, choices):
            try:
                cube, problems = read()
            except NoTableError as refusal:
                refusals[place] = refusal
            else:
                name = re.sub(rf"^{re.escape(file.name)}, (sheet )?", "", cube.place)
                parts.append(_SheetTable(name, cube, problems))
                size += len(cube)
                limits.refuse_over(limits.CELLS, size, what="cells", place=file.name)
    if not parts:
        raise [KinwordError(f"{file.name} is empty."), *refusals.values()][-1]
    return parts, [*refusals, *(member.name for member in everything if member not in members)]


def _sources(file: File, choices: ReadingChoices) -> Iterator[tuple[str, _Reader]]:
    """The place of each sheet or data set, and how to read it."""

    def sheets(source: File, points: PointCertainty) -> Iterator[tuple[str, _Reader]]:
        workbook = read_sheets(source)
        for sheet, listed in zip(workbook, listed_titles(workbook), strict=True):
            yield sheet.name, partial(_read_sheet, sheet, choices, points, listed)

    if is_workbook(file):
        errors = cache(lambda: list(error_cells(file)))
        for place, read in sheets(file, PointCertainty.LIKELY):
            own = [e[1:] for e in errors() if place in (file.name, f"{file.name}, sheet {e[0]}")]
            yield place, partial(_with_errors, read, own)
        return
    file = _readable(file, choices.encoding)
    text = file.text()
    start = text.lstrip()
    if re.match(r'\{\s*["}]|\[\s*[\[{]', start) or (start and file.suffix == ".json"):
        for cube in read_jsonstat(file):
            yield cube.place, partial(lambda read: (read, []), cube)
    elif is_px(start):
        yield file.name, partial(read_px, file.name, start)
    elif re.match(r"<[?!a-zA-Z]", start):
        raise KinwordError(f"{file.name} is a web page or XML. Download the table as CSV or XLSX.")
    elif start:
        head = start[:20_000]
        has_commas = head.count(",") > head.count(";") + head.count("\t")
        if comments := _COMMENTS.match(text):  # Their quotation marks need not be in pairs.
            text = comments[0].replace('"', "") + text[comments.end() :]
            file = File(file.name, text.encode())
        yield from sheets(file, PointCertainty.LIKELY if has_commas else PointCertainty.UNKNOWN)


def _readable(file: File, encoding: str) -> File:
    if file.suffix == ".xls" and file.data[1:2] == b"\0":  # The IMF's text lacks its UTF-16 mark.
        return replace(file, data=BOM_UTF16_LE + file.data)
    try:
        return with_encoding(file, encoding or code_page(file))
    except UnknownEncodingError as doubt:
        # "Côte d'Ivoire" is a country in only one of the readings.
        cells = set(re.split(r'[\t\r\n,;"]+', file.data.decode(WESTERN, "replace")))
        if any(country_of(cell) for cell in cells if re.search("[ôçã]", cell)):
            return with_encoding(file, WESTERN)
        asked = f"{file.name} is not UTF-8. In which encoding are its words spelt right?"
        raise Question(asked, choice="encoding", answers=doubt.samples) from doubt


def _with_errors(read: _Reader, errors: list[tuple[str, str]]) -> tuple[Cube, list[Problem]]:
    cube, problems = read()
    if errors:
        listed = ", ".join(f"{cell} ({text})" for cell, text in errors[:20])
        cause = f"Cells with an error count as missing ({len(errors):,}): {listed}."
        problems = [*problems, Problem(cube.place, cause, "Mend their formulas.")]
    return cube, problems


def _read_sheet(
    sheet: Sheet, choices: ReadingChoices, points: PointCertainty, listed: str
) -> tuple[Cube, list[Problem]]:
    """`listed` is the title that the workbook's front pages give the sheet."""
    if header := sdmx_header(sheet):
        return read_sdmx(sheet, header, points)
    cube, problems = read_sheet(sheet, choices, points)
    is_untitled = listed and re.fullmatch(r"(?i)(?:table \d+\w?)?", cube.about.title)
    about = replace(cube.about, title=listed if is_untitled else cube.about.title, subject=listed)
    return replace(cube, about=about), problems


def _chosen(place: str, parts: list[_SheetTable], sheet: str) -> list[_SheetTable]:
    """The sheet that the user chose, or else all those that have periods, if they are alike."""
    if sheet:
        if named := [part for part in parts if part.name.casefold() == sheet.casefold()]:
            return named
        names = ", ".join(part.name for part in parts)
        raise KinwordError(f"{place} has no table named {sheet}. It has {names}.")
    dated = [part for part in parts if _has_periods(part)] or parts
    dated = [part for part in dated if not is_front_page(part.name)] or dated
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
