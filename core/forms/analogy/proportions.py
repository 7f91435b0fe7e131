"""Forms for tags that no example has, by four-part analogy (Lepage 1998).

If `amāmus` stands to `amātis` as the first person to the second, then `laudābāmus` gives
`laudābātis`. Few words have two known forms, so each example's ending is first tried on the
others' lemmas.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import permutations

from core.forms.examples import Example, ParadigmCell
from core.forms.letters import shared_end
from core.forms.rules import Rule
from core.forms.tags import Tags, inflection_of

# All are a judgement.
_MOST_EXAMPLES = 250
"""Every example is compared with every other."""
_COMPARED_LETTERS = 3
_PER_OTHER_TAG, _PER_OTHER_LETTER = 0.45, 0.2
_PER_REMOVED_LETTER, _PER_ADDED_LETTER = 1.5, 0.5
"""A suffix swap that must match more letters is better evidence where it fits."""
_NO_SWAP, _NO_DONOR = 0.1, 1e-3
"""Added to the normalising sums, so that thin evidence gives low probabilities."""

Step = tuple[Tags, Tags]
"""The tags lost and the tags gained in going from one cell to another."""


class Proportions:
    def __init__(self, examples: Sequence[Example]) -> None:
        donors = (
            (lemma, inflection_of(tags), Rule.between(lemma, form))
            for lemma, form, tags in examples[:_MOST_EXAMPLES]
        )
        self.donors = [(lemma, tags, rule) for lemma, tags, rule in donors if rule.removed != lemma]

    def predict(self, cell: ParadigmCell) -> dict[str, float]:
        """Forms with their probabilities: the lemma inflected like a donor, then taken a step."""
        wanted = inflection_of(cell.tags)
        forms: dict[str, float] = defaultdict(float)
        for lemma, tags, rule in self.donors:
            if cell.lemma.endswith(rule.removed):
                weight = _similarity(cell.lemma, lemma) * _PER_OTHER_TAG ** len(tags ^ wanted)
                stepped = self._stepped(rule.apply(cell.lemma), _step(tags, wanted))
                for form, probability in stepped.items():
                    forms[form] += weight * probability
        total = sum(forms.values()) + _NO_DONOR
        return {form: weight / total for form, weight in forms.items() if form}

    def _stepped(self, form: str, step: Step) -> dict[str, float]:
        if not any(step):
            return {form: 1.0}
        swaps = self._swaps.get(step, {})
        fitting = {swap.apply(form): w for swap, w in swaps.items() if form.endswith(swap.removed)}
        total = sum(fitting.values()) + _NO_SWAP
        return {swapped: weight / total for swapped, weight in fitting.items()}

    @cached_property
    def _swaps(self) -> dict[Step, dict[Rule, float]]:
        """How the end of a form was seen to change with each step."""
        swaps: dict[Step, dict[Rule, float]] = defaultdict(lambda: defaultdict(float))
        for (lemma, tags, rule), (other, other_tags, other_rule) in permutations(self.donors, 2):
            if tags != other_tags and lemma.endswith(other_rule.removed):
                swap = Rule.between(rule.apply(lemma), other_rule.apply(lemma))
                swaps[_step(tags, other_tags)][swap] += (
                    _similarity(lemma, other)
                    * _PER_REMOVED_LETTER ** len(swap.removed)
                    * _PER_ADDED_LETTER ** len(swap.added)
                )
        return swaps


def _step(start: Tags, end: Tags) -> Step:
    return start - end, end - start


def _similarity(a: str, b: str) -> float:
    """Of two lemmas, by their last letters. A lemma is more like itself than any other is."""
    return _PER_OTHER_LETTER ** (-1 if a == b else max(0, _COMPARED_LETTERS - shared_end(a, b)))
