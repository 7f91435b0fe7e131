"""The pre-trained network, joined with the default ranker's evidence on two short word lists."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from core.cognates.scorer import Candidates, Probabilities, Rows, Vocabulary
from core.cognates.transfer.features import Floats, WordFeatures
from core.cognates.transfer.network import Network
from core.io.weights import WeightsSpec, open_weights

SPEC = WeightsSpec("transfer model")
WEIGHTS = Path(__file__).with_name("weights") / "many-families.safetensors"
# Fewer words give no usable counts, and with more, aligning every pair twice takes over a second.
_FEWEST_WORDS, _MOST_WORDS = 50, 1000
# The ranker's share of the log odds, and what it overstates. Chosen on the development data.
_RANKER_SHARE, _RANKER_EXCESS = 0.25, 2.0
# Larger log odds grow only logarithmically, so that the best pairs do not all round to 1.
_COMPRESS_ABOVE = 5.0


@dataclass(frozen=True, eq=False)
class AllPairs:
    """The probability of every pair of `a` and `b`. Shape: (words of a, words of b)."""

    a: Vocabulary
    b: Vocabulary
    probabilities: Probabilities

    @classmethod
    def of(
        cls, a: Vocabulary, b: Vocabulary, *, ranker: Floats, evidence: Floats, decided: Floats
    ) -> "AllPairs":
        """The arguments are log odds, flat, a's row varying slowest.

        `ranker` is the default ranker's sum, `evidence` its part that is not from the spellings,
        and `decided` the part of that which is from decisions.
        """
        network, shape = shipped_network(), (len(a.words), len(b.words))
        words = (WordFeatures.of([word.spelling for word in side.words]) for side in (a, b))
        verdicts = np.where(decided == 0, np.nan, decided > 0).astype(np.float32).reshape(shape)
        own = network.predict(next(words), next(words), verdicts, evidence.reshape(shape))[1].alone
        theirs = ranker.reshape(shape) - _RANKER_EXCESS
        log_odds = network.final(own + _RANKER_SHARE * (theirs - own))
        excess = np.maximum(log_odds - _COMPRESS_ABOVE, 0)
        return cls(a, b, expit(log_odds - excess + np.log1p(excess)).astype(np.float32))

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


def are_short_lists(a: Vocabulary, b: Vocabulary) -> bool:
    return all(_FEWEST_WORDS <= len(side.words) <= _MOST_WORDS for side in (a, b))


@cache
def shipped_network() -> Network:
    with open_weights(WEIGHTS, SPEC) as (arrays, _):
        return Network(arrays)
