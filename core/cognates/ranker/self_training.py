"""The slow half of training, which needs no verdicts on the pair and is handed down to children."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core.cognates.ranker import pivots
from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.examples import Verdicts
from core.cognates.ranker.glosses import chance_cosines
from core.cognates.ranker.learning import Settings, first_parameters, learn
from core.cognates.ranker.matcher import Matcher, Parameters
from core.cognates.ranker.words import Keys, Words, keys_of, places_of
from core.cognates.scorer import Evidence, Vocabulary
from core.progress import Steps, within

_FEW_MORE_LABELS = 25


@dataclass(frozen=True, eq=False)
class Links:
    """A value for some pairs, by their words' keys."""

    a: Keys
    b: Keys
    values: Floats

    @classmethod
    def of(cls, matrix: csr_array, a: Vocabulary, b: Vocabulary) -> "Links":
        cells = matrix.tocoo()
        return cls(keys_of(a)[cells.row], keys_of(b)[cells.col], cells.data.astype(np.float32))

    def matrix(self, a: Vocabulary, b: Vocabulary) -> csr_array:
        rows, columns = places_of(self.a, keys_of(a)), places_of(self.b, keys_of(b))
        kept = (rows >= 0) & (columns >= 0)
        shape = (len(a.words), len(b.words))
        return csr_array((self.values[kept], (rows[kept], columns[kept])), shape)


@dataclass(frozen=True, eq=False)
class Adaptation:
    """`links` are the chances of `guessed_links`, and `sizes` what there was to learn from."""

    parameters: Parameters
    links: Links
    sizes: np.ndarray

    def suits(self, evidence: Evidence, words: tuple[Words, Words]) -> bool:
        """Whether the words, their meanings and the third language are much as they were."""
        levels = chance_cosines(words[0].glossary, words[1].glossary)
        sizes = _sizes(evidence)
        return bool(
            np.allclose(levels[:3], self.parameters.levels[:3], atol=0.01)
            and np.allclose(sizes[:-1], self.sizes[:-1], rtol=0.1)
            and sizes[-1] <= 2 * self.sizes[-1] + _FEW_MORE_LABELS
        )


def adapt(
    evidence: Evidence, words: tuple[Words, Words], settings: Settings, *, seed: int
) -> Steps[Adaptation]:
    links = csr_array((len(words[0]), len(words[1])), dtype=np.float32)
    if settings.pivot and evidence.others and evidence.others[0].words:
        links = yield from within(0.0, 0.6, pivots.guessed_links(evidence, settings, seed=seed))
    first = first_parameters(words, settings, *map(len, words))
    matcher = Matcher(words, first, pivots.link_odds(links))
    rounds = learn(matcher, Verdicts(), settings, rounds=settings.adapting_rounds, seed=seed)
    matcher = yield from within(0.6, 1.0, rounds)
    return Adaptation(matcher.parameters, Links.of(links, evidence.a, evidence.b), _sizes(evidence))


def _sizes(evidence: Evidence) -> np.ndarray:
    """The words of the two languages and of the third, and the labels that involve the third."""
    thirds = evidence.others[:1]
    languages = {third.language for third in thirds}
    labels = sum(not languages.isdisjoint((x.a.language, x.b.language)) for x in evidence.labels)
    third_words = sum(len(third.words) for third in thirds)
    return np.array([len(evidence.a.words), len(evidence.b.words), third_words, labels])
