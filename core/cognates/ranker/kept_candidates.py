"""Each word's candidates from an earlier search, so that a fine-tuned model only scores them."""

from dataclasses import dataclass

import numpy as np

from core.cognates.ranker.matcher import TopCandidates
from core.cognates.ranker.words import Keys, places_of
from core.cognates.scorer import Rows

# Enough for a stored ranking's 20 candidates a word. A judgement, not tuned.
KEPT = 24


@dataclass(eq=False)
class KeptCandidates:
    """`partners[i]` are the candidates of the word `keys[i]`, as indices into `partner_keys`.

    It is empty until a model has searched for all the words of the language.
    """

    keys: Keys
    partner_keys: Keys
    partners: Rows

    @classmethod
    def empty(cls) -> "KeptCandidates":
        return cls(np.empty(0, np.int64), np.empty(0, np.int64), np.empty((0, KEPT), np.int32))

    def keep(self, lists: TopCandidates, keys: Keys, partner_keys: Keys) -> None:
        """Keep the first search of all words. Later ones would carry traces of decisions."""
        is_whole = len(lists.rows) == len(keys) and lists.partners.shape[1] >= KEPT
        if is_whole and not len(self.keys):
            self.partners, self.partner_keys = lists.partners[:, :KEPT].copy(), partner_keys
            self.keys = keys

    def rows(self, keys: Keys, partner_keys: Keys) -> Rows | None:
        """The candidates as rows of today's vocabularies, or None if there are none.

        A new word, and a word that has lost a candidate, has -1 among them. Shape: (words, KEPT).
        """
        if not len(self.keys):
            return None
        if np.array_equal(keys, self.keys) and np.array_equal(partner_keys, self.partner_keys):
            return self.partners
        places = places_of(keys, self.keys)
        moved = places_of(self.partner_keys, partner_keys)[self.partners[places]]
        return np.where(places[:, None] >= 0, moved, -1).astype(np.int32)
