"""XSYM: embeddings of two languages' letters in one space, learned from text alone (5.3.1).

One small network tells real letter sequences from random ones in both languages. It has too
little room to model each apart, so letters that behave alike end up close together.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from core.cognates.baselines.network import LetterIndex
from core.cognates.baselines.training import descend
from core.errors import KinwordError
from core.progress import Progress, Steps

# The embedding size is the thesis's (section 5.3). The other values are judgements.
SIZE = 30
STEPS = 1500
_HIDDEN = 16
_BATCH = 256
_LONGEST_GRAM = 3
_RATE = 0.01


@dataclass(frozen=True, eq=False)
class SymbolEmbeddings:
    """A unit vector for each row of the alphabet. Spare rows are random, as in section 5.3.3."""

    alphabet: LetterIndex
    vectors: Tensor


class _NgramDiscriminator(nn.Module):
    def __init__(self, statistics: Tensor) -> None:
        super().__init__()
        # From a random start, some runs place like letters of the two languages far apart.
        start = functional.pad(0.3 * statistics, (0, SIZE - statistics.shape[1]))
        self.symbols = nn.Parameter(start + 0.001 * torch.randn_like(start))
        self.compose = nn.ModuleList(
            [nn.Identity(), *(nn.Linear(n * SIZE, SIZE) for n in range(2, _LONGEST_GRAM + 1))]
        )
        self.classifier = nn.Sequential(
            nn.Linear(2 * SIZE, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, 1)
        )

    def forward(self, left: Tensor, right: Tensor) -> Tensor:
        """The log odds that the right-hand n-gram really follows the left-hand one."""
        return self.classifier(torch.cat([self._gram(left), self._gram(right)], dim=1))

    def _gram(self, rows: Tensor) -> Tensor:
        return self.compose[rows.shape[1] - 1](functional.embedding(rows, self.symbols).flatten(1))


def train_symbols(
    texts: Mapping[str, Sequence[str]], *, steps: int = STEPS
) -> Steps[SymbolEmbeddings]:
    """`texts` holds each language's words, in running order or from a list."""
    joined = {language: f" {' '.join(words)} " for language, words in texts.items()}
    if min(map(len, joined.values())) <= 2 * _LONGEST_GRAM:
        raise KinwordError("Symbol embeddings need more words in each language.")
    alphabet = LetterIndex.of(joined, by_language=True)
    streams = [_stream(alphabet, language, text) for language, text in joined.items()]
    model = _NgramDiscriminator(
        torch.stack([_letter_statistics(stream, len(alphabet)) for stream in streams]).sum(0)
    )
    optimiser = torch.optim.Adam(model.parameters(), lr=_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, steps)
    for step in range(steps):
        left, right = torch.randint(1, _LONGEST_GRAM + 1, (2,)).tolist()
        real = torch.cat([_windows(stream, left + right) for stream in streams])
        fake = torch.cat([_windows(stream, right) for stream in streams])
        logits = model(real[:, :left].repeat(2, 1), torch.cat([real[:, left:], fake]))
        is_real = (torch.arange(len(logits)) < len(real)).float()
        descend(optimiser, functional.binary_cross_entropy_with_logits(logits.squeeze(1), is_real))
        schedule.step()
        if step % 100 == 0:
            yield Progress(step / steps, "Learning symbol embeddings")
    return SymbolEmbeddings(alphabet, functional.normalize(model.symbols.detach()))


def _stream(alphabet: LetterIndex, language: str, text: str) -> Tensor:
    used, places = np.unique(np.frombuffer(text.encode("utf-32-le"), "<u4"), return_inverse=True)
    return torch.tensor([alphabet.row(language, chr(code)) for code in used.tolist()])[places]


def _letter_statistics(stream: Tensor, rows: int) -> Tensor:
    """Six standardised statistics for each letter. Shape: (rows, 6).

    They are its frequency, how often it ends a word, begins one or is doubled, and the entropy of
    its neighbours on each side.
    """
    after = torch.zeros(rows, rows).index_put_((stream[:-1], stream[1:]), torch.ones(1), True)
    counts, space = after.sum(1, keepdim=True), stream[0]
    after, before = after / counts.clamp(min=1), after.T / counts.clamp(min=1)
    shares = counts[:, 0] / counts.sum()
    rates = torch.stack([shares, after[:, space], before[:, space], after.diag()], dim=1).sqrt()
    variety = torch.stack([torch.special.entr(side).sum(1) for side in (after, before)], dim=1)
    statistics = torch.cat([rates, variety], dim=1)
    statistics = statistics - shares @ statistics
    return (statistics / (shares @ statistics**2 + 1e-6).sqrt()).clamp(-3, 3) * (counts > 0)


def _windows(stream: Tensor, length: int) -> Tensor:
    starts = torch.randint(len(stream) - length + 1, (_BATCH // 2, 1))
    return stream[starts + torch.arange(length)]
