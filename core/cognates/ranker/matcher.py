"""Scoring pairs from two vocabularies, and finding each word's top candidates."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from core.cognates.ranker import glosses
from core.cognates.ranker.aligner import Aligner, Floats
from core.cognates.ranker.rescoring import Rescorer
from core.cognates.ranker.shortlist import ShortlistIndex
from core.cognates.ranker.words import EncodedWords
from core.cognates.scorer import Rows
from core.progress import Progress, Steps
from core.threads import in_blocks

# Enough blocks to keep the threads even. Shortlisting drives the weights out of the processor's
# cache, so the more rows are scored at a time, the better. Judgements, not tuned.
_BLOCKS, _ROWS_A_BLOCK = 24, (256, 2048)
# Decisions change the candidates of short words most. So this many words of each language, those
# with the highest priors, are searched against each other again. Judgements, not tuned.
_ROOTS, _ROOT_SHORTLIST = 6000, 24
# Between these spelling scores, in log odds, meaning and links fade in. Judgements, not tuned.
_IMPOSSIBLE, _POSSIBLE = -5.0, -1.0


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

    def total(self, bias: float) -> Floats:
        return sum(self, np.full(1, bias, np.float32))


@dataclass(frozen=True, eq=False)
class Matcher:
    """Scores pairs of words under fixed parameters. Side 0 is language a, and side 1 is b.

    `links[row_a, row_b]` is the log odds that other languages add to a pair, and `decided` those
    that decisions add. `kept` has each side's candidates from an earlier search, if there are any
    (see `KeptCandidates.rows`). If `is_final`, a shared meaning or link cannot make up for
    impossible sounds. In training it must, since that is how unlikely sound laws are found.
    """

    words: tuple[EncodedWords, EncodedWords]
    parameters: Parameters
    links: csr_array | None = None
    decided: csr_array | None = None
    kept: tuple[Rows | None, Rows | None] = (None, None)
    is_final: bool = False
    rescorer: Rescorer = field(default_factory=Rescorer.unused)
    _indexes: dict[tuple[int, bool], ShortlistIndex] = field(default_factory=dict, init=False)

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
        spelling, pivot = self.aligner.score(rows_a, rows_b), _cells(self.links, rows_a, rows_b)
        meaning = self.parameters.meaning_weights[meanings]
        if self.is_final:
            possible = ((spelling - _IMPOSSIBLE) / (_POSSIBLE - _IMPOSSIBLE)).clip(0, 1)
            meaning, pivot = np.minimum(meaning, meaning * possible), pivot * possible
        terms = LogOddsTerms(
            spelling,
            meaning,
            self.parameters.pos_weights[pos],
            self.words[0].priors.take(rows_a) + self.words[1].priors.take(rows_b),
            pivot,
            _cells(self.decided, rows_a, rows_b),
        )
        log_odds = terms.total(self.parameters.bias)
        spelling = self.rescorer.corrected(self.aligner, rows_a, rows_b, spelling, log_odds)
        return terms._replace(spelling=spelling)

    def beyond_spelling(self, rows_a: Rows, rows_b: Rows) -> Floats:
        """The log odds from meaning, part of speech and other languages. Shape: (pairs,)."""
        meanings, pos = self.bins(rows_a, rows_b)
        found = self.parameters.meaning_weights[meanings] + self.parameters.pos_weights[pos]
        return found + _cells(self.links, rows_a, rows_b)

    def log_odds(self, rows_a: Rows, rows_b: Rows) -> Floats:
        """Each pair's log odds of being related, before calibration. Shape: (pairs,)."""
        return self.terms(rows_a, rows_b).total(self.parameters.bias)

    def best(
        self, side: int, rows: Rows, *, top: int, widths: np.ndarray | int
    ) -> Steps[TopCandidates]:
        """The `top` best candidates for each of the `rows` of `side`.

        A fast approximate alignment shortlists `widths` candidates (one number, or one for each
        row), and only those get the full score. A word that has enough `kept` candidates is not
        searched, except among the roots if it is one.
        """
        targets, kept = len(self.words[1 - side]), self.kept[side]
        shape = (len(rows), min(top, targets))
        lists = TopCandidates(rows, np.empty(shape, np.int32), np.empty(shape, np.float32))
        if not lists.log_odds.size:
            return lists
        is_kept = np.zeros(len(rows), bool)
        if kept is not None and top <= kept.shape[1] and targets > _ROOTS:
            is_kept = kept[rows].min(axis=1) >= 0
            yield from self._rescore(side, lists, np.flatnonzero(is_kept), kept)
        counts = np.clip(np.broadcast_to(widths, len(rows)), shape[1], targets).astype(np.int64)
        yield from self._search(side, lists, np.flatnonzero(~is_kept), counts)
        return lists

    def _search(
        self, side: int, lists: TopCandidates, wanted: np.ndarray, counts: np.ndarray
    ) -> Steps[None]:
        """Fill the places `wanted` of the lists, from shortlists of `counts` candidates."""
        if not len(wanted):
            return
        index, order = self._index(side), self._by_ending(side, lists.rows, wanted)

        def work(start: int, stop: int) -> int:
            places = order[start:stop]
            rows, sizes = lists.rows[places], counts[places]
            shortlist = index.shortlist(rows, sizes, partial(self.favoured_pairs, side))
            self._fill(side, lists, places, shortlist, sizes)
            return stop

        size = int(np.clip(len(order) // _BLOCKS, *_ROWS_A_BLOCK))
        for done in in_blocks(work, len(order), size=size):
            yield Progress(done / len(order), "Comparing words")

    def _rescore(
        self, side: int, lists: TopCandidates, wanted: np.ndarray, kept: Rows
    ) -> Steps[None]:
        """Fill the places `wanted` of the lists, from the kept candidates and the roots."""
        if not len(wanted):
            return
        index, order = self._index(side, roots=True), self._by_ending(side, lists.rows, wanted)
        is_root = np.zeros(len(kept), bool)
        is_root[self._roots(side)] = True

        def work(start: int, stop: int) -> int:
            places = order[start:stop]
            rows = lists.rows[places]
            roots, fresh = rows[is_root[rows]], np.tile(kept[rows, :1], _ROOT_SHORTLIST)
            found = index.shortlist(roots, np.full(len(roots), _ROOT_SHORTLIST))
            fresh[is_root[rows]] = found.reshape(-1, _ROOT_SHORTLIST)
            both = np.sort(np.hstack([kept[rows], fresh]), axis=1)
            is_first = np.diff(both, axis=1, prepend=-1) > 0
            self._fill(side, lists, places, both[is_first], is_first.sum(axis=1))
            return stop

        for done in in_blocks(work, len(order), size=2000):
            yield Progress(done / len(order), "Scoring the candidates again")

    def _by_ending(self, side: int, rows: Rows, places: np.ndarray) -> np.ndarray:
        return places[np.argsort(self.words[side].order[rows[places]])]

    def _roots(self, side: int) -> Rows:
        return self.words[side].by_prior[:_ROOTS]

    def _index(self, side: int, *, roots: bool = False) -> ShortlistIndex:
        if (side, roots) not in self._indexes:
            among, priors = self._roots(1 - side) if roots else None, self.words[1 - side].priors
            self._indexes[side, roots] = ShortlistIndex.prepare(self.aligner, side, priors, among)
        return self._indexes[side, roots]

    def favoured_pairs(self, side: int, rows: Rows) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Pairs with a shared gloss, then with a pivot link, as (indices into `rows`, partners)."""
        yield self.words[side].gloss_index.sharing(self.words[1 - side].gloss_index, rows)
        if self.links is not None and self.links.nnz:
            yield (self.links[:, rows].T if side else self.links[rows]).nonzero()

    def _fill(
        self,
        side: int,
        lists: TopCandidates,
        places: np.ndarray,
        shortlist: Rows,
        counts: np.ndarray,
    ) -> None:
        """Score the shortlists of the lists' `places`, which are joined, and keep the best."""
        log_odds = np.full((len(places), counts.max()), -np.inf, np.float32)
        pairs = oriented(side, np.repeat(lists.rows[places], counts), shortlist)
        log_odds[np.arange(counts.max()) < counts[:, None]] = self.log_odds(*pairs)
        best = np.argsort(-log_odds, axis=1)[:, : lists.partners.shape[1]]
        lists.partners[places] = shortlist[best + (np.cumsum(counts) - counts)[:, None]]
        lists.log_odds[places] = np.take_along_axis(log_odds, best, axis=1)


def _cells(matrix: csr_array | None, rows_a: Rows, rows_b: Rows) -> Floats:
    if matrix is None or not (matrix.nnz and len(rows_a)):
        return np.zeros(len(rows_a), np.float32)
    values: Floats = matrix[rows_a, rows_b]
    return values


def oriented(side: int, own: Rows, other: Rows) -> tuple[Rows, Rows]:
    """Reorder (rows of `side`, rows of the other side) as (rows of a, rows of b)."""
    return (other, own) if side else (own, other)
