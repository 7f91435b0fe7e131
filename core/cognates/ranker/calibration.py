"""From a pair's log odds to its probability, given how well each of its words matches others."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.matcher import Lists
from core.cognates.ranker.words import Keys, keys_of, places_of, roots_of
from core.cognates.scorer import Probabilities, Rows, Vocabulary

RIVALS = 4
SHORTLIST = 24

# A word may have several cognates (variants, derivatives), so a rival only takes a part.
RIVALRY = 0.3
# The terms are added up as if they were independent, which overstates them.
TEMPER = 0.75
_SURE = 4.0


@dataclass(frozen=True, eq=False)
class Notes:
    """What a model knows of each word of one side, so that a pair can be scored by itself.

    `partners` has the key of the best partner. `totals` is the log of one plus the odds of the
    best few, and `rests` the same without the very best. Both are NaN until they are needed.
    """

    keys: Keys
    roots: Floats
    partners: Keys
    totals: Floats
    rests: Floats

    @classmethod
    def blank(cls, vocabulary: Vocabulary) -> "Notes":
        keys = keys_of(vocabulary)
        unknown = np.full(len(keys), np.nan, np.float32)
        return cls(keys, roots_of(vocabulary).copy(), np.zeros_like(keys), unknown, unknown.copy())

    def for_words(self, vocabulary: Vocabulary) -> "Notes":
        """The notes in the order of these words, blank for any that are new."""
        if np.array_equal(self.keys, keys_of(vocabulary)):
            return self
        notes, places = Notes.blank(vocabulary), places_of(keys_of(vocabulary), self.keys)
        for name, column in vars(notes).items():
            column[places >= 0] = getattr(self, name)[places[places >= 0]]
        return notes

    def lacking(self, rows: Rows) -> Rows:
        wanted = np.bincount(rows, minlength=len(self.keys)) > 0
        return np.flatnonzero(wanted & np.isnan(self.totals)).astype(np.int32)

    def fill(self, lists: Lists, partner_keys: Keys) -> None:
        if not lists.odds.size:
            return
        new = np.isnan(self.totals[lists.rows])
        rows, odds = lists.rows[new], lists.odds[new, :RIVALS]
        self.partners[rows] = partner_keys[lists.partners[new, 0]]
        self.rests[rows] = np.logaddexp.reduce(odds[:, 1:], axis=1, initial=0)
        self.totals[rows] = np.logaddexp(self.rests[rows], odds[:, 0])

    def rivalry(self, rows: np.ndarray, partner_keys: Keys) -> Floats:
        """What these words' other partners take from their pairs with these."""
        is_best = self.partners[rows] == partner_keys
        return -RIVALRY * np.where(is_best, self.rests[rows], self.totals[rows])


def probabilities(odds: Floats) -> Probabilities:
    """Near-certainty is approached slowly, so that the best pairs stay apart in 32 bits."""
    tempered = TEMPER * odds
    found: Probabilities = expit(
        np.minimum(tempered, _SURE) + np.log1p(np.maximum(tempered - _SURE, 0))
    )
    return found
