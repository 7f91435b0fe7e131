"""Two vocabularies under one set of parameters: the evidence for any pair, and each word's best."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from core.cognates.ranker import glosses
from core.cognates.ranker.aligner import Aligner, Floats
from core.cognates.ranker.shortlist import Sweep
from core.cognates.ranker.words import Words
from core.cognates.scorer import Rows
from core.progress import Progress, Steps
from core.threads import in_blocks

_SCORES_A_BLOCK = 12_000_000


@dataclass(frozen=True, eq=False)
class Parameters:
    """What is learned about two languages, in log odds.

    `squares` says how settled each weight is, and `levels` are the cosines between grades.
    """

    weights: Floats
    squares: Floats
    levels: Floats
    meaning_worth: Floats
    part_worth: Floats
    base: float


class Lists(NamedTuple):
    """For each of `rows`, its best partners on the other side, best first, with their log odds."""

    rows: Rows
    partners: Rows
    odds: Floats


class Terms(NamedTuple):
    """The parts of a pair's log odds, before its rivals are considered."""

    spelling: Floats
    meaning: Floats
    part: Floats
    roots: Floats
    pivot: Floats


@dataclass(frozen=True, eq=False)
class Matcher:
    """`links` has the log odds that third languages add to some pairs."""

    words: tuple[Words, Words]
    parameters: Parameters
    links: csr_array | None = None
    _sweeps: dict[int, Sweep] = field(default_factory=dict, init=False)

    @cached_property
    def aligner(self) -> Aligner:
        a, b = self.words
        return Aligner.prepare(a.spellings, b.spellings, self.parameters.weights)

    def grades(self, rows_a: Rows, rows_b: Rows) -> tuple[np.ndarray, np.ndarray]:
        a, b = (words.glossary for words in self.words)
        meanings = glosses.grade_meanings(a, b, rows_a, rows_b, self.parameters.levels)
        return meanings, glosses.grade_parts(a, b, rows_a, rows_b)

    def terms(self, rows_a: Rows, rows_b: Rows) -> Terms:
        meanings, parts = self.grades(rows_a, rows_b)
        links = self.links if self.links is not None and self.links.nnz and len(rows_a) else None
        return Terms(
            self.aligner.score(rows_a, rows_b),
            self.parameters.meaning_worth[meanings],
            self.parameters.part_worth[parts],
            self.words[0].roots[rows_a] + self.words[1].roots[rows_b],
            np.zeros(len(rows_a), np.float32) if links is None else links[rows_a, rows_b],
        )

    def odds(self, rows_a: Rows, rows_b: Rows) -> Floats:
        return sum(self.terms(rows_a, rows_b), np.full(1, self.parameters.base, np.float32))

    def best(self, side: int, rows: Rows, *, top: int, widths: np.ndarray | int) -> Steps[Lists]:
        """The `top` best partners of each row, out of a shortlist of `widths` words."""
        targets = len(self.words[1 - side])
        shape = (len(rows), min(top, targets))
        lists = Lists(rows, np.empty(shape, np.int32), np.empty(shape, np.float32))
        if not lists.odds.size:
            return lists
        counts = np.clip(np.broadcast_to(widths, len(rows)), shape[1], targets).astype(np.int64)
        sweep, order = self._sweep(side), np.argsort(self.words[side].order[rows])

        def work(start: int, stop: int) -> int:
            places = order[start:stop]
            shortlist = sweep.shortlist(
                rows[places], counts[places], self._hints(side, rows[places])
            )
            best = self._best_of(side, rows[places], shortlist, counts[places], shape[1])
            lists.partners[places], lists.odds[places] = best
            return stop

        size = int(np.clip(_SCORES_A_BLOCK // targets, 128, 512))
        for done in in_blocks(work, len(rows), size=size):
            yield Progress(done / len(rows), "Comparing words")
        return lists

    def _sweep(self, side: int) -> Sweep:
        if side not in self._sweeps:
            self._sweeps[side] = Sweep.prepare(self.aligner, side, self.words[1 - side].roots)
        return self._sweeps[side]

    def _hints(self, side: int, rows: Rows) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Places in `rows`, with partners that a gloss or a third language speaks for."""
        yield self.words[side].glossary.sharing(self.words[1 - side].glossary, rows)
        if self.links is not None and self.links.nnz:
            yield (self.links[:, rows].T if side else self.links[rows]).nonzero()

    def _best_of(
        self, side: int, rows: Rows, shortlist: Rows, counts: np.ndarray, top: int
    ) -> tuple[Rows, Floats]:
        odds = np.full((len(rows), counts.max()), -np.inf, np.float32)
        pairs = oriented(side, np.repeat(rows, counts), shortlist)
        odds[np.arange(counts.max()) < counts[:, None]] = self.odds(*pairs)
        best = np.argsort(-odds, axis=1)[:, :top]
        partners = shortlist[best + (np.cumsum(counts) - counts)[:, None]]
        return partners, np.take_along_axis(odds, best, axis=1)


def oriented(side: int, own: Rows, other: Rows) -> tuple[Rows, Rows]:
    """Rows of `side` and of the other side as rows of a and of b, or the other way round."""
    return (other, own) if side else (own, other)
