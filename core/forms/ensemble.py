"""The ensemble of models that propose a cell's candidate forms and compute their features."""

from collections.abc import Collection, Sequence
from heapq import nlargest
from itertools import chain
from typing import NamedTuple

import numpy as np

from core.forms import alignment
from core.forms.alignment import LETTER_BY_LETTER, STEM_AND_ENDING, Costs, align_inflections
from core.forms.analogy.attention import CellAttributes
from core.forms.analogy.model import Analogy, AnalogyParameters, learn
from core.forms.analogy.proportions import Proportions
from core.forms.examples import Example, ParadigmCell, shuffling_key
from core.forms.marks import Marker, marked_lemmas
from core.forms.reranker import CandidateForms
from core.forms.reranker_features import FORM_FEATURES, FormFeatures
from core.forms.rules import SuffixRules
from core.forms.saving import Parts
from core.forms.transducer import templates
from core.forms.transducer.model import SourceWord, Transducer
from core.threads import in_blocks


class _Setup(NamedTuple):
    """A transducer's settings. `floor` is the least log-probability that it gives a form.

    Without `costs`, its input is the form that the related language's rules give, not the lemma.
    """

    costs: Costs | None
    backward: bool
    floor: float

    def source(self, cell: ParadigmCell, related: SuffixRules) -> SourceWord:
        rule = related.best(cell)
        if self.costs is None:
            word = rule.apply(cell.lemma) if rule else cell.lemma
            return SourceWord(word, templates.adapting_conditions(cell))
        ending = rule.added if rule else None
        return SourceWord(cell.lemma, templates.inflection_conditions(cell, ending))

    def train(self, examples: Sequence[Example], related: SuffixRules) -> Transducer:
        sources = [self.source(example.cell, related) for example in examples]
        pairs = [(s.word, example.form) for s, example in zip(sources, examples, strict=True)]
        return Transducer.train(
            sources,
            align_inflections(pairs, self.costs) if self.costs else alignment.align_cognates(pairs),
            templates=templates.INFLECTION if self.costs else templates.ADAPTING,
            backward=self.backward,
        )


# The floors, counts and smoothing terms are a judgement.
_MEMBERS = (
    _Setup(LETTER_BY_LETTER, backward=False, floor=-18.0),
    _Setup(STEM_AND_ENDING, backward=True, floor=-18.0),
    _Setup(None, backward=False, floor=-8.0),
)
_MOST_SAMPLED = 3000  # Transducers and analogies train on only the first so many examples.
_FROM_TRANSDUCER, _FROM_EACH = 4, 8
_ANALOGY_SMOOTHING, _PROPORTION_SMOOTHING = np.array([1e-4, 1e-2]), 0.02
"""Added to a probability before its logarithm is taken. An analogy gives a feature for each."""

PRIOR = {
    "forward transducer": 0.08, "backward transducer": 0.04, "adapting transducer": 0.32,
    "analogy": 0.08, "analogy, smoothed": 0.45,
    "composing analogy": 0.07, "composing analogy, smoothed": 0.28,
    "proportions, known tags": 0.15, "proportions, new tags": 0.7,
    **FORM_FEATURES,
}  # fmt: skip
"""The reranker's features with prior weights, chosen on SIGMORPHON 2019's development sets."""


class InflectionEnsemble:
    """Trains its models, or takes them from `saved` (see `arrays`) unless that is empty."""

    def __init__(
        self,
        examples: Sequence[Example],
        related: SuffixRules,
        words: Collection[str],
        saved: Parts,
    ) -> None:
        if saved:
            markers = [saved[name] for name in sorted(saved) if name.startswith("marker")]
            self.marker = Marker(marked_lemmas(examples), [*map(Transducer.from_arrays, markers)])
        else:
            self.marker = Marker.train(examples)
        marked = [e._replace(lemma=self.marker.known.get(e.lemma, e.lemma)) for e in examples]
        sample = sorted(marked[:_MOST_SAMPLED], key=shuffling_key)
        attributes = CellAttributes(sample, related)

        def transducer(number: int, _: int) -> Transducer:
            if saved:
                return Transducer.from_arrays(saved[f"member {number}"])
            return _MEMBERS[number].train(sample, related)

        def analogy(number: int, _: int) -> Analogy:
            if saved:
                return Analogy(sample, attributes, AnalogyParameters(**saved[f"analogy {number}"]))
            return Analogy(sample, attributes, learn(sample, attributes, composing=number == 1))

        self.transducers = list(in_blocks(transducer, len(_MEMBERS), size=1))
        self.analogies = list(in_blocks(analogy, 2, size=1))
        self.proportions, self.features = Proportions(marked), FormFeatures(marked, related, words)

    def arrays(self) -> Parts:
        return {
            **{f"analogy {n}": model.learned._asdict() for n, model in enumerate(self.analogies)},
            **{f"member {n}": model.arrays() for n, model in enumerate(self.transducers)},
            **{f"marker {n}": model.arrays() for n, model in enumerate(self.marker.transducers)},
        }

    def candidates(self, cells: Sequence[ParadigmCell]) -> list[CandidateForms]:
        """The lemmas must already have their marks. Feature columns are in the order of PRIOR."""
        sources = [[m.source(cell, self.features.related) for cell in cells] for m in _MEMBERS]
        members = list(zip(_MEMBERS, self.transducers, sources, strict=True))
        found = [transducer.best(own, _FROM_TRANSDUCER) for _, transducer, own in members]
        spliced = [[analogy.predict(cell) for cell in cells] for analogy in self.analogies]
        composed = list(map(self.proportions.predict, cells))
        # A source is a candidate too: the lemma, or the related language's guess.
        unchanged = [[{source.word: 0.0} for source in own] for own in sources]
        ruled = [self.features.own.forms(cell) for cell in cells]
        forms = list(map(_proposed, *spliced, *found, ruled, *unchanged, composed))
        columns = [
            transducer.score(own, forms, known=known, floor=member.floor)
            for (member, transducer, own), known in zip(members, found, strict=True)
        ]
        by_analogy = [
            np.log(np.add.outer(_probabilities(own, forms), _ANALOGY_SMOOTHING)) for own in spliced
        ]
        is_new = [not self.features.own.knows(cell.tags) for cell in cells]
        scores = np.log(np.add(_probabilities(composed, forms), _PROPORTION_SMOOTHING))
        new_rows = np.repeat(is_new, [len(own) for own in forms])
        by_proportion = scores * ~new_rows, scores * new_rows
        others = np.concatenate(list(map(self.features.matrix, cells, forms)))
        features = np.column_stack([*columns, *by_analogy, *by_proportion, others])
        found_for = CandidateForms.cut(forms, features)
        return [
            own._replace(is_known_word=cell.lemma in self.features.paradigms, has_new_tags=new)
            for own, cell, new in zip(found_for, cells, is_new, strict=True)
        ]


def _proposed(*proposals: dict[str, float]) -> list[str]:
    best = (nlargest(_FROM_EACH, scores, key=scores.__getitem__) for scores in proposals)
    return list(dict.fromkeys(chain(*best)))


def _probabilities(predicted: list[dict[str, float]], forms: list[list[str]]) -> list[float]:
    pairs = zip(predicted, forms, strict=True)
    return [probs.get(form, 0.0) for probs, own in pairs for form in own]
