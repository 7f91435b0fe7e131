"""A map of the words around a meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.meanings.search import Neighbour
from core.meanings.senses import Vectors

_SAME_PLACE = 0.85
_MOST_PLACES = 16
_ROUNDS = 60


@dataclass(frozen=True, slots=True)
class Place:
    """Words so alike that their labels would cover each other. The query lies at the origin."""

    x: float
    y: float
    words: Sequence[Neighbour]


def lay_out(query: Vectors, neighbours: Sequence[tuple[Neighbour, Vectors]]) -> list[Place]:
    """Place each neighbour, given with its senses, by the sense that is closest to the query."""
    centres: list[Vectors] = []
    groups: list[list[Neighbour]] = []
    for neighbour, senses in sorted(neighbours, key=lambda pair: -pair[0].similarity):
        sense = senses[(senses @ query.T).max(axis=1).argmax()]
        near = next((at for at, one in enumerate(centres) if one @ sense > _SAME_PLACE), None)
        if near is not None:
            groups[near].append(neighbour)
        elif len(groups) < _MOST_PLACES:
            centres.append(sense)
            groups.append([neighbour])
    points = _scaled(np.vstack([query.mean(axis=0), *centres]))
    offsets = (points[1:] - points[0]).tolist()
    return [Place(x, y, group) for (x, y), group in zip(offsets, groups, strict=True)]


def _scaled(vectors: Vectors) -> Vectors:
    """Points in a plane at about the vectors' distances: SMACOF, starting from PCA.

    PCA alone heaps most of the points in the middle.
    """
    left, lengths, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    points = (left * lengths) @ np.eye(len(lengths), 2)
    wanted = np.linalg.norm(vectors[:, None] - vectors, axis=2)
    for _ in range(_ROUNDS):
        gaps = points[:, None] - points
        stretch = wanted / np.maximum(np.linalg.norm(gaps, axis=2), 1e-6)
        points = (stretch[..., None] * gaps).mean(axis=1)
    return points
