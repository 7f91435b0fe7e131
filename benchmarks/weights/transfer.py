"""Rebuild the transfer model's weights: pre-train it on pairs of word lists from many families."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from unittest import mock

import numpy as np
import torch

from benchmarks.cache import cached_on_disk
from benchmarks.data.sound_change import descendants
from benchmarks.data.transfer_episodes import Source, episode, sources
from core.cognates.scorer import Rows
from core.cognates.transfer import lattice, model
from core.cognates.transfer.features import WordFeatures, pair_features
from core.cognates.transfer.network import Network
from core.io.weights import Arrays, save_weights

# All were chosen on the development families.
STEPS = 2000
_LEARNING_RATE, _WEIGHT_DECAY = 0.005, 0.1
_HIDDEN = 32
_EPISODES = {"cognate-lists": 160, "iecor": 200, "sigtyp2022": 45, "wordnet": 45}
_MADE_UP_SHARE, _DECIDED_SHARE = 0.6, 0.2
# Pairs with less of the largest gradient are skipped in the backward pass.
_NEGLIGIBLE = 3e-4


@dataclass(frozen=True, eq=False)
class Episode:
    a: WordFeatures
    b: WordFeatures
    cognates: Rows


class TorchNetwork(Network):
    xp = torch
    adaptations = 1

    def _aligned(
        self, a: WordFeatures, b: WordFeatures, *log_weights: torch.Tensor
    ) -> torch.Tensor:
        totals = torch.from_numpy(super()._aligned(a, b, *log_weights))
        return _Alignment.apply(totals, self._lattice_weights(a, b, *log_weights), *log_weights)

    def _numpy(self, array: torch.Tensor) -> np.ndarray:
        return array.detach().float().numpy()


class _Alignment(torch.autograd.Function):
    """Gives the kernel's totals their gradient by the log weights."""

    @staticmethod
    def forward(context, totals, weights, *_):
        context.weights = weights
        return totals.clone()

    @staticmethod
    def backward(context, gradient):
        gradient = gradient.numpy()
        rows = np.nonzero(np.abs(gradient) > _NEGLIGIBLE * np.abs(gradient).max())
        table, *places = lattice.expected_counts(*rows, gradient[rows], *context.weights)
        return None, None, *map(torch.from_numpy, (*places, table))


def main() -> None:
    save_weights(model.WEIGHTS, model.SPEC, pretrain())
    print(f"{model.WEIGHTS.stat().st_size:,} bytes")


@contextmanager
def family_left_out(family: str) -> Iterator[None]:
    """In this block Kinword has transfer weights that were trained without `family`."""
    if family == "Uralic":  # The shipped weights have not seen it.
        yield
        return
    network = Network(_pretrained_without(family, model.WEIGHTS.read_bytes()))
    with mock.patch.object(model, "shipped_network", lambda: network):
        yield


@cached_on_disk
def _pretrained_without(family: str, shipped: bytes) -> Arrays:
    """`shipped` is only part of the cache's key, so that a rebuild renews these too."""
    return pretrain(without=family)


def pretrain(*, without: str = "", steps: int = STEPS, seed: int = 0) -> Arrays:
    episodes = [e for source in sources() if source[0] != without for e in _episodes(source)]
    return fit(episodes, steps=steps, seed=seed)


def fit(episodes: list[Episode], *, steps: int, seed: int) -> Arrays:
    rng, weights = random.Random(seed), _initial_weights(episodes[0], seed)
    optimiser = torch.optim.AdamW(
        weights.values(), _LEARNING_RATE, (0.9, 0.98), 1e-8, _WEIGHT_DECAY
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min(n / 10, 1 - n / steps))
    for chosen in rng.choices(episodes, k=steps):
        passes = TorchNetwork(weights).predict(chosen.a, chosen.b, _decisions(chosen, rng))
        optimiser.zero_grad()
        sum(_loss(found, chosen.cognates) for found in passes).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1, error_if_nonfinite=True)
        optimiser.step()
        schedule.step()
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def _loss(log_odds: torch.Tensor, cognates: Rows) -> torch.Tensor:
    """Cross-entropy of every pair, and a contrastive loss for each word with a cognate."""
    (i, j), related = cognates.T, torch.zeros_like(log_odds)
    related[i, j] = 1
    pairs = torch.nn.functional.binary_cross_entropy_with_logits(log_odds, related, reduction="sum")
    contrast = (log_odds.logsumexp(1)[i] + log_odds.logsumexp(0)[j]) / 2 - log_odds[i, j]
    return (pairs + contrast.sum()) / (len(cognates) + 20)


def _decisions(chosen: Episode, rng: random.Random) -> np.ndarray | None:
    """Some episodes come with confirmed pairs, so that the network learns to use them."""
    if rng.random() > _DECIDED_SHARE:
        return None
    decided = np.full((len(chosen.a), len(chosen.b)), np.nan, np.float32)
    count = len(chosen.cognates)
    decided[*chosen.cognates[rng.sample(range(count), rng.randint(0, count))].T] = 1
    return decided


@cache
def _episodes(source: Source) -> list[Episode]:
    rng, pairs, made = random.Random(str(source)), sources()[source], []
    for pair in rng.choices(pairs, k=min(_EPISODES[source[1]], 2 * len(pairs))):
        lists = episode(pair, rng)
        sides = [[word.spelling for word in side.words] for side in (lists.a, lists.b)]
        if rng.random() < _MADE_UP_SHARE:
            sides = [descendants(side, rng) for side in sides]
        made.append(Episode(*map(WordFeatures.of, sides), lists.cognates))
    return made


def _initial_weights(example: Episode, seed: int) -> dict[str, torch.Tensor]:
    """The network starts as a plain aligner of like sounds."""
    torch.manual_seed(seed)
    compared = pair_features(example.a, example.b).shape[2] - 2
    hidden = {
        "sound": (example.a.sounds.shape[1], _HIDDEN),
        "context": (example.a.contexts.shape[1] + 3 * _HIDDEN, _HIDDEN),
        "own": (1 + _HIDDEN, _HIDDEN),
        "both": (compared + _HIDDEN, _HIDDEN),
        "counts": (10, 8),
        "survival": (9, 12),
    }
    outputs = {
        "context out": (_HIDDEN, 5),
        "match": (_HIDDEN, 1),
        "likeness": (compared, 1),
        "counts out": (8, 1),
        "direct": (10, 1),
        "survival out": (12, 4),
    }
    weights = {name: torch.tensor([-1.0, 1.0, 0.7, 0.0]) for name in ("first", "second")}
    weights["cognate share"] = torch.zeros(1)
    for name, shape in (hidden | outputs).items():
        weights[name] = torch.randn(shape) * (0.6 if name in hidden else 0.06) / shape[0] ** 0.5
        weights[f"{name} bias"] = torch.zeros(shape[1])
    weights["likeness"][0], weights["likeness bias"][0] = 3, -1.8
    weights["context out bias"] = torch.tensor([0.5, -1.5, 0, 0, -0.5])
    return {name: tensor.requires_grad_() for name, tensor in weights.items()}


if __name__ == "__main__":
    main()
