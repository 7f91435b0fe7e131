"""POS-NET: in which tenth of its paragraph does a sentence stand? (Thesis, section 6.2.2.)"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from core.ordering.encoder import STATE_SIZE
from core.ordering.network import OrderingNetwork, Paragraphs, last_states

QUANTILES = 10
_HIDDEN = 100


class PositionalNet(OrderingNetwork):
    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(2 * STATE_SIZE, _HIDDEN, bidirectional=True)
        self.classifier = nn.Sequential(nn.Dropout(0.5), nn.Linear(2 * _HIDDEN, QUANTILES))

    def forward(self, paragraphs: Paragraphs) -> Tensor:
        states, lengths = paragraphs.states, paragraphs.lengths
        whole = states.sum((1, 2), keepdim=True) / lengths.sum(1).view(-1, 1, 1, 1)
        in_context = torch.cat([states, whole.expand_as(states)], dim=-1)
        return self.classifier(last_states(self.lstm, in_context, lengths))

    def loss(self, paragraphs: Paragraphs) -> Tensor:
        logits = self(paragraphs)
        quantiles = QUANTILES * torch.arange(paragraphs.size) // paragraphs.size
        wanted = quantiles.to(logits.device).repeat(len(logits))
        return functional.cross_entropy(logits.flatten(0, 1), wanted)

    def precedence(self, paragraph: Paragraphs) -> Tensor:
        """P(an earlier quantile) + P(the same quantile) / 2."""
        probabilities = self(paragraph)[0].softmax(-1)
        return (probabilities.cumsum(-1) - probabilities / 2) @ probabilities.T

    def order(self, paragraph: Paragraphs) -> list[int]:
        probabilities = self(paragraph)[0].softmax(-1)
        return (probabilities @ torch.arange(QUANTILES).to(probabilities)).argsort().tolist()
