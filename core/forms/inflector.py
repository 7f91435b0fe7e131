"""Kinword's own inflector: a committee of models, weighed by how they do on held-out examples."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from core.errors import KinwordError
from core.forms.ensemble import PRIOR, Committee
from core.forms.examples import (
    Cell,
    Example,
    is_tried_unaided,
    load_examples,
    save_examples,
    shuffling_key,
)
from core.forms.feature_hashing import key_of
from core.forms.reranker import Prediction, Reranker, Trial
from core.forms.rules import SuffixRules
from core.forms.saving import load_arrays, save_arrays
from core.forms.tags import tags_key
from core.progress import Progress, Steps
from core.threads import in_blocks

FEWEST_EXAMPLES, MOST_EXAMPLES = 10, 100_000
SURE = 0.7
_FOLDS, _ENOUGH_TRIALS = 8, 600
_FIRMNESS = 1200
"""Over the number of examples. The prior was chosen for a hundred, and suits thousands less."""


class Inflection(NamedTuple):
    """A cell's forms, likeliest first. `has_new_tags` if no example had just these tags."""

    forms: list[Prediction]
    has_new_tags: bool = False

    @property
    def is_doubtful(self) -> bool:
        return self.has_new_tags or self.forms[0].probability < SURE


@dataclass(frozen=True, eq=False)
class Inflector:
    """`accuracy` is the share of held-out forms that came first."""

    examples: Sequence[Example]
    related: Sequence[Example]
    committee: Committee
    reranker: Reranker
    accuracy: float

    @classmethod
    def train(
        cls,
        examples: Sequence[Example],
        related: Sequence[Example] = (),
        *,
        words: Collection[str] = (),
        favoured: Collection[Cell] = (),
    ) -> Steps[Self]:
        """`words` are attested forms. Of many examples, those in `favoured` cells are studied."""
        examples = chosen_examples(examples, favoured)
        rules = _rules_of(related, examples)
        trials = yield from held_out_trials(examples, rules, words)
        yield Progress(_FOLDS / (_FOLDS + 1), "Learning from all the forms")
        reranker = Reranker.fit(trials, PRIOR, firmness=max(0.5, _FIRMNESS / len(examples)))
        committee = Committee.train(examples, rules, words)
        return cls(examples, related, committee, reranker, reranker.accuracy(trials))

    def inflect(self, cells: Sequence[Cell]) -> Steps[list[Inflection]]:
        marks = self.committee.marker.mark([cell.lemma for cell in cells])

        def block(start: int, stop: int) -> list[Inflection]:
            own = cells[start:stop]
            found = self.committee.candidates([Cell(marks[lemma][0], tags) for lemma, tags in own])
            return [
                Inflection(
                    [Prediction(f, p * marks[lemma][1]) for f, p in self.reranker.rank(candidates)],
                    candidates.has_new_tags,
                )
                for (lemma, _), candidates in zip(own, found, strict=True)
            ]

        inflections: list[Inflection] = []
        for part in in_blocks(block, len(cells), size=16):
            inflections += part
            yield Progress(len(inflections) / len(cells), "Inflecting")
        return inflections

    def save(self, folder: Path) -> None:
        """The word list is not saved."""
        held_out = {"accuracy": np.array([self.accuracy])}
        own = {"reranker": self.reranker.arrays(), "held_out": held_out}
        save_arrays(folder, self.committee.arrays() | own)
        save_examples(folder / "examples.parquet", self.examples)
        save_examples(folder / "related.parquet", self.related)

    @classmethod
    def load(cls, folder: Path) -> Self:
        parts, examples = load_arrays(folder), load_examples(folder / "examples.parquet")
        related = load_examples(folder / "related.parquet")
        committee = Committee.from_arrays(parts, examples, _rules_of(related, examples))
        accuracy = float(parts["held_out"]["accuracy"][0])
        return cls(examples, related, committee, Reranker(**parts["reranker"]), accuracy)


def held_out_trials(
    examples: Sequence[Example], related: SuffixRules, words: Collection[str]
) -> Steps[list[Trial]]:
    """Cross-validation, which stops once it has tried enough examples."""
    folds = [
        key_of(lemma if is_tried_unaided(lemma) else lemma + tags_key(tags)) // 3 % _FOLDS
        for lemma, _, tags in examples
    ]
    trials: list[Trial] = []
    for fold in range(_FOLDS):
        yield Progress(fold / (_FOLDS + 1), "Trying the model on held-out forms")
        rest = [example for example, own in zip(examples, folds, strict=True) if own != fold]
        tried = [example for example, own in zip(examples, folds, strict=True) if own == fold]
        tried = tried[:_ENOUGH_TRIALS]
        if rest and tried and len(trials) < _ENOUGH_TRIALS / 2:
            committee = Committee.train(rest, related, words)
            marks = committee.marker.mark([example.lemma for example in tried])
            found = committee.candidates([Cell(marks[lemma][0], tags) for lemma, _, tags in tried])
            trials += map(Trial, found, [example.form for example in tried])
    return trials


def _rules_of(related: Sequence[Example], examples: Sequence[Example]) -> SuffixRules:
    return SuffixRules(related, {tag for example in examples for tag in example.tags})


def chosen_examples(examples: Sequence[Example], favoured: Collection[Cell] = ()) -> list[Example]:
    """The same order however the file was sorted: the favoured, then each set of tags in turn."""
    if len(set(examples)) < FEWEST_EXAMPLES:
        raise KinwordError(
            f"Inflection needs at least {FEWEST_EXAMPLES} forms to learn from, and has "
            f"{len(set(examples))}. Add more: a hundred from many different words do well."
        )
    by_tags = defaultdict(list)
    for example in sorted(set(examples), key=shuffling_key):
        by_tags[example.tags].append(example)
    turns = {example: turn for own in by_tags.values() for turn, example in enumerate(own)}
    return sorted(turns, key=lambda e: (e.cell not in favoured, turns[e]))[:MOST_EXAMPLES]
