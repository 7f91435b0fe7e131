"""Evaluating a model on decisions that it was not trained on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from core.cognates.metrics import recall_at
from core.cognates.scorer import Label, Rows, Scorer, Vocabulary
from core.graphs import connected
from core.held_out import falls_in_held_out
from core.lexicon.entries import Word
from core.progress import Steps

_TOP = 10


@dataclass(frozen=True, slots=True)
class ModelMetrics:
    """Recall is None if no pair was confirmed. `agreement` is 1 minus the Brier score."""

    recall_at_1: float | None
    recall_at_10: float | None
    agreement: float

    @property
    def overall(self) -> float:
        """A queue needs both: cognates near the top for their word, and true probabilities.

        Recall at 1 is left out. Reviewers see what the old model put first, which favours it.
        """
        recall = self.agreement if self.recall_at_10 is None else self.recall_at_10
        return (recall + self.agreement) / 2


@dataclass(frozen=True, eq=False)
class EvaluationSet:
    """Labelled pairs: pair i is `rows_a[i]` of `a` and `rows_b[i]` of `b`, `related` or not."""

    a: Vocabulary
    b: Vocabulary
    rows_a: Rows
    rows_b: Rows
    related: np.ndarray

    @classmethod
    def of(
        cls, labels: Sequence[Label], a: Vocabulary, b: Vocabulary, *, most: int | None = None
    ) -> Self:
        """Labels of other languages, or on words that have gone, or past `most`, are left out."""
        rows_a, rows_b = a.row_of, b.row_of
        found = [
            (rows_a[x.id], rows_b[y.id], label.verdict.related)
            for label in labels
            for x, y in ((label.a, label.b), (label.b, label.a))
            if x.id in rows_a and y.id in rows_b
        ]
        columns = np.array(found[:most], np.int32).reshape(-1, 3).T.copy()
        return cls(a, b, columns[0], columns[1], columns[2].astype(bool))

    def __len__(self) -> int:
        return len(self.related)

    def evaluate(self, scorer: Scorer) -> Steps[ModelMetrics]:
        probability = scorer.score(self.a, self.b, self.rows_a, self.rows_b)
        agreement = 1 - float(np.mean((probability - self.related) ** 2))
        if not self.related.any():
            return ModelMetrics(None, None, agreement)
        at_1, at_10 = yield from self.recalls(scorer, (1, _TOP))
        return ModelMetrics(at_1, at_10, agreement)

    def recalls(self, scorer: Scorer, ranks: Sequence[int]) -> Steps[list[float]]:
        """Recall at each rank, averaged over the confirmed pairs' words on both sides."""
        rows_a, rows_b = self.rows_a[self.related], self.rows_b[self.related]
        found = yield from scorer.rank(
            self.a, self.b, top=max(ranks), rows_a=np.unique(rows_a), rows_b=np.unique(rows_b)
        )
        words = [
            *_scores_by_word(found.a, found.b, found.probability, rows_a, rows_b),
            *_scores_by_word(found.b, found.a, found.probability, rows_b, rows_a),
        ]
        return [float(np.mean([recall_at(k, *word) for word in words])) for k in ranks]


def _scores_by_word(
    own: Rows, other: Rows, probability: np.ndarray, words: Rows, cognates: Rows
) -> Iterator[tuple[list[float], list[float]]]:
    """For each word, the scores of its candidates and those of its cognates."""
    scores: dict[int, dict[int, float]] = defaultdict(dict)
    for word, candidate, score in zip(own.tolist(), other.tolist(), probability, strict=True):
        scores[word][candidate] = score
    wanted: dict[int, list[float]] = defaultdict(list)
    for word, cognate in zip(words.tolist(), cognates.tolist(), strict=True):
        wanted[word].append(scores[word].get(cognate, -np.inf))
    return ((list(scores[word].values()), found) for word, found in wanted.items())


def is_held_out(labels: Sequence[Label]) -> list[bool]:
    """For each label, whether it is in the fifth that is held out for evaluation.

    A label that has a side keeps it. Related words go together: to the side that their set has,
    or else by a hash of the first of their spellings. A rejection goes with the set of the first of
    its two words.
    """
    related = [label for label in labels if label.verdict.related]
    set_names = {}
    for group in connected((_name(label.a), _name(label.b)) for label in related):
        set_names.update(dict.fromkeys(group, min(group)))
    sides = {set_names[_name(x.a)]: x.held_out for x in reversed(related) if x.held_out is not None}

    def side(label: Label) -> bool:
        first = min(_name(label.a), _name(label.b))
        name = set_names.get(first, first)
        return sides.get(name, falls_in_held_out(name))

    return [side(label) if label.held_out is None else label.held_out for label in labels]


def _name(word: Word) -> str:
    return f"{word.language} {word.spelling}"
