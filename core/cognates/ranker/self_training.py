"""Self-training for a language pair, without its labels. Fine-tuning runs reuse the result."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core.cognates.ranker import pivots
from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.glosses import cosine_thresholds
from core.cognates.ranker.learning import LabelledRows, RankerSettings, initial_parameters, learn
from core.cognates.ranker.matcher import Matcher, Parameters
from core.cognates.ranker.words import EncodedWords, Keys, keys_of, places_of
from core.cognates.scorer import Evidence, Vocabulary
from core.progress import Steps, within

# This and the tolerances in `is_reusable` are judgements, not tuned.
_FEW_MORE_LABELS = 25


@dataclass(frozen=True, eq=False)
class PivotLinks:
    """A sparse matrix over word pairs, indexed by word keys so that it survives edits."""

    a: Keys
    b: Keys
    values: Floats

    @classmethod
    def of(cls, matrix: csr_array, a: Vocabulary, b: Vocabulary) -> "PivotLinks":
        cells = matrix.tocoo()
        return cls(keys_of(a)[cells.row], keys_of(b)[cells.col], cells.data.astype(np.float32))

    def matrix(self, a: Vocabulary, b: Vocabulary) -> csr_array:
        rows, columns = places_of(self.a, keys_of(a)), places_of(self.b, keys_of(b))
        kept = (rows >= 0) & (columns >= 0)
        shape = (len(a.words), len(b.words))
        return csr_array((self.values[kept], (rows[kept], columns[kept])), shape)


@dataclass(frozen=True, eq=False)
class Adaptation:
    """The result of self-training.

    `links` is from `predicted_links`. `sizes` records how much data there was (see `_sizes`).
    """

    parameters: Parameters
    links: PivotLinks
    sizes: np.ndarray

    def is_reusable(self, evidence: Evidence, words: tuple[EncodedWords, EncodedWords]) -> bool:
        """Whether the data is still close enough to skip self-training.

        The cosine thresholds must be about the same, the vocabulary sizes within 10%, and the
        labels on the third language at most about doubled.
        """
        thresholds = cosine_thresholds(words[0].gloss_index, words[1].gloss_index)
        sizes = _sizes(evidence)
        return bool(
            np.allclose(thresholds[:3], self.parameters.thresholds[:3], atol=0.01)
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
    """Predict the links through a third language, then train on pseudo-labels alone."""
    links = csr_array((len(words[0]), len(words[1])), dtype=np.float32)
    if settings.pivot and evidence.others and evidence.others[0].words:
        links = yield from within(0.0, 0.6, pivots.predicted_links(evidence, settings, seed=seed))
    first = initial_parameters(words, settings, *map(len, words))
    matcher = Matcher(words, first, pivots.link_log_odds(links))
    rounds = learn(
        matcher, LabelledRows(), settings, rounds=settings.self_training_rounds, seed=seed
    )
    matcher = yield from within(0.6, 1.0, rounds)
    return Adaptation(
        matcher.parameters, PivotLinks.of(links, evidence.a, evidence.b), _sizes(evidence)
    )


def _sizes(evidence: Evidence) -> np.ndarray:
    """Four counts: words of a, of b and of the third language, and labels involving the third."""
    thirds = evidence.others[:1]
    languages = {third.language for third in thirds}
    labels = sum(not languages.isdisjoint((x.a.language, x.b.language)) for x in evidence.labels)
    third_words = sum(len(third.words) for third in thirds)
    return np.array([len(evidence.a.words), len(evidence.b.words), third_words, labels])
