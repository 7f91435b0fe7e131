"""Attention over known forms (donors), with a distance that is learned for each language.

Queries and donors have the same categorical attributes, as columns of hashed keys. A donor's weight
is exp(-sum of the penalties of the attributes in which it differs from the query).
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from core.forms.examples import Example, ParadigmCell
from core.forms.kernels import kernel
from core.forms.letters import VOWEL, kind_of, kinds_of
from core.forms.rules import SuffixRules
from core.forms.tags import inflection_of, tags_key, with_parts

Keys = NDArray[np.int32]
Reals = NDArray[np.float64]

# The penalties before training. They are a judgement.
# fmt: off
_OF_CELL = {  # The penalty for a difference: in choosing a stem, and in choosing an affix.
    "last letter": (1.0, 0.4), "last 2 letters": (0.7, 0.4), "last 3 letters": (0.7, 0.3),
    "last 4 letters": (0.5, 0.0), "lemma": (1.0, 0.1), "last 2 kinds": (0.7, 0.3),
    "last 4 kinds": (0.3, 0.0), "syllables": (0.3, 0.3), "last vowel": (0.2, 0.0),
    "vowel before": (0.2, 0.0), "last consonants": (0.5, 0.0), "all tags": (0.5, 2.0),
    "related ending": (0.2, 0.7), "related last letter": (0.1, 0.3),
    "related cut": (0.5, 0.3), "related rule": (0.2, 0.3),
}
_OF_TAG = (0.2, 1.0)
_OF_CHANGE = {"has edits": 0.3, "has inner edits": 0.5}
_OF_STEM = {
    "last letter": 1.0, "last 2 letters": 0.3, "last kind": 1.5, "last 2 kinds": 0.5,
    "last vowel": 0.3, "first vowel": 0.2, "has umlaut": 0.3, "length": 0.5, "is unchanged": 0.5,
}
# fmt: on
ATTRIBUTES = (*_OF_CELL, *_OF_CHANGE, *_OF_STEM)


@kernel(fastmath=True)
def attend(queries: Keys, donors: Keys, penalties: Reals, allowed: NDArray[np.bool_]) -> Reals:
    """Unnormalised weights, shape (queries, donors). They are 0 where not `allowed`."""
    weights, single = np.zeros(allowed.shape), penalties.astype(np.float32)
    for query in range(len(queries)):
        for donor in range(len(donors)):
            if allowed[query, donor]:
                penalty = np.float32(0)
                for column in range(len(single)):
                    differs = queries[query, column] != donors[donor, column]
                    penalty += single[column] * np.float32(differs)
                weights[query, donor] = np.exp(-penalty)
    return weights


@kernel(fastmath=True)
def penalty_gradients(queries: Keys, donors: Keys, residuals: Reals) -> Reals:
    """The log-likelihood's gradient for each penalty.

    `residuals` is the posterior minus the normalised attention, with shape (queries, donors).
    """
    gradients = np.zeros(queries.shape[1])
    for query in range(len(queries)):
        for donor in range(len(donors)):
            residual = residuals[query, donor]
            if abs(residual) > 1e-5:
                for column in range(queries.shape[1]):
                    differs = queries[query, column] != donors[donor, column]
                    gradients[column] -= residual * differs
    return gradients


class Penalties(NamedTuple):
    """A penalty for each attribute: in choosing a stem change, and in choosing an affix."""

    stem: Reals
    affix: Reals


class CellAttributes:
    """Encodes cells as the columns that `attend` compares."""

    def __init__(self, examples: Sequence[Example], related: SuffixRules) -> None:
        self.tags = sorted({tag for example in examples for tag in with_parts(example.tags)})
        self.related = related

    def prior(self) -> Penalties:
        stem, affix = zip(*_OF_CELL.values(), *[_OF_TAG] * len(self.tags), strict=True)
        return Penalties(
            np.array([*stem, *_OF_CHANGE.values()]), np.array([*affix, *_OF_STEM.values()])
        )

    def of_cells(self, cells: Sequence[ParadigmCell]) -> Keys:
        return np.array([self._of_cell(cell) for cell in cells], np.int32)

    def _of_cell(self, cell: ParadigmCell) -> list[int]:
        _, removed, added = self.related.best(cell) or ("", "?", "?")
        rest = tags_key(inflection_of(cell.tags)), added, added[-1:], removed, f"{removed} {added}"
        tags = with_parts(cell.tags)
        return [*_of_lemma(cell.lemma), *_keys(*rest), *(tag in tags for tag in self.tags)]


@lru_cache(maxsize=1 << 14)
def of_stem(lemma: str, stem: str) -> tuple[int, ...]:
    """A stem's attributes, in the order of `_OF_STEM`."""
    kinds, vowels = kinds_of(stem), _vowels(stem)
    return (
        *_keys(stem[-1:], stem[-2:], kinds[-1:], kinds[-2:], vowels[-1:], vowels[:1]),
        "\N{COMBINING DIAERESIS}" in unicodedata.normalize("NFD", stem),
        len(lemma) - len(stem),
        lemma.startswith(stem),
    )


@lru_cache(maxsize=1 << 14)
def _of_lemma(lemma: str) -> list[int]:
    kinds = kinds_of(lemma)
    syllables = min(3, len(re.findall("V+", kinds_of(lemma.rpartition(" ")[2]))))
    before_vowels = kinds.rstrip("V")
    consonants = lemma[len(before_vowels.rstrip("C")) : len(before_vowels)]
    endings = lemma[-1:], lemma[-2:], lemma[-3:], lemma[-4:], lemma, kinds[-2:], kinds[-4:]
    vowels = _vowels(lemma)[-1:], _vowels(lemma[:-1])[-1:]
    return _keys(*endings, str(syllables), *vowels, consonants)


def _vowels(word: str) -> str:
    return "".join(letter for letter in word if kind_of(letter) == VOWEL)


def _keys(*texts: str) -> list[int]:
    return [crc32(text.encode()) >> 1 for text in texts]
