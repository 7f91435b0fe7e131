"""Fewer dimensions, spread evenly. Each method is fitted as one affine map."""

from dataclasses import dataclass

import numpy as np

from core.meanings.senses import Vectors, unit

_DOMINANT_DIRECTIONS = 7
_PRIOR_VECTORS = 20


@dataclass(frozen=True, eq=False)
class Projection:
    mean: Vectors
    matrix: Vectors

    def __call__(self, vectors: Vectors) -> Vectors:
        """Unit vectors. A row of zeros, which stands for no vector, stays so."""
        projected = vectors @ self.matrix - self.mean @ self.matrix
        return unit(projected * vectors.any(axis=1, keepdims=True))


def unreduced(vectors: Vectors, dimension: int) -> Projection:
    """The vectors as they are, padded with zeros to `dimension`."""
    width = vectors.shape[1]
    return Projection(np.zeros(width, np.float32), np.eye(width, dimension, dtype=np.float32))


def raunak(vectors: Vectors, dimension: int) -> Projection:
    """Raunak et al. (2019): PCA, with the dominant directions removed before and after."""
    mean, covariance = _moments(vectors)
    matrix = _without_dominant(covariance)
    matrix = matrix @ _components(matrix.T @ covariance @ matrix, dimension)[1]
    matrix = matrix @ _without_dominant(matrix.T @ covariance @ matrix)
    return Projection(mean, matrix.astype(np.float32))


def whitening(vectors: Vectors, dimension: int) -> Projection:
    """PCA with each component scaled to the same variance, as far as the sample can tell it."""
    mean, covariance = _moments(vectors)
    variances, directions = _components(covariance, dimension)
    floor = 1 / max(len(vectors), 1)
    return Projection(mean, (directions / np.sqrt(variances + floor)).astype(np.float32))


def _moments(vectors: Vectors) -> tuple[Vectors, Vectors]:
    """The mean is shrunk, since centring a few vectors would set synonyms against each other."""
    mean = vectors.sum(axis=0) / (len(vectors) + _PRIOR_VECTORS)
    centred = vectors - mean
    return mean, centred.T @ centred / max(len(vectors), 1)


def _components(covariance: Vectors, count: int) -> tuple[Vectors, Vectors]:
    """The largest variances and their directions, padded with zeros if there are too few."""
    variances, directions = np.linalg.eigh(covariance)
    chosen = np.eye(len(covariance), count, dtype=np.float32)[::-1]
    return np.maximum(variances, 1e-12) @ chosen, directions @ chosen


def _without_dominant(covariance: Vectors) -> Vectors:
    dominant = _components(covariance, min(_DOMINANT_DIRECTIONS, len(covariance) // 10))[1]
    return np.eye(len(covariance), dtype=np.float32) - dominant @ dominant.T
