"""The meaning space: where a term, a sense or a description lies, and the space as a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
from safetensors.numpy import load_file, save_file

from core.lexicon.entries import Word
from core.meanings.adaptation import adapted
from core.meanings.lookup import Lookup
from core.meanings.reduction import Projection
from core.meanings.senses import SenseVectors, Term, Vectors, embed_senses, unit

_TOKENS_BESIDE_NETWORK = 0.5
_LOOKUPS = ("known", "corrections")
_PROJECTIONS = ("tokens", "network")


class Reader(Protocol):
    """The encoder, which is loaded only if a term is new to the space."""

    def tokens(self, texts: Sequence[str]) -> Vectors:
        """The means of the token embeddings."""

    def network(self, texts: Sequence[str]) -> Vectors:
        """The whole network's unit vectors, or zeros where they would take too long to get."""


@dataclass(frozen=True, eq=False)
class Space:
    """Each field but the first is what one step of the pipeline left. Mappings are by language."""

    dimension: int
    tokens: Projection | None = None
    network: Projection | None = None
    tables: Mapping[str, Lookup] = field(default_factory=dict)
    rotations: Mapping[str, Vectors] = field(default_factory=dict)
    corrections: Lookup | None = None
    known: Lookup | None = None
    senses_apart: bool = True
    shifts: Mapping[str, Lookup] = field(default_factory=dict)
    realignments: Mapping[str, Vectors] = field(default_factory=dict)

    def senses(self, words: Sequence[Word], reader: Reader) -> SenseVectors:
        """For the words of one language."""
        senses = embed_senses(
            words, lambda terms: self.place(terms, reader), apart=self.senses_apart
        )
        language = words[0].language if words else ""
        vectors = senses.vectors
        if language in self.shifts:
            rows, shifts = self.shifts[language].find(words[i].spelling for i in senses.owners())
            vectors[rows] = unit(vectors[rows] + shifts)
        if language in self.realignments:
            vectors = vectors @ self.realignments[language]
        return SenseVectors(vectors, senses.offsets)

    def place(self, terms: Sequence[Term], reader: Reader) -> Vectors:
        """Unit vectors, or zeros for terms that nothing can read."""
        vectors = np.zeros((len(terms), self.dimension), np.float32)
        if self.known:
            rows, known = self.known.find(map(term_name, terms))
            vectors[rows] = known
        if new := np.flatnonzero(~vectors.any(axis=1)).tolist():
            vectors[new] = self._computed([terms[row] for row in new], reader)
        return vectors

    def commonest(self, count: int) -> list[Term]:
        """Of the terms that the space was built from."""
        names = self.known.names[:count] if self.known else []
        return [Term(*reversed(name.split("\t"))) for name in names]

    def readings(self, text: str) -> list[Term]:
        """The text in each language that has it as a gloss, or else in an unknown one."""
        known = self.known or Lookup([], np.empty(0))
        terms = (Term(text, language) for language in known.languages)
        return [one for one in terms if term_name(one) in known.row_of] or [Term(text)]

    def knows(self, text: str) -> bool:
        """Whether every word of the text occurs in a gloss."""
        return self._words.issuperset(text.split())

    @cached_property
    def _words(self) -> set[str]:
        names = self.known.names if self.known else []
        return {word for name in names for word in name.partition("\t")[2].split()}

    def _computed(self, terms: Sequence[Term], reader: Reader) -> Vectors:
        texts = [term.text for term in terms]
        languages = np.array([term.language for term in terms])
        vectors = np.zeros((len(terms), self.dimension), np.float32)
        if self.tokens:
            vectors = self.tokens(reader.tokens(texts))
        if self.network:
            vectors = unit(self.network(reader.network(texts)) + _TOKENS_BESIDE_NETWORK * vectors)
        for language, table in self.tables.items():
            own = np.flatnonzero(np.isin(languages, [language, ""]))
            rows, found = table.find(texts[row] for row in own)
            vectors[own[rows]] = found
            languages = np.where(np.isin(np.arange(len(terms)), own[rows]), language, languages)
        for language, rotation in self.rotations.items():
            vectors[languages == language] = vectors[languages == language] @ rotation
        return adapted(terms, vectors, self.corrections) if self.corrections else vectors

    def save(self, path: Path) -> None:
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
        save_file({name: np.ascontiguousarray(array) for name, array in arrays.items()}, path)

    @classmethod
    def load(cls, path: Path) -> "Space":
        arrays = load_file(path)

        def projection(name: str) -> Projection | None:
            mean = arrays.get(f"{name}.mean")
            return None if mean is None else Projection(mean, arrays[f"{name}.matrix"])

        def lookup(name: str) -> Lookup | None:
            return Lookup.unpacked(arrays, name) if f"{name}.names" in arrays else None

        def languages(name: str) -> list[str]:
            return sorted({key.split(".")[1] for key in arrays if key.startswith(f"{name}.")})

        return cls(
            dimension=int(arrays["settings"][0]),
            senses_apart=bool(arrays["settings"][1]),
            tokens=projection("tokens"),
            network=projection("network"),
            known=lookup("known"),
            corrections=lookup("corrections"),
            tables={c: Lookup.unpacked(arrays, f"tables.{c}") for c in languages("tables")},
            shifts={c: Lookup.unpacked(arrays, f"shifts.{c}") for c in languages("shifts")},
            rotations={c: arrays[f"rotations.{c}"] for c in languages("rotations")},
            realignments={c: arrays[f"realignments.{c}"] for c in languages("realignments")},
        )


def term_name(term: Term) -> str:
    return f"{term.language}\t{term.text}"
