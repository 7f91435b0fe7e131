"""Training S-CNN: on labelled pairs (4.3.2, 4.4.2), or adversarially on unlabelled ones (5.2)."""

import copy
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss
from torch.optim import Adadelta, Adam, Optimizer

from core.cognates.baselines.examples import LabelledPairs, Pair
from core.cognates.baselines.network import HIDDEN, WordPairCnn
from core.io.networks import training_device
from core.progress import Progress, Steps

# 1,000 batches of 8, as in section 5.2. Adadelta's settings are from 4.3.2, and Adam's from 5.2.
ADVERSARIAL_PAIRS = 8000
_ADVERSARIAL_BATCH = 8

ADADELTA = partial(Adadelta, lr=1.0, rho=0.95, eps=1e-6, foreach=True)
ADAM = partial(Adam, lr=1e-4, betas=(0.5, 0.9), fused=True)


@dataclass(frozen=True, slots=True)
class Schedule:
    epochs: int
    batch: int
    optimiser: Callable[[Iterable[Tensor]], Optimizer] = ADADELTA


def fit(network: WordPairCnn, examples: LabelledPairs, schedule: Schedule) -> Steps[None]:
    """Train all the layers in place."""
    device = training_device()
    letters = network.letters(examples.pairs).to(device)
    related = torch.from_numpy(examples.related).float().to(device)
    optimiser = schedule.optimiser(network.to(device).train().parameters())
    for epoch in range(schedule.epochs):
        batches = torch.randperm(len(related), device=device).split(schedule.batch)
        for number, batch in enumerate(batches):
            descend(optimiser, log_loss(network(letters[batch]), related[batch]))
            if number % 100 == 0:
                yield Progress((epoch + number / len(batches)) / schedule.epochs, "Training S-CNN")
    network.cpu().eval()


def adapt(source: WordPairCnn, source_latents: Tensor, pairs: Sequence[Pair]) -> Steps[WordPairCnn]:
    """A copy whose encoder makes `pairs` look to a discriminator like the source's own pairs."""
    # Random pairs are unrelated. Matching them to related source pairs too makes runs erratic.
    source_latents = source_latents[source.classifier(source_latents).squeeze(1) < 0]
    target = copy.deepcopy(source)
    discriminator = nn.Sequential(
        *(nn.Linear(HIDDEN, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, HIDDEN), nn.ReLU()),
        nn.Linear(HIDDEN, 1),
    )
    discriminator_optimiser = ADAM(discriminator.parameters())
    encoder_optimiser = ADAM([target.filters, target.bias, *target.merge.parameters()])
    batches = target.letters(pairs).split(_ADVERSARIAL_BATCH)
    for number, batch in enumerate(batches):
        theirs = source_latents[torch.randint(len(source_latents), (len(batch),))]
        ours = target.latent(batch)
        is_source = torch.ones(len(batch), 1)
        logits = discriminator(torch.cat([theirs, ours.detach()]))
        descend(discriminator_optimiser, log_loss(logits, torch.cat([is_source, 1 - is_source])))
        descend(encoder_optimiser, log_loss(discriminator(ours), is_source))
        if number % 50 == 0:
            yield Progress(number / len(batches), "Adapting S-CNN to the word lists")
    return target


def descend(optimiser: Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()
