"""Embedding a free description by interpolating between frequent glosses, the landmarks.

The space is fitted to the languages of the loaded glosses, and takes English `cat` for a relative
of `catch`. The whole BERT knows better, but is too slow to encode every gloss. So it encodes the
most frequent ones, and a description gets the weighted mean of its nearest neighbours among them.
"""

import numpy as np

from core.meanings.reduction import whitening
from core.text.vectors import Vectors, unit

# Judgements: no tuning is recorded.
_DIMENSION = 256
_NEAREST = 10
_TEMPERATURE = 0.1
_NEIGHBOUR_WEIGHT = 3


class Landmarks:
    """For each landmark, a row of whitened BERT vectors and a row of vectors in the space."""

    def __init__(self, bert_vectors: Vectors, space_vectors: Vectors) -> None:
        count, width = bert_vectors.shape
        self.projection = whitening(bert_vectors, _DIMENSION if count > 10 * width else width)
        self.bert_vectors = self.projection(bert_vectors)
        self.space_vectors = space_vectors

    def interpolate(self, bert_vectors: Vectors, own: Vectors) -> Vectors:
        """One text's vector, from its BERT vector and its `own` vector in the space.

        The neighbours' softmax-weighted mean counts by the square of the best cosine.
        """
        cosines = self.bert_vectors @ self.projection(bert_vectors)[0]
        nearest = np.argsort(-cosines)[:_NEAREST]
        best = max(float(cosines[nearest[0]]), 0)
        mean = unit(np.exp((cosines[nearest] - best) / _TEMPERATURE) @ self.space_vectors[nearest])
        return unit(_NEIGHBOUR_WEIGHT * best**2 * mean + own)
