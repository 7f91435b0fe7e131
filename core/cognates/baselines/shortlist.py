"""Ranking with S-CNN. Its dense layers are too slow for a billion pairs, so it shortlists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor

from core.cognates.baselines.network import SiameseCnn
from core.cognates.baselines.search import highest
from core.cognates.scorer import Probabilities, Rows

SHORTLIST = 400
_PAIRS_AT_ONCE = 1024
_WORDS_AT_ONCE = 8


@dataclass(frozen=True, eq=False)
class Shortlisted:
    """A word is scored against the words whose convolved vectors lie nearest to its own."""

    network: SiameseCnn
    a: Tensor
    b: Tensor

    @classmethod
    @torch.inference_mode()
    def of(cls, network: SiameseCnn, sides: Mapping[str, Sequence[str]]) -> Self:
        rows = (torch.from_numpy(network.alphabet.rows(*side)) for side in sides.items())
        a, b = (torch.cat([network.represent(part) for part in own.split(4096)]) for own in rows)
        return cls(network, a, b)

    @torch.inference_mode()
    def pairs(self, rows_a: Rows, rows_b: Rows) -> Probabilities:
        parts = (torch.tensor(rows).split(_PAIRS_AT_ONCE) for rows in (rows_a, rows_b))
        odds = [self._odds(self.a[i, None], self.b[j, None]) for i, j in zip(*parts, strict=True)]
        return torch.cat(odds).sigmoid().flatten().numpy()

    @torch.inference_mode()
    def best(self, rows: Rows, *, top: int, from_a: bool) -> tuple[Rows, Probabilities]:
        asked, others = (self.a[rows], self.b) if from_a else (self.b[rows], self.a)
        nearness = torch.addmm(-(others**2).sum(1) / 2, asked, others.T)
        shortlists, _ = highest(nearness.numpy(), max(SHORTLIST, top))
        odds = []
        for start in range(0, len(rows), _WORDS_AT_ONCE):
            part = slice(start, start + _WORDS_AT_ONCE)
            sides = asked[part, None], others[shortlists[part]]
            odds.append(self._odds(*(sides if from_a else sides[::-1])))
        best = torch.cat(odds).topk(min(top, len(others)), sorted=False)
        partners = torch.from_numpy(shortlists).gather(1, best.indices)
        return partners.numpy(), best.values.sigmoid().numpy()

    def _odds(self, a: Tensor, b: Tensor) -> Tensor:
        return self.network.classifier(self.network.merge(a, b)).squeeze(-1)
