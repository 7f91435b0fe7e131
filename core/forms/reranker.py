"""Weighing the clues to a word's candidate forms, as they proved out on held-out examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from core.forms.saving import Arrays

Reals = NDArray[np.float64]

_IRREGULAR = 0.02
"""The share of forms that no weights could put first. They do not pull the weights about."""
_COVERAGE_PRIOR = np.array([1.0, 0.5])


class Prediction(NamedTuple):
    form: str
    probability: float


class Candidates(NamedTuple):
    """A row of clues for each form. The first clue is a model's log-probability."""

    forms: list[str]
    clues: Reals

    @staticmethod
    def cut(forms: Sequence[list[str]], clues: Reals) -> list["Candidates"]:
        """Each word's candidates, from all the words' clues end to end."""
        return list(map(Candidates, forms, np.split(clues, np.cumsum([*map(len, forms)]))))


class Trial(NamedTuple):
    """The candidates for a held-out example, and its true form."""

    candidates: Candidates
    form: str


@dataclass(frozen=True, eq=False)
class Reranker:
    """A conditional logit. `coverage` gives the chance that any of the candidates is right."""

    weights: Reals
    coverage: Reals

    @classmethod
    def fit(cls, trials: Sequence[Trial], prior: Reals, *, firmness: float) -> Self:
        """Move the weights from `prior` as far as the trials outweigh its `firmness`."""
        listed = [trial.form in trial.candidates.forms for trial in trials]
        choices = [
            (candidates.clues, candidates.forms.index(form))
            for candidates, form in trials
            if form in candidates.forms
        ]
        hits = [
            (np.stack([np.zeros(2), _strength(trial.candidates)]), int(hit))
            for trial, hit in zip(trials, listed, strict=True)
        ]
        return cls(_fit(choices, prior, firmness), _fit(hits, _COVERAGE_PRIOR, 1.0))

    def rank(self, candidates: Candidates) -> list[Prediction]:
        scores = candidates.clues @ self.weights
        chances = np.exp(scores - scores.max())
        chances /= chances.sum() * (1 + np.exp(-_strength(candidates) @ self.coverage))
        order = np.argsort(-scores, kind="stable").tolist()
        return [Prediction(candidates.forms[n], float(chances[n])) for n in order]

    def accuracy(self, trials: Sequence[Trial]) -> float:
        right = sum(self.rank(trial.candidates)[0].form == trial.form for trial in trials)
        return right / max(len(trials), 1)

    def arrays(self) -> Arrays:
        return {"weights": self.weights, "coverage": self.coverage}


def _strength(candidates: Candidates) -> Reals:
    return np.array([1.0, candidates.clues[:, 0].max()])


def _fit(choices: Sequence[tuple[Reals, int]], prior: Reals, firmness: float) -> Reals:
    """Each choice is a row of clues for each option, and the number of the right option."""
    if not choices:
        return prior
    sizes = [len(clues) for clues, _ in choices]
    starts, owners = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    right = starts + [number for _, number in choices]
    clues = np.concatenate([clues for clues, _ in choices])
    clues = clues - clues[right][owners]
    stiffness = np.diag(firmness * (np.mean(clues**2, axis=0) + 0.1))
    weights = prior
    for _ in range(30):
        scores = clues @ weights
        chances = np.exp(scores - np.maximum.reduceat(scores, starts)[owners])
        chances /= np.add.reduceat(chances, starts)[owners]
        trust = chances[right] / (chances[right] + _IRREGULAR)
        weighted = clues * (chances * trust[owners])[:, None]
        # The second moment bounds the curvature from above, so these Newton steps never overshoot.
        slope = weighted.sum(axis=0) + stiffness @ (weights - prior)
        weights = weights - np.linalg.solve(weighted.T @ clues + stiffness, slope)
    return weights
