"""Training sets as the thesis builds them: related pairs, filled up with random ones (4.3.1)."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from core.cognates.baselines.search import spellings
from core.cognates.scorer import Evidence

FEWEST_PAIRS = 20
"""The confirmed pairs that it takes to train a model from nothing. A judgement."""


class Pair(NamedTuple):
    language_a: str
    word_a: str
    language_b: str
    word_b: str

    def turned(self) -> "Pair":
        return Pair(self.language_b, self.word_b, self.language_a, self.word_a)


@dataclass(frozen=True, eq=False)
class LabelledPairs:
    pairs: Sequence[Pair]
    related: NDArray[np.bool_]

    @classmethod
    def sampled(
        cls,
        related: Sequence[Pair],
        words: Mapping[str, Sequence[str]],
        *,
        share: float,
        unrelated: Sequence[Pair] = (),
        seed: int = 0,
    ) -> Self:
        """Add random pairs of the same languages, until about `share` of all are related."""
        generator, known = random.Random(seed), {*related, *(pair.turned() for pair in related)}
        negatives = list(unrelated)
        for (a, b), count in Counter((p.language_a, p.language_b) for p in related).items():
            drawn = random_pairs(a, b, words, round(count * (1 / share - 1)), generator)
            negatives += [pair for pair in drawn if pair not in known]
        return cls([*related, *negatives], np.arange(len(related) + len(negatives)) < len(related))

    @classmethod
    def of_decisions(cls, evidence: Evidence, *, share: float, most: int, seed: int) -> Self:
        """The labels of all language pairs, with random pairs up to about `most` examples.

        The merges are not symmetric, so each pair is turned the way that `evidence` runs.
        """
        related: list[Pair] = []
        unrelated: list[Pair] = []
        for label in evidence.labels:
            a, b = label.a, label.b
            pair = Pair(a.language, a.spelling.lower(), b.language, b.spelling.lower())
            if (a.language > b.language) != (evidence.a.language > evidence.b.language):
                pair = pair.turned()
            (related if label.verdict.related else unrelated).append(pair)
        vocabularies = (evidence.a, evidence.b, *evidence.others)
        words = words_of(related) | {v.language: spellings(v) for v in vocabularies if v.words}
        share = min(0.5, max(share, len(related) / most))
        return cls.sampled(related, words, share=share, unrelated=unrelated, seed=seed)


def random_pairs(
    a: str, b: str, words: Mapping[str, Sequence[str]], count: int, generator: random.Random
) -> list[Pair]:
    sides = generator.choices(words[a], k=count), generator.choices(words[b], k=count)
    return [Pair(a, word_a, b, word_b) for word_a, word_b in zip(*sides, strict=True)]


def words_of(pairs: Iterable[Pair]) -> dict[str, list[str]]:
    words = defaultdict(set)
    for pair in pairs:
        words[pair.language_a].add(pair.word_a)
        words[pair.language_b].add(pair.word_b)
    return {language: sorted(found) for language, found in words.items()}
