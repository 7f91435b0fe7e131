"""Evidence from other (pivot) languages: two words that both match the same word of one."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from core.cognates.ranker.learning import LabelledRows, RankerSettings, adapt, initial_parameters
from core.cognates.ranker.matcher import Matcher
from core.cognates.ranker.pair_values import PairValues
from core.cognates.ranker.words import Keys, keys_of, prepare, priors_of, subset
from core.cognates.scorer import Evidence, Vocabulary
from core.lexicon.entries import Origin, Word
from core.progress import Steps, finish, within

# The words of each language that a pivot model reads, and the candidates and least probability
# that it keeps for each. Judgements, not tuned.
_MOST_WORDS = 12_000
_CANDIDATES, _LEAST_PROBABILITY = 6, 0.02
# The odds ratio that a certain link adds. Chosen on the development data.
_CERTAIN_LINK_ODDS = 100
_MOST_LINKS = 2


@dataclass(frozen=True, eq=False)
class PivotLinks:
    """The probabilities that words of language `a`, and of `b`, match words of other languages.

    Those are given by their ids. `names` is JSON in UTF-8, from id to [language, headword].
    """

    a: PairValues
    b: PairValues
    names: NDArray[np.uint8]

    @classmethod
    def of(cls, a: PairValues, b: PairValues, pivots: Iterable[Word]) -> "PivotLinks":
        linked = set(a.b.tolist()) & set(b.b.tolist())
        names = {word.id: (word.language, word.headword) for word in pivots if word.id in linked}
        return cls(a, b, np.frombuffer(json.dumps(names).encode(), np.uint8))

    def with_confirmed(self, evidence: Evidence) -> "PivotLinks":
        """With a certain link for each pair that is confirmed with another language."""
        own = (evidence.a.language, evidence.b.language)
        ends = [
            (x, y)
            for label in evidence.labels
            if label.verdict.related
            for x, y in ((label.a, label.b), (label.b, label.a))
            if x.language in own and y.language not in own and y.origin is not Origin.STARTER
        ]
        if not ends:
            return self
        halves = []
        for half, side in ((self.a, evidence.a), (self.b, evidence.b)):
            found = [(side.row_of[x.id], y.id) for x, y in ends if x.id in side.row_of]
            rows, ids = np.array(found, np.int64).reshape(-1, 2).T
            certain = PairValues(keys_of(side)[rows], ids, np.ones(len(ids), np.float32))
            halves.append(PairValues.joined([half, certain]))
        names = self._names | {str(y.id): (y.language, y.headword) for _, y in ends}
        return PivotLinks(halves[0], halves[1], np.frombuffer(json.dumps(names).encode(), np.uint8))

    def log_odds(self, keys_a: Keys, keys_b: Keys) -> csr_array:
        """What the links add to each pair of these words. Shape: (keys_a, keys_b), sparse.

        It grows with the sum, over pivot words, of the probability that both words match it.
        """
        a, b = self._halves(keys_a, keys_b)
        odds = _CERTAIN_LINK_ODDS * (a @ b.T).minimum(_MOST_LINKS)
        log_odds = csr_array(odds.log1p(), dtype=np.float32)
        log_odds.sum_duplicates()
        return log_odds

    def between(self, key_a: Keys, key_b: Keys) -> list[tuple[str, str]]:
        """The (language, headword) of the pivot words that link one pair, the likeliest first."""
        if not np.intersect1d(self.a.b[self.a.a == key_a], self.b.b[self.b.a == key_b]).size:
            return []
        a, b = self._halves(key_a, key_b)
        both = a.multiply(b).tocoo()
        ids = self._pivots[both.col[np.argsort(-both.data)]]
        return [(self._names[str(n)][0], self._names[str(n)][1]) for n in ids]

    def _halves(self, keys_a: Keys, keys_b: Keys) -> tuple[csr_array, csr_array]:
        a, b = self.a.matrix(keys_a, self._pivots), self.b.matrix(keys_b, self._pivots)
        return a.minimum(1), b.minimum(1)

    @cached_property
    def _names(self) -> dict[str, tuple[str, str]]:
        names: dict[str, tuple[str, str]] = json.loads(self.names.tobytes())
        return names

    @cached_property
    def _pivots(self) -> Keys:
        return np.array(sorted(map(int, self._names)), np.int64)


def predicted_links(
    evidence: Evidence, settings: RankerSettings, *, seed: int
) -> Steps[PivotLinks]:
    """Adapt a model to each of our two languages with each of `evidence.others`."""
    thirds = [_likely_words(x, attested=True) for x in evidence.others if settings.pivot]
    thirds = [(third, priors) for third, priors in thirds if third.words]
    halves: tuple[list[PairValues], list[PairValues]] = ([], [])
    share = 1 / max(2 * len(thirds), 1)
    for side, own in enumerate((evidence.a, evidence.b) if thirds else ()):
        likely = _likely_words(own)
        for done, third in enumerate(thirds, side * len(thirds)):
            steps = _matches(likely, third, evidence, settings, seed)
            halves[side].append((yield from within(done * share, (done + 1) * share, steps)))
    pivots = (word for third, _ in thirds for word in third.words)
    return PivotLinks.of(PairValues.joined(halves[0]), PairValues.joined(halves[1]), pivots)


_LikelyWords = tuple[Vocabulary, NDArray[np.float32]]


def _likely_words(vocabulary: Vocabulary, *, attested: bool = False) -> _LikelyWords:
    """The words with the highest priors, and those. If `attested`, none that a model made."""
    made = [attested and word.origin is not Origin.DICTIONARY for word in vocabulary.words]
    if all(made):
        return Vocabulary(vocabulary.language, []), np.empty(0, np.float32)
    order = np.argsort(-priors_of(vocabulary), kind="stable")
    rows = order[~np.array(made)[order]][:_MOST_WORDS]
    return subset(vocabulary, rows), priors_of(vocabulary)[rows]


def _matches(
    own: _LikelyWords, third: _LikelyWords, evidence: Evidence, settings: RankerSettings, seed: int
) -> Steps[PairValues]:
    """Likely pairs of our words' keys and the third language's ids, with their probabilities."""
    (a, priors_a), (b, priors_b) = own, third
    words = prepare(a, b, priors_a, priors_b)
    # The priors are relative to the whole vocabularies, whose sizes they thus give away.
    sizes = (int(np.exp(priors).sum()) + 1 for priors in (priors_a, priors_b))
    matcher = Matcher(words, initial_parameters(words, settings, *sizes))
    matcher = yield from adapt(matcher, LabelledRows.of(evidence.labels, a, b), settings, seed=seed)
    every = np.arange(len(a.words), dtype=np.int32)
    lists = finish(matcher.best(0, every, top=_CANDIDATES, widths=settings.shortlist))
    rows, partners = np.repeat(every, lists.partners.shape[1]), lists.partners.ravel()
    odds = np.exp(lists.log_odds.ravel(), dtype=np.float64)
    rivals = np.bincount(rows, odds)[rows] + np.bincount(partners, odds)[partners] - odds
    probabilities = (odds / (1 + rivals)).astype(np.float32)
    kept, ids = probabilities > _LEAST_PROBABILITY, keys_of(b) >> 32
    return PairValues(keys_of(a)[rows[kept]], ids[partners[kept]], probabilities[kept])
