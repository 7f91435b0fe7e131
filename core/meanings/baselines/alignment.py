"""Supervised alignment of two spaces, as in MUSE (Conneau et al. 2018)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from core.lexicon.entries import Word
from core.meanings.senses import Term, term
from core.meanings.space import GlossEncoder, Space
from core.progress import Progress, Steps
from core.text.vectors import Rows, Vectors

_NEIGHBOURS = 10  # CSLS's K in Conneau et al.
_INDUCED_FROM = 3_000  # Refinement looks among so many of the commonest words. A judgement.
_REALIGNMENTS = 5  # Alnajjar (2021, section 4).


def procrustes(source: Vectors, target: Vectors) -> Vectors:
    """The rotation that takes each row of `source` closest to the same row of `target`.

    Directions about which the rows say nothing are left as they were.
    """
    left, _, right = np.linalg.svd(source.T @ target + 1e-3 * np.eye(source.shape[1]))
    return (left @ right).astype(np.float32)


def csls(similarities: Vectors) -> Vectors:
    """Cross-domain similarity local scaling, which penalises hubs: 2 cos(x, y) - r(x) - r(y).

    r is a word's mean cosine with its nearest neighbours in the other language.
    """
    of_rows, of_columns = map(_mean_neighbour_cosine, (similarities, similarities.T))
    return 2 * similarities - of_rows[:, None] - of_columns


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
    aligned = language_of == _commonest(language_of[pairs[:, 0]])
    while len(open_pairs := pairs[~aligned[pairs[:, 0]] & aligned[pairs[:, 1]]]):
        language = _commonest(language_of[open_pairs[:, 0]])
        own = language_of == language
        joining = open_pairs[own[open_pairs[:, 0]]]
        seeds = np.column_stack([own.cumsum()[joining[:, 0]], aligned.cumsum()[joining[:, 1]]]) - 1
        rotation = yield from align(vectors[own], vectors[aligned], seeds, refinements=refinements)
        vectors[own] = vectors[own] @ rotation
        rotations[language] = rotation
        aligned |= own
    return rotations


def realign(space: Space, words: Sequence[Word], encoder: GlossEncoder) -> Steps[Vectors]:
    """The rotation of a language's words towards the language that most of their glosses are in."""
    main = Counter(g.language for word in words for g in word.glosses).most_common(1)[0][0]
    glosses: dict[Term, int] = {}
    glossed = [word for word in words if any(g.language == main for g in word.glosses)]
    seeds = [
        (row, glosses.setdefault(term(gloss.text, main), len(glosses)))
        for row, word in enumerate(glossed)
        for gloss in word.glosses
        if gloss.language == main
    ]
    source, target = space.senses(glossed, encoder).centroids(), space.embed(list(glosses), encoder)
    return (yield from align(source, target, np.array(seeds), refinements=_REALIGNMENTS))


def _mean_neighbour_cosine(similarities: Vectors) -> Vectors:
    count = min(_NEIGHBOURS, similarities.shape[1])
    return np.partition(np.ascontiguousarray(similarities), -count)[:, -count:].mean(axis=1)


def _commonest(values: np.ndarray) -> str:
    distinct, times = np.unique(values, return_counts=True)
    return str(distinct[times.argmax()])
