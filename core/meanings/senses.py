"""Where words lie in the meaning space: a vector for each sense."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.lexicon.entries import Word
from core.text.vectors import Rows, Vectors, counts, unit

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

    @cached_property
    def owners(self) -> Rows:
        """The word of each row."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    def centroids(self) -> Vectors:
        """One vector for each word, which is zero for a word without senses."""
        rows = map(range, self.offsets[:-1], self.offsets[1:])
        return unit(counts(rows, len(self.vectors)) @ self.vectors)


class Term(NamedTuple):
    """A word or phrase of a language that glosses are written in. The language may be unknown."""

    text: str
    language: str = ""


def term(text: str, language: str = "") -> Term:
    """A gloss as a term: lower-cased, and without bracketed asides unless they are all of it."""
    bare = _ASIDE.sub(" ", text).split() if "(" in text else None
    return Term(unicodedata.normalize("NFC", " ".join(bare or text.split()).lower()), language)


def embed_senses(
    words: Sequence[Word], embed: Callable[[Sequence[Term]], Vectors], *, apart: bool = True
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
    vectors = counts(senses.values(), len(terms)) @ embed(list(terms))
    owners = np.array([row for row, _ in senses], np.int64)
    return SenseVectors.gathered(vectors, owners, len(words))
