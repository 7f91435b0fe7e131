"""Supervised alignment of two spaces, as in MUSE (Conneau et al. 2018)."""

import numpy as np

from core.meanings.senses import Rows, Vectors
from core.progress import Progress, Steps

_NEIGHBOURS = 10
_INDUCED_FROM = 3_000


def procrustes(source: Vectors, target: Vectors) -> Vectors:
    """The rotation that takes each row of `source` closest to the same row of `target`.

    Directions about which the rows say nothing are left as they were.
    """
    left, _, right = np.linalg.svd(source.T @ target + 1e-3 * np.eye(source.shape[1]))
    return (left @ right).astype(np.float32)


def csls(similarities: Vectors) -> Vectors:
    """Cross-domain similarity local scaling: a word that is close to everything counts for less."""
    return 2 * similarities - _crowding(similarities)[:, None] - _crowding(similarities.T)


def mutual_neighbours(scores: Vectors) -> Rows:
    """The pairs of a row and a column that are each other's best."""
    best = scores.argmax(axis=1)
    rows = np.flatnonzero(scores.argmax(axis=0)[best] == np.arange(len(scores)))
    return np.column_stack([rows, best[rows]])


def align(source: Vectors, target: Vectors, seeds: Rows, *, refinements: int) -> Steps[Vectors]:
    """The rotation from `source` to `target`, given pairs of their rows that mean the same.

    Each refinement adds to the seeds the mutual CSLS neighbours among the first rows, so put
    the commonest words first.
    """
    pairs = seeds
    rotation = procrustes(source[seeds[:, 0]], target[seeds[:, 1]])
    for done in range(refinements):
        yield Progress(done / refinements, "Aligning the languages")
        scores = csls(source[:_INDUCED_FROM] @ rotation @ target[:_INDUCED_FROM].T)
        pairs, previous = np.vstack([seeds, mutual_neighbours(scores)]), pairs
        if np.array_equal(pairs, previous):
            break
        rotation = procrustes(source[pairs[:, 0]], target[pairs[:, 1]])
    return rotation


def align_languages(
    vectors: Vectors, languages: list[str], pairs: Rows, *, refinements: int
) -> Steps[dict[str, Vectors]]:
    """A rotation for each language that the pairs join, directly or not, to the best joined one."""
    language_of = np.array(languages)
    pairs = np.vstack([pairs, pairs[:, ::-1]])
    if not len(pairs):
        return {}
    vectors, rotations = vectors.copy(), {}
    placed = language_of == _commonest(language_of[pairs[:, 0]])
    while len(open_pairs := pairs[~placed[pairs[:, 0]] & placed[pairs[:, 1]]]):
        language = _commonest(language_of[open_pairs[:, 0]])
        own = language_of == language
        joining = open_pairs[own[open_pairs[:, 0]]]
        seeds = np.column_stack([own.cumsum()[joining[:, 0]], placed.cumsum()[joining[:, 1]]]) - 1
        rotation = yield from align(vectors[own], vectors[placed], seeds, refinements=refinements)
        vectors[own] = vectors[own] @ rotation
        rotations[language] = rotation
        placed |= own
    return rotations


def _crowding(similarities: Vectors) -> Vectors:
    count = min(_NEIGHBOURS, similarities.shape[1])
    return np.partition(np.ascontiguousarray(similarities), -count)[:, -count:].mean(axis=1)


def _commonest(values: np.ndarray) -> str:
    distinct, times = np.unique(values, return_counts=True)
    return str(distinct[times.argmax()])
