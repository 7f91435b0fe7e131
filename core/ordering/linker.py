"""Linker, Kinword's own ordering model.

A sentence is encoded once. Each pair is then scored from the tokens that the two share, since a
thing is introduced before it is referred to, and from their years and numbers. A beam search finds
the order with the highest sum of precedence and adjacency scores.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.lr_scheduler import LRScheduler

from core.ordering.encoder import STATE_SIZE
from core.ordering.network import FIGURES, OrderingNetwork, Paragraphs, one_cycle

# Linker's sizes and training settings were settled on two folds of the ONS training series.
_HIDDEN = 128
_PROBE_SIZE = 48
_R_DROP_WEIGHT = 3
_BEAM = 720  # 6!, the number of orders of six sentences.


class TokenOverlap(nn.Module):
    """Token overlap features. Shape: (paragraphs, sentences, sentences, size).

    `[p, i, j]` sums a learned projection of sentence `i`'s tokens, each weighted by whether `j`
    has the same token (half of the features) or by its best cosine with one of `j`'s (the rest).
    """

    size = 64

    def __init__(self) -> None:
        super().__init__()
        self.probe = nn.Linear(STATE_SIZE, _PROBE_SIZE, bias=False)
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


class Linker(OrderingNetwork):
    # The encoder's last layers were taught to keep a sentence's topic, and lose its wording.
    encoder_layers = (2, 4)
    boundary_epochs = 3
    epochs = 3
    copies = 2
    batch_sentences = 64
    stops_early = False

    def __init__(self) -> None:
        super().__init__()
        # These names are those of the arrays in weights files.
        self.dropout = nn.Dropout(0.15)
        self.token = nn.Sequential(nn.Linear(STATE_SIZE, _HIDDEN), nn.GELU())
        self.sentence = nn.Linear(3 * _HIDDEN, _HIDDEN)
        self.repetition = TokenOverlap()
        self.sides = nn.Linear(_HIDDEN, 2 * _HIDDEN)
        self.pair = nn.Linear(_HIDDEN + 2 * TokenOverlap.size + 2 * len(FIGURES), _HIDDEN)
        self.context = nn.Linear(2 * _HIDDEN, 2 * _HIDDEN)
        self.rethink = nn.Linear(_HIDDEN, _HIDDEN)  # A residual update of each pair.
        self.verdicts = nn.Linear(_HIDDEN, 2)  # The output: precedence and adjacency logits.
        self.ends = nn.Linear(2 * _HIDDEN, 2)

    def forward(self, paragraphs: Paragraphs) -> tuple[Tensor, Tensor]:
        """The log odds that sentence `i` precedes `j`, and the log probability that `j` is next.

        Shapes: (paragraphs, n, n) and (paragraphs, n + 1, n + 1), for n sentences. The extra row
        and column stand for the paragraph's start and end.
        """
        pairs = self._pairs(paragraphs)
        others = 1 - torch.eye(paragraphs.size, device=pairs.device).unsqueeze(-1)
        roles = torch.cat([(pairs * others).sum(2), (pairs * others).sum(1)], dim=-1)
        roles = roles / (paragraphs.size - 1)
        pairs = pairs + functional.gelu(self.rethink(pairs) + _outer_sum(self.context(roles)))
        before, next_to = self.verdicts(self.dropout(pairs)).unbind(-1)
        return before - before.mT, _links(next_to, *self.ends(roles).unbind(-1))

    def loss(self, paragraphs: Paragraphs) -> Tensor:
        """Negative log likelihood, plus the symmetric KL divergence between the copies (R-Drop)."""
        log_odds, links = self(paragraphs)
        earlier, later = torch.triu_indices(paragraphs.size, paragraphs.size, 1)
        log_odds = log_odds[:, earlier, later]
        true_links = links.roll(-1, dims=2).diagonal(dim1=1, dim2=2)
        nll = -functional.logsigmoid(log_odds).mean() - true_links.mean()
        on_pairs = _between_copies(log_odds.sigmoid()) * _between_copies(log_odds)
        on_links = _between_copies(links.exp()) * _between_copies(links)
        return nll + _R_DROP_WEIGHT * (on_pairs.mean() + on_links.sum(-1).mean())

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
        products = sentences.unsqueeze(2) * sentences.unsqueeze(1)
        signs, ties = gaps.nan_to_num().sign(), (gaps == 0).to(gaps)
        features = torch.cat([products, repeated, repeated.transpose(1, 2), signs, ties], -1)
        return functional.gelu(self.pair(features) + _outer_sum(self.sides(sentences)))


def best_order(before: NDArray[np.float32], links: NDArray[np.float32]) -> list[int]:
    """Maximise the sum of `before[i, j]` for `i` anywhere before `j`, and `links[i, j]` next to it.

    The last row and column of `links` stand for the paragraph's start and end. The beam holds
    every order of up to six sentences, so the search is exact for those.
    """
    count = len(before)
    before = np.where(np.eye(count, dtype=bool), 0, before)
    orders, left, scores = np.full((1, 1), count), np.ones((1, count), bool), np.zeros(1)
    for _ in range(count):
        extended = scores[:, None] + left @ before.T + links[orders[:, -1], :count]
        beams, sentences = np.nonzero(left)
        kept = np.argsort(-extended[beams, sentences], kind="stable")[:_BEAM]
        beams, sentences = beams[kept], sentences[kept]
        orders = np.column_stack([orders[beams], sentences])
        left = left[beams] & (np.arange(count) != sentences[:, None])
        scores = extended[beams, sentences]
    return orders[np.argmax(scores + links[orders[:, -1], count]), 1:].tolist()


def _between_copies(values: Tensor) -> Tensor:
    first, second = values.chunk(2)
    return first - second


def _outer_sum(sentences: Tensor) -> Tensor:
    """At `[i, j]`, the first half of sentence `i`'s vector plus the second half of `j`'s."""
    first, second = sentences.chunk(2, dim=-1)
    return first.unsqueeze(2) + second.unsqueeze(1)


def _links(next_to: Tensor, opens: Tensor, closes: Tensor) -> Tensor:
    """Adjacency log probabilities: the mean of log softmax over successors and predecessors."""
    start = functional.pad(opens, (0, 1)).unsqueeze(1)
    links = torch.cat([torch.cat([next_to, closes.unsqueeze(2)], dim=2), start], dim=1)
    links = links - 1e4 * torch.eye(links.shape[1], device=links.device)
    return (links.log_softmax(1) + links.log_softmax(2)) / 2
