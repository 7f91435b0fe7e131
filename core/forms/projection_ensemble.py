"""The models that find and score a word's candidate forms, for the projector to rerank."""

from collections.abc import Collection, Sequence
from itertools import chain, islice
from typing import NamedTuple, Self

import numpy as np

from core.forms.alignment import Chunks
from core.forms.language_model import LanguageModel
from core.forms.reranker import CandidateForms, Reals
from core.forms.transducer.features import Templates
from core.forms.transducer.learning import EPOCHS
from core.forms.transducer.model import Scores, SourceWord, Transducer
from core.threads import in_blocks

# Both are a judgement.
_LISTED_WIDTH = 8
_SCORE_FLOOR = -22.0

Sources = Sequence[SourceWord]
"""The words that one form is predicted from. Each is transduced, and the results are pooled."""


class AlignedExample(NamedTuple):
    """A training example: a form, as it is aligned with each of its sources."""

    sources: Sources
    alignments: Sequence[Chunks]

    @property
    def form(self) -> str:
        return "".join(self.alignments[0])


class ProjectionEnsemble:
    """Forward and backward transducers, with a language model and a word list.

    `taken` are the training examples' forms. `listed` are the other words, which may be predicted.
    """

    def __init__(
        self, transducers: Sequence[Transducer], listed: Collection[str], taken: Collection[str]
    ) -> None:
        self.transducers, self.listed, self.taken = transducers, frozenset(listed), taken
        self.language = LanguageModel([*listed, *taken], order=5 if len(listed) > 3000 else 3)
        self.prefixes = [transducer.prefixes(listed) for transducer in transducers]

    @classmethod
    def train(
        cls, examples: Sequence[AlignedExample], templates: Templates, words: Collection[str]
    ) -> Self:
        sources = [source for example in examples for source in example.sources]
        alignments = [chunks for example in examples for chunks in example.alignments]
        # A form is seen equally often, however many sources it has.
        epochs = round(EPOCHS * len(examples) / len(sources))

        def one_way(backward: int, _: int) -> Transducer:
            return Transducer.train(
                sources, alignments, templates=templates, backward=bool(backward), epochs=epochs
            )

        taken = {example.form for example in examples}
        return cls(list(in_blocks(one_way, 2, size=1)), set(words) - taken, taken)

    def candidates(self, asked: Sequence[Sources], count: int) -> list[CandidateForms]:
        """The features are each transducer's score, then those of the form itself."""
        sources = list(chain(*asked))
        found = [self._best(member, sources, count) for member in range(len(self.transducers))]
        by_source = zip(*found, strict=True)
        forms = [
            list(dict.fromkeys(chain(*chain(*islice(by_source, len(own)))))) or [own[0].word]
            for own in asked
        ]
        repeated = [own for own, its_sources in zip(forms, asked, strict=True) for _ in its_sources]
        columns = [
            _pooled(one.score(sources, repeated, known=known, floor=_SCORE_FLOOR), asked, forms)
            for one, known in zip(self.transducers, found, strict=True)
        ]
        flat = list(chain(*forms))
        language = self.language.scores(flat)
        listed = np.array([form in self.listed for form in flat])
        columns_of_form = language, [*map(len, flat)], listed, listed * language
        return CandidateForms.cut(forms, np.column_stack([*columns, *columns_of_form]))

    def _best(self, member: int, sources: Sequence[SourceWord], count: int) -> list[Scores]:
        found = self.transducers[member].best(sources, count)
        if not self.listed:
            return found
        listed = self.transducers[member].best(sources, _LISTED_WIDTH, among=self.prefixes[member])
        return [among | free for among, free in zip(listed, found, strict=True)]


def _pooled(scores: list[float], asked: Sequence[Sources], forms: Sequence[list[str]]) -> Reals:
    """The log of each form's mean probability over its sources. `scores` are source by source."""
    places: list[int] = []
    counts: list[int] = []
    for sources, own in zip(asked, forms, strict=True):
        places += [*range(len(counts), len(counts) + len(own))] * len(sources)
        counts += [len(sources)] * len(own)
    pooled: Reals = np.log(np.bincount(places, np.exp(scores)) / counts)
    return pooled
