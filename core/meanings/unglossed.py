"""Vectors for words that have no gloss, guessed from their cognates or their parts.

They serve search only. The cognate ranker would learn nothing from a meaning guessed from a
cognate.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from core.lexicon.entries import Word
from core.meanings.search import Index
from core.meanings.senses import SenseVectors
from core.text.compounds import known_parts
from core.text.vectors import Vectors, unit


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
        found = [row_of[part] for part in known_parts(index.words[row].spelling.lower(), row_of)]
        if found:
            centroid = unit(centroids[found].sum(axis=0))
            names = " + ".join(index.words[part].headword for part in found)
            yield row, Guess(centroid[None], f"from its parts {names}")


def with_guesses(index: Index, guesses: Mapping[int, Guess]) -> Index:
    if not guesses:
        return index
    vectors = np.vstack([index.senses.vectors, *(guess.vectors for guess in guesses.values())])
    guessed = np.repeat(list(guesses), [len(guess.vectors) for guess in guesses.values()])
    owners = np.concatenate([index.senses.owners, guessed])
    senses = SenseVectors.gathered(vectors, owners, len(index.words))
    return Index(index.words, senses, {row: guess.origin for row, guess in guesses.items()})
