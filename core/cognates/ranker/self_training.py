"""Self-training for a language pair, without its labels. Fine-tuning runs reuse the result."""

from dataclasses import dataclass

import numpy as np

from core.cognates.ranker.glosses import cosine_thresholds
from core.cognates.ranker.learning import LabelledRows, RankerSettings, adapt, initial_parameters
from core.cognates.ranker.matcher import Matcher, Parameters
from core.cognates.ranker.pivots import PivotLinks, predicted_links
from core.cognates.ranker.words import EncodedWords, keys_of
from core.cognates.scorer import Evidence
from core.progress import Steps, within

# This and the tolerances in `is_reusable` are judgements, not tuned.
_FEW_MORE_LABELS = 25


@dataclass(frozen=True, eq=False)
class Adaptation:
    """The result of self-training. `sizes` records how much data there was (see `_sizes`)."""

    parameters: Parameters
    links: PivotLinks
    sizes: np.ndarray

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
    matcher = Matcher(words, first, links.log_odds(keys_of(evidence.a), keys_of(evidence.b)))
    matcher = yield from within(share, 1.0, adapt(matcher, LabelledRows(), settings, seed=seed))
    return Adaptation(matcher.parameters, links, _sizes(evidence))


def _sizes(evidence: Evidence) -> np.ndarray:
    """The words of a, of b and of each other language, then the labels that join us to those."""
    own = {evidence.a.language, evidence.b.language}
    labels = sum((x.a.language in own) != (x.b.language in own) for x in evidence.labels)
    others = sorted(len(other.words) for other in evidence.others)
    return np.array([len(evidence.a.words), len(evidence.b.words), *others, labels])
