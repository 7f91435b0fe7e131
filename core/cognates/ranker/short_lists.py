"""Scoring two short lists without glosses, which are too little to self-train on.

The transfer network (docs/methods/transfer.md) scores every pair, and its log odds are averaged
with the ranker's.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit, logit

from core.cognates.ranker.glosses import glossed_share
from core.cognates.ranker.matcher import Matcher
from core.cognates.ranker.words import Keys, keys_of, places_of
from core.cognates.scorer import Candidates, Probabilities, Rows, Vocabulary
from core.cognates.transfer import model
from core.cognates.transfer.features import WordFeatures

# Fewer words give no usable counts. With more, aligning every pair twice takes seconds.
_FEWEST_WORDS, _MOST_WORDS = 50, 1000
# The ranker's weight in the average grows with what it has to learn from: with each confirmed pair,
# and each word beyond a basic word list. Chosen on the development data.
_LEAST_SHARE, _MOST_SHARE = 0.2, 0.75
_SHARE_A_PAIR, _SHARE_A_WORD, _BASIC_WORDS = 1 / 100, 1 / 600, 200

Score = Callable[[Rows, Rows], Probabilities]
"""The ranker's own probabilities for pairs of rows."""


def _no_keys() -> Keys:
    return np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class AllPairs:
    """The probability of each pair of the words with the keys `a` and `b`. Empty if not in use."""

    a: Keys = field(default_factory=_no_keys)
    b: Keys = field(default_factory=_no_keys)
    probabilities: Probabilities = field(default_factory=lambda: np.empty((0, 0), np.float32))

    def __bool__(self) -> bool:
        return bool(self.probabilities.size)

    @classmethod
    def of(cls, matcher: Matcher, score: Score, a: Vocabulary, b: Vocabulary) -> "AllPairs":
        """Empty unless both lists are short, and most words of one have no gloss."""
        sizes = len(a.words), len(b.words)
        if min(sizes) < _FEWEST_WORDS or max(sizes) > _MOST_WORDS or glossed_share(a, b) >= 0.5:
            return cls()
        return cls(keys_of(a), keys_of(b), _probabilities(matcher, score, a, b))

    def for_words(self, matcher: Matcher, score: Score, a: Vocabulary, b: Vocabulary) -> "AllPairs":
        """In these vocabularies' order. Known pairs keep their probabilities."""
        if not (self and a.words and b.words) or max(len(a.words), len(b.words)) > _MOST_WORDS:
            return AllPairs()
        rows, columns = places_of(keys_of(a), self.a), places_of(keys_of(b), self.b)
        table, known = self.probabilities[np.ix_(rows, columns)], np.outer(rows >= 0, columns >= 0)
        if not known.all():
            table = np.where(known, table, _probabilities(matcher, score, a, b))
        return AllPairs(keys_of(a), keys_of(b), table)

    def best(self, top: int, rows_a: Rows | None, rows_b: Rows | None) -> Candidates:
        """See `Scorer.rank`."""
        chosen = np.zeros(self.probabilities.shape, bool)
        for table, marks, asked in (
            (self.probabilities, chosen, rows_a),
            (self.probabilities.T, chosen.T, rows_b),
        ):
            rows = np.arange(len(table)) if asked is None else asked
            marks[rows[:, None], np.argsort(-table[rows], axis=1, kind="stable")[:, :top]] = True
        a, b = np.array(np.nonzero(chosen), np.int32)
        return Candidates(a, b, self.probabilities[a, b])


def _probabilities(matcher: Matcher, score: Score, a: Vocabulary, b: Vocabulary) -> Probabilities:
    shape = len(a.words), len(b.words)
    rows_a, rows_b = np.indices(shape, np.int32).reshape(2, -1)
    terms = matcher.terms(rows_a, rows_b)
    # The network has its own view of the spellings and of which words have cognates.
    evidence = (np.sum(terms, axis=0) - terms.spelling - terms.priors).reshape(shape)
    decided = np.where(terms.decided == 0, np.nan, terms.decided > 0).reshape(shape)
    first, second = (WordFeatures.of([word.spelling for word in side.words]) for side in (a, b))
    network = model.shipped_network().predict(first, second, decided, evidence)[1]
    # As in the ranker, the best pairs must not all round to 1.
    network = np.minimum(network, 5 + np.log1p(np.maximum(network - 5, 0)))
    ranker = logit(score(rows_a, rows_b).astype(float).clip(1e-30, 1 - 1e-9)).reshape(shape)
    more = _SHARE_A_PAIR * np.nansum(decided) + _SHARE_A_WORD * max(min(shape) - _BASIC_WORDS, 0)
    share = min(_LEAST_SHARE + more, _MOST_SHARE)
    found: Probabilities = expit(network + share * (ranker - network)).astype(np.float32)
    return found
