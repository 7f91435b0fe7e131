"""Vectors for words that have no gloss. They serve search only, never the cognate ranker,
which would learn nothing from a meaning that was itself guessed from a cognate."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from core.lexicon.entries import Word
from core.meanings.search import Index
from core.meanings.senses import SenseVectors, Vectors, unit

_SHORTEST_PART = 3
_LINKING_LETTERS = 2


class Guess(NamedTuple):
    vectors: Vectors
    origin: str


def from_cognates(cognates: Sequence[tuple[Word, Vectors]]) -> Guess:
    centroid = unit(np.vstack([vectors for _, vectors in cognates]).sum(axis=0, keepdims=True))
    names = ", ".join(f"{word.headword} ({word.language})" for word, _ in cognates)
    return Guess(centroid, f"from its cognate{'s' * (len(cognates) > 1)} {names}")


def from_parts(index: Index) -> Iterator[tuple[int, Guess]]:
    """For each unglossed compound or phrase whose parts have vectors, its row and their mean."""
    placed = np.diff(index.senses.offsets) > 0
    if placed.all():
        return
    centroids = index.senses.centroids()
    row_of = {index.words[row].spelling.lower(): row for row in np.flatnonzero(placed).tolist()}
    for row in np.flatnonzero(~placed).tolist():
        found = [row_of[part] for part in parts(index.words[row].spelling.lower(), row_of)]
        if found:
            centroid = unit(centroids[found].sum(axis=0))
            names = " + ".join(index.words[part].headword for part in found)
            yield row, Guess(centroid[None], f"from its parts {names}")


def parts(spelling: str, known: Container[str]) -> list[str]:
    """The known words that a phrase or a compound consists of, or none if any is unknown.

    The first part of a compound may be followed by a case ending or a linking letter or two.
    """
    pieces = re.split(r"[\s-]+", spelling.strip("-"))
    if len(pieces) > 1:
        return pieces if all(piece in known for piece in pieces) else []
    for cut in range(_SHORTEST_PART, len(spelling) - _SHORTEST_PART + 1):
        if spelling[cut:] in known:
            for end in range(cut, max(cut - _LINKING_LETTERS, _SHORTEST_PART) - 1, -1):
                if spelling[:end] in known:
                    return [spelling[:end], spelling[cut:]]
    return []


def with_guesses(index: Index, guesses: Mapping[int, Guess]) -> Index:
    if not guesses:
        return index
    vectors = np.vstack([index.senses.vectors, *(guess.vectors for guess in guesses.values())])
    guessed = np.repeat(list(guesses), [len(guess.vectors) for guess in guesses.values()])
    owners = np.concatenate([index.senses.owners(), guessed])
    senses = SenseVectors.gathered(vectors, owners, len(index.words))
    return Index(index.words, senses, {row: guess.origin for row, guess in guesses.items()})
