"""The models that propose and score the forms of a cell."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from core.forms.alignment import (
    LETTER_BY_LETTER,
    STEM_AND_ENDING,
    Costs,
    align_cognates,
    align_inflections,
)
from core.forms.analogy.learning import Learned, learn
from core.forms.analogy.likeness import Likeness
from core.forms.analogy.model import Analogy
from core.forms.analogy.proportions import Proportions
from core.forms.examples import Cell, Example, shuffling_key
from core.forms.marks import Marker, marked_lemmas
from core.forms.reranker import Candidates, Reals
from core.forms.reranker_features import CLUES, Clues
from core.forms.rules import SuffixRules
from core.forms.saving import Arrays
from core.forms.transducer import templates
from core.forms.transducer.model import Source, Transducer
from core.threads import in_blocks


class _Member(NamedTuple):
    """A member without `costs` adapts the form that the related language's rules would give."""

    costs: Costs | None
    backward: bool
    floor: float
    weight: float

    def source(self, cell: Cell, related: SuffixRules) -> Source:
        rule = related.best(cell)
        if self.costs is None:
            word = rule.apply(cell.lemma) if rule else cell.lemma
            return Source(word, templates.adapting_conditions(cell))
        return Source(
            cell.lemma, templates.inflection_conditions(cell, rule.added if rule else None)
        )

    def train(self, examples: Sequence[Example], related: SuffixRules) -> Transducer:
        sources = [self.source(example.cell, related) for example in examples]
        pairs = [(s.word, example.form) for s, example in zip(sources, examples, strict=True)]
        return Transducer.train(
            sources,
            align_inflections(pairs, self.costs) if self.costs else align_cognates(pairs),
            templates=templates.INFLECTION if self.costs else templates.ADAPTING,
            backward=self.backward,
        )


_MEMBERS = (
    _Member(LETTER_BY_LETTER, backward=False, floor=-18.0, weight=0.08),
    _Member(STEM_AND_ENDING, backward=True, floor=-18.0, weight=0.04),
    _Member(None, backward=False, floor=-8.0, weight=0.32),
)
_MOST_STUDIED = 3000
_FROM_TRANSDUCER, _FROM_EACH = 4, 8
_MISSES = np.array([1e-4, 1e-2])
"""An analogy's score counts twice, with two ideas of how often it misses the form altogether."""
_ANALOGY_WEIGHTS = (0.08, 0.45, 0.07, 0.28)
_PROPORTION_MISS = 0.02
_PROPORTION_WEIGHTS = (0.15, 0.7)
"""For tags that some example has, and for new tags, where the other members know far less."""

PRIOR = np.array(
    [*(m.weight for m in _MEMBERS), *_ANALOGY_WEIGHTS, *_PROPORTION_WEIGHTS, *CLUES.values()]
)


