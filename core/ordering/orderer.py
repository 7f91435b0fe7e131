"""The interface of sentence-ordering models, their designs, and which of them are shipped."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

MOST_SENTENCES = 100


class Orderer(Protocol):
    def order(self, sentences: Sequence[str]) -> list[int]:
        """The sentences' indexes, in reading order."""

    def precedence(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        """A square matrix: at `[i, j]`, the probability that sentence `i` comes before `j`."""


@dataclass(frozen=True, slots=True)
class Design:
    """An architecture. The class that `network` names is imported late, since it needs torch."""

    title: str
    network: str


DESIGNS = {
    "linker": Design("Linker", "core.ordering.linker:Linker"),
    "scnn": Design("S-CNN", "core.ordering.baselines.siamese:OrderingCnn"),
    "sbilstm": Design("S-BiLSTM", "core.ordering.baselines.siamese:OrderingLstm"),
    "posnet": Design("POS-NET", "core.ordering.baselines.positional:PositionalNet"),
    "pointer": Design("POINTER-NET", "core.ordering.baselines.pointer:PointerNet"),
}
SHIPPED = {
    name: Path(__file__).parent / "weights" / f"{name}.safetensors" for name in ("linker", "scnn")
}
