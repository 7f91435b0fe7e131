"""The meaning space: where a term, a sense or a description lies, and the space as a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from core.io.weights import Arrays, WeightsSpec, open_weights, save_weights
from core.lexicon.entries import Word
from core.meanings.adaptation import adapted
from core.meanings.reduction import AffineMap
from core.meanings.senses import SenseVectors, Term, embed_senses
from core.text.vectors import NamedVectors, Vectors, unit

_TOKEN_WEIGHT = 0.5  # Of the token mean beside BERT's vector. A judgement.
_KIND = "meaning space"
_SHARED_PARTS = ("tokens", "network", "known", "corrections")
_PARTS_BY_LANGUAGE = ("tables", "shifts", "rotations", "realignments")


class GlossEncoder(Protocol):
    """The encoder, which is loaded only if a term is new to the space."""

    def tokens(self, texts: Sequence[str]) -> Vectors:
        """The means of the token embeddings."""

    def network(self, texts: Sequence[str]) -> Vectors:
        """The whole network's unit vectors, or zeros where they would take too long to get."""


@dataclass(frozen=True, eq=False)
class Space:
    """The fitted steps that turn a term into a unit vector of `dimension` numbers, in order.

    `tokens` and `network` project the encoder's two kinds of vector. `tables` are the user's
    vector files, `rotations` the Procrustes alignments and `corrections` what adaptation learned.
    `known` holds the finished vectors of the terms that the space was built from. `shifts` (from
    fine-tuning) and `realignments` apply to words, not terms. Mappings are by language code.
    """

    dimension: int
    tokens: AffineMap | None = None
    network: AffineMap | None = None
    tables: Mapping[str, NamedVectors] = field(default_factory=dict)
    rotations: Mapping[str, Vectors] = field(default_factory=dict)
    corrections: NamedVectors | None = None
    known: NamedVectors | None = None
    senses_apart: bool = True
    shifts: Mapping[str, NamedVectors] = field(default_factory=dict)
    realignments: Mapping[str, Vectors] = field(default_factory=dict)

    def senses(self, words: Sequence[Word], encoder: GlossEncoder) -> SenseVectors:
        """The sense vectors of words that are all of one language."""
        senses = embed_senses(words, partial(self.embed, encoder=encoder), apart=self.senses_apart)
        language = words[0].language if words else ""
        vectors = senses.vectors
        if language in self.shifts:
            rows, shifts = self.shifts[language].find(words[i].spelling for i in senses.owners)
            vectors[rows] = unit(vectors[rows] + shifts)
        if language in self.realignments:
            vectors = vectors @ self.realignments[language]
        return SenseVectors(vectors, senses.offsets)

    def embed(self, terms: Sequence[Term], encoder: GlossEncoder) -> Vectors:
        """Shape: (terms, dimension). Unit vectors, or zeros for terms that cannot be encoded."""
        vectors = np.zeros((len(terms), self.dimension), np.float32)
        if self.known:
            rows, known = self.known.find(map(term_name, terms))
            vectors[rows] = known
        if new := np.flatnonzero(~vectors.any(axis=1)).tolist():
            vectors[new] = self._computed([terms[row] for row in new], encoder)
        return vectors

    def commonest(self, count: int) -> list[Term]:
        """The most frequent of the terms that the space was built from."""
        names = self.known.names[:count] if self.known else []
        return [Term(*reversed(name.split("\t"))) for name in names]

    def readings(self, text: str) -> list[Term]:
        """The text in each language that has it as a gloss, or else in an unknown one."""
        known = self.known or NamedVectors([], np.empty(0))
        terms = (Term(text, language) for language in known.languages)
        return [one for one in terms if term_name(one) in known.row_of] or [Term(text)]

    def knows(self, text: str) -> bool:
        """Whether every word of the text occurs in a gloss."""
        return self._words.issuperset(text.split())

    @cached_property
    def _words(self) -> set[str]:
        names = self.known.names if self.known else []
        return {word for name in names for word in name.partition("\t")[2].split()}

    def _computed(self, terms: Sequence[Term], encoder: GlossEncoder) -> Vectors:
        texts = [term.text for term in terms]
        languages = np.array([term.language for term in terms])
        vectors = np.zeros((len(terms), self.dimension), np.float32)
        if self.tokens:
            vectors = self.tokens(encoder.tokens(texts))
        if self.network:
            vectors = unit(self.network(encoder.network(texts)) + _TOKEN_WEIGHT * vectors)
        for language, table in self.tables.items():
            own = np.flatnonzero(np.isin(languages, [language, ""]))
            rows, found = table.find(texts[row] for row in own)
            vectors[own[rows]] = found
            languages = np.where(np.isin(np.arange(len(terms)), own[rows]), language, languages)
        for language, rotation in self.rotations.items():
            vectors[languages == language] = vectors[languages == language] @ rotation
        return adapted(terms, vectors, self.corrections) if self.corrections else vectors

    def save(self, path: Path, encoder: str = "") -> None:
        """`encoder` is the one that the space was built with, as name@revision."""
        arrays = {"settings": np.array([self.dimension, self.senses_apart], np.int64)}
        for name in _SHARED_PARTS:
            arrays |= _packed(getattr(self, name), name)
        for name in _PARTS_BY_LANGUAGE:
            for language, part in getattr(self, name).items():
                arrays |= _packed(part, f"{name}.{language}")
        save_weights(path, WeightsSpec(_KIND, encoder=encoder), arrays)

    @classmethod
    def load(cls, path: Path, encoder: str = "") -> "Space":
        with open_weights(path, WeightsSpec(_KIND, encoder=encoder)) as (arrays, _):
            parts = {name: _unpacked(arrays, name) for name in _SHARED_PARTS}
            for name in _PARTS_BY_LANGUAGE:
                codes = sorted({key.split(".")[1] for key in arrays if key.startswith(f"{name}.")})
                parts[name] = {code: _unpacked(arrays, f"{name}.{code}") for code in codes}
            dimension, senses_apart = arrays["settings"].tolist()
            return cls(dimension, senses_apart=bool(senses_apart), **parts)


def _packed(part: AffineMap | NamedVectors | Vectors | None, name: str) -> Arrays:
    if isinstance(part, AffineMap):
        return {f"{name}.mean": part.mean, f"{name}.matrix": part.matrix}
    if isinstance(part, NamedVectors):
        return part.packed(name)
    return {} if part is None else {name: part}


def _unpacked(arrays: Arrays, name: str) -> Any:
    if f"{name}.mean" in arrays:
        return AffineMap(arrays[f"{name}.mean"], arrays[f"{name}.matrix"])
    is_table = f"{name}.names" in arrays or f"{name}.vectors" in arrays
    return NamedVectors.unpacked(arrays, name) if is_table else arrays.get(name)


def term_name(term: Term) -> str:
    return f"{term.language}\t{term.text}"
