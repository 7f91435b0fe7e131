"""Inflection by the endings of similar lemmas: quick, and enough where examples are plenty."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

from core.forms.alignment import STEM_AND_ENDING, align_inflections
from core.forms.examples import Example, ParadigmCell
from core.forms.letters import base_of, shared_start
from core.forms.tags import Tags, tags_key

_CONTEXT_LETTERS, _MOST_EXAMPLES = 3, 2000  # Both are a judgement.


class Rule(NamedTuple):
    """Add `prefix`, and replace the suffix `removed` with `added`."""

    prefix: str
    removed: str
    added: str

    @classmethod
    def between(cls, lemma: str, form: str, prefix: str = "") -> "Rule":
        kept = shared_start(lemma, form[len(prefix) :])
        return cls(prefix, lemma[kept:], form[len(prefix) + kept :])

    def apply(self, lemma: str) -> str:
        return self.prefix + lemma[: len(lemma) - len(self.removed)] + self.added


class SuffixRules:
    """One language's rules. They may be asked with the words and tags of a related language.

    Only `tags` are then compared, since each language has tags that the other does without.
    """

    def __init__(self, examples: Sequence[Example], tags: Collection[str] | None = None) -> None:
        by_tags = defaultdict(list)
        for example in examples:
            by_tags[example.tags].append(example)
        own = frozenset[str]().union(*by_tags)
        self.compared = None if tags is None else own.intersection(tags)
        # Where cells fall together (an imperative and its negation), the plainest stands for all.
        longest_first = sorted(by_tags, key=lambda key: (-_growth(by_tags[key]), tags_key(key)))
        self.examples = {self._comparable(key): by_tags[key] for key in longest_first}
        self.letters = set("".join(example.lemma for example in examples))
        self._tables: dict[Tags, dict[str, Counter[Rule]]] = {}

    def knows(self, tags: Tags) -> bool:
        return self._comparable(tags) in self.examples

    def rules(self, cell: ParadigmCell) -> dict[Rule, float]:
        """Each rule that fits, with its probability. Longer shared endings count for more."""
        if not self.knows(cell.tags):
            return {}
        table = self._table(self._comparable(cell.tags))
        lemma = self.respelt(cell.lemma)
        probs: dict[Rule, float] = {}
        for start in range(len(lemma), 0, -1):
            if counts := table.get(lemma[start:]):
                total = counts.total() + 1
                rules = {**probs, **counts}
                probs = {rule: (probs.get(rule, 0.0) + counts[rule]) / total for rule in rules}
        return probs

    def forms(self, cell: ParadigmCell) -> dict[str, float]:
        probs: dict[str, float] = defaultdict(float)
        for rule, probability in self.rules(cell).items():
            probs[rule.apply(cell.lemma)] += probability
        return dict(probs)

    def best(self, cell: ParadigmCell) -> Rule | None:
        probs = self.rules(cell)
        return max(probs, key=probs.__getitem__, default=None)

    def respelt(self, word: str) -> str:
        """The word without the accents that this language's lemmas do not have."""
        return "".join(letter if letter in self.letters else base_of(letter) for letter in word)

    def _comparable(self, tags: Tags) -> Tags:
        return tags if self.compared is None else tags & self.compared

    def _table(self, tags: Tags) -> dict[str, Counter[Rule]]:
        if tags not in self._tables:
            pairs = [(lemma, form) for lemma, form, _ in self.examples[tags][:_MOST_EXAMPLES]]
            table: dict[str, Counter[Rule]] = defaultdict(Counter)
            cuts = align_inflections(pairs, STEM_AND_ENDING)
            for (lemma, form), cut in zip(pairs, cuts, strict=True):
                rule = Rule.between(lemma, form, cut[0])
                kept = len(lemma) - len(rule.removed)
                for start in range(max(0, kept - _CONTEXT_LETTERS), kept + 1):
                    table[lemma[start:]][rule] += 1
            self._tables[tags] = table
        return self._tables[tags]


def _growth(examples: Sequence[Example]) -> float:
    return fmean(len(example.form) - len(example.lemma) for example in examples)
