"""Distant supervision: published paragraphs are their own labels (thesis, section 6.3.2)."""

import copy
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.optim.lr_scheduler import LRScheduler

from core.io.networks import training_device
from core.ordering.archive import (
    Article,
    Paragraph,
    boundary_windows,
    paragraphs_of,
    split_by_series,
)
from core.ordering.encoder import Adapters, SentenceEncoder
from core.ordering.model import OrderingModel
from core.ordering.network import Paragraphs, one_cycle
from core.progress import Progress, Steps, within

# Judgements. A longer paragraph is cut up, and early stopping waits for so many epochs.
_LONGEST_PARAGRAPH = 12
_PATIENCE = 2
_VALIDATION = 0.15
_READ_AT_ONCE = 256

Batch = list[Paragraph]


class _Sentences:
    """The tokens of all the training text and, unless the encoder is learning, their states."""

    def __init__(self, encoder: SentenceEncoder, paragraphs: Sequence[Paragraph]) -> None:
        texts = sorted({text for paragraph in paragraphs for text in paragraph})
        self._encoder = encoder
        self._tokens = dict(zip(texts, encoder.tokenize(texts), strict=True))
        self._states: dict[str, Tensor] = {}

    def encode_all(self) -> Steps[None]:
        texts = sorted(self._tokens, key=lambda text: len(self._tokens[text]))
        for start in range(0, len(texts), _READ_AT_ONCE):
            part = texts[start : start + _READ_AT_ONCE]
            with torch.no_grad():
                states = self._encoder.states([self._tokens[text] for text in part])
            self._states.update(zip(part, (own.half() for own in states), strict=True))
            yield Progress(start / len(texts), "Encoding the sentences")

    def batch(self, paragraphs: Sequence[Paragraph]) -> Paragraphs:
        texts = [text for paragraph in paragraphs for text in paragraph]
        tokens = [self._tokens[text] for text in texts]
        states = [self._states[t] for t in texts] if self._states else self._encoder.states(tokens)
        return Paragraphs.of(texts, tokens, states, size=len(paragraphs[0]))


def fit(
    model: OrderingModel,
    articles: Sequence[Article],
    *,
    tune_encoder: bool = False,
    seed: int = 0,
) -> Steps[None]:
    """Train in place. The thesis's networks hold out some articles for early stopping."""
    torch.manual_seed(seed)
    network = model.network
    train, apart = split_by_series(articles, share=_VALIDATION * network.stops_early, seed=seed)
    paragraphs, validation = paragraphs_of(train), paragraphs_of(apart)
    with_boundaries = (
        paragraphs + boundary_windows(train) if network.boundary_epochs else paragraphs
    )
    generator = random.Random(seed)
    epoch_batches = [
        _batches(examples, network.batch_sentences, generator)
        for examples in [with_boundaries] * network.boundary_epochs + [paragraphs] * network.epochs
    ]
    if tune_encoder and model.adapters is None:
        model.adapters = Adapters(model.encoder)
    for part in (model, model.encoder.network):
        part.to(training_device())
    sentences = _Sentences(model.encoder, with_boundaries + validation)
    if not tune_encoder:
        yield from within(0, 0.3, sentences.encode_all())
    epochs = _epochs(model, sentences, epoch_batches, validation, tune_encoder=tune_encoder)
    yield from within(0 if tune_encoder else 0.3, 1, epochs)
    for part in (model, model.encoder.network):
        part.cpu().eval()


def _epochs(
    model: OrderingModel,
    sentences: _Sentences,
    epoch_batches: Sequence[list[Batch]],
    validation: Sequence[Paragraph],
    *,
    tune_encoder: bool,
) -> Steps[None]:
    steps = sum(map(len, epoch_batches))
    adapters = list(model.adapters.parameters()) if model.adapters and tune_encoder else []
    schedules = [
        model.network.optimiser(steps),
        *([one_cycle(adapters, steps)] if adapters else []),
    ]
    losses: list[float] = []
    best, done = None, 0
    for epoch, batches in enumerate(epoch_batches, start=1):
        _set_training(model, True)
        for batch in batches:
            _loss(model, sentences, batch).backward()
            _optimiser_step(schedules, adapters)
            done += 1
            yield Progress(done / steps, f"Training, round {epoch} of at most {len(epoch_batches)}")
        if validation:
            losses.append(_mean_loss(model, sentences, validation))
            if losses[-1] == min(losses):
                best = copy.deepcopy(model.state_dict())
            elif min(losses) not in losses[-_PATIENCE:]:
                break
    if best:
        model.load_state_dict(best)


def _loss(model: OrderingModel, sentences: _Sentences, batch: Batch) -> Tensor:
    return model.network.loss(sentences.batch(batch * model.network.copies))


def _optimiser_step(schedules: Sequence[LRScheduler], adapters: Sequence[Tensor]) -> None:
    if adapters:
        torch.nn.utils.clip_grad_norm_(adapters, 1.0)
    for schedule in schedules:
        schedule.optimizer.step()
        schedule.optimizer.zero_grad()
        schedule.step()


@torch.no_grad()
def _mean_loss(
    model: OrderingModel, sentences: _Sentences, paragraphs: Sequence[Paragraph]
) -> float:
    _set_training(model, False)
    batches = _batches(paragraphs, model.network.batch_sentences, random.Random(0))
    total = sum(len(batch) * _loss(model, sentences, batch).item() for batch in batches)
    return total / sum(map(len, batches))


def _set_training(model: OrderingModel, training: bool) -> None:
    model.train(training)
    model.encoder.network.train(training)


def _batches(
    paragraphs: Sequence[Paragraph], sentences: int, generator: random.Random
) -> list[Batch]:
    """Shuffled batches of about so many sentences, each of paragraphs of one size."""
    by_size = defaultdict(list)
    for piece in _pieces(generator.sample(paragraphs, len(paragraphs))):
        by_size[len(piece)].append(piece)
    batches = [
        alike[start : start + sentences // size]
        for size, alike in by_size.items()
        for start in range(0, len(alike), sentences // size)
    ]
    return generator.sample(batches, len(batches))


def _pieces(paragraphs: Sequence[Paragraph]) -> Iterator[Paragraph]:
    for paragraph in paragraphs:
        for start in range(0, len(paragraph) - 1, _LONGEST_PARAGRAPH):
            yield paragraph[start : start + _LONGEST_PARAGRAPH]
