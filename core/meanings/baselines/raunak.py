"""The dimensionality reduction of Raunak et al. (2019)."""

import numpy as np

from core.meanings.reduction import AffineMap, moments, principal_components
from core.text.vectors import Vectors

_DOMINANT_DIRECTIONS = 7  # Their D.


def raunak(vectors: Vectors, dimension: int) -> AffineMap:
    """PCA, with the dominant directions removed before and after."""
    mean, covariance = moments(vectors)
    matrix = _without_dominant(covariance)
    matrix = matrix @ principal_components(matrix.T @ covariance @ matrix, dimension)[1]
    matrix = matrix @ _without_dominant(matrix.T @ covariance @ matrix)
    return AffineMap(mean, matrix.astype(np.float32))


def _without_dominant(covariance: Vectors) -> Vectors:
    dominant = principal_components(covariance, min(_DOMINANT_DIRECTIONS, len(covariance) // 10))[1]
    return np.eye(len(covariance), dtype=np.float32) - dominant @ dominant.T
