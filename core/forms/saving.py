"""A model's arrays as safetensors and its words as Parquet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from core.io.weights import Arrays, WeightsSpec, open_weights, save_weights

Parts = dict[str, Arrays]
_WEIGHTS = "forms.safetensors"


def save_parts(folder: Path, spec: WeightsSpec, parts: Parts) -> None:
    """Save the arrays of a model's parts in one file, under the names `part/array`."""
    flat = {f"{part}/{name}": array for part in parts for name, array in parts[part].items()}
    save_weights(folder / _WEIGHTS, spec, flat)


@contextmanager
def open_parts(folder: Path, spec: WeightsSpec) -> Iterator[Parts]:
    """Build the model inside the block, as with `open_weights`."""
    with open_weights(folder / _WEIGHTS, spec) as saved:
        parts: Parts = {}
        for key, array in saved.arrays.items():
            part, name = key.split("/")
            parts.setdefault(part, {})[name] = array
        yield parts


def save_rows(path: Path, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    import pyarrow
    from pyarrow import parquet

    columns = {name: [row[column] for row in rows] for column, name in enumerate(header)}
    parquet.write_table(pyarrow.table(columns), path)


def load_rows(path: Path) -> list[tuple[Any, ...]]:
    from pyarrow import parquet

    return list(zip(*parquet.ParquetFile(path).read().to_pydict().values(), strict=True))
