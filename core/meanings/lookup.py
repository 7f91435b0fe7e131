"""Vectors that are found by a name: a word, a term or a run of letters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.meanings.senses import Rows, Vectors


@dataclass(frozen=True, eq=False)
class Lookup:
    """No name holds a line break. `vectors` may be kept at half precision."""

    names: Sequence[str]
    vectors: NDArray[np.floating]

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    @cached_property
    def languages(self) -> list[str]:
        """Where each name begins with a language's code and a tab."""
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
    def unpacked(cls, arrays: dict[str, np.ndarray], prefix: str) -> "Lookup":
        names = arrays[f"{prefix}.names"].tobytes().decode().split("\n")[:-1]
        return cls(names, arrays[f"{prefix}.vectors"])
