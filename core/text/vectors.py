"""Matrices with a vector in each row, and tables that look such vectors up by name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Vectors = NDArray[np.float32]
Rows = NDArray[np.int64]


def unit(vectors: NDArray[np.floating]) -> Vectors:
    """The rows scaled to length one. A row of zeros stays so."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return (vectors / np.maximum(lengths, 1e-12)).astype(np.float32, copy=False)


def counts(rows: Iterable[Iterable[int]], width: int) -> csr_array:
    """A sparse matrix of shape (rows, width): `[i, j]` counts the `j`s in row `i`."""
    columns: list[int] = []
    offsets = [0]
    for row in rows:
        columns.extend(row)
        offsets.append(len(columns))
    ones = np.ones(len(columns), np.float32)
    return csr_array((ones, np.array(columns, np.int32), offsets), (len(offsets) - 1, width))


@dataclass(frozen=True, eq=False)
class NamedVectors:
    """An embedding table: row `i` of `vectors` belongs to `names[i]`, a word, term or n-gram.

    No name holds a line break. `vectors` may be kept at half precision.
    """

    names: Sequence[str]
    vectors: NDArray[np.floating]

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    @cached_property
    def languages(self) -> list[str]:
        """The language codes in a table whose names are a code, a tab and a text."""
        return list(dict.fromkeys(name.partition("\t")[0] for name in self.names))

    def find(self, names: Iterable[str]) -> tuple[Rows, Vectors]:
        """The positions of the names that are known, and their vectors."""
        row_of = self.row_of
        rows = np.array([row_of.get(name, -1) for name in names], np.int64)
        found = np.flatnonzero(rows >= 0)
        return found, self.vectors[rows[found]].astype(np.float32)

    def packed(self, prefix: str) -> dict[str, np.ndarray]:
        """As arrays for a safetensors file."""
        names = "".join(f"{name}\n" for name in self.names).encode()
        return {
            f"{prefix}.names": np.frombuffer(names, np.uint8),
            f"{prefix}.vectors": np.ascontiguousarray(self.vectors, np.float16),
        }

    @classmethod
    def unpacked(cls, arrays: dict[str, np.ndarray], prefix: str) -> "NamedVectors":
        names = arrays[f"{prefix}.names"].tobytes().decode().split("\n")[:-1]
        return cls(names, arrays[f"{prefix}.vectors"])
