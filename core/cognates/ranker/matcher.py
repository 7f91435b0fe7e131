"""Scoring pairs from two vocabularies, and finding each word's top candidates."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from core.cognates.ranker import glosses
from core.cognates.ranker.aligner import Aligner, Floats
from core.cognates.ranker.shortlist import ShortlistIndex
from core.cognates.ranker.words import EncodedWords
from core.cognates.scorer import Rows
from core.progress import Progress, Steps
from core.threads import in_blocks

# Bounds a thread's memory. A judgement, not tuned.
_SCORES_A_BLOCK = 12_000_000


@dataclass(frozen=True, eq=False)
class Parameters:
    """The learned parameters for a language pair. Weights and `bias` are in log odds.

    `weights` belongs to the hashed spelling features, and `squared_gradients` is AdaGrad's running
    sum for each; both have the shape (WEIGHT_COUNT,). `thresholds` are the edges of the cosine
    bins. `meaning_weights` and `pos_weights` have a value for each bin (see `glosses`).
    """

    weights: Floats
    squared_gradients: Floats
    thresholds: Floats
    meaning_weights: Floats
    pos_weights: Floats
    bias: float


class TopCandidates(NamedTuple):
    """For each of `rows`, its best candidates in the other language, best first.

    `partners` holds their rows and `log_odds` their scores. Shapes: (len(rows), top).
    """

    rows: Rows
    partners: Rows
    log_odds: Floats


class LogOddsTerms(NamedTuple):
    """The terms that, with the bias, sum to each pair's log odds. Shapes: (pairs,).

    `pos` is the part of speech, `priors` both words' priors, `pivot` the other languages, and
    `decided` the decisions on the pair or on its words' stems.
    """

    spelling: Floats
    meaning: Floats
    pos: Floats
    priors: Floats
    pivot: Floats
    decided: Floats


@dataclass(frozen=True, eq=False)
class Matcher:
    """Scores pairs of words under fixed parameters. Side 0 is language a, and side 1 is b.

    `links[row_a, row_b]` is the log odds that other languages add to a pair, and `decided` those
    that decisions add.
    """

    words: tuple[EncodedWords, EncodedWords]
    parameters: Parameters
    links: csr_array | None = None
    decided: csr_array | None = None
    _indexes: dict[int, ShortlistIndex] = field(default_factory=dict, init=False)

    @cached_property
    def aligner(self) -> Aligner:
        a, b = self.words
        return Aligner.prepare(a.spellings, b.spellings, self.parameters.weights)

    def bins(self, rows_a: Rows, rows_b: Rows) -> tuple[np.ndarray, np.ndarray]:
        """Each pair's meaning bin and part-of-speech bin."""
        a, b = (words.gloss_index for words in self.words)
        meanings = glosses.meaning_bins(a, b, rows_a, rows_b, self.parameters.thresholds)
        return meanings, glosses.pos_bins(a, b, rows_a, rows_b)

    def terms(self, rows_a: Rows, rows_b: Rows) -> LogOddsTerms:
        meanings, pos = self.bins(rows_a, rows_b)
        return LogOddsTerms(
            self.aligner.score(rows_a, rows_b),
            self.parameters.meaning_weights[meanings],
            self.parameters.pos_weights[pos],
            self.words[0].priors[rows_a] + self.words[1].priors[rows_b],
            _cells(self.links, rows_a, rows_b),
            _cells(self.decided, rows_a, rows_b),
        )

    def beyond_spelling(self, rows_a: Rows, rows_b: Rows) -> Floats:
        """The log odds from meaning, part of speech and other languages. Shape: (pairs,)."""
        meanings, pos = self.bins(rows_a, rows_b)
        found = self.parameters.meaning_weights[meanings] + self.parameters.pos_weights[pos]
        return found + _cells(self.links, rows_a, rows_b)

    def log_odds(self, rows_a: Rows, rows_b: Rows) -> Floats:
        """Each pair's log odds of being related, before calibration. Shape: (pairs,)."""
        return sum(self.terms(rows_a, rows_b), np.full(1, self.parameters.bias, np.float32))

    def best(
        self, side: int, rows: Rows, *, top: int, widths: np.ndarray | int
    ) -> Steps[TopCandidates]:
        """The `top` best candidates for each of the `rows` of `side`.

        A fast approximate alignment shortlists `widths` candidates (one number, or one for each
        row), and only those get the full score.
        """
        targets = len(self.words[1 - side])
        shape = (len(rows), min(top, targets))
        lists = TopCandidates(rows, np.empty(shape, np.int32), np.empty(shape, np.float32))
        if not lists.log_odds.size:
            return lists
        counts = np.clip(np.broadcast_to(widths, len(rows)), shape[1], targets).astype(np.int64)
        index, order = self._index(side), np.argsort(self.words[side].order[rows])

        def work(start: int, stop: int) -> int:
            places = order[start:stop]
            shortlist = index.shortlist(
                rows[places], counts[places], self.favoured_pairs(side, rows[places])
            )
            best = self._best_of(side, rows[places], shortlist, counts[places], shape[1])
            lists.partners[places], lists.log_odds[places] = best
            return stop

        size = int(np.clip(_SCORES_A_BLOCK // targets, 128, 512))
        for done in in_blocks(work, len(rows), size=size):
            yield Progress(done / len(rows), "Comparing words")
        return lists

    def _index(self, side: int) -> ShortlistIndex:
        if side not in self._indexes:
            self._indexes[side] = ShortlistIndex.prepare(
                self.aligner, side, self.words[1 - side].priors
            )
        return self._indexes[side]

    def favoured_pairs(self, side: int, rows: Rows) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Pairs with a shared gloss, then with a pivot link, as (indices into `rows`, partners)."""
        yield self.words[side].gloss_index.sharing(self.words[1 - side].gloss_index, rows)
        if self.links is not None and self.links.nnz:
            yield (self.links[:, rows].T if side else self.links[rows]).nonzero()

    def _best_of(
        self, side: int, rows: Rows, shortlist: Rows, counts: np.ndarray, top: int
    ) -> tuple[Rows, Floats]:
        log_odds = np.full((len(rows), counts.max()), -np.inf, np.float32)
        pairs = oriented(side, np.repeat(rows, counts), shortlist)
        log_odds[np.arange(counts.max()) < counts[:, None]] = self.log_odds(*pairs)
        best = np.argsort(-log_odds, axis=1)[:, :top]
        partners = shortlist[best + (np.cumsum(counts) - counts)[:, None]]
        return partners, np.take_along_axis(log_odds, best, axis=1)


def _cells(matrix: csr_array | None, rows_a: Rows, rows_b: Rows) -> Floats:
    if matrix is None or not (matrix.nnz and len(rows_a)):
        return np.zeros(len(rows_a), np.float32)
    values: Floats = matrix[rows_a, rows_b]
    return values


def oriented(side: int, own: Rows, other: Rows) -> tuple[Rows, Rows]:
    """Reorder (rows of `side`, rows of the other side) as (rows of a, rows of b)."""
    return (other, own) if side else (own, other)
