"""POINTER-NET: read the sentences, then point at each in turn. (Thesis, section 6.2.3.)"""

import torch
from torch import Tensor, nn

from core.ordering.encoder import STATE_SIZE
from core.ordering.network import OrderingNetwork, Paragraphs

_HIDDEN = 100


class PointerNet(OrderingNetwork):
    epochs = 20

    def __init__(self) -> None:
        super().__init__()
        self.encoder = nn.LSTM(STATE_SIZE, _HIDDEN, batch_first=True)
        self.decoder = nn.LSTMCell(_HIDDEN + STATE_SIZE, _HIDDEN)
        self.start = nn.Parameter(torch.randn(STATE_SIZE) / 10)
        self.key = nn.Linear(_HIDDEN, _HIDDEN, bias=False)
        self.query = nn.Linear(_HIDDEN, _HIDDEN, bias=False)
        self.weigh = nn.Linear(_HIDDEN, 1, bias=False)

    def forward(self, sentences: Tensor, truth: Tensor | None = None) -> Tensor:
        """The log probability of each sentence at each step, after the true or its own choices."""
        encoded, (hidden, cell) = self.encoder(sentences)
        keys, state = self.key(encoded), (hidden[0], cell[0])
        attended, previous = hidden[0], self.start.expand(len(sentences), -1)
        each = torch.arange(len(sentences), device=sentences.device)
        taken, steps = torch.zeros_like(sentences[..., 0]), []
        for step in range(sentences.shape[1]):
            state = self.decoder(torch.cat([attended, previous], dim=1), state)
            scores = self.weigh(torch.tanh(keys + self.query(state[0]).unsqueeze(1))).squeeze(-1)
            steps.append((scores + taken).log_softmax(1))
            chosen = steps[-1].argmax(1) if truth is None else truth[:, step]
            taken = taken.scatter(1, chosen.unsqueeze(1), -torch.inf)
            attended = (steps[-1].exp().unsqueeze(-1) * encoded).sum(1)
            previous = sentences[each, chosen]
        return torch.stack(steps, dim=1)

    def loss(self, paragraphs: Paragraphs) -> Tensor:
        sentences = paragraphs.embeddings
        shuffle = torch.rand_like(sentences[..., 0]).argsort(1)
        truth = shuffle.argsort(1)
        steps = self(sentences.take_along_dim(shuffle.unsqueeze(-1), dim=1), truth)
        return -steps.gather(2, truth.unsqueeze(-1)).mean()

    def precedence(self, paragraph: Paragraphs) -> Tensor:
        """Two sentences' shares of the attention, at the step that takes the first of them."""
        steps = self(paragraph.embeddings)[0]
        taken_at = steps.argmax(1).argsort()
        lead = steps.amax(1)[taken_at].unsqueeze(1) - steps[taken_at]
        return torch.where(taken_at.unsqueeze(1) <= taken_at, lead, -lead.T).sigmoid()

    def order(self, paragraph: Paragraphs) -> list[int]:
        return self(paragraph.embeddings)[0].argmax(1).tolist()
