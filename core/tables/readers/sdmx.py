"""SDMX-CSV 1 and 2, with codes, labels or both."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.io import limits
from core.io.sheets import Row, Sheet, heading_key
from core.tables.cube import (
    MAX_DIMENSIONS,
    Categorical,
    Category,
    Cube,
    CubeMetadata,
    Dimension,
    DimensionRole,
    PointCertainty,
)
from core.tables.flags import from_status

_STATUSES = ("obsflag", "obsstatus")
_NO_DIMENSIONS = {
    *("dataflow", "structure", "structureid", "structurename", "action", "lastupdate", "key"),
    *("serieskey", "obskey", "obsvalue", "confstatus", *_STATUSES),
}
_UNIT_ATTRIBUTES = ("unit", "unitmeasure", "unitmult")
_ROLES = {
    "timeperiod": DimensionRole.PERIOD,
    "geo": DimensionRole.AREA,
    "refarea": DimensionRole.AREA,
}
_MULTIPLIERS = {"0": "Total", "3": "Thousand", "6": "Million", "9": "Billion"}


class _Component(NamedTuple):
    name: str
    label: str
    column: int
    categories: Categorical[Category]


def sdmx_header(sheet: Sheet) -> Row | None:
    headers = (r for r in sheet.rows[:30] if {"timeperiod", "obsvalue"} <= set(map(_key, r.cells)))
    return next(headers, None)


def read_sdmx(sheet: Sheet, header: Row, points: PointCertainty) -> Cube:
    width = len(header.cells)
    limits.refuse_over(2 * MAX_DIMENSIONS, width, what="columns", place=sheet.name)
    limits.refuse_over(limits.CELLS, width * len(sheet.rows), what="cells", place=sheet.name)
    below = (row for row in sheet.rows if row.number > header.number)
    rows = [row for row in below if sum(map(bool, row.cells)) > 1 and row != header]
    components = {_key(part.name): part for part in _components(header, rows)}
    value, period = components["obsvalue"], components["timeperiod"]
    # Attributes follow the value. They describe an observation and do not identify it.
    last = value.column if value.column == max(value.column, period.column) else len(header.cells)
    dimensions = [
        _dimension(key, part)
        for key, part in components.items()
        if key not in _NO_DIMENSIONS
        and (part.column < last or key in _UNIT_ATTRIBUTES or key in _ROLES)
        and any(category.code for category in part.categories.items)
    ]
    statuses = [components[key].categories for key in _STATUSES if key in components]
    marks = Categorical.zip(statuses, len(rows))
    flags = marks.map(lambda found: "".join(from_status(mark.code) for mark in found))
    return Cube(
        sheet.name,
        _about(components) if rows else CubeMetadata(),
        tuple(dimensions),
        value.categories.map(lambda category: category.code),
        flags,
        np.array([row.number for row in rows], np.int32),
        np.full(len(rows), value.column + 1, np.int32),
        points,
    )


def _key(heading: str) -> str:
    return heading_key(re.split(r"[:\[]", heading)[0])


def _components(header: Row, rows: list[Row]) -> Iterator[_Component]:
    headings = header.cells
    keys = [_key(heading) for heading in headings]
    first_pair = _first_pair(keys)
    for column in (*range(first_pair), *range(first_pair, len(keys), 2)):
        name, colon, label = headings[column].partition(":")
        codes = _cells(rows, column)
        if first_pair <= column < len(keys) - 1:
            label = headings[column + 1]
            pairs = Categorical.zip([codes, _cells(rows, column + 1)], len(rows))
            categories = pairs.map(lambda pair: Category(*pair))
        elif all(re.match(r"[\w@$-]+:|$", code) for code in codes.items) and (
            colon or keys[column] not in _NO_DIMENSIONS
        ):
            categories = codes.map(lambda text: Category(*map(str.strip, text.split(":", 1))))
        else:
            categories = codes.map(Category)
        yield _Component(name.strip(), label.strip(), column, categories)


def _first_pair(keys: list[str]) -> int:
    """With `labels=name`, a column of labels follows each column of codes from here on."""
    if "structurename" not in keys:
        return len(keys)
    first = keys.index("action" if "action" in keys else "structurename") + 1
    return first if {"timeperiod", "obsvalue"} <= set(keys[first::2]) else len(keys)


def _cells(rows: list[Row], column: int) -> Categorical[str]:
    return Categorical.of(row.cells[column] if column < len(row.cells) else "" for row in rows)


def _dimension(key: str, part: _Component) -> Dimension:
    column = part.categories
    if key == "unitmult":
        column = column.map(lambda c: Category(c.code, _MULTIPLIERS.get(c.code, c.label)))
    return Dimension(part.name, column, part.label, _ROLES.get(key, DimensionRole.SERIES))


def _about(components: dict[str, _Component]) -> CubeMetadata:
    def first(*keys: str) -> str:
        return next((components[key].categories[0].code for key in keys if key in components), "")

    flow = re.match(r"(?:([\w.]+):)?([\w@]+)(?:\(.*?\))?:?(.*)", first("dataflow", "structureid"))
    agency, code, name = flow.groups("") if flow else ("", "", "")
    title = first("structurename") or name.strip()
    return CubeMetadata(title, agency.partition(".")[0], code.lower() if agency == "ESTAT" else "")
