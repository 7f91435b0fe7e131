"""Distant supervision: published paragraphs are their own labels (thesis, section 6.3.2)."""

import copy
import random
from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import Parameter

from core.io.networks import training_device
from core.ordering import archive
from core.ordering.archive import Article, Paragraph, paragraphs_of
from core.ordering.encoder import Adapters
from core.ordering.model import OrderingModel
from core.ordering.network import Paragraphs, one_cycle
from core.progress import Progress, Steps, within

# Judgements. A longer paragraph is cut up, and early stopping waits for so many epochs.
_LONGEST_PARAGRAPH = 12
_PATIENCE = 2
_VALIDATION = 0.15
_READ_AT_ONCE = 256

Batch = list[Paragraph]


class _Training:
    """A model with the tokens of all its text and, unless the encoder is learning, their states."""

    def __init__(self, model: OrderingModel, paragraphs: Sequence[Paragraph]) -> None:
        texts = sorted({text for paragraph in paragraphs for text in paragraph})
        self._model, self._encoder = model, model.encoder
        self._tokens = dict(zip(texts, model.encoder.tokenize(texts), strict=True))
        self._states: dict[str, Tensor] = {}

    def encode_all(self) -> Steps[None]:
        texts = sorted(self._tokens, key=lambda text: len(self._tokens[text]))
        for start in range(0, len(texts), _READ_AT_ONCE):
            part = texts[start : start + _READ_AT_ONCE]
            with torch.no_grad():
                states = self._encoder.states([self._tokens[text] for text in part])
            self._states.update(zip(part, (own.half() for own in states), strict=True))
            yield Progress(start / len(texts), "Encoding the sentences")

    def epochs(
        self, rounds: list[list[Batch]], validation: list[Paragraph], adapters: list[Parameter]
    ) -> Steps[None]:
        """Each of the `rounds` is an epoch's batches. `adapters` learn along with the network."""
        steps = sum(map(len, rounds))
        schedules = [self._model.network.optimiser(steps)]
        if adapters:
            schedules.append(one_cycle(adapters, steps))
        losses: list[float] = []
        best, done = None, 0
        for epoch, batches in enumerate(rounds, start=1):
            self._set_training(True)
            for batch in batches:
                self._loss(batch).backward()
                if adapters:
                    torch.nn.utils.clip_grad_norm_(adapters, 1.0)
                for schedule in schedules:
                    schedule.optimizer.step()
                    schedule.optimizer.zero_grad()
                    schedule.step()
                done += 1
                yield Progress(done / steps, f"Training, round {epoch} of at most {len(rounds)}")
            if validation:
                losses.append(self._mean_loss(validation))
                if losses[-1] == min(losses):
                    best = copy.deepcopy(self._model.state_dict())
                elif min(losses) not in losses[-_PATIENCE:]:
                    break
        if best:
            self._model.load_state_dict(best)

    def _loss(self, batch: Batch) -> Tensor:
        texts = [text for paragraph in batch * self._model.network.copies for text in paragraph]
        tokens = [self._tokens[text] for text in texts]
        states = [self._states[t] for t in texts] if self._states else self._encoder.states(tokens)
        return self._model.network.loss(Paragraphs.of(texts, tokens, states, size=len(batch[0])))

    @torch.no_grad()
    def _mean_loss(self, paragraphs: list[Paragraph]) -> float:
        self._set_training(False)
        batches = _batches(paragraphs, self._model.network.batch_sentences, random.Random(0))
        total = sum(len(batch) * self._loss(batch).item() for batch in batches)
        return total / sum(map(len, batches))

    def _set_training(self, training: bool) -> None:
        self._model.train(training)
        self._encoder.network.train(training)


def fit(
    model: OrderingModel, articles: Sequence[Article], *, tune_encoder: bool = False, seed: int = 0
) -> Steps[None]:
    """Train in place. The thesis's networks hold out some articles for early stopping."""
    torch.manual_seed(seed)
    network = model.network
    share = _VALIDATION * network.stops_early
    train, apart = archive.split_by_series(articles, share=share, seed=seed)
    paragraphs, validation = paragraphs_of(train), paragraphs_of(apart)
    windows = archive.boundary_windows(train) if network.boundary_epochs else []
    examples = [paragraphs + windows] * network.boundary_epochs + [paragraphs] * network.epochs
    generator = random.Random(seed)
    rounds = [_batches(own, network.batch_sentences, generator) for own in examples]
    if tune_encoder and model.adapters is None:
        model.adapters = Adapters(model.encoder)
    for part in (model, model.encoder.network):
        part.to(training_device())
    training = _Training(model, paragraphs + windows + validation)
    if not tune_encoder:
        yield from within(0, 0.3, training.encode_all())
    adapters = list(model.adapters.parameters()) if model.adapters and tune_encoder else []
    yield from within(0 if tune_encoder else 0.3, 1, training.epochs(rounds, validation, adapters))
    for part in (model, model.encoder.network):
        part.cpu().eval()


def _batches(paragraphs: list[Paragraph], sentences: int, generator: random.Random) -> list[Batch]:
    """Shuffled batches of about so many sentences, each of paragraphs of one size."""
    by_size = defaultdict(list)
    for paragraph in generator.sample(paragraphs, len(paragraphs)):
        for start in range(0, len(paragraph) - 1, _LONGEST_PARAGRAPH):
            piece = paragraph[start : start + _LONGEST_PARAGRAPH]
            by_size[len(piece)].append(piece)
    batches = [
        alike[start : start + sentences // size]
        for size, alike in by_size.items()
        for start in range(0, len(alike), sentences // size)
    ]
    return generator.sample(batches, len(batches))
