"""Long and wide tables in CSV, TSV and workbooks. Eurostat's TSV is one of the wide ones.

Each column of labels and each row of the header becomes a dimension, so it does not matter
whether periods, areas and series run down or across.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, pairwise, zip_longest

import numpy as np

from core.errors import KinwordError, Problem
from core.io import limits
from core.io.sheets import Row, Sheet
from core.tables.choices import ReadingChoices
from core.tables.cube import (
    MAX_DIMENSIONS,
    Categorical,
    Category,
    Cube,
    Dimension,
    DimensionRole,
    PointCertainty,
)
from core.tables.dates import parse_period, split_period
from core.tables.figures import is_missing
from core.tables.flags import from_status
from core.tables.labels.areas import are_places
from core.tables.labels.vocabulary import in_english
from core.tables.readers import notes
from core.tables.readers.headings import HeadingKind, kind_of
from core.tables.readers.layout import SheetLayout, find_layout
from core.tables.readers.sections import filled, in_sections
from core.tables.readers.stacked import one_table

HEADINGS = "headings"
_SEXES = {"total", "men", "women", "males", "females"}
_LAST_ACTUAL = re.compile(
    r"(?:estimate|forecast|projection)s?.start.after|(?:last|latest).actual.*", re.IGNORECASE
)
_CALENDAR = re.compile(r"(?:calendar|financial|fiscal) (?:year|quarter|month)", re.IGNORECASE)
_MULTIPLIER = re.compile(r" \((x 1(?:,000)+)\)$")
_NOTES = re.compile(r"(?:(?:foot)?note|comment|remark)s?", re.IGNORECASE)
_KEYED_HEADERS = {
    "Office for National Statistics": {"Title", "CDID"},
    "Australian Bureau of Statistics": {"Series Type", "Series ID"},
}
_KEYED_HEADING = re.compile(r"(.*?) ?\(((?:[A-Z\d_]+\.){4,}[A-Z\d_]+)\)")
_PACKED_HEADING = re.compile(r"((?:\w+,)*\w+)\\(\w+|(?i:time period))")


def read_sheet(
    sheet: Sheet, choices: ReadingChoices, points: PointCertainty
) -> tuple[Cube, list[Problem]]:
    widest = max((len(row.cells) for row in sheet.rows), default=0)
    limits.refuse_over(limits.CELLS, widest * len(sheet.rows), what="cells", place=sheet.name)
    sheet, extra_columns, is_eurostat = _unpacked(_with_one_header(notes.without_references(sheet)))
    sheet, problems = _without_overlong_rows(one_table(sheet, choices), choices)
    layout, sections, units = in_sections(find_layout(sheet, choices))
    count = len(layout.labels) + len(layout.header)
    limits.refuse_over(MAX_DIMENSIONS, count, what="columns and rows of labels", place=sheet.name)
    problems += _left_out(sheet.name, layout, choices)
    by_row = (map(row.cells.__getitem__, layout.values) for row in layout.body)
    cells = Categorical.of(chain.from_iterable(by_row))
    if notes.stars_provisional(layout):
        cells = cells.map(lambda cell: cell.replace("*", " p"))
    down, across = np.divmod(np.arange(len(cells.index), dtype=np.int32), len(layout.values))
    fixed = [
        Dimension(name, Categorical.repeat(Category(text), len(down)))
        for name, text in notes.fixed_dimensions(layout).items()
    ]
    labels = *sections, *_label_columns(layout)
    dimensions = [
        *fixed,
        *(replace(d, categories=d.categories.take(down)) for d in labels),
        *(replace(d, categories=d.categories.take(across)) for d in _header_rows(layout)),
        *units,
    ]
    about = notes.read_notes(layout)
    for section in sections:
        about = notes.without_unit_of((c.text for c in section.categories.items), about)
    cube = Cube(
        sheet.name,
        replace(about, source="ESTAT") if is_eurostat else about,
        tuple(dimensions),
        cells,
        _with_forecasts(layout, _with_footnotes(layout, _flags(layout))),
        np.array([row.number for row in layout.body], np.int32)[down],
        np.array(layout.values, np.int32)[across] + 1 - extra_columns,
        PointCertainty.CERTAIN if is_eurostat else points,
    )
    return cube, problems


def _with_one_header(sheet: Sheet) -> Sheet:
    """Time series that start with rows of keys and values, and have no header."""
    keys = {row.cells[0]: row.cells[1:] for row in sheet.rows[:12]}
    agency = next((name for name, own in _KEYED_HEADERS.items() if own <= keys.keys()), None)
    if not agency:
        return sheet
    titles = sheet.rows[0]
    names = (filter(None, re.split(r"\s*;[\s>]*", title)) for title in titles.cells[1:])
    first, *lower = zip_longest(*names, fillvalue="Total")  # Semicolons part the dimensions.
    columns = zip_longest(first, keys.get("Unit", []), keys.get("Series Type", []), fillvalue="")
    headings = (name + "".join(f" ({x})" for x in more if x not in name) for name, *more in columns)
    header = [["Period", *headings], *(["", *cells] for cells in lower)]
    body = [row for row in sheet.rows if parse_period(row.cells[0])]
    credit = Row(sheet.rows[-1].number + 2, [f"Source: {agency}"])
    return Sheet(sheet.name, [*(Row(titles.number, cells) for cells in header), *body, credit])


def _unpacked(sheet: Sheet) -> tuple[Sheet, int, bool]:
    """Eurostat packs its dimensions into one column, under a heading like `unit,geo\\time`."""
    for at, header in enumerate(sheet.rows[:30]):
        for column, heading in enumerate(header.cells[:20]):
            if match := _PACKED_HEADING.fullmatch(heading):
                names = match[1].split(",")
                headings = [*header.cells[:column], *names, *header.cells[column + 1 :]]
                body = [_split(sheet.name, r, column, len(names)) for r in sheet.rows[at + 1 :]]
                rows = [*sheet.rows[:at], Row(header.number, headings), *body]
                return Sheet(sheet.name, rows), len(names) - 1, True
    return sheet, 0, False


def _split(place: str, row: Row, column: int, count: int) -> Row:
    if count == 1 or not any(row.cells[max(1, column) :]):
        return row
    codes = [code.strip() for code in row.cells[column].split(",")]
    if len(codes) != count:
        raise KinwordError(
            f"{place}, row {row.number} does not have the {count} codes that the header "
            "names. Download the file again."
        )
    return Row(row.number, row.cells[:column] + codes + row.cells[column + 1 :])


def _without_overlong_rows(sheet: Sheet, choices: ReadingChoices) -> tuple[Sheet, list[Problem]]:
    """A separator inside a cell that is not quoted shifts the rest of its row."""
    if len({len(row.cells) for row in sheet.rows}) < 2:
        return sheet, []
    layout = find_layout(replace(sheet, rows=sheet.rows[:60]), choices)
    numbers = {row.number for row in layout.header}
    width = max(len(row.cells) for row in sheet.rows if row.number in numbers)
    overlong = {r.number for r in sheet.rows if r.number > max(numbers) and any(r.cells[width:])}
    if len(numbers) > 1 or not overlong:
        return sheet, []
    cause, remedy = "It has more cells than the header.", "Quote any cell that holds a separator."
    if len(overlong) > len(sheet.rows) // 3:
        raise KinwordError(f"{sheet.name}, row {min(overlong)}: {cause} {remedy}")
    kept = [row for row in sheet.rows if row.number not in overlong]
    problems = [Problem(f"{sheet.name}, row {n}", cause, remedy) for n in sorted(overlong)]
    return replace(sheet, rows=kept), problems


def _left_out(place: str, layout: SheetLayout, choices: ReadingChoices) -> list[Problem]:
    unused = [c for c in layout.left_out if not _LAST_ACTUAL.fullmatch(layout.headings[c])]
    lost = [c for c in unused if not all(is_missing(r.cells[c]) for r in layout.body)]
    if not lost or choices.value_columns:
        return []
    names = dict.fromkeys(layout.headings[c] or f"column {c + 1}" for c in lost)
    cause = f"The figures under {', '.join(names)} are left out."
    return [Problem(place, cause, "To use them instead, choose them as the columns of values.")]


def _label_columns(layout: SheetLayout) -> Iterator[Dimension]:
    is_outermost = True
    for column in layout.labels:
        if _LAST_ACTUAL.fullmatch(layout.headings[column]):
            continue
        texts = [row.cells[column] for row in layout.body]
        # A merged label is written once for all its rows, so a blank repeats the one above.
        is_merged = is_outermost and not any(a and a == b for a, b in pairwise(texts))
        is_outermost = is_merged and column != layout.labels[-1]
        if is_outermost:
            texts = filled(texts)
        heading, own = layout.headings[column], Categorical.of(texts)
        if _CALENDAR.fullmatch(heading) and parse_period(layout.headings[layout.values[0]]):
            heading = ""  # It names the periods beside it.
        yield Dimension(heading or f"column {column + 1}", own.map(_without_multiplier))
        if any(map(_MULTIPLIER.search, own.items)):
            yield Dimension("scale", own.map(lambda x: Category("".join(_MULTIPLIER.findall(x)))))


def _without_multiplier(label: str) -> Category:
    return Category(_MULTIPLIER.sub("", label))


def _categories(texts: Iterable[str]) -> Categorical[Category]:
    return Categorical.of(texts).map(Category)


def _header_rows(layout: SheetLayout) -> Iterator[Dimension]:
    rows = [row for row in layout.header if any(row.cells[column] for column in layout.values)]
    top = layout.body[:20]
    has_periods = any(all(parse_period(row.cells[c]) for row in top) for c in layout.labels)
    for at, row in enumerate(rows):
        texts = [row.cells[column] for column in layout.values]
        if row is not rows[-1] or (at and parse_period(rows[at - 1].cells[layout.values[0]])):
            texts = filled(texts)
        elif len(rows) == 1:
            texts = [t or f"column {c + 1}" for t, c in zip(texts, layout.values, strict=True)]
        stub = layout.values[0] - 1
        own_name = row.cells[stub] if row.cells[stub] != layout.headings[stub] else ""
        name = own_name or (HEADINGS if at == 0 else f"{HEADINGS} {at + 1}")
        if sexes := _leading_sexes(texts):
            yield Dimension(f"sexes in {name}", _categories(sexes), "sex")
            texts = [text.partition(" ")[2] for text in texts]
        if keyed := _apart_from_keys(texts):
            texts, *codes = keyed
            yield from (Dimension(f"key {n}", _categories(own)) for n, own in enumerate(codes, 1))
        parts = [split_period(text) for text in texts]
        if has_periods or not all(parts) or all(map(parse_period, texts)):
            if len(texts) > 1 or kind_of(texts[0]) is not HeadingKind.VALUE or "(" in texts[0]:
                is_filter = name.endswith("(Labels)") or (own_name and len(set(texts)) == 1)
                yield Dimension(name, _categories(texts), is_header=not is_filter)
            continue
        labels, periods = zip(*filter(None, parts), strict=True)
        yield Dimension(name, _categories(labels), is_header=True)
        yield Dimension(f"periods in {name}", _categories(periods), role=DimensionRole.PERIOD)


def _apart_from_keys(texts: list[str]) -> list[list[str]]:
    """Headings that end in an SDMX key: their words, then each part of the key that varies."""
    found = [match for text in texts if (match := _KEYED_HEADING.fullmatch(text))]
    keys = [match[2].split(".") for match in found]
    if len(found) < len(texts) or len(set(map(len, keys))) > 1:
        return []
    words = [match[1] for match in found]
    varying = [list(part) for part in zip(*keys, strict=True) if len(set(part)) > 1]
    if len(varying) == 1 and are_places([Category(code) for code in varying[0]]):
        words = [max(words, key=words.count)] * len(words)  # The keys say that it is one measure.
    return [words, *varying] if len(set(words)) < len(words) else [words]


def _leading_sexes(texts: list[str]) -> list[str]:
    """PxWeb's CSV joins the rows of its header with spaces: `Miehet Työttömyysaste, %`."""
    firsts = [text.partition(" ")[0] for text in texts if " " in text]
    found = {in_english(first).casefold() for first in firsts}
    is_joined = len(firsts) == len(texts) and len(found) > 1 and found <= _SEXES
    return firsts if is_joined else []


