"""Saving the ranker's nested dataclasses as one weights file, an array for each dotted field."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from core.cognates.ranker.feature_hashing import FEATURE_NAMES, WEIGHT_COUNT
from core.io.weights import WeightsSpec, open_weights, save_weights

T = TypeVar("T")
SPEC = WeightsSpec("cognate ranker", version=3, features=FEATURE_NAMES)
# Hashed arrays are stored sparsely: only the entries that differ from these initial values.
_INITIAL = {"weights": 0, "squared_gradients": 1}


def save(model: object, path: Path) -> None:
    save_weights(path, SPEC, dict(_arrays(model, "")))


def load(kind: type[T], path: Path) -> T:
    with open_weights(path, SPEC) as (arrays, _):
        return _built(kind, arrays, "")


def _arrays(part: Any, prefix: str) -> Iterator[tuple[str, np.ndarray]]:
    for field in fields(part):
        name, value = prefix + field.name, getattr(part, field.name)
        if is_dataclass(value):
            yield from _arrays(value, f"{name}.")
        elif field.name in _INITIAL:
            places = np.flatnonzero(value != _INITIAL[field.name]).astype(np.int32)
            yield from ((name, value[places]), (f"{name}.places", places))
        else:
            yield name, np.ascontiguousarray(value)


def _built(kind: Any, arrays: dict[str, np.ndarray], prefix: str) -> Any:
    values: dict[str, Any] = {}
    for field in fields(kind):
        name = prefix + field.name
        if is_dataclass(field.type):
            values[field.name] = _built(field.type, arrays, f"{name}.")
        elif field.name in _INITIAL:
            values[field.name] = np.full(WEIGHT_COUNT, _INITIAL[field.name], np.float32)
            values[field.name][arrays[f"{name}.places"]] = arrays[name]
        else:
            values[field.name] = arrays[name].item() if field.type is float else arrays[name]
    return kind(**values)
