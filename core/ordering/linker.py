"""Linker, Kinword's own ordering model.

A sentence is encoded once. A pair is then judged by what each sentence repeats of the other, since
what is new comes before what is given, and by their years and numbers. The order is the one that
best fits all the pairs and all the neighbours at once.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.lr_scheduler import LRScheduler

from core.ordering.encoder import STATE_SIZE
from core.ordering.network import FIGURES, Network, Paragraphs, one_cycle
from core.ordering.search import best_order

_HIDDEN = 128
_PROBE = 48
_CONSISTENCY = 3


class Repetition(nn.Module):
    """For each pair of sentences, which kinds of token in the first come again in the second."""

    size = 64

    def __init__(self) -> None:
        super().__init__()
        self.probe = nn.Linear(STATE_SIZE, _PROBE, bias=False)
        self.kinds = nn.Linear(STATE_SIZE, self.size)

    def forward(self, tokens: Tensor, states: Tensor) -> Tensor:
        real = tokens > 0
        probes = functional.normalize(self.probe(states), dim=-1) * real.unsqueeze(-1)
        near = torch.einsum("pitd,pjud->pitju", probes, probes).amax(-1)
        same = (tokens[:, :, :, None, None] == tokens[:, None, None]).any(-1)
        found = torch.stack([near, same.to(near)], dim=-1) - 0.5
        kinds = (self.kinds(states) * real.unsqueeze(-1)).unflatten(-1, (2, -1))
        sums = torch.einsum("pitjm,pitmk->pijmk", found, kinds).flatten(-2)
        return sums / real.sum(-1).sqrt()[..., None, None]


class Linker(Network):
    # The encoder's last layers were taught to keep a sentence's topic, and lose its wording.
    encoder_layers = (2, 4)
    bridging_epochs = 3
    epochs = 3
    copies = 2
    batch_sentences = 64
    stops_early = False

    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.15)
        self.token = nn.Sequential(nn.Linear(STATE_SIZE, _HIDDEN), nn.GELU())
        self.sentence = nn.Linear(3 * _HIDDEN, _HIDDEN)
        self.repetition = Repetition()
        self.sides = nn.Linear(_HIDDEN, 2 * _HIDDEN)
        self.pair = nn.Linear(_HIDDEN + 2 * Repetition.size + 2 * FIGURES, _HIDDEN)
        self.context = nn.Linear(2 * _HIDDEN, 2 * _HIDDEN)
        self.rethink = nn.Linear(_HIDDEN, _HIDDEN)
        self.verdicts = nn.Linear(_HIDDEN, 2)
        self.ends = nn.Linear(2 * _HIDDEN, 2)

    def forward(self, paragraphs: Paragraphs) -> tuple[Tensor, Tensor]:
        """The log odds of coming before, and the log probability of coming just before.

        The latter has a last row and column for the paragraph's start and end.
        """
        pairs = self._pairs(paragraphs)
        others = 1 - torch.eye(paragraphs.size, device=pairs.device).unsqueeze(-1)
        roles = torch.cat([(pairs * others).sum(2), (pairs * others).sum(1)], dim=-1)
        roles = roles / (paragraphs.size - 1)
        pairs = pairs + functional.gelu(self.rethink(pairs) + _crossed(self.context(roles)))
        before, next_to = self.verdicts(self.dropout(pairs)).unbind(-1)
        return before - before.mT, _links(next_to, *self.ends(roles).unbind(-1))

    def loss(self, paragraphs: Paragraphs) -> Tensor:
        """The surprise at the true order, and the disagreement between the copies (R-Drop)."""
        odds, links = self(paragraphs)
        earlier, later = torch.triu_indices(paragraphs.size, paragraphs.size, 1)
        odds = odds[:, earlier, later]
        true_links = links.roll(-1, dims=2).diagonal(dim1=1, dim2=2)
        surprise = -functional.logsigmoid(odds).mean() - true_links.mean()
        on_pairs = _between_copies(odds.sigmoid()) * _between_copies(odds)
        on_links = _between_copies(links.exp()) * _between_copies(links)
        return surprise + _CONSISTENCY * (on_pairs.mean() + on_links.sum(-1).mean())

    def precedence(self, paragraph: Paragraphs) -> Tensor:
        return self(paragraph)[0][0].sigmoid()

    def order(self, paragraph: Paragraphs) -> list[int]:
        before, links = (part[0].cpu() for part in self(paragraph))
        return best_order(functional.logsigmoid(before).numpy(), links.numpy())

    def optimiser(self, steps: int) -> LRScheduler:
        return one_cycle(self.parameters(), steps)

    def _pairs(self, paragraphs: Paragraphs) -> Tensor:
        states = self.dropout(functional.layer_norm(paragraphs.states, [STATE_SIZE]))
        tokens = self.token(states) * (paragraphs.tokens > 0).unsqueeze(-1)
        mean = tokens.sum(2) / paragraphs.lengths.unsqueeze(-1)
        sentences = self.sentence(torch.cat([tokens[:, :, 0], mean, tokens.amax(2)], dim=-1))
        repeated = self.repetition(paragraphs.tokens, states)
        gaps = paragraphs.figures.unsqueeze(2) - paragraphs.figures.unsqueeze(1)
        evidence = [
            sentences.unsqueeze(2) * sentences.unsqueeze(1),
            repeated,
            repeated.transpose(1, 2),
            gaps.nan_to_num().sign(),
            (gaps == 0).to(gaps),
        ]
        return functional.gelu(self.pair(torch.cat(evidence, -1)) + _crossed(self.sides(sentences)))


def _between_copies(values: Tensor) -> Tensor:
    first, second = values.chunk(2)
    return first - second


def _crossed(sentences: Tensor) -> Tensor:
    """At `[i, j]`, the first half of sentence `i`'s vector plus the second half of `j`'s."""
    first, second = sentences.chunk(2, dim=-1)
    return first.unsqueeze(2) + second.unsqueeze(1)


def _links(next_to: Tensor, opens: Tensor, closes: Tensor) -> Tensor:
    """Each sentence has one successor and one predecessor: the mean of the two choices."""
    start = functional.pad(opens, (0, 1)).unsqueeze(1)
    links = torch.cat([torch.cat([next_to, closes.unsqueeze(2)], dim=2), start], dim=1)
    links = links - 1e4 * torch.eye(links.shape[1], device=links.device)
    return (links.log_softmax(1) + links.log_softmax(2)) / 2
