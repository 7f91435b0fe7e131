"""Placing a free description, in any language that the encoder reads, among the commonest glosses.

The space is fitted to the languages of the loaded glosses, and takes English `cat` for a relative
of `catch`. The whole encoder knows better, but is too slow to read every gloss. So it reads the
commonest ones, and a description goes where those that it finds closest lie.
"""

from dataclasses import dataclass

import numpy as np

from core.meanings.reduction import Projection, whitening
from core.meanings.senses import Vectors, unit

_DIMENSION = 256
_NEAREST = 10
_TEMPERATURE = 0.1
_TRUST = 3


@dataclass(frozen=True, eq=False)
class Landmarks:
    """Glosses as the whole encoder reads them, and their places in the space."""

    projection: Projection
    read: Vectors
    places: Vectors

    @classmethod
    def fit(cls, read: Vectors, places: Vectors) -> "Landmarks":
        width = read.shape[1]
        projection = whitening(read, _DIMENSION if len(read) > 10 * width else width)
        return cls(projection, projection(read), places)

    def place(self, read: Vectors, own: Vectors) -> Vectors:
        """For one text. Its `own` place in the space counts for more if no landmark is close."""
        closeness = self.read @ self.projection(read)[0]
        nearest = np.argsort(-closeness)[:_NEAREST]
        best = max(float(closeness[nearest[0]]), 0)
        among = unit(np.exp((closeness[nearest] - best) / _TEMPERATURE) @ self.places[nearest])
        return unit(_TRUST * best**2 * among + own)
