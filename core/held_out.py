"""The rule for putting a fine-tuned model in use: it is no worse on a fifth of the decisions."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from core.progress import Progress, Steps, within

# Judgements, not tuned.
ENOUGH_TO_EVALUATE = 30
_HELD_OUT_ONE_IN = 5
_TOLERANCE = 0.005


class Measured(Protocol):
    @property
    def overall(self) -> float:
        """The one score, from 0 to 1, by which models are compared."""


Figures = TypeVar("Figures", bound=Measured)
Model = TypeVar("Model")


def falls_in_held_out(name: str) -> bool:
    """By a hash of the name alone, so that nothing ever changes sides."""
    digest = hashlib.blake2b(name.encode(), digest_size=8).digest()
    return int.from_bytes(digest) % _HELD_OUT_ONE_IN == 0


@dataclass(frozen=True, slots=True)
class HeldOutMetrics(Generic[Figures]):
    """Counts of decisions, and how the old and the new model did on the held-out ones."""

    decisions: int
    held_out: int
    before: Figures | None = None
    after: Figures | None = None

    @property
    def is_refused(self) -> bool:
        before, after = self.before, self.after
        is_worse = bool(before and after and after.overall < before.overall - _TOLERANCE)
        return is_worse and self.held_out >= ENOUGH_TO_EVALUATE


@dataclass(frozen=True, slots=True)
class TrainedModel(Generic[Model, Figures]):
    """`checked` has not seen the held-out decisions. `model` has, or is None if it did worse."""

    checked: Model
    model: Model | None
    metrics: HeldOutMetrics[Figures]

    @property
    def message(self) -> str:
        held_out, before, after = self.metrics.held_out, self.metrics.before, self.metrics.after
        if held_out < ENOUGH_TO_EVALUATE:
            return f"Not yet checked: {held_out} of {ENOUGH_TO_EVALUATE} held-out decisions."
        if before is None or after is None:
            return f"The first model, measured on {held_out} held-out decisions."
        return (
            f"{'Checked' if self.model else 'Not used'}: its overall score on the {held_out} "
            f"held-out decisions is {after.overall:.1%}, against {before.overall:.1%} before."
        )


def check_and_refit(
    training: Steps[Model],
    *,
    evaluate: Callable[[Model], Steps[Figures]],
    refit: Callable[[Model], Steps[Model]] | None,
    in_use: Model | None,
    decisions: int,
    held_out: int,
) -> Steps[TrainedModel[Model, Figures]]:
    """`training` and `in_use` have not seen the held-out decisions. `refit` learns from all."""
    checked = yield from within(0.0, 0.5, training)
    before = after = None
    if held_out:
        yield Progress(0.5, "Checking the model on held-out decisions")
        after = yield from within(0.5, 0.6, evaluate(checked))
        before = (yield from within(0.6, 0.7, evaluate(in_use))) if in_use else None
    metrics = HeldOutMetrics(decisions, held_out, before, after)
    if metrics.is_refused:
        return TrainedModel(checked, None, metrics)
    model = (yield from within(0.7, 1.0, refit(checked))) if refit else checked
    return TrainedModel(checked, model, metrics)
