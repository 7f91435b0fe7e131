"""Carrying a decision on two words over to the pairs of their derivatives and compounds."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core.cognates.ranker.learning import LabelledRows
from core.cognates.ranker.pair_values import PairValues
from core.cognates.ranker.units import inventory_of
from core.cognates.ranker.words import Keys, cached_per_vocabulary, keys_of
from core.cognates.scorer import Rows, Vocabulary

# In log odds. A rejection says more: words that begin like a confirmed pair already look alike.
# These and the limits are judgements, not tuned.
_CONFIRMED, _REJECTED = 1.5, -4.0
_SHORTEST_STEM = 4
_LARGEST_FAMILY = 60


@dataclass(frozen=True, eq=False)
class CarriedDecisions:
    """Decision i is on the words with the keys `pairs[i]`, and adds `log_odds[i]`.

    `a` and `b` join each side's derivatives to the numbers of their decisions.
    """

    pairs: Keys
    log_odds: np.ndarray
    a: PairValues
    b: PairValues

    @classmethod
    def of(cls, labelled: LabelledRows, a: Vocabulary, b: Vocabulary) -> "CarriedDecisions":
        rows = np.concatenate([labelled.related, labelled.unrelated])
        log_odds = np.where(np.arange(len(rows)) < len(labelled.related), _CONFIRMED, _REJECTED)
        pairs = np.column_stack([keys_of(a)[rows[:, 0]], keys_of(b)[rows[:, 1]]])
        return cls(pairs, log_odds, _derivatives(a, rows[:, 0]), _derivatives(b, rows[:, 1]))

    def matrix(self, keys_a: Keys, keys_b: Keys) -> csr_array:
        """What the decisions add to their own pairs, and to pairs of two derivatives.

        A decided word with a derivative of its partner gets nothing: that is the pair's rival.
        """
        numbers = np.arange(len(self.pairs))
        a, b = self.a.matrix(keys_a, numbers), self.b.matrix(keys_b, numbers)
        carried = (a.multiply(self.log_odds) @ b.T).minimum(_CONFIRMED).maximum(_REJECTED)
        own = PairValues(self.pairs[:, 0], self.pairs[:, 1], self.log_odds).matrix(keys_a, keys_b)
        return csr_array(carried + own, dtype=np.float32)

    def behind(self, key_a: int, key_b: int) -> Keys:
        """The decided pairs that move this one, as keys, unless it is one. Shape: (pairs, 2)."""
        if (self.pairs == (key_a, key_b)).all(axis=1).any():
            return self.pairs[:0]
        numbers = np.intersect1d(self.a.b[self.a.a == key_a], self.b.b[self.b.a == key_b])
        return self.pairs[numbers[np.argsort(self.log_odds[numbers], kind="stable")]]


def _derivatives(vocabulary: Vocabulary, rows: Rows) -> PairValues:
    """Each of `rows`, by its number, with the words of its family."""
    found = [(x, n) for n, row in enumerate(rows.tolist()) for x in family_of(vocabulary, row)]
    members, numbers = np.array(found, np.int64).reshape(-1, 2).T
    return PairValues(keys_of(vocabulary)[members], numbers, np.ones(len(numbers), np.float32))


def family_of(vocabulary: Vocabulary, row: int) -> list[int]:
    """The rows of the other words that begin with this one's stem and are at least as long."""
    spelling = vocabulary.words[row].spelling.lower()
    stem = spelling[: max(len(inventory_of(vocabulary).stem(spelling)), _SHORTEST_STEM)]
    listed = _alphabetical(vocabulary)
    family = listed[bisect_left(listed, (stem,)) : bisect_left(listed, (stem + "\U0010ffff",))]
    family = [(x, other) for x, other in family if len(x) >= len(spelling) and x != spelling]
    if len(stem) < _SHORTEST_STEM:
        return []
    return [other for _, other in sorted(family, key=lambda x: len(x[0]))[:_LARGEST_FAMILY]]


@cached_per_vocabulary
def _alphabetical(vocabulary: Vocabulary) -> list[tuple[str, int]]:
    return sorted((word.spelling.lower(), row) for row, word in enumerate(vocabulary.words))