@dataclass(frozen=True, eq=False)
class Committee:
    marker: Marker
    transducers: Sequence[Transducer]
    analogies: Sequence[Analogy]
    proportions: Proportions
    clues: Clues

    @classmethod
    def train(
        cls, examples: Sequence[Example], related: SuffixRules, words: Collection[str]
    ) -> Self:
        """Of many examples, the slower models study only the first. The clues draw on all."""
        marker = Marker.train(examples)
        marked = _with_lemmas(examples, marker.known)
        studied = _studied(marked)
        likeness = Likeness(studied, related)

        def transducer(number: int, _: int) -> Transducer:
            return _MEMBERS[number].train(studied, related)

        def analogy(number: int, _: int) -> Analogy:
            return Analogy(studied, likeness, learn(studied, likeness, composing=number == 1))

        transducers = list(in_blocks(transducer, len(_MEMBERS), size=1))
        analogies = list(in_blocks(analogy, 2, size=1))
        clues = Clues(marked, related, words)
        return cls(marker, transducers, analogies, Proportions(marked), clues)

    def arrays(self) -> dict[str, Arrays]:
        return {
            **{f"analogy {n}": model.learned._asdict() for n, model in enumerate(self.analogies)},
            **{f"member {n}": model.arrays() for n, model in enumerate(self.transducers)},
            **{f"marker {n}": model.arrays() for n, model in enumerate(self.marker.transducers)},
        }

    @classmethod
    def from_arrays(
        cls, parts: dict[str, Arrays], examples: Sequence[Example], related: SuffixRules
    ) -> Self:
        def named(kind: str) -> list[Arrays]:
            return [parts[name] for name in sorted(parts) if name.startswith(kind)]

        marker = Marker(marked_lemmas(examples), [*map(Transducer.from_arrays, named("marker"))])
        marked = _with_lemmas(examples, marker.known)
        studied = _studied(marked)
        likeness = Likeness(studied, related)
        return cls(
            marker,
            [*map(Transducer.from_arrays, named("member"))],
            [Analogy(studied, likeness, Learned(**arrays)) for arrays in named("analogy")],
            Proportions(marked),
            Clues(marked, related, ()),
        )

    def candidates(self, cells: Sequence[Cell]) -> list[Candidates]:
        """The cells' lemmas are already marked. A row of clues has the order of PRIOR."""
        sources = [[m.source(cell, self.clues.related) for cell in cells] for m in _MEMBERS]
        members = list(zip(_MEMBERS, self.transducers, sources, strict=True))
        found = [transducer.best(own, _FROM_TRANSDUCER) for _, transducer, own in members]
        spliced = [[analogy.predict(cell) for cell in cells] for analogy in self.analogies]
        composed = list(map(self.proportions.predict, cells))
        # A source is a candidate too: the lemma, or the related language's guess.
        unchanged = [[{source.word: 0.0} for source in own] for own in sources]
        ruled = [self.clues.own.forms(cell) for cell in cells]
        forms = list(map(_proposed, *spliced, *found, ruled, *unchanged, composed))
        columns = [
            transducer.score(own, forms, known=known, floor=member.floor)
            for (member, transducer, own), known in zip(members, found, strict=True)
        ]
        by_analogy = [np.log(np.add.outer(_chances(own, forms), _MISSES)) for own in spliced]
        is_new = [not self.clues.own.knows(cell.tags) for cell in cells]
        by_proportion = _by_proportion(composed, forms, is_new)
        others = np.concatenate(list(map(self.clues.to, cells, forms)))
        clues = np.column_stack([*columns, *by_analogy, by_proportion, others])
        found_for = Candidates.cut(forms, clues)
        return [
            own._replace(is_known_word=cell.lemma in self.clues.paradigms, has_new_tags=new)
            for own, cell, new in zip(found_for, cells, is_new, strict=True)
        ]


def _proposed(*proposals: dict[str, float]) -> list[str]:
    best = (nlargest(_FROM_EACH, scores, key=scores.__getitem__) for scores in proposals)
    return list(dict.fromkeys(chain(*best)))


def _chances(predicted: Sequence[dict[str, float]], forms: Sequence[list[str]]) -> list[float]:
    pairs = zip(predicted, forms, strict=True)
    return [chances.get(form, 0.0) for chances, own in pairs for form in own]


def _by_proportion(
    predicted: Sequence[dict[str, float]], forms: Sequence[list[str]], is_new: Sequence[bool]
) -> Reals:
    """A column for cells with known tags and one for those with new tags, to be weighed apart."""
    scores = np.log(np.add(_chances(predicted, forms), _PROPORTION_MISS))
    new = np.repeat(is_new, [len(own) for own in forms])
    return np.column_stack([scores * ~new, scores * new])


def _studied(examples: Sequence[Example]) -> list[Example]:
    return sorted(examples[:_MOST_STUDIED], key=shuffling_key)


def _with_lemmas(examples: Sequence[Example], marked: dict[str, str]) -> list[Example]:
    return [Example(marked.get(lemma, lemma), form, tags) for lemma, form, tags in examples]
