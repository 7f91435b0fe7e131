"""Turning a pair's log odds into a probability, with a penalty for competing candidates."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.matcher import Parameters, TopCandidates
from core.cognates.ranker.words import Keys, by_size, keys_of, places_of, priors_of
from core.cognates.scorer import Probabilities, Rows, Vocabulary

# A word's best candidates that count as competitors, and how many are scored to find them.
# Judgements, not tuned.
COMPETITORS = 4
COMPETITOR_SHORTLIST = 24

# The constants from here on come from a logistic regression on the development data (see
# docs/methods/cognates.md). An inverse temperature: the terms are summed as if independent.
LOG_ODDS_SCALE = 0.62
# At full strength these help to find pseudo-labels, but rank mere synonyms too high.
_MEANING_SCALE, _POS_SCALE, PIVOT_SCALE = np.float32(0.45), np.float32(0.8), np.float32(0.42)
# The cap keeps a certain rival from burying the word's other cognates.
_LARGEST_RIVAL = 5.0
# Each for a short list, then for a dictionary. In a list a word has one cognate at most. In a
# dictionary its rivals are often its cognate's variants and derivatives.
_RIVAL_WEIGHT, _BIAS_OFFSET, _SHARE_SCALE = (1.35, 0.2), (1.9, 0.35), (2.25, 1.5)
_GLOSSED_OFFSET = (0.0, -0.75)
_LEAST_SHARE = 0.02
# Fine-tuning scales self-training down, and so lowers all scores. For so many confirmed pairs:
_CONFIRMED_PAIRS, _FINE_TUNED_OFFSET = (0, 150), (0.0, 0.6)
_COMPRESS_ABOVE = 4.0


def for_scoring(
    parameters: Parameters, matched_share: float, glossed_share: float, size: int, confirmed: int
) -> Parameters:
    """Correct the trained parameters for prediction. `size` is the larger vocabulary's.

    `matched_share` is the share of basic words with a clear match. The fewer have one, the more
    distant the languages are, and the likelier a given likeness is chance. Glosses make more
    matches clear but the languages no closer, so the `glossed_share` of words counts against it.
    """
    offset = by_size(size, _SHARE_SCALE) * math.log(matched_share + _LEAST_SHARE)
    offset += by_size(size, _GLOSSED_OFFSET) * glossed_share
    offset += by_size(size, (0, float(np.interp(confirmed, _CONFIRMED_PAIRS, _FINE_TUNED_OFFSET))))
    return replace(
        parameters,
        meaning_weights=parameters.meaning_weights * _MEANING_SCALE,
        pos_weights=parameters.pos_weights * _POS_SCALE,
        bias=parameters.bias + offset + by_size(size, _BIAS_OFFSET),
    )


def rival_weight(size: int) -> float:
    """What to multiply `WordStatistics.penalty` by."""
    return by_size(size, _RIVAL_WEIGHT)


@dataclass(frozen=True, eq=False)
class WordStatistics:
    """What the model stores about each word of one language, to score a pair without a search.

    `keys` identifies the words and `priors` is from `word_priors`. Shapes: (words,). `rivals` has
    the keys of each word's `COMPETITORS` best candidates, and `rival_odds` their odds, which are
    NaN until `fill` computes them. `borrowed` marks the probable loans. Shapes: (words,
    COMPETITORS).
    """

    keys: Keys
    priors: Floats
    rivals: Keys
    rival_odds: Floats
    borrowed: np.ndarray

    @classmethod
    def blank(cls, vocabulary: Vocabulary) -> "WordStatistics":
        keys = keys_of(vocabulary)
        unknown = np.full((len(keys), COMPETITORS), np.nan, np.float32)
        rivals, borrowed = np.zeros(unknown.shape, np.int64), np.zeros(unknown.shape, bool)
        return cls(keys, priors_of(vocabulary).copy(), rivals, unknown, borrowed)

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
        return np.flatnonzero(wanted & np.isnan(self.rival_odds[:, 0])).astype(np.int32)

    def fill(
        self, lists: TopCandidates, partner_keys: Keys, loans: Keys, borrowed: np.ndarray
    ) -> None:
        """Record the competitors of words that have none yet. Recorded ones never change.

        `loans` holds the confirmed ones as (own key, partner's key), which are nobody's rivals.
        `borrowed` says which of each word's first `COMPETITORS` candidates are probable loans.
        """
        new = np.isnan(self.rival_odds[lists.rows, 0])
        rows, count = lists.rows[new], min(COMPETITORS, lists.partners.shape[1])
        self.rival_odds[rows] = 0
        self.rivals[rows, :count] = partner_keys[lists.partners[new, :count]]
        self.rival_odds[rows, :count] = np.exp(lists.log_odds[new, :count].clip(-50, 50))
        self.borrowed[rows, :count] = borrowed[new]
        borrowers = places_of(loans[:, 0], self.keys)
        pairs, places = np.nonzero(self.rivals[borrowers] == loans[:, 1:])
        known = borrowers[pairs] >= 0
        self.rival_odds[borrowers[pairs[known]], places[known]] = 0

    def penalty(self, rows: np.ndarray, partner_keys: Keys, inherited: np.ndarray) -> Floats:
        """Penalty (at most 0) on each pair's log odds for the word's competing candidates.

        Pair i is the word `rows[i]` and the other language's word with the key `partner_keys[i]`. A
        candidate does not compete with itself, nor a loan with a pair that is `inherited`, which
        may be its doublet. Shape: (pairs,).
        """
        odds = np.zeros(np.broadcast_shapes(rows.shape, partner_keys.shape), np.float32)
        columns = self.rivals.T, self.rival_odds.T, self.borrowed.T
        for rivals, rival_odds, borrowed in zip(*columns, strict=True):
            competes = (rivals.take(rows) != partner_keys) > (borrowed.take(rows) & inherited)
            odds += rival_odds.take(rows) * competes
        return -np.log1p(odds).clip(0, _LARGEST_RIVAL)

    def best_rival(self, row: int, partner_key: int, *, inherited: bool) -> int:
        """The key of the word's strongest candidate but this partner."""
        odds = self.rival_odds[row] * (self.rivals[row] != partner_key)
        return int(self.rivals[row, (odds * ~(self.borrowed[row] & inherited)).argmax()])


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
