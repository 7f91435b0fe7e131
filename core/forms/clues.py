"""What speaks for or against a candidate form, beside the transducers' and the analogy's scores."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import log, log1p

import numpy as np
from numpy.typing import NDArray

from core.forms.examples import Cell, Example
from core.forms.language_model import LanguageModel
from core.forms.letters import shared_start, unaccented
from core.forms.rules import Rule, SuffixRules
from core.forms.tag_reader import TagReader
from core.forms.tags import inflection_of

CLUES = {
    "looks like a word": 0.13,
    "signals the tags": 2.2,
    "signals other tags": -2.2,
    "length": 0.2,
    "is in the word list": 1.0,
    "is the lemma": 0.85,
    "is the lemma, as in the related language": 0.5,
    "follows a rule for the tags": 0.26,
    "follows the related language's rule": 0.45,
    "follows from the word's other forms": 1.3,
    "ends in 1 letter like others with the tags": 0.4,
    "ends in 2 letters like others with the tags": 0.9,
    "ends in 3 letters like others with the tags": 0.3,
    "begins like the word's other forms": 0.3,
    "is another form of the word": -0.35,
    "is a form that the related language has for both": 0.5,
    "follows any known rule": -1.5,
    "follows a rule for other tags only": -0.5,
}
"""Each clue with its weight before a language's own examples have been tried."""

_RARE = 0.03
_MOST_COMPARED = 100


class Clues:
    def __init__(
        self, examples: Sequence[Example], related: SuffixRules, words: Collection[str]
    ) -> None:
        self.related, self.words = related, words
        self.own = SuffixRules(examples)
        self.reader = TagReader(examples)
        self.language = LanguageModel({w for example in examples for w in example[:2]}, order=3)
        self.rules = {Rule.between(lemma, form) for lemma, form, _ in examples}
        self.paradigms, self.by_tags = defaultdict(dict), defaultdict(list)
        for example in examples:
            self.paradigms[example.lemma][example.tags] = example.form
            self.by_tags[inflection_of(example.tags)].append(example)

    def to(self, cell: Cell, forms: Sequence[str]) -> NDArray[np.float64]:
        """A row for each form, in the order of CLUES."""
        lemma, paradigm = cell.lemma, self.paradigms.get(cell.lemma, {})
        peers = self.by_tags.get(inflection_of(cell.tags), [])[:_MOST_COMPARED]
        own = {rule.apply(lemma): chance for rule, chance in self.own.rules(cell).items()}
        related: dict[str, float] = defaultdict(float)
        for rule, chance in self.related.rules(cell).items():
            related[unaccented(rule.apply(lemma))] += chance
        best = self.related.best(cell)
        alike = {
            f
            for tags, f in paradigm.items()
            if best and self.related.best(Cell(lemma, tags)) == best
        }
        implied = self._implied(cell, peers)
        endings = {peer.form[-size:] for peer in peers for size in (1, 2, 3)}

        def row(form: str) -> tuple[float, ...]:
            stem = max((shared_start(form, other) for other in paradigm.values()), default=0)
            is_ruled = Rule.between(lemma, form) in self.rules
            return (
                len(form),
                form in self.words,
                form == lemma,
                form == lemma and best == ("", "", ""),
                log(own.get(form, 0.0) + _RARE),
                log(related.get(unaccented(form), 0.0) + _RARE),
                log1p(min(implied[form], 5)),
                *(form[-size:] in endings for size in (1, 2, 3)),
                min(3, max(0, stem - shared_start(form, lemma))),
                form in paradigm.values(),
                form in alike,
                is_ruled,
                is_ruled and not peers,
            )

        signals = self.reader.signals(cell, forms)
        return np.column_stack([self.language.scores(forms), *signals, [*map(row, forms)]])

    def _implied(self, cell: Cell, peers: Sequence[Example]) -> Counter[str]:
        """The forms that stand to the word's known forms as other words' forms do to theirs."""
        known = self.paradigms.get(cell.lemma, {})
        return Counter(
            rule.apply(known[tags])
            for peer in peers
            for tags, form in self.paradigms[peer.lemma].items()
            if tags in known
            and known[tags].endswith((rule := Rule.between(form, peer.form)).removed)
        )
