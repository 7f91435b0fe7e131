"""Weighing the clues to a word's candidate forms, as they proved out on held-out examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from core.forms.saving import Arrays

Reals = NDArray[np.float64]

_IRREGULAR = 0.02
"""The share of forms that no weights could put first. They do not pull the weights about."""
_CALIBRATION_PRIOR = np.array([0.3, 0.6, 0.15, 0.0, -1.0])


class Prediction(NamedTuple):
    form: str
    probability: float


class Candidates(NamedTuple):
    """A row of clues for each form. The first clue is a model's log-probability.

    How far the first choice can be trusted also depends on the last two fields.
    """

    forms: list[str]
    clues: Reals
    is_known_word: bool = False
    has_new_tags: bool = False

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
    """A conditional logit, and a logistic `calibration` of the chance that its first is right."""

    weights: Reals
    calibration: Reals

    @classmethod
    def fit(cls, trials: Sequence[Trial], prior: Reals, *, firmness: float) -> Self:
        """Move the weights from `prior` as far as the trials outweigh its `firmness`."""
        choices = [
            (candidates.clues, candidates.forms.index(form))
            for candidates, form in trials
            if form in candidates.forms
        ]
        weights = _fit(choices, prior, firmness, _IRREGULAR)
        outcomes = []
        for candidates, form in trials:
            chances = _chances(candidates, weights)
            signs = _signs(candidates, chances.max())
            is_right = candidates.forms[chances.argmax()] == form
            outcomes.append((np.stack([0 * signs, signs]), int(is_right)))
        return cls(weights, _fit(outcomes, _CALIBRATION_PRIOR, 2.0, 1e-9))

    def rank(self, candidates: Candidates) -> list[Prediction]:
        """The probabilities add up to less than 1, since the right form may be none of these."""
        chances = _chances(candidates, self.weights)
        order, top = np.argsort(-chances, kind="stable").tolist(), chances.max()
        first = 1 / (1 + np.exp(-_signs(candidates, top) @ self.calibration))
        chances *= min(first / top, (1 - first) / (1 - top + 1e-9))
        chances[order[0]] = first
        return [Prediction(candidates.forms[n], float(chances[n])) for n in order]

    def accuracy(self, trials: Sequence[Trial]) -> float:
        right = sum(self.rank(trial.candidates)[0].form == trial.form for trial in trials)
        return right / max(len(trials), 1)

    def arrays(self) -> Arrays:
        return {"weights": self.weights, "calibration": self.calibration}


def _chances(candidates: Candidates, weights: Reals) -> Reals:
    scores = candidates.clues @ weights
    chances: Reals = np.exp(scores - scores.max())
    return chances / chances.sum()


def _signs(candidates: Candidates, top: float) -> Reals:
    odds, best_score = log((top + 1e-3) / (1 - top + 1e-3)), candidates.clues[:, 0].max()
    return np.array([1.0, odds, best_score, candidates.is_known_word, candidates.has_new_tags])


def _fit(
    choices: Sequence[tuple[Reals, int]], prior: Reals, firmness: float, irregular: float
) -> Reals:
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
        trust = chances[right] / (chances[right] + irregular)
        weighted = clues * (chances * trust[owners])[:, None]
        # The second moment bounds the curvature from above, so these Newton steps never overshoot.
        slope = weighted.sum(axis=0) + stiffness @ (weights - prior)
        weights = weights - np.linalg.solve(weighted.T @ clues + stiffness, slope)
    return weights
