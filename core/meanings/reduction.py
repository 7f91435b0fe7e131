"""Dimensionality reduction. Each method is fitted as one affine map."""

from dataclasses import dataclass

import numpy as np

from core.text.vectors import Vectors, unit

_PRIOR_VECTORS = 20  # The mean is shrunk as if so many zero vectors were added. A judgement.


@dataclass(frozen=True, eq=False)
class AffineMap:
    """x -> unit((x - mean) @ matrix). Shapes: mean (width,), matrix (width, dimension)."""

    mean: Vectors
    matrix: Vectors

    def __call__(self, vectors: Vectors) -> Vectors:
        """Unit vectors. A row of zeros, which stands for no vector, stays so."""
        projected = vectors @ self.matrix - self.mean @ self.matrix
        return unit(projected * vectors.any(axis=1, keepdims=True))

    def placed(self, columns: range, dimension: int) -> "AffineMap":
        """Only its first components, in these columns of a wider space."""
        margins = (0, 0), (columns.start, dimension - columns.stop)
        return AffineMap(self.mean, np.pad(self.matrix[:, : len(columns)], margins))


def unreduced(vectors: Vectors, dimension: int) -> AffineMap:
    """The vectors as they are, padded with zeros to `dimension`."""
    width = vectors.shape[1]
    return AffineMap(np.zeros(width, np.float32), np.eye(width, dimension, dtype=np.float32))


def whitening(vectors: Vectors, dimension: int) -> AffineMap:
    """PCA with each component divided by sqrt(variance + 1/n), for a sample of n vectors."""
    mean, covariance = moments(vectors)
    variances, directions = principal_components(covariance, dimension)
    floor = 1 / max(len(vectors), 1)
    return AffineMap(mean, (directions / np.sqrt(variances + floor)).astype(np.float32))


def moments(vectors: Vectors) -> tuple[Vectors, Vectors]:
    """Mean and covariance. The mean is shrunk, or a few synonyms would centre into opposites."""
    mean = vectors.sum(axis=0) / (len(vectors) + _PRIOR_VECTORS)
    centred = vectors - mean
    return mean, centred.T @ centred / max(len(vectors), 1)


def principal_components(covariance: Vectors, count: int) -> tuple[Vectors, Vectors]:
    """The largest variances and their directions, padded with zeros if there are too few."""
    variances, directions = np.linalg.eigh(covariance)
    chosen = np.eye(len(covariance), count, dtype=np.float32)[::-1]
    return np.maximum(variances, 1e-12) @ chosen, directions @ chosen
