"""The planner's two networks, written once for NumPy arrays and for torch tensors.

The text network has learned from bulletins how sentences lead and follow each other. The choice
network scores what to tell next, from the text network's outputs and the facts' features.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from core.io.weights import Arrays

Array = Any
"""A NumPy array, or a torch tensor in training."""
Weights = Mapping[str, Array]

EMBEDDING, CODE, HIDDEN = 384, 12, 32
"""The widths of a sentence's embedding, of its learned summary and of a member's hidden layer."""


class TextScores(NamedTuple):
    """For n sentences. `follows[i, j]` scores j after i: in the same paragraph, and in the next."""

    leads: Array
    follows: Array
    cosines: Array


def text_scores(weights: Weights, embeddings: Array) -> TextScores:
    """`embeddings` has shape (..., n, EMBEDDING), and unit rows."""
    summed = _layer(weights, "code", embeddings)
    codes = summed / (1 + abs(summed))
    cosines = embeddings @ embeddings.swapaxes(-1, -2)
    both = codes[..., :, None, :] * _layer(weights, "next", codes)[..., None, :, :]
    follows = _layer(weights, "follows", both) + cosines[..., None] * weights["cosine"]
    return TextScores(_layer(weights, "leads", codes)[..., 0], follows, cosines)


def choice_scores(weights: Weights, inputs: Array) -> Array:
    """For each row, the logits of telling it in this paragraph and in a new one: (rows, 2)."""
    hidden = _layer(weights, "hidden", inputs).clip(min=0)
    return _layer(weights, "choice", hidden) + _layer(weights, "direct", inputs)


def ensemble(members: Sequence[Arrays]) -> Arrays:
    """One wider choice network, whose logits are the mean of the members'."""
    joined = {
        n: np.concatenate([m[n] for m in members], axis=-1) for n in ("hidden", "hidden bias")
    }
    joined["choice"] = np.concatenate([m["choice"] for m in members]) / len(members)
    shared = members[0].keys() - joined.keys()
    return joined | {name: np.mean([m[name] for m in members], axis=0) for name in shared}


def text_shapes() -> dict[str, tuple[int, ...]]:
    layers = _shapes(code=(EMBEDDING, CODE), next=(CODE, CODE), follows=(CODE, 2), leads=(CODE, 1))
    return layers | {"cosine": (2,)}


def choice_shapes(inputs: int) -> dict[str, tuple[int, ...]]:
    return _shapes(hidden=(inputs, HIDDEN), choice=(HIDDEN, 2), direct=(inputs, 2))


def _shapes(**layers: tuple[int, int]) -> dict[str, tuple[int, ...]]:
    return {**layers, **{f"{name} bias": shape[1:] for name, shape in layers.items()}}


def _layer(weights: Weights, name: str, inputs: Array) -> Array:
    return inputs @ weights[name] + weights[f"{name} bias"]
