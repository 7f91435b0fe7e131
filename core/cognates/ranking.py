"""A model's best candidates for every word of two languages, kept as one Parquet file."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from core.cognates.pair_categories import Routine, categorise_pairs
from core.cognates.scorer import Candidates, Probabilities, Scorer, Vocabulary, loan_probabilities
from core.cognates.verdicts import Pair

Ids = NDArray[np.int32]

# Only likely pairs are checked for being routine or loans, to save time. Judgements, not tuned.
_LEAST_PROBABILITY_CLASSIFIED = 0.1
_MOST_CLASSIFIED, _MOST_TOLD = 200_000, 100_000


@dataclass(frozen=True, slots=True)
class Candidate:
    """Two words' ids. A pair that the model did not suggest has no probability.

    `loan` is the probability that the pair, if related, is a loan. None: that cannot be told.
    """

    a: int
    b: int
    probability: float | None = None
    routine: Routine = Routine.NO
    loan: float | None = None


@dataclass(frozen=True, eq=False)
class Ranking:
    """Pairs of word ids as parallel arrays, likeliest first. What is unknown is NaN."""

    a: Ids
    b: Ids
    probability: Probabilities
    routine: NDArray[np.int8]
    loan: Probabilities

    @classmethod
    def of(
        cls, found: Candidates, a: Vocabulary, b: Vocabulary, scorer: Scorer | None = None
    ) -> Self:
        """The `scorer` that found the pairs is asked which of the likeliest are loans."""
        order = _likeliest_first(found.probability)
        rows_a, rows_b, probability = found.a[order], found.b[order], found.probability[order]
        likely = min(int(np.sum(probability >= _LEAST_PROBABILITY_CLASSIFIED)), _MOST_CLASSIFIED)
        routine = np.zeros(len(order), np.int8)
        routine[:likely] = categorise_pairs(a, b, rows_a[:likely], rows_b[:likely])
        loan, first = _unknown(len(order)), slice(_MOST_TOLD)
        loan[first] = loan_probabilities(scorer, a, b, rows_a[first], rows_b[first])
        ids_a, ids_b = (np.array([word.id for word in side.words], np.int32) for side in (a, b))
        return cls(ids_a[rows_a], ids_b[rows_b], probability, routine, loan)

    @classmethod
    def load(cls, path: Path) -> Self:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            table = file.read()
        columns = {name: table[name].to_numpy() for name in table.column_names}
        # The rankings of earlier versions have no such column.
        return cls(**{"loan": _unknown(len(table)), **columns})

    def save(self, path: Path) -> None:
        table = pa.table({column.name: getattr(self, column.name) for column in fields(self)})
        pq.write_table(table, path, use_dictionary=False, write_page_checksum=True)

    def __len__(self) -> int:
        return len(self.a)

    def __getitem__(self, place: int) -> Candidate:
        a, b, routine = int(self.a[place]), int(self.b[place]), Routine(self.routine[place])
        return Candidate(a, b, _known(self.probability[place]), routine, _known(self.loan[place]))

    def flipped(self) -> "Ranking":
        return replace(self, a=self.b, b=self.a)

    def only(self, chosen: NDArray[np.bool_] | NDArray[np.intp]) -> "Ranking":
        return Ranking(*(getattr(self, column.name)[chosen] for column in fields(self)))

    def merged(self, other: "Ranking") -> "Ranking":
        """With the pairs of another ranking, which has none of these."""
        names = [column.name for column in fields(self)]
        both = Ranking(*(np.concatenate([getattr(self, n), getattr(other, n)]) for n in names))
        return both.only(np.argsort(-both.probability, kind="stable"))

    def with_unscored(self, pairs: Sequence[tuple[int, int]]) -> "Ranking":
        """With further pairs at the end, which have no probability."""
        a, b = np.array(pairs, np.int32).reshape(-1, 2).T
        unscored = Ranking(a, b, _unknown(len(a)), np.zeros(len(a), np.int8), _unknown(len(a)))
        return self.merged(unscored) if pairs else self

    def involves(self, ids: Collection[int] | Ids) -> NDArray[np.bool_]:
        """Which places have one of these words, on either side."""
        return is_among(self.a, ids) | is_among(self.b, ids)

    def among(self, pairs: Collection[Pair]) -> NDArray[np.bool_]:
        """Which places hold one of these pairs, in either order."""
        given = np.array(list(pairs), np.int64).reshape(-1, 2)
        found = is_among(self.a, given.ravel()) & is_among(self.b, given.ravel())
        found[found] = np.isin(_keys(self.a[found], self.b[found]), _keys(*given.T))
        return found


def is_among(ids: Ids, wanted: Collection[int] | NDArray[np.integer]) -> NDArray[np.bool_]:
    """As `np.isin`, by a table look-up, which is several times quicker for ids."""
    chosen = wanted if isinstance(wanted, np.ndarray) else np.fromiter(wanted, np.int64)
    table = np.zeros(max(ids.max(initial=0), chosen.max(initial=0)) + 1, bool)
    table[chosen] = True
    return table.take(ids)


def places_within(groups: NDArray[np.integer]) -> NDArray[np.intp]:
    """For each item, how many earlier ones are of its group: its rank from 0, in a ranking."""
    order = np.argsort(groups, kind="stable")
    ordered = groups[order]
    places = np.empty(len(groups), np.intp)
    places[order] = np.arange(len(groups)) - np.searchsorted(ordered, ordered)
    return places


def _likeliest_first(probability: Probabilities) -> NDArray[np.intp]:
    """A stable order, by two unstable sorts, which NumPy does several times sooner than one."""
    order = np.argsort(-probability)
    ranks = np.cumsum(np.diff(probability[order], prepend=0) != 0)
    return np.sort(ranks << 32 | order) & 0xFFFFFFFF


def _unknown(count: int) -> Probabilities:
    return np.full(count, np.nan, np.float32)


def _known(probability: float) -> float | None:
    return None if math.isnan(probability) else float(probability)


def _keys(a: NDArray[np.integer], b: NDArray[np.integer]) -> NDArray[np.int64]:
    return np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b)
