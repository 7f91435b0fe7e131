"""The string metrics LDSIM, NCB and PREF (section 4.2.1), and the length features of 4.2.2.

As scorers, the metrics give similarities, not probabilities.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import iadd
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist, cpdist
from scipy.sparse import csr_array

from core.cognates.baselines.search import SpellingComparison, SpellingScorer, highest
from core.cognates.scorer import Evidence, Probabilities, Rows
from core.progress import Progress, Steps

FEATURES = ("ldsim", "ncb", "pref", "length_a", "length_b", "length_difference")

Values = NDArray[np.float32]


class Features:
    """The features of pairs from two lists, which are held as one: `a`, then `b`."""

    def __init__(self, a: Sequence[str], b: Sequence[str]) -> None:
        self._words = np.array([*a, *b], dtype=object)
        self._lengths = np.array([max(1, len(word)) for word in self._words], np.float32)
        self._split = len(a)

    def of_pairs(self, name: str, rows_a: Rows, rows_b: Rows) -> Values:
        return self._feature(name, rows_a, rows_b + self._split)

    def against_all(self, name: str, rows: Rows, *, from_a: bool) -> Values:
        """A table of the given rows of one side against every row of the other."""
        if from_a:
            return self._feature(name, rows[:, None], np.arange(self._split, len(self._words)))
        mirrored = {"length_a": "length_b", "length_b": "length_a"}.get(name, name)
        return self._feature(mirrored, rows[:, None] + self._split, np.arange(self._split))

    def _feature(self, name: str, left: NDArray, right: NDArray) -> Values:
        """`left` is a column for a table of all combinations, or flat for pairs."""
        first, second = self._lengths[left], self._lengths[right]
        match name:
            case "ldsim":
                return 1 - self._distances(left, right) / np.maximum(first, second)
            case "ncb":
                sizes = np.maximum(1, np.diff(self._bigrams.indptr)).astype(np.float32)
                return _shared(self._bigrams, left, right) / np.maximum(sizes[left], sizes[right])
            case "pref":
                return _shared(self._prefixes, left, right) / np.minimum(first, second)
            case "length_a":
                return first / np.maximum(first, second)
            case "length_b":
                return second / np.maximum(first, second)
            case _:
                return np.abs(first - second) / np.maximum(first, second)

    def _distances(self, left: NDArray, right: NDArray) -> Values:
        compare = cdist if left.ndim == 2 else cpdist
        words = self._words[left.ravel()].tolist(), self._words[right].tolist()
        return compare(*words, scorer=Levenshtein.distance, dtype=np.float32)

    @cached_property
    def _bigrams(self) -> csr_array:
        return _incidence([{w[i : i + 2] for i in range(len(w) - 1)} for w in self._words])

    @cached_property
    def _prefixes(self) -> csr_array:
        # Two words share as many prefixes as their longest common prefix has letters.
        return _incidence([{w[: i + 1] for i in range(len(w))} for w in self._words])


@dataclass(frozen=True, eq=False)
class WeightedSum:
    """A comparison by a weighted sum of features, through a rising `link` function."""

    features: Features
    weights: Mapping[str, float]
    link: Callable[[Values], Probabilities] = np.asarray

    def pairs(self, rows_a: Rows, rows_b: Rows) -> Probabilities:
        return self.link(self._sum(lambda name: self.features.of_pairs(name, rows_a, rows_b)))

    def best(self, rows: Rows, *, top: int, from_a: bool) -> tuple[Rows, Probabilities]:
        table = self._sum(lambda name: self.features.against_all(name, rows, from_a=from_a))
        partners, sums = highest(table, top)
        return partners, self.link(sums)

    def _sum(self, feature: Callable[[str], Values]) -> Values:
        return reduce(iadd, (feature(name) * weight for name, weight in self.weights.items()))


def _incidence(sets: Sequence[set[str]]) -> csr_array:
    numbers: dict[str, int] = {}
    columns = [numbers.setdefault(item, len(numbers)) for items in sets for item in items]
    starts = np.cumsum([0, *map(len, sets)])
    shape = len(sets), max(1, len(numbers))
    return csr_array((np.ones(len(columns), np.float32), columns, starts), shape=shape)


def _shared(sets: csr_array, left: NDArray, right: NDArray) -> Values:
    if left.ndim == 2:
        return (sets[left.ravel()] @ sets[right].T).toarray()
    return (sets[left] * sets[right]).sum(axis=1)


class FixedScorer(SpellingScorer):
    """A scorer with nothing to learn or to keep."""

    @classmethod
    def train(cls, evidence: Evidence, *, parent: Self | None = None, seed: int = 0) -> Steps[Self]:
        yield Progress(1, "This model needs no training")
        return cls()

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls()

    def save(self, folder: Path) -> None:
        """There is nothing to keep."""


class StringMetric(FixedScorer):
    feature: ClassVar[str]

    def compare(self, a: Sequence[str], b: Sequence[str]) -> SpellingComparison:
        return WeightedSum(Features(a, b), {self.feature: 1.0})


class Ldsim(StringMetric):
    """One minus the Levenshtein distance over the longer word's length."""

    feature = "ldsim"


class Ncb(StringMetric):
    """The bigrams in common, over the larger set of bigrams."""

    feature = "ncb"


class Pref(StringMetric):
    """The length of the common prefix, over the shorter word's length."""

    feature = "pref"
