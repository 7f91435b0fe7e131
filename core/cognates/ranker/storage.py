"""Nested dataclasses of arrays in one safetensors file. Hashed weights are kept sparse."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from safetensors.numpy import load_file, save_file

from core.cognates.ranker.contexts import WEIGHT_COUNT

T = TypeVar("T")
_UNTOUCHED = {"weights": 0, "squares": 1}


def save(model: object, path: Path) -> None:
    save_file(dict(_arrays(model, "")), path)


def load(kind: type[T], path: Path) -> T:
    return _built(kind, load_file(path), "")


def _arrays(part: Any, prefix: str) -> Iterator[tuple[str, np.ndarray]]:
    for field in fields(part):
        name, value = prefix + field.name, getattr(part, field.name)
        if is_dataclass(value):
            yield from _arrays(value, f"{name}.")
        elif field.name in _UNTOUCHED:
            places = np.flatnonzero(value != _UNTOUCHED[field.name]).astype(np.int32)
            yield from ((name, value[places]), (f"{name}.places", places))
        else:
            yield name, np.ascontiguousarray(value)


def _built(kind: Any, arrays: dict[str, np.ndarray], prefix: str) -> Any:
    values: dict[str, Any] = {}
    for field in fields(kind):
        name = prefix + field.name
        if is_dataclass(field.type):
            values[field.name] = _built(field.type, arrays, f"{name}.")
        elif field.name in _UNTOUCHED:
            values[field.name] = np.full(WEIGHT_COUNT, _UNTOUCHED[field.name], np.float32)
            values[field.name][arrays[f"{name}.places"]] = arrays[name]
        else:
            values[field.name] = arrays[name].item() if field.type is float else arrays[name]
    return kind(**values)
