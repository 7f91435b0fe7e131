"""Self-training for a language pair, without its labels. Fine-tuning runs reuse the result."""

from dataclasses import dataclass

import numpy as np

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
from core.cognates.ranker.rescorer_training import self_train_rescorer
from core.cognates.ranker.rescoring import Rescorer
from core.cognates.ranker.words import EncodedWords, Keys, keys_of
from core.cognates.scorer import Evidence, Rows
from core.progress import Steps, within

# This and the tolerances in `is_reusable` are judgements, not tuned.
_FEW_MORE_LABELS = 25


@dataclass(frozen=True, eq=False)
class Adaptation:
    """The result of self-training.

    `guesses` and `matched_share` are from `clear_matches`. `rescorer` was trained on the pairs
    `likely`. `sizes` records how much data there was (see `_sizes`). The candidates are kept by the
    first model that ranks all words.
    """

    parameters: Parameters
    links: PivotLinks
    guesses: PairValues
    matched_share: float
    rescorer: Rescorer
    likely: PairValues
    sizes: np.ndarray
    kept_a: KeptCandidates
    kept_b: KeptCandidates

    def kept_rows(self, keys_a: Keys, keys_b: Keys) -> tuple[Rows | None, Rows | None]:
        return self.kept_a.rows(keys_a, keys_b), self.kept_b.rows(keys_b, keys_a)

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
    # The network takes about as long as the model of one pair of languages.
    part = 1 / (2 * len(evidence.others) + 2)
    links = yield from within(0.0, 1 - 2 * part, predicted_links(evidence, settings, seed=seed))
    first = initial_parameters(words, settings, *map(len, words))
    keys = keys_of(evidence.a), keys_of(evidence.b)
    adapting = adapt(
        Matcher(words, first, links.log_odds(*keys)), LabelledRows(), settings, seed=seed
    )
    matcher = yield from within(1 - 2 * part, 1 - part, adapting)
    clear, matched = clear_matches(matcher, settings)
    rescorer, likely = Rescorer.unused(), clear
    if settings.network:
        rescorer, likely = yield from within(1 - part, 1.0, self_train_rescorer(matcher, seed=seed))
    return Adaptation(
        matcher.parameters,
        links,
        PairValues.of_rows(clear, *keys),
        matched,
        rescorer,
        PairValues.of_rows(likely, *keys),
        _sizes(evidence),
        KeptCandidates.empty(),
        KeptCandidates.empty(),
    )


def _sizes(evidence: Evidence) -> np.ndarray:
    """The words of a, of b and of each other language, then the labels that join us to those."""
    own = {evidence.a.language, evidence.b.language}
    labels = sum((x.a.language in own) != (x.b.language in own) for x in evidence.labels)
    others = sorted(len(other.words) for other in evidence.others)
    return np.array([len(evidence.a.words), len(evidence.b.words), *others, labels])
