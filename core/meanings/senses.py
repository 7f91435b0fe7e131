"""Where words lie in the meaning space: a vector for each sense."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from core.lexicon.entries import Word

Vectors = NDArray[np.float32]
Rows = NDArray[np.int64]

_ASIDE = re.compile(r"\([^()]*\)")


@dataclass(frozen=True, eq=False)
class SenseVectors:
    """Unit vectors for a list of words. Word `i` has rows `offsets[i]:offsets[i + 1]`, or none."""

    vectors: Vectors
    offsets: Rows

    @classmethod
    def gathered(cls, vectors: Vectors, owners: Rows, word_count: int) -> "SenseVectors":
        """From vectors in any order and the word that each belongs to. Zeros are left out."""
        kept = np.flatnonzero(vectors.any(axis=1))
        kept = kept[np.argsort(owners[kept], kind="stable")]
        return cls(unit(vectors[kept]), np.searchsorted(owners[kept], np.arange(word_count + 1)))

    def of(self, word: int) -> Vectors:
        return self.vectors[self.offsets[word] : self.offsets[word + 1]]

    def owners(self) -> Rows:
        """The word of each row."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    def centroids(self) -> Vectors:
        """One vector for each word, which is zero for a word without senses."""
        count = len(self.vectors)
        senses = csr_array(
            (np.ones(count, np.float32), np.arange(count), self.offsets),
            shape=(len(self.offsets) - 1, count),
        )
        return unit(senses @ self.vectors)


class Term(NamedTuple):
    """A word or phrase of a language that glosses are written in. The language may be unknown."""

    text: str
    language: str = ""


def term(text: str, language: str = "") -> Term:
    """The term in a gloss: without letter case and, if anything else is left, asides."""
    bare = _ASIDE.sub(" ", text).split() if "(" in text else None
    return Term(unicodedata.normalize("NFC", " ".join(bare or text.split()).lower()), language)


def unit(vectors: NDArray[np.floating]) -> Vectors:
    """The rows scaled to length one. A row of zeros stays so."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return (vectors / np.maximum(lengths, 1e-12)).astype(np.float32, copy=False)


def counts(rows: Iterable[Iterable[int]], width: int) -> csr_array:
    """A matrix of how often each row names each column."""
    columns: list[int] = []
    offsets = [0]
    for row in rows:
        columns.extend(row)
        offsets.append(len(columns))
    ones = np.ones(len(columns), np.float32)
    return csr_array((ones, np.array(columns, np.int32), offsets), (len(offsets) - 1, width))


def embed_senses(
    words: Sequence[Word], place: Callable[[Sequence[Term]], Vectors], *, apart: bool = True
) -> SenseVectors:
    """Each sense as the centroid of its translations' vectors.

    Unless senses are kept `apart`, a word has one centroid of all, as in Alnajjar (2021).
    """
    terms: dict[Term, int] = {}
    senses: dict[tuple[int, int], list[int]] = {}
    for row, word in enumerate(words):
        for gloss in word.glosses:
            column = terms.setdefault(term(gloss.text, gloss.language), len(terms))
            senses.setdefault((row, gloss.sense if apart else 0), []).append(column)
    vectors = counts(senses.values(), len(terms)) @ place(list(terms))
    owners = np.array([row for row, _ in senses], np.int64)
    return SenseVectors.gathered(vectors, owners, len(words))
