"""Self-training for a language pair, without its labels. Fine-tuning runs reuse the result."""

from dataclasses import dataclass

import numpy as np

from core.cognates.ranker.cluster_model import WeightedPairs
from core.cognates.ranker.glosses import cosine_thresholds
from core.cognates.ranker.kept_candidates import KeptCandidates
from core.cognates.ranker.learning import (
    LabelledRows,
    RankerSettings,
    adapt,
    clear_matches,
    initial_parameters,
)
from core.cognates.ranker.matcher import Matcher, Parameters
from core.cognates.ranker.pair_values import PairValues
from core.cognates.ranker.pivots import PivotLinks, predicted_links
from core.cognates.ranker.words import EncodedWords, Keys, keys_of
from core.cognates.scorer import Evidence, Rows
from core.progress import Steps, within

# This and the tolerances in `is_reusable` are judgements, not tuned.
_FEW_MORE_LABELS = 25


@dataclass(frozen=True, eq=False)
class Adaptation:
    """The result of self-training.

    `guesses` and `matched_share` are from `clear_matches`. `sizes` records how much data there was
    (see `_sizes`). The candidates are kept by the first model that ranks all words.
    """

    parameters: Parameters
    links: PivotLinks
    guesses: PairValues
    matched_share: float
    sizes: np.ndarray
    kept_a: KeptCandidates
    kept_b: KeptCandidates

    def kept_rows(self, keys_a: Keys, keys_b: Keys) -> tuple[Rows | None, Rows | None]:
        return self.kept_a.rows(keys_a, keys_b), self.kept_b.rows(keys_b, keys_a)

    def guessed_rows(self, keys_a: Keys, keys_b: Keys) -> WeightedPairs:
        cells = self.guesses.matrix(keys_a, keys_b).tocoo()
        return WeightedPairs(np.column_stack([cells.row, cells.col]).astype(np.int32), cells.data)

    def is_reusable(self, evidence: Evidence, words: tuple[EncodedWords, EncodedWords]) -> bool:
        """Whether the data is still close enough to skip self-training.

        The cosine thresholds must be about the same, the other languages as many, the vocabulary
        sizes within 10%, and the labels on other languages at most about doubled.
        """
        thresholds = cosine_thresholds(words[0].gloss_index, words[1].gloss_index)
        sizes = _sizes(evidence)
        return bool(
            np.allclose(thresholds[:3], self.parameters.thresholds[:3], atol=0.01)
            and len(sizes) == len(self.sizes)
            and np.allclose(sizes[:-1], self.sizes[:-1], rtol=0.1)
            and sizes[-1] <= 2 * self.sizes[-1] + _FEW_MORE_LABELS
        )


def self_train(
    evidence: Evidence,
    words: tuple[EncodedWords, EncodedWords],
    settings: RankerSettings,
    *,
    seed: int,
) -> Steps[Adaptation]:
    """Predict the links through other languages, then train on pseudo-labels alone."""
    share = 1 - 1 / (2 * len(evidence.others) + 1)
    links = yield from within(0.0, share, predicted_links(evidence, settings, seed=seed))
    first = initial_parameters(words, settings, *map(len, words))
    keys = keys_of(evidence.a), keys_of(evidence.b)
    matcher = Matcher(words, first, links.log_odds(*keys))
    matcher = yield from within(share, 1.0, adapt(matcher, LabelledRows(), settings, seed=seed))
    (pairs, weights), matched = clear_matches(matcher, settings)
    guesses = PairValues(keys[0][pairs[:, 0]], keys[1][pairs[:, 1]], weights)
    kept = KeptCandidates.empty(), KeptCandidates.empty()
    return Adaptation(matcher.parameters, links, guesses, matched, _sizes(evidence), *kept)


def _sizes(evidence: Evidence) -> np.ndarray:
    """The words of a, of b and of each other language, then the labels that join us to those."""
    own = {evidence.a.language, evidence.b.language}
    labels = sum((x.a.language in own) != (x.b.language in own) for x in evidence.labels)
    others = sorted(len(other.words) for other in evidence.others)
    return np.array([len(evidence.a.words), len(evidence.b.words), *others, labels])
