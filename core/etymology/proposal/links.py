"""The likely pairs of roots between two languages, and the graph that all languages' make."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from core.cognates.ranking import Ids
from core.cognates.scorer import Probabilities
from core.lexicon.entries import Word

LIKELY = 0.5
# The weight of `rootness` in a seed's score, in which a sure partner in one language counts
# as 1. Set by reading the first cards of six dictionaries.
_ROOT_WEIGHT = 0.6


@dataclass(frozen=True, eq=False)
class Links:
    """Pairs of word ids as parallel arrays. `loan` is as in a `Ranking`.

    `rootness` is in log odds: high for short, basic words, and low for compounds and names.
    """

    a: Ids
    b: Ids
    probability: Probabilities
    loan: Probabilities
    rootness: Probabilities

    @classmethod
    def load(cls, path: Path) -> Self:
        table = pq.read_table(path, page_checksum_verification=True)
        return cls(**{name: table[name].to_numpy() for name in table.column_names})

    def save(self, path: Path) -> None:
        pq.write_table(pa.table(vars(self)), path, write_page_checksum=True)


class LinkGraph:
    """The links among `words`, which are by id. `seeds` has those ids, the best roots first.

    `compared` has the pairs of languages whose links it holds, in both orders.
    """

    def __init__(self, parts: Sequence[Links], words: Mapping[int, Word]) -> None:
        self.words = words
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        a, b, *values = map(np.concatenate, columns)
        own, other, ids = np.append(a, b), np.append(b, a), np.fromiter(words, np.int64)
        kept = np.flatnonzero(np.isin(own, ids) & np.isin(other, ids))
        kept = kept[np.argsort(own[kept], kind="stable")]
        self._own, self._other = own[kept], other[kept]
        self._probability, self._loan, rootness = (np.tile(column, 2)[kept] for column in values)
        part = np.tile(np.repeat(np.arange(len(parts)), [len(part.a) for part in parts]), 2)
        self.seeds = _best_first(self._own, part[kept], self._probability, rootness)
        self.partners = cache(self._partners)
        compared = (_languages(part, words) for part in parts)
        self.compared = {two for both in compared for two in (both, both[::-1])}
        self.languages = {language for two in self.compared for language in two}

    def loans(self, word: int, others: Collection[int]) -> list[float]:
        """The loan probabilities of the word's links to `others`, where they are known."""
        span = self._span(word)
        found = zip(self._other[span].tolist(), self._loan[span].tolist(), strict=True)
        return [loan for other, loan in found if other in others and not np.isnan(loan)]

    def _partners(self, word: int) -> dict[int, float]:
        span = self._span(word)
        return dict(zip(self._other[span].tolist(), self._probability[span].tolist(), strict=True))

    def _span(self, word: int) -> slice:
        return slice(*self._own.searchsorted(np.array([word, word + 1], self._own.dtype)))


def _languages(part: Links, words: Mapping[int, Word]) -> tuple[str, ...]:
    """The two languages that these links join, or () if no linked pair is in use any more."""
    known = (
        (words[a], words[b])
        for a, b in zip(part.a, part.b, strict=True)
        if a in words and b in words
    )
    return tuple(word.language for word in next(known, ()))


def _best_first(
    own: Ids, part: np.ndarray, probability: Probabilities, rootness: Probabilities
) -> list[int]:
    """The linked words, best seeds first.

    A word scores the sum of its best link's probability in each language, plus those links' mean
    `rootness`, weighted.
    """
    order = np.argsort(-probability, kind="stable")
    best = order[np.unique((own.astype(np.int64) << 32 | part)[order], return_index=True)[1]]
    ids, places = np.unique(own[best], return_inverse=True)
    support = np.bincount(places, probability[best])
    score = support + _ROOT_WEIGHT * np.bincount(places, (probability * rootness)[best]) / support
    ranked: list[int] = ids[np.argsort(-score, kind="stable")].tolist()
    return ranked
