"""Scoring and ranking for any model that compares two lists of spellings."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from core.cognates.scorer import Candidates, Probabilities, Rows, Vocabulary
from core.progress import Progress, Steps, within
from core.threads import in_blocks

_BLOCK_PAIRS = 4_000_000


class SpellingComparison(Protocol):
    """Two lists of spellings, encoded once so that a model can score any pair of them."""

    def pairs(self, rows_a: Rows, rows_b: Rows) -> Probabilities: ...

    def best(self, rows: Rows, *, top: int, from_a: bool) -> tuple[Rows, Probabilities]:
        """For each row of one side, its `top` partners on the other and their scores."""


class SpellingScorer(ABC):
    """The `score` and `rank` of a scorer, given how it compares spellings."""

    @abstractmethod
    def compare(self, a: Sequence[str], b: Sequence[str]) -> SpellingComparison: ...

    def score(self, a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows) -> Probabilities:
        if not len(rows_a):
            return np.zeros(0, np.float32)
        used_a, places_a = np.unique(rows_a, return_inverse=True)
        used_b, places_b = np.unique(rows_b, return_inverse=True)
        comparison = self.compare(spellings(a, used_a), spellings(b, used_b))
        return comparison.pairs(places_a.astype(np.int32), places_b.astype(np.int32))

    def rank(
        self,
        a: Vocabulary,
        b: Vocabulary,
        *,
        top: int,
        rows_a: Rows | None = None,
        rows_b: Rows | None = None,
    ) -> Steps[Candidates]:
        found = [Candidates(_all_rows(0), _all_rows(0), np.zeros(0, np.float32))]
        if a.words and b.words:
            comparison = self.compare(spellings(a), spellings(b))
            rows_a = _all_rows(len(a.words)) if rows_a is None else rows_a
            rows_b = _all_rows(len(b.words)) if rows_b is None else rows_b
            found += yield from within(0, 0.5, _search(comparison, rows_a, b, top, from_a=True))
            found += yield from within(0.5, 1, _search(comparison, rows_b, a, top, from_a=False))
        return _each_pair_once(found, len(b.words))


def spellings(vocabulary: Vocabulary, rows: Rows | None = None) -> list[str]:
    words = vocabulary.words if rows is None else [vocabulary.words[row] for row in rows.tolist()]
    return [word.spelling.lower() for word in words]


def highest(table: Probabilities, top: int) -> tuple[Rows, Probabilities]:
    """The columns and values of each row's `top` highest scores, in any order."""
    top = min(top, table.shape[1])
    columns = np.argpartition(table, -top, axis=1)[:, -top:]
    return columns.astype(np.int32), np.take_along_axis(table, columns, axis=1)


def _search(
    comparison: SpellingComparison, rows: Rows, others: Vocabulary, top: int, *, from_a: bool
) -> Steps[list[Candidates]]:
    def search_block(start: int, stop: int) -> Candidates:
        partners, scores = comparison.best(rows[start:stop], top=top, from_a=from_a)
        asked = np.repeat(rows[start:stop], partners.shape[1])
        sides = (asked, partners.ravel()) if from_a else (partners.ravel(), asked)
        return Candidates(*sides, scores.ravel())

    size = min(256, max(1, _BLOCK_PAIRS // len(others.words)))
    found = []
    for block in in_blocks(search_block, len(rows), size=size):
        found.append(block)
        yield Progress(min(1, len(found) * size / len(rows)), "Ranking candidates")
    return found


def _each_pair_once(blocks: Sequence[Candidates], width: int) -> Candidates:
    a = np.concatenate([block.a for block in blocks])
    b = np.concatenate([block.b for block in blocks])
    _, first = np.unique(a.astype(np.int64) * width + b, return_index=True)
    scores = np.concatenate([block.probability for block in blocks])
    return Candidates(a[first], b[first], scores[first])


def _all_rows(count: int) -> Rows:
    return np.arange(count, dtype=np.int32)
