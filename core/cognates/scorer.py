"""The one interface of every cognate model: what it learns from and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from core.cognates.verdicts import Verdict
from core.lexicon.entries import Word
from core.meanings.senses import SenseVectors
from core.progress import Steps

Rows = NDArray[np.int32]
Probabilities = NDArray[np.float32]

PROBABLE = 0.7
"""From this probability on, a related pair is called a loan, or inherited. A judgement."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """All the words of one language. Scorers name a word by its row in `words`."""

    language: str
    words: Sequence[Word]
    meanings: SenseVectors | None = None

    @cached_property
    def row_of(self) -> dict[int, int]:
        """By the word's id."""
        return {word.id: row for row, word in enumerate(self.words)}


@dataclass(frozen=True, slots=True)
class Label:
    """A settled verdict to learn from. It is never "unsure". `held_out` is None until chosen."""

    a: Word
    b: Word
    verdict: Verdict
    held_out: bool | None = None


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that a model of languages `a` and `b` may learn from.

    `others` are further loaded languages, and `labels` may join any two languages.
    """

    a: Vocabulary
    b: Vocabulary
    labels: Sequence[Label] = ()
    others: Sequence[Vocabulary] = ()


@dataclass(frozen=True, eq=False)
class Candidates:
    """Pairs as parallel arrays: a row of vocabulary `a`, a row of `b`, and the probability."""

    a: Rows
    b: Rows
    probability: Probabilities


class Scorer(Protocol):
    """A model of two languages. It is given them in the order that it was trained with."""

    @classmethod
    def train(cls, evidence: Evidence, *, parent: Self | None = None, seed: int = 0) -> Steps[Self]:
        """Adapt to the words and learn from the labels, starting from `parent` if there is one."""

    @classmethod
    def load(cls, folder: Path) -> Self: ...

    def save(self, folder: Path) -> None: ...

    def score(self, a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows) -> Probabilities:
        """The probability that each pair is related. Probabilities compare across words."""

    def rank(
        self,
        a: Vocabulary,
        b: Vocabulary,
        *,
        top: int,
        rows_a: Rows | None = None,
        rows_b: Rows | None = None,
    ) -> Steps[Candidates]:
        """The `top` best partners of the given rows on each side, each pair once, in any order.

        `None` stands for all the rows of a side, and an empty array for none.
        """


@runtime_checkable
class _TellsLoans(Protocol):
    def loan_probabilities(
        self, a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows
    ) -> Probabilities: ...


def loan_probabilities(
    scorer: Scorer | None, a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows
) -> Probabilities:
    """The probability that each pair, if related, is a loan. NaN where the model cannot tell."""
    if isinstance(scorer, _TellsLoans):
        return scorer.loan_probabilities(a, b, rows_a, rows_b)
    return np.full(len(rows_a), np.nan, np.float32)
