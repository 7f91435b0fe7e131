"""The three planners of Soisalon-Soininen 2023, which differ only in how they score satellites.

TRIVIAL and HEURISTIC are its baselines (6.4.2). THESIS is its neural planner, Algorithm 1 (6.4.3).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.news.facts.fact import Fact
from core.news.facts.newsworthiness import CandidateFact
from core.news.planners.plan import Choice
from core.news.planners.satellites import SatellitePlanner, Scoring
from core.ordering.orderer import Orderer

_NEIGHBOURS = 10
_MIN_WEIGHT, _MAX_WEIGHT = 0.02, 50.0
"""The neighbours on each side and the weight range [a, b], both from Algorithm 1."""


@dataclass(frozen=True)
class BaselinePlanner(SatellitePlanner):
    """Scores by one rule, whatever the paragraph's other candidates are."""

    rule: Scoring

    def scoring(self, candidates: Sequence[CandidateFact]) -> Scoring:
        return self.rule


def _in_context(candidate: CandidateFact, chosen: Sequence[CandidateFact]) -> Choice:
    """The factors of 6.4.2: mean similarity to the nucleus and the last fact, and 1 / (d + 1).

    d is the distance back to the latest core fact. The similarity values are the thesis's.
    """
    similarity = (_similarity(candidate, chosen[0]) + _similarity(candidate, chosen[-1])) / 2
    backwards = enumerate([candidate, *reversed(chosen)])
    steps_from_core = next((steps for steps, each in backwards if each.is_core), len(chosen))
    return Choice(candidate, similarity=similarity, penalty=1 / (steps_from_core + 1))


def _similarity(a: CandidateFact, b: CandidateFact) -> float:
    same_area = a.fact.figure.row == b.fact.figure.row
    same_period = a.fact.figure.period == b.fact.figure.period
    if same_area:
        return 3.0 if same_period else 2.0
    return 1.5 if same_period else 0.0


TRIVIAL = BaselinePlanner("trivial", lambda candidate, _chosen: Choice(candidate))
"""Takes the most newsworthy facts of the theme, whatever came before."""
HEURISTIC = BaselinePlanner("heuristic", _in_context)
"""Prefers facts of the same area and period, and returns to the focus area soon. After Leppänen
and Toivonen, without their hierarchy of labels."""


@dataclass(frozen=True)
class OrderingPlanner(SatellitePlanner):
    """Prefers facts whose sentences the model would put before those of their neighbours.

    With `core_only`, facts about other areas keep a weight of 1, as in the author's program.
    """

    orderer: Orderer
    say: Callable[[Fact], str]
    core_only: bool = False

    def scoring(self, candidates: Sequence[CandidateFact]) -> Scoring:
        weighed = [each.fact for each in candidates if each.is_core or not self.core_only]
        weights = dict.fromkeys(weighed, (_MIN_WEIGHT + _MAX_WEIGHT) / 2)
        if len(weighed) > 1:
            precedence = self.orderer.precedence([self.say(fact) for fact in weighed])
            weights = dict(zip(weighed, algorithm_1_weights(precedence).tolist(), strict=True))
        return lambda each, _chosen: Choice(each, neural_weight=weights.get(each.fact, 1.0))


def algorithm_1_weights(precedence: NDArray[np.float32]) -> NDArray[np.float64]:
    """w = s·(b − a) + a, where s is the geometric mean of P(i precedes j) over i's neighbours j.

    `precedence` holds those probabilities, with shape (n, n). The result has shape (n,).
    """
    places = np.arange(len(precedence))
    distance = np.abs(places[:, None] - places)
    is_neighbour = (distance > 0) & (distance <= _NEIGHBOURS)
    logs = np.log(np.clip(precedence.astype(np.float64), 1e-9, 1))
    mean = np.exp(np.where(is_neighbour, logs, 0).sum(axis=1) / is_neighbour.sum(axis=1))
    # A model's last digits vary with the batch that a sentence was encoded in.
    return mean.round(3) * (_MAX_WEIGHT - _MIN_WEIGHT) + _MIN_WEIGHT
