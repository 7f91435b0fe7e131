"""Training the choice network to make the choices of given stories. It needs torch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from core.io.weights import Arrays
from core.news.planners.neural.choices import PickExample
from core.news.planners.neural.network import choice_scores, choice_shapes
from core.progress import Progress, Steps


@dataclass(frozen=True, slots=True)
class FitOptions:
    """`pull` weighs the squared distance from the starting weights. `dropout` is of the inputs."""

    epochs: int
    learning_rate: float
    pull: float
    dropout: float


FINE_TUNING = FitOptions(epochs=120, learning_rate=0.01, pull=0.002, dropout=0.1)


def fit(
    start: Arrays, steps: Sequence[PickExample], options: FitOptions, *, seed: int = 0
) -> Steps[Arrays]:
    """Maximum likelihood, in full batches. The text network's weights stay as they are."""
    inputs = torch.from_numpy(np.concatenate([step.inputs for step in steps]))
    places, targets = _places(steps), torch.tensor([step.target for step in steps])
    anchor = {name: torch.tensor(start[name]) for name in choice_shapes(inputs.shape[1])}
    weights = {name: tensor.clone().requires_grad_() for name, tensor in anchor.items()}
    optimiser = torch.optim.Adam(weights.values(), options.learning_rate)
    dice = torch.Generator().manual_seed(seed)
    for epoch in range(options.epochs):
        yield Progress(epoch / options.epochs, "Learning from the plans")
        optimiser.param_groups[0]["lr"] = options.learning_rate * (1 - epoch / options.epochs)
        kept = torch.rand(inputs.shape, generator=dice) >= options.dropout
        scores = choice_scores(weights, inputs * kept / (1 - options.dropout)).flatten()
        logits = scores[places].masked_fill(places < 0, -torch.inf)
        distance = sum(((weights[name] - anchor[name]) ** 2).sum() for name in weights)
        loss = torch.nn.functional.cross_entropy(logits, targets) + options.pull * distance
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    return start | {name: tensor.detach().numpy() for name, tensor in weights.items()}


def _places(steps: Sequence[PickExample]) -> Tensor:
    """Where each step's picks are among all steps' scores, or -1 for one that is not allowed."""
    places, first = np.full((len(steps), max(step.allowed.size for step in steps)), -1), 0
    for own, step in zip(places, steps, strict=True):
        picks = np.flatnonzero(step.allowed)
        own[picks] = first + picks
        first += step.allowed.size
    return torch.from_numpy(places)
