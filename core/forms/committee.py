"""The models that propose and score the forms of a cell."""

from collections.abc import Collection, Sequence
from heapq import nlargest
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from core.forms.alignment import COGNATES, LETTER_BY_LETTER, STEM_AND_ENDING, Costs, align
from core.forms.analogy.learning import Learned
from core.forms.analogy.model import Analogy
from core.forms.clues import CLUES, Clues
from core.forms.examples import Cell, Example
from core.forms.marks import Marker, marked_lemmas
from core.forms.reranker import Candidates
from core.forms.rules import SuffixRules
from core.forms.saving import Arrays
from core.forms.transducer import templates
from core.forms.transducer.model import Source, Transducer
from core.threads import in_blocks


class _Member(NamedTuple):
    """An adapting member starts from the form that the related language's rules would give."""

    costs: Costs
    backward: bool
    adapts: bool
    floor: float
    weight: float

    def source(self, cell: Cell, related: SuffixRules) -> Source:
        rule = related.best(cell)
        if self.adapts:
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
            align(pairs, self.costs, learn=self.adapts),
            templates=templates.ADAPTING if self.adapts else templates.INFLECTION,
            backward=self.backward,
        )


_MEMBERS = (
    _Member(LETTER_BY_LETTER, backward=False, adapts=False, floor=-18.0, weight=0.09),
    _Member(STEM_AND_ENDING, backward=True, adapts=False, floor=-18.0, weight=0.04),
    _Member(COGNATES, backward=False, adapts=True, floor=-8.0, weight=0.28),
)
_ANALOGY = {1e-4: 0.22, 1e-2: 0.62}
"""The analogy's score counts twice, with two ideas of how often it misses the form altogether."""
_FROM_TRANSDUCER, _FROM_ANALOGY = 4, 10

PRIOR = np.array([*(member.weight for member in _MEMBERS), *_ANALOGY.values(), *CLUES.values()])


class Committee:
    def __init__(
        self,
        marker: Marker,
        transducers: Sequence[Transducer],
        analogy: Analogy,
        clues: Clues,
    ) -> None:
        self.marker, self.transducers = marker, transducers
        self.analogy, self.clues = analogy, clues

    @classmethod
    def train(
        cls, examples: Sequence[Example], related: SuffixRules, words: Collection[str]
    ) -> Self:
        marker = Marker.train(examples)
        marked = _with_lemmas(examples, marker.known)
        transducers = in_blocks(
            lambda n, _: _MEMBERS[n].train(marked, related), len(_MEMBERS), size=1
        )
        return cls(marker, [*transducers], Analogy(marked, related), Clues(marked, related, words))

    def arrays(self) -> dict[str, Arrays]:
        return {
            "analogy": self.analogy.learned._asdict(),
            **{f"member {n}": t.arrays() for n, t in enumerate(self.transducers)},
            **{f"marker {n}": t.arrays() for n, t in enumerate(self.marker.transducers)},
        }

    @classmethod
    def from_arrays(
        cls,
        parts: dict[str, Arrays],
        examples: Sequence[Example],
        related: SuffixRules,
        words: Collection[str],
    ) -> Self:
        def transducers(kind: str) -> list[Transducer]:
            return [Transducer.from_arrays(parts[n]) for n in sorted(parts) if n.startswith(kind)]

        marker = Marker(marked_lemmas(examples), transducers("marker"))
        marked = _with_lemmas(examples, marker.known)
        analogy = Analogy(marked, related, Learned(**parts["analogy"]))
        return cls(marker, transducers("member"), analogy, Clues(marked, related, words))

    def candidates(self, cells: Sequence[Cell]) -> list[Candidates]:
        """A row of clues has the order of PRIOR. The cells' lemmas are already marked."""
        sources = [[m.source(cell, self.clues.related) for cell in cells] for m in _MEMBERS]
        found = [
            t.best(own, _FROM_TRANSDUCER) for t, own in zip(self.transducers, sources, strict=True)
        ]
        spliced = [self.analogy.predict(cell) for cell in cells]
        forms = [
            list(
                dict.fromkeys(
                    [
                        *nlargest(_FROM_ANALOGY, chances, chances.__getitem__),
                        *chain(*best),
                        guess.word,
                        cell.lemma,
                    ]
                )
            )
            for cell, guess, chances, *best in zip(cells, sources[-1], spliced, *found, strict=True)
        ]
        columns = [
            transducer.score(own, forms, known=known, floor=member.floor)
            for member, transducer, own, known in zip(
                _MEMBERS, self.transducers, sources, found, strict=True
            )
        ]
        by_analogy = [
            chances.get(form, 0.0)
            for own, chances in zip(forms, spliced, strict=True)
            for form in own
        ]
        clues = np.column_stack(
            [
                *columns,
                np.log(np.add.outer(by_analogy, list(_ANALOGY))),
                np.concatenate(list(map(self.clues.to, cells, forms))),
            ]
        )
        return list(map(Candidates, forms, np.split(clues, np.cumsum([*map(len, forms)]))))


def _with_lemmas(examples: Sequence[Example], marked: dict[str, str]) -> list[Example]:
    return [Example(marked.get(lemma, lemma), form, tags) for lemma, form, tags in examples]
