"""The default inflector: an ensemble's candidates, reranked with cross-validated weights."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from core.errors import KinwordError
from core.forms.analogy.attention import ATTRIBUTES
from core.forms.ensemble import PRIOR, InflectionEnsemble
from core.forms.examples import Example, ParadigmCell, is_held_out_whole, shuffling_key
from core.forms.feature_hashing import key_of
from core.forms.reranker import HeldOutCase, Prediction, Reranker
from core.forms.rules import SuffixRules
from core.forms.saving import load_rows, open_parts, save_parts, save_rows
from core.forms.tags import parse_tags, tags_key
from core.forms.transducer.features import STATE_FIELDS
from core.forms.transducer.model import training_progress
from core.io.weights import WeightsSpec
from core.progress import Progress, Steps
from core.threads import in_blocks

SPEC = WeightsSpec("inflector", features=(*STATE_FIELDS, *ATTRIBUTES, *PRIOR))
_TABLES = "examples.parquet", "related.parquet"
FEWEST_EXAMPLES, MOST_EXAMPLES = 10, 100_000
# The threshold, the folds and the penalty are a judgement.
_DOUBTFUL_BELOW = 0.7
_FOLDS, _ENOUGH_CASES = 8, 600
_L2_PENALTY = 1200
"""Divided by the number of examples, since the prior was chosen for a hundred of them."""


class Inflection(NamedTuple):
    """A cell's forms, likeliest first. `has_new_tags` if no example had just these tags."""

    forms: list[Prediction]
    has_new_tags: bool = False

    @property
    def is_doubtful(self) -> bool:
        return self.has_new_tags or self.forms[0].probability < _DOUBTFUL_BELOW


@dataclass(frozen=True, eq=False)
class Inflector:
    """`accuracy` is the share of held-out forms that came first."""

    examples: Sequence[Example]
    related: Sequence[Example]
    ensemble: InflectionEnsemble
    reranker: Reranker
    accuracy: float

    @classmethod
    def train(
        cls,
        examples: Sequence[Example],
        related: Sequence[Example] = (),
        *,
        words: Collection[str] = (),
        favoured: Collection[ParadigmCell] = (),
    ) -> Steps[Self]:
        """`words` are attested forms. Examples in `favoured` cells are the last to be left out."""
        examples = chosen_examples(examples, favoured)
        rules = _rules_of(related, examples)
        cases = yield from cross_validate(examples, rules, words)
        yield Progress(_FOLDS / (_FOLDS + 1), "Learning from all the forms")
        reranker = Reranker.fit(cases, PRIOR, l2_penalty=max(0.5, _L2_PENALTY / len(examples)))
        ensemble = InflectionEnsemble(examples, rules, words, saved={})
        return cls(examples, related, ensemble, reranker, reranker.accuracy(cases))

    def inflect(self, cells: Sequence[ParadigmCell]) -> Steps[list[Inflection]]:
        marks = self.ensemble.marker.mark([cell.lemma for cell in cells])

        def block(start: int, stop: int) -> list[Inflection]:
            own = cells[start:stop]
            marked = [ParadigmCell(marks[lemma][0], tags) for lemma, tags in own]
            found = self.ensemble.candidates(marked)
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
        save_parts(folder, SPEC, self.ensemble.arrays() | own)
        for name, examples in zip(_TABLES, (self.examples, self.related), strict=True):
            rows = [(lemma, form, tags_key(tags)) for lemma, form, tags in examples]
            save_rows(folder / name, Example._fields, rows)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with open_parts(folder, SPEC) as parts:
            examples, related = (
                [Example(lemma, form, parse_tags(tags)) for lemma, form, tags in rows]
                for rows in (load_rows(folder / name) for name in _TABLES)
            )
            ensemble = InflectionEnsemble(examples, _rules_of(related, examples), (), parts)
            accuracy = float(parts["held_out"]["accuracy"][0])
            return cls(examples, related, ensemble, Reranker(**parts["reranker"]), accuracy)


def cross_validate(
    examples: Sequence[Example], related: SuffixRules, words: Collection[str]
) -> Steps[list[HeldOutCase]]:
    """Out-of-fold candidates for the examples. Skips the remaining folds once it has enough."""
    folds = [
        key_of(lemma if is_held_out_whole(lemma) else lemma + tags_key(tags)) // 3 % _FOLDS
        for lemma, _, tags in examples
    ]
    cases: list[HeldOutCase] = []
    for fold in range(_FOLDS):
        yield training_progress(fold / (_FOLDS + 1), "Trying the model on held-out forms")
        rest = [example for example, own in zip(examples, folds, strict=True) if own != fold]
        tested = [example for example, own in zip(examples, folds, strict=True) if own == fold]
        tested = tested[:_ENOUGH_CASES]
        if rest and tested and len(cases) < _ENOUGH_CASES / 2:
            ensemble = InflectionEnsemble(rest, related, words, saved={})
            marks = ensemble.marker.mark([example.lemma for example in tested])
            cells = [ParadigmCell(marks[lemma][0], tags) for lemma, _, tags in tested]
            cases += zip(ensemble.candidates(cells), [e.form for e in tested], strict=True)
    return cases


def _rules_of(related: Sequence[Example], examples: Sequence[Example]) -> SuffixRules:
    return SuffixRules(related, {tag for example in examples for tag in example.tags})


def chosen_examples(
    examples: Sequence[Example], favoured: Collection[ParadigmCell] = ()
) -> list[Example]:
    """The distinct examples, in an order that does not depend on the file's.

    The favoured come first, then one of each tag set in turn, so that any prefix is stratified.
    """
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