def _flags(layout: SheetLayout) -> Categorical[str]:
    if not layout.flags:
        return Categorical.repeat("", len(layout.body) * len(layout.values))
    columns = [layout.flags.get(column) for column in layout.values]
    marks = ("" if c is None else row.cells[c] for row in layout.body for c in columns)
    return Categorical.of(marks).map(from_status)


def _with_footnotes(layout: SheetLayout, flags: Categorical[str]) -> Categorical[str]:
    """A note beside a row's only figure may be its status."""
    columns = [c for c in layout.labels if _NOTES.fullmatch(layout.headings[c])]
    if not columns or len(layout.values) > 1:
        return flags
    texts = (Categorical.of(row.cells[column] for row in layout.body) for column in columns)
    marks = [flags, *(column.map(notes.status_in) for column in texts)]
    return Categorical.zip(marks, len(flags.index)).map("".join)


def _with_forecasts(layout: SheetLayout, flags: Categorical[str]) -> Categorical[str]:
    """A column may give each row's last actual period, as in the IMF's outlook."""
    ends = [c for c, heading in enumerate(layout.headings) if _LAST_ACTUAL.fullmatch(heading)]
    if not ends:
        return flags
    periods = [parse_period(layout.headings[column]) for column in layout.values]
    lasts = (parse_period(row.cells[ends[0]]) for row in layout.body)
    later = Categorical.of(
        "f" if p and last and p > last else "" for last in lasts for p in periods
    )
    return Categorical.zip([flags, later], len(flags.index)).map("".join)
