"""The one interface of every sentence-ordering model."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


class Orderer(Protocol):
    def order(self, sentences: Sequence[str]) -> list[int]:
        """The sentences' indexes, in reading order."""

    def precedence(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        """A square matrix: at `[i, j]`, the probability that sentence `i` comes before `j`."""
