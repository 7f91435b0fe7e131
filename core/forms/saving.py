"""A model's arrays as safetensors and its words as Parquet."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import numpy as safetensors

Arrays = dict[str, NDArray[Any]]
_WEIGHTS = "forms.safetensors"


def save_arrays(folder: Path, parts: Mapping[str, Arrays]) -> None:
    flat = {
        f"{part}/{name}": np.ascontiguousarray(array)
        for part, arrays in parts.items()
        for name, array in arrays.items()
    }
    (folder / _WEIGHTS).write_bytes(safetensors.save(flat))


def load_arrays(folder: Path) -> dict[str, Arrays]:
    parts: dict[str, Arrays] = {}
    for key, array in safetensors.load((folder / _WEIGHTS).read_bytes()).items():
        part, name = key.split("/")
        parts.setdefault(part, {})[name] = array.copy()
    return parts


def save_rows(path: Path, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    import pyarrow
    from pyarrow import parquet

    columns = {name: [row[column] for row in rows] for column, name in enumerate(header)}
    parquet.write_table(pyarrow.table(columns), path)


def load_rows(path: Path) -> list[tuple[Any, ...]]:
    from pyarrow import parquet

    return list(zip(*parquet.ParquetFile(path).read().to_pydict().values(), strict=True))
