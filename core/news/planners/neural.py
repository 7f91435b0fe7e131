"""The planner that asks a sentence-ordering model (Soisalon-Soininen 2023, 6.4.3)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.news.facts.fact import Fact
from core.news.facts.newsworthiness import Candidate
from core.news.planners.plan import Choice, Scoring
from core.ordering.orderer import Orderer

_NEIGHBOURS = 10
_LEAST_WEIGHT, _MOST_WEIGHT = 0.02, 50.0


@dataclass(frozen=True, slots=True)
class Neural:
    """Prefers facts whose sentences the model would put before those of their neighbours.

    With `core_only`, facts about other areas keep a weight of 1, as in the author's program.
    """

    orderer: Orderer
    say: Callable[[Fact], str]
    core_only: bool = False
    name: str = "neural"

    def scoring(self, candidates: Sequence[Candidate]) -> Scoring:
        weighed = [each.fact for each in candidates if each.is_core or not self.core_only]
        weights = dict.fromkeys(weighed, (_LEAST_WEIGHT + _MOST_WEIGHT) / 2)
        if len(weighed) > 1:
            precedence = self.orderer.precedence([self.say(fact) for fact in weighed])
            weights = dict(zip(weighed, neural_weights(precedence).tolist(), strict=True))
        return lambda each, _chosen: Choice(each, neural_weight=weights.get(each.fact, 1.0))


def neural_weights(precedence: NDArray[np.float32]) -> NDArray[np.float64]:
    """Algorithm 1: the geometric mean of coming before each neighbour, scaled to the range."""
    places = np.arange(len(precedence))
    distance = np.abs(places[:, None] - places)
    is_neighbour = (distance > 0) & (distance <= _NEIGHBOURS)
    logs = np.log(np.clip(precedence.astype(np.float64), 1e-9, 1))
    mean = np.exp(np.where(is_neighbour, logs, 0).sum(axis=1) / is_neighbour.sum(axis=1))
    # A model's last digits vary with the batch that a sentence was encoded in.
    return mean.round(3) * (_MOST_WEIGHT - _LEAST_WEIGHT) + _LEAST_WEIGHT
