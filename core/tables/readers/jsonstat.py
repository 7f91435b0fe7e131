"""JSON-stat 1 and 2 (json-stat.org), as Eurostat and PxWeb serve it."""

import math
from collections.abc import Iterator
from itertools import repeat
from typing import Any

import numpy as np

from core.errors import KinwordError
from core.io.files import File
from core.tables.cube import Categorical, Category, Cube, CubeMetadata, Dimension, DimensionRole
from core.tables.dates import parse_day
from core.tables.figures import SCALE_WORDS
from core.tables.flags import from_status

_ROLES = {"time": DimensionRole.PERIOD, "geo": DimensionRole.AREA, "metric": DimensionRole.SERIES}


def read_jsonstat(file: File) -> list[Cube]:
    """Every data set of the document."""
    place, document = file.name, file.json()
    try:
        datasets = dict(_datasets(document))
        cubes = [
            _cube(place if len(datasets) == 1 else f"{place}, {name}", dataset)
            for name, dataset in datasets.items()
        ]
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise KinwordError(
            f"{place} is not valid JSON-stat: its dimensions, sizes and values do not agree. "
            "Download it again."
        ) from error
    if not cubes:
        raise KinwordError(
            f"{place} is JSON, but holds no JSON-stat data set. Save the table as JSON-stat or CSV."
        )
    return cubes


def _datasets(document: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    if not isinstance(document, dict):
        return
    items = document.get("link", {}).get("item", [])
    for name, part in [("", document), *document.items(), *((i.get("label"), i) for i in items)]:
        if isinstance(part, dict) and "dimension" in part and "value" in part:
            yield name, part


def _cube(place: str, dataset: dict[str, Any]) -> Cube:
    frame = dataset if "size" in dataset else dataset["dimension"]
    values, sizes = _by_position(dataset["value"]), [int(size) for size in frame["size"]]
    if isinstance(dataset["value"], list) and len(values) != math.prod(sizes):
        raise ValueError("too few or too many values")
    statuses = _statuses(dataset.get("status") or {}, values)
    positions = sorted({p for p, value in values.items() if value is not None} | set(statuses))
    coordinates = np.unravel_index(np.array(positions, np.int64), sizes)
    roles = {
        name: _ROLES.get(role)
        for role, names in (frame.get("role") or {}).items()
        for name in names or ()
    }
    dimensions = [
        _dimension(name, dataset["dimension"][name], size, index, roles.get(name))
        for name, size, index in zip(frame["id"], sizes, coordinates, strict=True)
    ]
    texts = ("" if (value := values.get(p)) is None else str(value).strip() for p in positions)
    flags = Categorical.of(map(statuses.get, positions, repeat("")))
    nowhere = np.zeros(len(positions), np.int32)
    return Cube(
        place, _about(dataset), tuple(dimensions), Categorical.of(texts), flags, nowhere, nowhere
    )


def _by_position(entries: Any) -> dict[int, Any]:
    if isinstance(entries, list):
        return dict(enumerate(entries))
    return {int(position): entry for position, entry in entries.items()}


def _statuses(status: Any, values: dict[int, Any]) -> dict[int, str]:
    status = status.get("value", status) if isinstance(status, dict) else status
    if isinstance(status, list) and len(status) == 1:
        status = status[0]
    marks = dict.fromkeys(values, status) if isinstance(status, str) else _by_position(status)
    return {p: flags for p, mark in marks.items() if mark and (flags := from_status(str(mark)))}


def _dimension(
    name: str, dimension: dict[str, Any], size: int, index: np.ndarray, role: DimensionRole | None
) -> Dimension:
    category = dimension["category"]
    labels, units = category.get("label") or {}, category.get("unit") or {}
    order = category.get("index") or list(labels)
    codes = sorted(order, key=order.__getitem__) if isinstance(order, dict) else order
    if len(codes) != size:
        raise ValueError("too few or too many categories")
    categories = [
        Category(str(code), str(labels.get(code) or "").strip(), _unit(units.get(code) or {}))
        for code in codes
    ]
    column = Categorical.of(categories).take(index)
    children = category.get("child") or {}
    return Dimension(
        *(str(name), column, _text(dimension, "label"), role),
        total=_text(dimension.get("extension") or {}, "eliminationValueCode"),
        parents={str(child): code for code, listed in children.items() for child in listed},
    )


def _unit(unit: dict[str, Any]) -> str:
    multiplier = SCALE_WORDS.get(unit.get("multiplier", 0), "")
    names = (_text(unit, key) for key in ("label", "base", "symbol"))
    name = next((name for name in names if name and name != multiplier), "")
    return name if multiplier in name else f"{multiplier} {name}"


def _about(dataset: dict[str, Any]) -> CubeMetadata:
    extension, source = dataset.get("extension") or {}, _text(dataset, "source")
    code = _text(extension, "id").lower() if source in ("ESTAT", "Eurostat") else ""
    title, published = _text(dataset, "label") or _text(dataset, "title"), _text(dataset, "updated")
    required = extension.get("noteMandatory") or {}
    notes = (
        str(note) for at, note in enumerate(dataset.get("note") or ()) if required.get(str(at))
    )
    return CubeMetadata(title, source, code, published=parse_day(published), footnotes=(*notes,))


def _text(fields: dict[str, Any], key: str) -> str:
    return str(fields.get(key) or "").strip()
