"""Where words lie in the meaning space: a vector for each sense."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from core.lexicon.entries import Word

Vectors = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class SenseVectors:
    """Unit vectors for a list of words. Word `i` has rows `offsets[i]:offsets[i + 1]`, or none."""

    vectors: NDArray[np.float32]
    offsets: NDArray[np.int64]


def unit(vectors: NDArray[np.floating]) -> Vectors:
    """The rows scaled to length one. A row of zeros stays so."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return (vectors / np.maximum(lengths, 1e-12)).astype(np.float32, copy=False)


def embed_senses(words: Sequence[Word], encode: Callable[[Sequence[str]], Vectors]) -> SenseVectors:
    """Each sense as the centroid of its glosses' vectors."""
    texts: dict[str, int] = {}
    rows, columns, offsets = [], [], [0]
    for word in words:
        senses: dict[int, int] = {}
        for gloss in word.glosses:
            rows.append(offsets[-1] + senses.setdefault(gloss.sense, len(senses)))
            columns.append(texts.setdefault(gloss.text, len(texts)))
        offsets.append(offsets[-1] + len(senses))
    ones = np.ones(len(rows), np.float32)
    glosses = csr_array((ones, (rows, columns)), shape=(offsets[-1], len(texts)))
    return SenseVectors(unit(glosses @ encode(list(texts))), np.array(offsets, np.int64))
