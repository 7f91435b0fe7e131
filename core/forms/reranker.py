"""Reranking a word's candidate forms with a log-linear model fitted on held-out examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from core.io.weights import Arrays

Reals = NDArray[np.float64]

# Both are a judgement.
_OUTLIER_SHARE = 0.02
"""The assumed share of irregular forms, which no weights could rank first."""
_CALIBRATION_PRIOR = np.array([0.3, 0.6, 0.15, 0.0, -1.0])


class Prediction(NamedTuple):
    form: str
    probability: float


class CandidateForms(NamedTuple):
    """A word's n-best list. `features` has shape (forms, features).

    Column 0 is a transducer's log-probability. The last two fields serve only calibration.
    """

    forms: list[str]
    features: Reals
    is_known_word: bool = False
    has_new_tags: bool = False

    @staticmethod
    def cut(forms: Sequence[list[str]], features: Reals) -> list["CandidateForms"]:
        """Split all words' stacked feature rows into a list for each word."""
        return list(map(CandidateForms, forms, np.split(features, np.cumsum([*map(len, forms)]))))


HeldOutCase = tuple[CandidateForms, str]
"""The candidates for a held-out example, and its true form."""


@dataclass(frozen=True, eq=False)
class Reranker:
    """P(form) = softmax(features @ weights). A logistic regression calibrates the first form's."""

    weights: Reals
    calibration: Reals

    @classmethod
    def fit(
        cls, cases: Sequence[HeldOutCase], prior: Mapping[str, float], *, l2_penalty: float
    ) -> Self:
        """Maximise the true forms' likelihood, with an L2 penalty on the distance from `prior`."""
        choices = [(own.features, own.forms.index(f)) for own, f in cases if f in own.forms]
        weights = _fit(choices, np.array([*prior.values()]), l2_penalty, _OUTLIER_SHARE)
        outcomes = []
        for candidates, form in cases:
            probs = _softmax(candidates, weights)
            inputs = _calibration_features(candidates, probs.max())
            is_right = candidates.forms[probs.argmax()] == form
            outcomes.append((np.stack([0 * inputs, inputs]), int(is_right)))
        return cls(weights, _fit(outcomes, _CALIBRATION_PRIOR, 2.0, 1e-9))

    def probabilities(self, candidates: CandidateForms) -> Reals:
        """Each form's probability, given that one of them is right."""
        return _softmax(candidates, self.weights)

    def rank(self, candidates: CandidateForms) -> list[Prediction]:
        """The probabilities add up to less than 1, since the right form may be none of these."""
        probs = self.probabilities(candidates)
        order, top = np.argsort(-probs, kind="stable").tolist(), probs.max()
        first = 1 / (1 + np.exp(-_calibration_features(candidates, top) @ self.calibration))
        probs *= min(first / top, (1 - first) / (1 - top + 1e-9))
        probs[order[0]] = first
        return [Prediction(candidates.forms[n], float(probs[n])) for n in order]

    def accuracy(self, cases: Sequence[HeldOutCase]) -> float:
        right = sum(self.rank(candidates)[0].form == form for candidates, form in cases)
        return right / max(len(cases), 1)

    def arrays(self) -> Arrays:
        return {"weights": self.weights, "calibration": self.calibration}


def _softmax(candidates: CandidateForms, weights: Reals) -> Reals:
    scores = candidates.features @ weights
    probs: Reals = np.exp(scores - scores.max())
    return probs / probs.sum()


def _calibration_features(candidates: CandidateForms, top: float) -> Reals:
    log_odds, best_score = log((top + 1e-3) / (1 - top + 1e-3)), candidates.features[:, 0].max()
    return np.array([1.0, log_odds, best_score, candidates.is_known_word, candidates.has_new_tags])


def _fit(
    choices: Sequence[tuple[Reals, int]], prior: Reals, l2_penalty: float, outliers: float
) -> Reals:
    """Fit a conditional logit. A choice is features (options, features) and the right index.

    Each choice is weighted by p / (p + outliers), where p is its right option's probability.
    """
    if not choices:
        return prior
    sizes = [len(features) for features, _ in choices]
    starts, owners = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    right = starts + [number for _, number in choices]
    features = np.concatenate([features for features, _ in choices])
    features = features - features[right][owners]
    penalty = np.diag(l2_penalty * (np.mean(features**2, axis=0) + 0.1))
    weights = prior
    for _ in range(30):
        scores = features @ weights
        probs = np.exp(scores - np.maximum.reduceat(scores, starts)[owners])
        probs /= np.add.reduceat(probs, starts)[owners]
        inlier = probs[right] / (probs[right] + outliers)
        weighted = features * (probs * inlier[owners])[:, None]
        # The second moment bounds the curvature from above, so these Newton steps never overshoot.
        gradient = weighted.sum(axis=0) + penalty @ (weights - prior)
        weights = weights - np.linalg.solve(weighted.T @ features + penalty, gradient)
    return weights
