"""SDMX-CSV 1 and 2, with codes, labels or both."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from core.errors import Problem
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
    Index,
    PointCertainty,
)
from core.tables.figures import SCALE_WORDS, shifted
from core.tables.flags import from_confidentiality, from_status
from core.tables.readers.headings import HeadingKind, kind_of

_STATUSES: dict[str, Callable[[str], str]] = {
    "obsflag": from_status,
    "obsstatus": from_status,
    "confstatus": from_confidentiality,
    "obsconf": from_confidentiality,
}
_BOOKKEEPING = {
    *("dataflow", "structure", "structureid", "structurename", "action", "lastupdate", "key"),
    *("serieskey", "obskey"),
}
_NO_DIMENSIONS = {*_BOOKKEEPING, "obsvalue", "unitmult", *_STATUSES}
_UNIT_ATTRIBUTES = ("unit", "unitmeasure")
_ROLES = {
    "timeperiod": DimensionRole.PERIOD,
    "geo": DimensionRole.AREA,
    "refarea": DimensionRole.AREA,
}


class _Component(NamedTuple):
    name: str
    label: str
    column: int
    categories: Categorical[Category]


def sdmx_header(sheet: Sheet) -> Row | None:
    headers = (r for r in sheet.rows[:30] if {"timeperiod", "obsvalue"} <= set(map(_key, r.cells)))
    return next(headers, None)


def read_sdmx(sheet: Sheet, header: Row, points: PointCertainty) -> tuple[Cube, list[Problem]]:
    width = len(header.cells)
    limits.refuse_over(2 * MAX_DIMENSIONS, width, what="columns", place=sheet.name)
    limits.refuse_over(limits.CELLS, width * len(sheet.rows), what="cells", place=sheet.name)
    below = (row for row in sheet.rows if row.number > header.number)
    rows = [row for row in below if sum(map(bool, row.cells)) > 1 and row != header]
    components = {_key(part.name): part for part in _components(header, rows)}
    keys, unused = _sort_components(components, len(rows))
    standing, erased = _standing(components, keys, len(rows))
    for key in erased.keys() & _STATUSES.keys():
        components[key] = _blanked(components[key], erased[key])
    problems = _unread(sheet.name, unused, len(rows) - len(standing))
    rows = [rows[number] for number in standing]
    components = {
        key: part._replace(categories=part.categories.take(standing))
        for key, part in components.items()
    }
    dimensions = [_dimension(key, components[key]) for key in keys]
    cells = components["obsvalue"].categories.map(lambda category: category.code)
    if (powers := components.get("unitmult")) and any(c.code for c in powers.categories.items):
        cells, scales = _in_one_scale(cells, powers, dimensions)
        dimensions = _in_file_order([*dimensions, scales], components)
    cube = Cube(
        sheet.name,
        _about(components) if rows else CubeMetadata(),
        tuple(dimensions),
        cells,
        _flags(components, len(rows)),
        np.array([row.number for row in rows], np.int32),
        np.full(len(rows), components["obsvalue"].column + 1, np.int32),
        points,
    )
    return cube, problems


def _sort_components(components: dict[str, _Component], size: int) -> tuple[list[str], list[str]]:
    """The keys of the dimensions, and the names of the attributes that are not read.

    Attributes usually follow the value, but the standard allows any order. So a later column is
    a dimension if it tells observations apart.
    """
    value, period = components["obsvalue"].column, components["timeperiod"].column
    filled = {
        key: part
        for key, part in components.items()
        if key not in _NO_DIMENSIONS and any(category.code for category in part.categories.items)
    }
    keys = [
        key
        for key, part in filled.items()
        if part.column < value or value < period or key in (*_UNIT_ATTRIBUTES, *_ROLES)
    ]
    told = Categorical.zip([filled[key].categories for key in keys], size)
    for key, part in sorted(filled.items(), key=lambda pair: len(pair[1].categories.items)):
        if kind_of(part.name) is not HeadingKind.NOTE and not told.determines(part.categories):
            keys.append(key)
            told = Categorical.zip([filled[key].categories for key in keys], size)
    return keys, [part.name for key, part in filled.items() if key not in keys]


def _standing(
    components: dict[str, _Component], keys: list[str], size: int
) -> tuple[Index, dict[str, set[int]]]:
    """The rows that no later one replaces or deletes, and those that lose each attribute.

    A deletion takes the components that it fills in, or else the observation. An empty key in it
    means "any".
    """
    actions = components.get("action")
    if not actions or all(action.code in ("", "I") for action in actions.categories.items):
        return np.arange(size, dtype=np.int32), {}
    deletable = components.keys() - {*keys, *_BOOKKEEPING}
    standing, replaced = [], set()
    deleted: dict[tuple[str, tuple[bool, ...]], set[tuple[str, ...]]] = defaultdict(set)
    erased: dict[str, set[int]] = defaultdict(set)
    for row in reversed(range(size)):
        action = actions.categories[row].code[:1].upper()
        key = tuple(components[name].categories[row].code for name in keys)
        if action == "D":
            filled = [name for name in deletable if components[name].categories[row].code]
            for name in filled or ["obsvalue"]:
                deleted[name, tuple(map(bool, key))].add(tuple(filter(None, key)))
            continue
        for (name, given), gone in deleted.items():
            if tuple(compress(key, given)) in gone:
                erased[name].add(row)
        if row not in erased["obsvalue"] and key not in replaced:
            standing.append(row)
        if action in ("A", "M", "R") and components["obsvalue"].categories[row].code:
            replaced.add(key)
    return np.array(standing[::-1], np.int32), erased


def _blanked(part: _Component, rows: set[int]) -> _Component:
    everything = range(len(part.categories.index))
    cells = (Category("") if row in rows else part.categories[row] for row in everything)
    return part._replace(categories=Categorical.of(cells))


def _unread(place: str, columns: list[str], rows: int) -> list[Problem]:
    causes = (
        columns and f"These attributes are not read: {', '.join(columns)}.",
        rows and f"Rows left out, since ACTION deletes or replaces them: {rows:,}.",
    )
    return [Problem(place, cause, "", skipped=False) for cause in causes if cause]


def _in_one_scale(
    cells: Categorical[str], powers: _Component, dimensions: list[Dimension]
) -> tuple[Categorical[str], Dimension]:
    """Each value may have its own UNIT_MULT. A series takes one scale, from its smallest."""
    size = len(cells.index)
    named = {word: str(power) for power, word in SCALE_WORDS.items()}
    codes = [named.get(c.code.lower().rstrip("s"), c.code) for c in powers.categories.items]
    codes = ["0" if code.lower() == "units" else code for code in codes]
    given = [float(code) if re.fullmatch(r"-?\d\d?(\.0+)?", code) else np.nan for code in codes]
    own = np.array(given)[powers.categories.index]
    parts = [d.categories for d in dimensions if d.role is DimensionRole.SERIES]
    series = Categorical.zip(parts, size).index
    least = np.full(size, np.nan)
    np.fmin.at(least, series, own)
    common = np.clip(np.nan_to_num(least[series]) // 3 * 3, 0, max(SCALE_WORDS)).astype(int)
    shifts = Categorical.of(np.nan_to_num(own - common).astype(int).tolist())
    columns: list[Categorical] = [cells, shifts]
    if shifts.items != [0]:
        cells = Categorical.zip(columns, size).map(lambda pair: shifted(*pair))
    scales = Categorical.of(common.tolist()).map(
        lambda power: Category(str(power), SCALE_WORDS.get(power, "total").capitalize())
    )
    return cells, Dimension(powers.name, scales, powers.label, DimensionRole.SERIES)


def _in_file_order(dimensions: list[Dimension], parts: dict[str, _Component]) -> list[Dimension]:
    return sorted(dimensions, key=lambda dimension: parts[_key(dimension.name)].column)


def _flags(components: dict[str, _Component], size: int) -> Categorical[str]:
    marks = [
        components[key].categories.map(lambda category: category.code).map(letters)
        for key, letters in _STATUSES.items()
        if key in components
    ]
    return Categorical.zip(marks, size).map("".join)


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
    return Dimension(part.name, part.categories, part.label, _ROLES.get(key, DimensionRole.SERIES))


def _about(components: dict[str, _Component]) -> CubeMetadata:
    def first(*keys: str) -> str:
        return next((components[key].categories[0].code for key in keys if key in components), "")

    flow = re.match(r"(?:([\w.]+):)?([\w@]+)(?:\(.*?\))?:?(.*)", first("dataflow", "structureid"))
    agency, code, name = flow.groups("") if flow else ("", "", "")
    title = first("structurename") or name.strip()
    return CubeMetadata(title, agency.partition(".")[0], code.lower() if agency == "ESTAT" else "")
