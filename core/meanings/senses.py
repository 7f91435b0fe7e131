"""Where words lie in the meaning space: a vector for each sense."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class SenseVectors:
    """Unit vectors for a list of words. Word `i` has rows `offsets[i]:offsets[i + 1]`, or none."""

    vectors: NDArray[np.float32]
    offsets: NDArray[np.int64]
