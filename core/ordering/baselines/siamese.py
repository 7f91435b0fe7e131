"""S-CNN and S-BiLSTM: does one sentence come before another? (Thesis, section 6.2.1.)"""

from abc import abstractmethod

import torch
from torch import Tensor, nn
from torch.nn import functional

from core.ordering.encoder import STATE_SIZE
from core.ordering.network import OrderingNetwork, Paragraphs, last_states

_HIDDEN = 64  # Of the merge and the classifier. The encoders' sizes below are the thesis's.


class Siamese(OrderingNetwork):
    def __init__(self, sentence_size: int) -> None:
        super().__init__()
        self.merge = nn.Bilinear(sentence_size, sentence_size, _HIDDEN, bias=False)
        self.classifier = nn.Sequential(
            nn.Linear(_HIDDEN, _HIDDEN), nn.ReLU(), nn.Dropout(0.5), nn.Linear(_HIDDEN, 1)
        )

    @abstractmethod
    def represent(self, paragraphs: Paragraphs) -> Tensor: ...

    def forward(self, paragraphs: Paragraphs) -> Tensor:
        """The log odds of each ordered pair of sentences."""
        sentences = self.represent(paragraphs)
        halfway = torch.einsum("pib,hab->piha", sentences, self.merge.weight)
        return self.classifier(torch.einsum("pia,pjha->pijh", sentences, halfway)).squeeze(-1)

    def loss(self, paragraphs: Paragraphs) -> Tensor:
        """Only pairs from different halves of the paragraph are taught, in both orders."""
        log_odds, half = self(paragraphs), paragraphs.size // 2
        right, wrong = log_odds[:, :half, half:], log_odds[:, half:, :half]
        return -(functional.logsigmoid(right).mean() + functional.logsigmoid(-wrong).mean()) / 2

    def precedence(self, paragraph: Paragraphs) -> Tensor:
        return self(paragraph)[0].sigmoid()

    def order(self, paragraph: Paragraphs) -> list[int]:
        sums = functional.logsigmoid(self(paragraph)[0]).fill_diagonal_(0).sum(1)
        return sums.argsort(descending=True).tolist()


class OrderingCnn(Siamese):
    _TOKENS, _KERNELS, _WIDTH = 30, 10, 6

    def __init__(self) -> None:
        super().__init__(self._KERNELS * ((self._TOKENS - self._WIDTH + 1) // 2))
        self.convolve = nn.Sequential(
            nn.Conv1d(STATE_SIZE, self._KERNELS, self._WIDTH), nn.ReLU(), nn.MaxPool1d(2)
        )

    def represent(self, paragraphs: Paragraphs) -> Tensor:
        states = paragraphs.states.flatten(0, 1).transpose(1, 2)
        maps = self.convolve(functional.pad(states, (0, self._TOKENS - states.shape[2])))
        return maps.flatten(1).unflatten(0, (-1, paragraphs.size))


class OrderingLstm(Siamese):
    _STATE = 80

    def __init__(self) -> None:
        super().__init__(2 * self._STATE)
        self.lstm = nn.LSTM(STATE_SIZE, self._STATE, bidirectional=True)

    def represent(self, paragraphs: Paragraphs) -> Tensor:
        return last_states(self.lstm, paragraphs.states, paragraphs.lengths)
