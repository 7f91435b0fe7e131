"""Rebuild the weights that find cognate sets within concepts, from lists of many families."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from unittest import mock

import numpy as np
import torch

from benchmarks.cache import cached_on_disk
from benchmarks.data.concept_episodes import episodes
from benchmarks.data.families import FAMILIES, Doculect
from benchmarks.weights import transfer
from core.cognates.transfer.features import Floats, numbered
from core.etymology.proposal.concepts import classifier
from core.etymology.proposal.concepts.pair_features import pair_features
from core.etymology.proposal.concepts.word_list import EncodedList, ListedForm
from core.io.weights import Arrays, save_weights

# Chosen on the development families.
_HIDDEN, _STEPS, _BATCH = 16, 500, 512
_LEARNING_RATE, _WEIGHT_DECAY = 0.02, 0.3
_PAIRS_A_LIST = 5000


@dataclass(frozen=True, eq=False)
class LabelledList:
    """`cognate` is for the pairs of all concepts, one concept after another."""

    listed: EncodedList
    cognate: np.ndarray

    @classmethod
    def of(cls, doculects: Sequence[Doculect]) -> "LabelledList":
        forms = [(doculect.name, form) for doculect in doculects for form in doculect.forms]
        listed = EncodedList.of([ListedForm(name, f.concept, f.segments) for name, f in forms])
        sets = numbered(form.cognate_set for _, form in forms)
        same = [np.equal(*(sets[c.rows[side]] for side in c.pairs)) for c in listed.concepts]
        return cls(listed, np.concatenate(same))


def main() -> None:
    save_weights(classifier.WEIGHTS, classifier.SPEC, train())
    print(f"{classifier.WEIGHTS.stat().st_size:,} bytes")


@contextmanager
def family_left_out(family: str) -> Iterator[None]:
    """In this block neither the classifier nor the transfer network has seen `family`."""
    if family == "Uralic":  # No shipped weights have seen it.
        yield
        return
    with transfer.family_left_out(family):
        weights = _trained_without(family, classifier.WEIGHTS.read_bytes())
        with mock.patch.object(classifier, "shipped_classifier", lambda: weights):
            yield


@cached_on_disk
def _trained_without(family: str, shipped: bytes) -> Arrays:
    """`shipped` is only part of the cache's key, so that a rebuild renews these too."""
    return train(without=family)


def train(*, without: str = "") -> Arrays:
    families = [family for family in FAMILIES if family not in ("Uralic", without)]
    lists = [LabelledList.of(x) for f in families for x in episodes(f, random.Random(0))]
    features = [pair_features(own.listed) for own in lists]
    first = _fit("first", lists, features)
    both = zip(lists, features, strict=True)
    features = [classifier.with_context(own.listed, rows, first) for own, rows in both]
    return first | _fit("second", lists, features)


def _fit(stage: str, lists: Sequence[LabelledList], features: Sequence[list[Floats]]) -> Arrays:
    inputs, targets = _sampled(lists, features)
    torch.manual_seed(0)
    width = inputs.shape[1]
    learned = {
        "hidden": torch.randn(width, _HIDDEN) * 0.6 / width**0.5,
        "hidden bias": torch.zeros(_HIDDEN),
        "out": torch.randn(_HIDDEN) * 0.1,
        "direct": torch.zeros(width),
        "bias": torch.zeros(1),
    }
    fixed = {"mean": inputs.mean(0), "scale": inputs.std(0) + 0.05}
    weights = {f"{stage} {name}": tensor for name, tensor in (learned | fixed).items()}
    tensors = [tensor.requires_grad_() for tensor in learned.values()]
    optimiser = torch.optim.AdamW(tensors, _LEARNING_RATE, weight_decay=_WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: 1 - step / _STEPS)
    for batch in torch.randint(len(targets), (_STEPS, _BATCH)):
        log_odds = classifier.stage_log_odds(weights, stage, inputs[batch])
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(log_odds, targets[batch]).backward()
        optimiser.step()
        schedule.step()
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def _sampled(
    lists: Sequence[LabelledList], features: Sequence[list[Floats]]
) -> tuple[torch.Tensor, torch.Tensor]:
    """As many pairs from each list, however long it is."""
    rng, inputs, targets = np.random.default_rng(0), [], []
    for own, rows in zip(lists, features, strict=True):
        chosen = rng.integers(len(own.cognate), size=_PAIRS_A_LIST)
        inputs.append(np.concatenate(rows)[chosen])
        targets.append(own.cognate[chosen])
    return torch.tensor(np.concatenate(inputs)), torch.tensor(np.concatenate(targets)).float()


if __name__ == "__main__":
    main()
