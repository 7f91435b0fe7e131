"""A character-level neural inflector, for languages with thousands of examples.

As in Hauer et al. (2019, section 3.2), an LSTM encoder-decoder with attention reads the lemma's
letters and a token for each tag. It can also copy the letter that it attends to (See et al. 2017),
even one that it never saw in training.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from core.forms.examples import Example, ParadigmCell
from core.forms.reranker import Prediction
from core.io.networks import training_device
from core.progress import Progress, Steps

_PAD, _EDGE, _UNKNOWN = range(3)
# Sizes and rates are a judgement.
_EMBEDDING, _HIDDEN, _DROPOUT = 64, 128, 0.2
_BATCH, _RATE = 128, 4e-3
_LONGEST_GROWTH = 30

State = tuple[Tensor, Tensor] | None


class _Memory(NamedTuple):
    tokens: Tensor
    states: Tensor


class _EncoderDecoder(nn.Module):
    """Token numbers from `size` on stand for letters outside the vocabulary."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size
        self.embedding = nn.Embedding(size, _EMBEDDING)
        self.encoder = nn.LSTM(_EMBEDDING, _HIDDEN, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTM(_EMBEDDING + 2 * _HIDDEN, 2 * _HIDDEN, batch_first=True)
        self.query = nn.Linear(2 * _HIDDEN, 2 * _HIDDEN, bias=False)
        self.blend = nn.Linear(4 * _HIDDEN, _HIDDEN)
        self.output = nn.Linear(_HIDDEN, size + 1)
        self.dropout = nn.Dropout(_DROPOUT)

    def read(self, tokens: Tensor) -> _Memory:
        lengths = (tokens != _PAD).sum(1).cpu()
        packed = pack_padded_sequence(self._embed(tokens), lengths, True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.encoder(packed)[0], True, total_length=tokens.shape[1])
        return _Memory(tokens, self.dropout(states))

    def forward(
        self, memory: _Memory, written: Tensor, state: State, size: int
    ) -> tuple[Tensor, State]:
        """The probability of each of `size` tokens after each written one."""
        # The first token is an edge, from which the backward encoder has seen the tags and all.
        summary = memory.states[:, :1].expand(-1, written.shape[1], -1)
        hidden, state = self.decoder(torch.cat([self._embed(written), summary], 2), state)
        match = self.query(hidden) @ memory.states.mT
        attention = match.masked_fill((memory.tokens == _PAD)[:, None], -1e9).softmax(2)
        blended = torch.tanh(self.blend(torch.cat([hidden, attention @ memory.states], 2)))
        scores = self.output(self.dropout(blended))
        copying = scores[..., -1:].sigmoid()
        made = nn.functional.pad(scores[..., :-1].softmax(2), (0, size - self.size))
        places = memory.tokens[:, None].expand_as(attention)
        return (made * (1 - copying)).scatter_add(2, places, attention * copying), state

    def _embed(self, tokens: Tensor) -> Tensor:
        return self.dropout(self.embedding(tokens.where(tokens < self.size, _UNKNOWN)))


@dataclass(frozen=True, eq=False)
class NeuralInflector:
    network: _EncoderDecoder
    numbers: dict[str, int]

    @classmethod
    def train(cls, examples: Sequence[Example], *, updates: int = 1200) -> Steps[Self]:
        """Uses a GPU if there is one."""
        torch.manual_seed(0)
        tokens = {token for e in examples for token in (*_tokens(e.cell), *e.form)}
        numbers = {token: n for n, token in enumerate(sorted(tokens), start=_UNKNOWN + 1)}
        device = training_device()
        network = _EncoderDecoder(len(numbers) + _UNKNOWN + 1).to(device)
        sources = _padded([_tokens(example.cell) for example in examples], numbers)
        targets = _padded([example.form for example in examples], numbers)
        optimizer = torch.optim.AdamW(network.parameters())
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, total_steps=updates)
        for update in range(updates):
            yield Progress(update / updates, "Training the neural inflector")
            rows = torch.randperm(len(examples))[:_BATCH]
            source, target = (_trimmed(side[rows]).to(device) for side in (sources, targets))
            probs, _ = network(network.read(source), target[:, :-1], None, network.size)
            scores = (probs + 1e-9).log().mT
            optimizer.zero_grad()
            nn.functional.nll_loss(scores, target[:, 1:], ignore_index=_PAD).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
        return cls(network.eval(), numbers)

    def inflect(self, cells: Sequence[ParadigmCell]) -> list[Prediction]:
        batches = (cells[start : start + _BATCH] for start in range(0, len(cells), _BATCH))
        return [prediction for batch in batches for prediction in self._decode(batch)]

    @torch.inference_mode()
    def _decode(self, cells: Sequence[ParadigmCell]) -> list[Prediction]:
        """Greedy decoding."""
        words = [_tokens(cell) for cell in cells]
        new = sorted({token for word in words for token in word} - self.numbers.keys())
        numbers = self.numbers | {token: n for n, token in enumerate(new, self.network.size)}
        names = ["", "", "", *(token if len(token) == 1 else "" for token in numbers)]
        device = self.network.output.weight.device
        memory = self.network.read(_padded(words, numbers).to(device))
        written, state = [memory.tokens[:, :1]], None
        probability, going = torch.ones((2, len(cells), 1), device=device)
        while going.any() and len(written) < memory.tokens.shape[1] + _LONGEST_GROWTH:
            probs, state = self.network(memory, written[-1], state, len(names))
            best, token = probs.max(2)
            probability = probability * best.where(going > 0, 1.0)
            going = going * (token != _EDGE)
            written.append(token * going.long())
        forms = ("".join(names[n] for n in row).strip() for row in torch.cat(written, 1).tolist())
        found = zip(cells, forms, probability[:, 0].tolist(), strict=True)
        return [Prediction(form or cell.lemma, p) for cell, form, p in found]


def _tokens(cell: ParadigmCell) -> list[str]:
    return [*(f"<{tag}>" for tag in sorted(cell.tags)), *cell.lemma]


def _padded(words: Sequence[Sequence[str]], numbers: dict[str, int]) -> Tensor:
    rows = [torch.tensor([_EDGE, *(numbers[token] for token in word), _EDGE]) for word in words]
    return pad_sequence(rows, batch_first=True)


def _trimmed(tokens: Tensor) -> Tensor:
    return tokens[:, : int((tokens != _PAD).sum(1).max())]
