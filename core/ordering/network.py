"""What every ordering network reads, and what it must answer."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_sequence
from torch.optim import Adadelta, AdamW
from torch.optim.lr_scheduler import ConstantLR, LRScheduler, OneCycleLR

from core.ordering.encoder import LAYERS

FIGURES = ("first year", "latest year", "first number", "first percentage")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_NUMBER = re.compile(r"(?<![\w.,])(?!(?:19|20)\d\d\b)\d{1,12}(?:,\d{3}){0,4}(?:\.\d+)?")
_PERCENTAGE = re.compile(r"(\d{1,3}(?:\.\d+)?) ?(?:%|per ?cent)")


@dataclass(frozen=True, eq=False)
class Paragraphs:
    """Paragraphs with equally many sentences. Each tensor runs by paragraph, then by sentence.

    `tokens` is padded with 0 and `states` with zeros. `figures` are those of `figures_in`.
    """

    tokens: Tensor
    states: Tensor
    figures: Tensor

    @classmethod
    def of(
        cls, texts: Sequence[str], tokens: list[Tensor], states: list[Tensor], *, size: int
    ) -> Self:
        """Each `size` sentences in turn are one paragraph."""
        parts = (
            pad_sequence(tokens, batch_first=True),
            pad_sequence(states, batch_first=True).float(),
            torch.tensor([figures_in(text) for text in texts]),
        )
        return cls(*(part.to(states[0].device).unflatten(0, (-1, size)) for part in parts))

    @property
    def size(self) -> int:
        return self.tokens.shape[1]

    @property
    def lengths(self) -> Tensor:
        return (self.tokens > 0).sum(-1)

    @property
    def embeddings(self) -> Tensor:
        """The sentence embeddings: the means of the tokens' states."""
        return self.states.sum(2) / self.lengths.unsqueeze(-1)


class OrderingNetwork(nn.Module, ABC):
    """The training defaults are the thesis's (section 6.3.2): 32 sentences or so to a step.

    The `boundary_epochs` come first, and also train on windows across paragraph breaks.
    A batch for `loss` holds its paragraphs `copies` times over, each under dropout of its own.
    """

    encoder_layers: ClassVar[tuple[int, ...]] = (LAYERS,)
    boundary_epochs: ClassVar[int] = 0
    epochs: ClassVar[int] = 10
    batch_sentences: ClassVar[int] = 32
    copies: ClassVar[int] = 1
    stops_early: ClassVar[bool] = True

    @abstractmethod
    def loss(self, paragraphs: Paragraphs) -> Tensor:
        """The sentences come in their true order."""

    @abstractmethod
    def precedence(self, paragraph: Paragraphs) -> Tensor:
        """For one paragraph: at `[i, j]`, the probability that sentence `i` comes before `j`."""

    @abstractmethod
    def order(self, paragraph: Paragraphs) -> list[int]: ...

    def optimiser(self, steps: int) -> LRScheduler:
        """The schedule of learning rates, which holds the optimiser."""
        return ConstantLR(Adadelta(self.parameters(), lr=1.0, rho=0.9, eps=1e-6), factor=1)


def one_cycle(parameters: Iterable[nn.Parameter], steps: int) -> LRScheduler:
    """AdamW, warming up to its highest rate and then cooling."""
    optimiser = AdamW(parameters, fused=True)
    return OneCycleLR(optimiser, 1e-3, max(steps, 20), pct_start=0.1, cycle_momentum=False)


def figures_in(sentence: str) -> list[float]:
    """The first year, the latest year, the first other number and the first percentage, or NaN."""
    years = [float(year) for year in _YEAR.findall(sentence)] or [math.nan]
    number, percentage = _NUMBER.search(sentence), _PERCENTAGE.search(sentence)
    first_number = float(number[0].replace(",", "")) if number else math.nan
    return [years[0], max(years), first_number, float(percentage[1]) if percentage else math.nan]


def last_states(lstm: nn.LSTM, states: Tensor, lengths: Tensor) -> Tensor:
    """A bidirectional LSTM's last states over each sentence's tokens, side by side."""
    packed = pack_padded_sequence(
        states.flatten(0, 1), lengths.flatten().cpu(), batch_first=True, enforce_sorted=False
    )
    _, (last, _) = lstm(packed)
    return last.transpose(0, 1).reshape(*lengths.shape, -1)
