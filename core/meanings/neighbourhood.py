"""A map of the words around a meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import pdist, squareform

from core.meanings.search import SimilarWord
from core.text.vectors import Vectors

# Judgements, for a legible map. Senses above this cosine share a point.
_SAME_POINT = 0.85
_MOST_POINTS = 16
_MDS_ITERATIONS = 60
_NO_DISTANCE = 1e-6


@dataclass(frozen=True, slots=True)
class MapPoint:
    """Words so alike that their labels would cover each other. The query lies at the origin."""

    x: float
    y: float
    words: Sequence[SimilarWord]


def lay_out(query: Vectors, neighbours: Sequence[tuple[SimilarWord, Vectors]]) -> list[MapPoint]:
    """Place each neighbour, given with its senses, by the sense that is closest to the query."""
    centres: list[Vectors] = []
    groups: list[list[SimilarWord]] = []
    for neighbour, senses in sorted(neighbours, key=lambda pair: -pair[0].similarity):
        sense = senses[(senses @ query.T).max(axis=1).argmax()]
        near = next((at for at, one in enumerate(centres) if one @ sense > _SAME_POINT), None)
        if near is not None:
            groups[near].append(neighbour)
        elif len(groups) < _MOST_POINTS:
            centres.append(sense)
            groups.append([neighbour])
    points = _mds(np.vstack([query.mean(axis=0), *centres]))
    offsets = (points[1:] - points[0]).tolist()
    return [MapPoint(x, y, group) for (x, y), group in zip(offsets, groups, strict=True)]


def _mds(vectors: Vectors) -> Vectors:
    """Points in a plane at about the vectors' distances: metric MDS, starting from classical MDS.

    Classical MDS alone heaps most of the points in the middle.
    """
    from sklearn.manifold import ClassicalMDS, smacof  # Slow to import, and only for the map.

    distances = squareform(pdist(vectors))
    if distances.max() < _NO_DISTANCE:
        return np.zeros((len(vectors), 2), np.float32)
    with np.errstate(invalid="ignore"):  # Collinear points may round to a negative eigenvalue.
        start = np.nan_to_num(ClassicalMDS(metric="precomputed").fit_transform(distances))
    return smacof(distances, init=start, n_init=1, max_iter=_MDS_ITERATIONS)[0]
