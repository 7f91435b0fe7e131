"""Turning a pair's log odds into a probability, with a penalty for competing candidates."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.matcher import TopCandidates
from core.cognates.ranker.words import Keys, keys_of, places_of, priors_of
from core.cognates.scorer import Probabilities, Rows, Vocabulary

# A word's best candidates that count as competitors, and how many are scored to find them.
# Judgements, not tuned.
COMPETITORS = 4
COMPETITOR_SHORTLIST = 24

# Below 1, because a word may have several cognates (variants, derivatives). This and the next two
# were chosen on the development data (see docs/methods/cognates.md).
_PENALTY_SCALE = 0.3
# An inverse temperature. The terms are summed as if independent, which overstates them.
LOG_ODDS_SCALE = 0.75
_COMPRESS_ABOVE = 4.0


@dataclass(frozen=True, eq=False)
class WordStatistics:
    """What the model stores about each word of one language, to score a pair without a search.

    All arrays have the shape (words,). `keys` identifies the words and `priors` is from
    `word_priors`. `partners` is the key of each word's best candidate. `totals` is log(1 +
    sum(exp(log odds))) over its `COMPETITORS` best candidates, and `totals_without_best` leaves out
    the first. Both are NaN until `fill` computes them.
    """

    keys: Keys
    priors: Floats
    partners: Keys
    totals: Floats
    totals_without_best: Floats

    @classmethod
    def blank(cls, vocabulary: Vocabulary) -> "WordStatistics":
        keys = keys_of(vocabulary)
        unknown = np.full(len(keys), np.nan, np.float32)
        return cls(keys, priors_of(vocabulary).copy(), np.zeros_like(keys), unknown, unknown.copy())

    def for_words(self, vocabulary: Vocabulary) -> "WordStatistics":
        """The statistics in this vocabulary's order. New words get blank ones."""
        if np.array_equal(self.keys, keys_of(vocabulary)):
            return self
        statistics, places = (
            WordStatistics.blank(vocabulary),
            places_of(keys_of(vocabulary), self.keys),
        )
        for name, column in vars(statistics).items():
            column[places >= 0] = getattr(self, name)[places[places >= 0]]
        return statistics

    def missing(self, rows: Rows) -> Rows:
        """Those of `rows` whose competitors have not been computed yet, each once."""
        wanted = np.bincount(rows, minlength=len(self.keys)) > 0
        return np.flatnonzero(wanted & np.isnan(self.totals)).astype(np.int32)

    def fill(self, lists: TopCandidates, partner_keys: Keys) -> None:
        """Record the competitors of words that have none yet. Recorded ones never change."""
        if not lists.log_odds.size:
            return
        new = np.isnan(self.totals[lists.rows])
        rows, log_odds = lists.rows[new], lists.log_odds[new, :COMPETITORS]
        self.partners[rows] = partner_keys[lists.partners[new, 0]]
        self.totals_without_best[rows] = np.logaddexp.reduce(log_odds[:, 1:], axis=1, initial=0)
        self.totals[rows] = np.logaddexp(self.totals_without_best[rows], log_odds[:, 0])

    def penalty(self, rows: np.ndarray, partner_keys: Keys) -> Floats:
        """Penalty (at most 0) on each pair's log odds for the word's competing candidates.

        Pair i is the word `rows[i]` and the other language's word with the key `partner_keys[i]`. A
        word's best candidate does not compete with itself. Shape: (pairs,).
        """
        is_best = self.partners[rows] == partner_keys
        return -_PENALTY_SCALE * np.where(
            is_best, self.totals_without_best[rows], self.totals[rows]
        )


def to_probabilities(log_odds: Floats) -> Probabilities:
    """The sigmoid of the scaled log odds.

    Above `_COMPRESS_ABOVE` they grow only logarithmically, so that the best pairs do not all round
    to 1 in float32.
    """
    scaled = LOG_ODDS_SCALE * log_odds
    found: Probabilities = expit(
        np.minimum(scaled, _COMPRESS_ABOVE) + np.log1p(np.maximum(scaled - _COMPRESS_ABOVE, 0))
    )
    return found
