"""Sparse values for pairs of words, which survive edits to the vocabularies."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.cluster_model import WeightedPairs
from core.cognates.ranker.words import Keys, places_of


@dataclass(frozen=True, eq=False)
class PairValues:
    """Pair i joins the words with the keys `a[i]` and `b[i]`, and has `values[i]`."""

    a: Keys
    b: Keys
    values: Floats

    @classmethod
    def of(cls, matrix: csr_array, keys_a: Keys, keys_b: Keys) -> "PairValues":
        cells = matrix.tocoo()
        return cls(keys_a[cells.row], keys_b[cells.col], cells.data.astype(np.float32))

    @classmethod
    def of_rows(cls, found: WeightedPairs, keys_a: Keys, keys_b: Keys) -> "PairValues":
        return cls(keys_a[found.pairs[:, 0]], keys_b[found.pairs[:, 1]], found.weights)

    @classmethod
    def joined(cls, parts: list["PairValues"]) -> "PairValues":
        parts = [cls(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32)), *parts]
        return cls(*(np.concatenate([getattr(x, name) for x in parts]) for name in vars(parts[0])))

    def rows(self, keys_a: Keys, keys_b: Keys) -> WeightedPairs:
        """The pairs whose words are still among these keys, as indices into them."""
        cells = self.matrix(keys_a, keys_b).tocoo()
        return WeightedPairs(np.column_stack([cells.row, cells.col]).astype(np.int32), cells.data)

    def matrix(self, keys_a: Keys, keys_b: Keys) -> csr_array:
        """With a row for each of `keys_a` and a column for each of `keys_b`. Repeats are added."""
        rows = places_of(self.a, keys_a)
        listed = np.flatnonzero(rows >= 0)
        columns = places_of(self.b[listed], keys_b)
        kept = listed[columns >= 0]
        cells = rows[kept], columns[columns >= 0]
        return csr_array((self.values[kept], cells), (len(keys_a), len(keys_b)))
