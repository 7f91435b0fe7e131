"""The neural planner: a beam search for the most probable whole story."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.io.weights import Arrays, WeightsSpec, open_weights, save_weights
from core.news.planners.neural.choices import Choices, Pick, Told, choices_of
from core.news.planners.neural.embeddings import Embed, sentence_embedder
from core.news.planners.neural.network import choice_scores
from core.news.planners.neural.rules import with_asked_for
from core.news.planners.outline import Outline
from core.news.planners.plan import Plan, arranged
from core.text.encoders import ORDERING_ENCODER
from core.threads import one_blas_thread

SHIPPED = Path(__file__).with_name("weights") / "planner.safetensors"
SPEC = WeightsSpec("news planner", version=2, encoder=ORDERING_ENCODER.pinned)
"""Raise the version when a feature changes, and rebuild the shipped weights."""
_BEAM = 4


class _Hypothesis(NamedTuple):
    log_probability: float
    told: Told


@dataclass(frozen=True, eq=False)
class NeuralPlanner:
    """Without `embed`, it plans from the facts' features alone."""

    weights: Arrays
    embed: Embed | None
    name: str = "neural"

    @one_blas_thread()
    def plan(self, outline: Outline) -> Plan:
        choices = self.choices(outline)
        told = self._search(choices)
        story = with_asked_for(choices.story(told), outline)
        found = arranged(outline, story, self.name)
        return replace(found, probabilities=self._best_chances(choices, told))

    @one_blas_thread()
    def choices(self, outline: Outline) -> Choices:
        return choices_of(outline, self.weights, self.embed)

    def probabilities(self, inputs: NDArray[Any], allowed: NDArray[np.bool_]) -> NDArray[Any]:
        """Of each pick. Shape: (rows, 2)."""
        logits = np.where(allowed, choice_scores(self.weights, inputs), -np.inf)
        odds: NDArray[Any] = np.exp(logits - logits.max())
        odds /= odds.sum()
        return odds

    def save(self, path: Path) -> None:
        save_weights(path, SPEC, self.weights)

    def _search(self, choices: Choices) -> Told:
        """Stories are compared by their mean log probability, so that none wins by brevity."""
        beam, finished = [_Hypothesis(0.0, ())], list[_Hypothesis]()
        while beam:
            longer = (each for story in beam for each in self._continued(choices, story))
            best = sorted(longer, reverse=True)[: _BEAM - len(finished)]
            finished += (story for story in best if story.told[-1].row == choices.end)
            beam = [story for story in best if story.told[-1].row != choices.end]
        return max(finished, key=lambda story: story.log_probability / len(story.told)).told

    def _continued(self, choices: Choices, story: _Hypothesis) -> list[_Hypothesis]:
        found = self._next(choices, story.told).ravel()
        best = (int(n) for n in np.argsort(-found, kind="stable")[:_BEAM] if found[n] > 0)
        return [
            _Hypothesis(
                story.log_probability + np.log(found[n]), (*story.told, Pick(*divmod(n, 2)))
            )
            for n in best
        ]

    def _next(self, choices: Choices, told: Told) -> NDArray[Any]:
        return self.probabilities(choices.inputs(told), choices.allowed(told))

    def _best_chances(self, choices: Choices, told: Told) -> Mapping[str, float]:
        """Each fact's probability of coming next: where it was chosen, or else at its highest."""
        steps = np.array([self._next(choices, told[:n]).sum(axis=1) for n in range(len(told))])
        chances, rows = steps.max(axis=0), [pick.row for pick in told]
        chances[rows] = steps[range(len(told)), rows]
        return dict(zip(choices.outline.pool, chances.tolist(), strict=False))


def read_weights(path: Path) -> Arrays:
    with open_weights(path, SPEC) as saved:
        return saved.arrays


def shipped_planner() -> NeuralPlanner:
    return NeuralPlanner(_shipped_weights(), sentence_embedder())


@cache
def _shipped_weights() -> Arrays:
    return read_weights(SHIPPED)
