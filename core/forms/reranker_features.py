"""The reranker's features of a candidate form, other than the ensemble's own scores."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import log, log1p

import numpy as np
from numpy.typing import NDArray

from core.forms.examples import Example, ParadigmCell
from core.forms.language_model import LanguageModel
from core.forms.letters import kinds_of, shared_end, shared_start, unaccented
from core.forms.rules import Rule, SuffixRules
from core.forms.tags import Tags, inflection_of, with_parts

FORM_FEATURES = {
    "looks like a word": 0.13,
    "signals the tags": 2.9,
    "signals any tags": -2.8,
    "has vowels and consonants in a pattern that no known word has": -2.5,
    "length": 0.22,
    "is in the word list": 1.0,
    "is the lemma": 1.0,
    "follows a rule for the tags": 0.15,
    "follows any known rule": -1.7,
    "ends like others with the tags": 0.3,
    "ends like those of them whose lemmas end alike": 0.25,
    "follows from the word's other forms": 1.7,
    "begins like the word's other forms": 0.3,
    "is another form of the word": -0.2,
    "follows the related language's rule": 0.5,
    "ends in what that rule's ending has become": 0.6,
    "is another form of the word that the same rule gives": 0.8,
}
"""With prior weights, which were chosen together with the rest of `ensemble.PRIOR`."""

# The smoothing term, the ridge penalty and the sample sizes are a judgement.
_SMOOTHING = 0.04
_MOST_COMPARED = 100
_RIDGE, _MOST_EXAMPLES = 0.3, 1000

Columns = list[tuple[float, ...]]


class FormFeatures:
    def __init__(
        self, examples: Sequence[Example], related: SuffixRules, words: Collection[str]
    ) -> None:
        self.related, self.words = related, words
        self.own = SuffixRules(examples)
        self.tag_regression = TagRegression(examples)
        known = {word for example in examples for word in example[:2]}
        self.language = LanguageModel(known, order=3)
        self.patterns = {pattern for word in known for pattern in _patterns(word)}
        self.rules = {Rule.between(lemma, form) for lemma, form, _ in examples}
        self.paradigms: dict[str, dict[Tags, str]] = defaultdict(dict)
        self.by_tags: dict[Tags, list[Example]] = defaultdict(list)
        self.reflexes: dict[str, Counter[str]] = defaultdict(Counter)
        for example in examples:
            self.paradigms[example.lemma][example.tags] = example.form
            self.by_tags[inflection_of(example.tags)].append(example)
            if rule := related.best(example.cell):
                self.reflexes[rule.added][_last_letter(example.lemma, example.form)] += 1

    def matrix(self, cell: ParadigmCell, forms: list[str]) -> NDArray[np.float64]:
        """Shape (forms, features), with columns in the order of FORM_FEATURES."""
        peers = self.by_tags.get(inflection_of(cell.tags), [])[:_MOST_COMPARED]
        patterns = self.patterns | _patterns(cell.lemma)
        return np.column_stack(
            [
                self.language.scores(forms),
                *self.tag_regression.agreement(cell, forms),
                [not _patterns(form) <= patterns for form in forms],
                [(len(form), form in self.words, form == cell.lemma) for form in forms],
                self._from_same_tags(cell, forms, peers),
                self._from_paradigm(cell, forms, peers),
                self._from_related(cell, forms),
            ]
        )

    def _from_same_tags(
        self, cell: ParadigmCell, forms: list[str], peers: list[Example]
    ) -> Columns:
        ruled = self.own.forms(cell)
        endings = {(form[-3:], min(2, shared_end(cell.lemma, lemma))) for lemma, form, _ in peers}
        return [
            (
                log(ruled.get(form, 0.0) + _SMOOTHING),
                Rule.between(cell.lemma, form) in self.rules,
                max((shared_end(form, ending) for ending, _ in endings), default=0),
                max((shared_end(form, ending) * alike for ending, alike in endings), default=0),
            )
            for form in forms
        ]

    def _from_paradigm(self, cell: ParadigmCell, forms: list[str], peers: list[Example]) -> Columns:
        known = self.paradigms.get(cell.lemma, {})
        implied: Counter[str] = Counter()
        for peer in peers:
            for tags, form in self.paradigms[peer.lemma].items():
                rule = Rule.between(form, peer.form) if tags in known else None
                if rule and known[tags].endswith(rule.removed):
                    implied[rule.apply(known[tags])] += 1
        stems = [max((shared_start(form, f) for f in known.values()), default=0) for form in forms]
        return [
            (
                log1p(min(implied[form], 5)),
                min(3, max(0, stem - shared_start(form, cell.lemma))),
                form in known.values(),
            )
            for form, stem in zip(forms, stems, strict=True)
        ]

    def _from_related(self, cell: ParadigmCell, forms: Sequence[str]) -> Columns:
        ruled: dict[str, float] = defaultdict(float)
        letters: dict[str, float] = defaultdict(float)
        for rule, probability in self.related.rules(cell).items():
            ruled[unaccented(rule.apply(cell.lemma))] += probability
            reflexes = self.reflexes.get(rule.added, Counter())
            for letter, count in reflexes.items():
                letters[letter] += probability * count / (reflexes.total() + 0.5)
        best = self.related.best(cell)
        known = self.paradigms.get(cell.lemma, {}) if best else {}
        alike = {f for t, f in known.items() if self.related.best(cell._replace(tags=t)) == best}
        if best and best.apply(cell.lemma) == cell.lemma:
            alike.add(cell.lemma)
        return [
            (
                log(ruled[unaccented(form)] + _SMOOTHING),
                log(letters[_last_letter(cell.lemma, form)] + _SMOOTHING),
                form in alike,
            )
            for form in forms
        ]


def _patterns(word: str) -> set[str]:
    kinds = f"^{kinds_of(word)}$"
    return {kinds[at : at + 4] for at in range(len(kinds) - 3)}


def _last_letter(lemma: str, form: str) -> str:
    return "" if form == lemma else form[-1]


class TagRegression:
    """Ridge regression from the character n-grams of a form's ending to each tag."""

    def __init__(self, examples: Sequence[Example]) -> None:
        examples = examples[:: -(-len(examples) // _MOST_EXAMPLES)]
        self.tags = sorted({tag for example in examples for tag in with_parts(example.tags)})
        ngrams = sorted({ngram for lemma, form, _ in examples for ngram in _ngrams(lemma, form)})
        self.columns = {ngram: column for column, ngram in enumerate(ngrams)}
        inputs = np.zeros((len(examples), len(ngrams)))
        for row, (lemma, form, _) in zip(inputs, examples, strict=True):
            columns, value = self._vector(lemma, form)
            row[columns] = value
        targets = np.array([self._targets(example.tags) for example in examples])
        self.means = targets.mean(axis=0)
        gram = inputs @ inputs.T + _RIDGE * np.eye(len(inputs))
        self.weights = inputs.T @ np.linalg.solve(gram, targets - self.means)

    def agreement(self, cell: ParadigmCell, forms: Sequence[str]) -> list[NDArray[np.float64]]:
        """For each form's predicted tag vector p, centred: p @ the cell's tags, and p @ p."""
        vectors = [self._vector(cell.lemma, form) for form in forms]
        predicted = np.array([self.weights[own].sum(axis=0) * value for own, value in vectors])
        return [predicted @ (self._targets(cell.tags) - self.means), (predicted**2).sum(axis=1)]

    def _targets(self, tags: Tags) -> NDArray[np.float64]:
        return np.array([tag in with_parts(tags) for tag in self.tags], float)

    def _vector(self, lemma: str, form: str) -> tuple[list[int], float]:
        ngrams = _ngrams(lemma, form)
        return sorted(self.columns[p] for p in ngrams if p in self.columns), len(ngrams) ** -0.5


def _ngrams(lemma: str, form: str) -> set[str]:
    changed = form[max(0, shared_start(lemma, form) - 1) :] + "\n"
    particle = form.partition(" ")[0] if form[0] != lemma[0] else ""
    return {
        *(changed[at : at + size] for size in (1, 2, 3) for at in range(len(changed) - size + 1)),
        *(form[-size:] + "\n" for size in (1, 2, 3, 4)),
        f"particle {particle}",
        f"lemma {lemma[-1:]}",
        f"lemma {lemma[-2:]}",
        f"same {lemma == form}",
    }
