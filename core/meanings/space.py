"""The meaning space: where a term, a sense or a description lies, and the space as a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from core.io.weights import Arrays, WeightsSpec, open_weights, save_weights
from core.lexicon.entries import Word
from core.meanings.adaptation import adapted
from core.meanings.reduction import AffineMap
from core.meanings.senses import SenseVectors, Term, embed_senses
from core.text.vectors import NamedVectors, Vectors, unit

_TOKEN_WEIGHT = 0.5  # Of the token mean beside BERT's vector. A judgement.
_LOOKUPS = ("known", "corrections")
_PROJECTIONS = ("tokens", "network")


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
        senses = embed_senses(
            words, lambda terms: self.embed(terms, encoder), apart=self.senses_apart
        )
        language = words[0].language if words else ""
        vectors = senses.vectors
        if language in self.shifts:
            rows, shifts = self.shifts[language].find(words[i].spelling for i in senses.owners())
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
        for name in _PROJECTIONS:
            if projection := getattr(self, name):
                arrays |= {f"{name}.mean": projection.mean, f"{name}.matrix": projection.matrix}
        for name in _LOOKUPS:
            if lookup := getattr(self, name):
                arrays |= lookup.packed(name)
        for name in ("tables", "shifts"):
            for language, lookup in getattr(self, name).items():
                arrays |= lookup.packed(f"{name}.{language}")
        for name in ("rotations", "realignments"):
            arrays |= {f"{name}.{language}": m for language, m in getattr(self, name).items()}
        save_weights(path, _spec(encoder), arrays)

    @classmethod
    def load(cls, path: Path, encoder: str = "") -> "Space":
        with open_weights(path, _spec(encoder)) as saved:
            return cls._from_arrays(saved.arrays)

    @classmethod
    def _from_arrays(cls, arrays: Arrays) -> "Space":
        def projection(name: str) -> AffineMap | None:
            mean = arrays.get(f"{name}.mean")
            return None if mean is None else AffineMap(mean, arrays[f"{name}.matrix"])

        def lookup(name: str) -> NamedVectors | None:
            return NamedVectors.unpacked(arrays, name) if f"{name}.names" in arrays else None

        def languages(name: str) -> list[str]:
            return sorted({key.split(".")[1] for key in arrays if key.startswith(f"{name}.")})

        return cls(
            dimension=int(arrays["settings"][0]),
            senses_apart=bool(arrays["settings"][1]),
            tokens=projection("tokens"),
            network=projection("network"),
            known=lookup("known"),
            corrections=lookup("corrections"),
            tables={c: NamedVectors.unpacked(arrays, f"tables.{c}") for c in languages("tables")},
            shifts={c: NamedVectors.unpacked(arrays, f"shifts.{c}") for c in languages("shifts")},
            rotations={c: arrays[f"rotations.{c}"] for c in languages("rotations")},
            realignments={c: arrays[f"realignments.{c}"] for c in languages("realignments")},
        )


def _spec(encoder: str) -> WeightsSpec:
    return WeightsSpec("meaning space", encoder=encoder)


def term_name(term: Term) -> str:
    return f"{term.language}\t{term.text}"
