"""Finding the words whose senses lie closest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core.lexicon.entries import Word
from core.meanings.senses import SenseVectors
from core.progress import Progress, Steps
from core.text.spelling import search_key
from core.text.vectors import Rows, Vectors

POS_PENALTY = 0.2  # Off the cosine where parts of speech differ. Chosen on development words.
_WORDS_AT_ONCE = 128


@dataclass(frozen=True, slots=True)
class SimilarWord:
    """`origin` says where the vector of a word without glosses comes from."""

    word: Word
    similarity: float
    origin: str = ""


@dataclass(frozen=True, eq=False)
class Index:
    """The words of one language, with their vectors and, by row, the origins of inferred ones."""

    words: Sequence[Word]
    senses: SenseVectors
    origins: Mapping[int, str] = field(default_factory=dict)

    @cached_property
    def row_of(self) -> dict[int, int]:
        return {word.id: row for row, word in enumerate(self.words)}

    def vectors_of(self, word: Word) -> Vectors:
        row = self.row_of.get(word.id)
        return self.senses.vectors[:0] if row is None else self.senses.of(row)

    def spelt_like(self, text: str) -> list[Word]:
        """The words with vectors that the text may stand for, typed without special letters."""
        return self._by_key.get(search_key(text), [])

    def origin_of(self, word: Word) -> str:
        return self.origins.get(self.row_of.get(word.id, -1), "")

    def nearest(self, query: Vectors, *, top: int, like: Word | None = None) -> list[SimilarWord]:
        """The words closest to any row of `query`, which may be the senses of the word `like`.

        Similarity is the cosine of the two closest senses, less `POS_PENALTY` if the parts of
        speech differ. A word is not its own neighbour.
        """
        return self._best(query @ self.senses.vectors.T, top, like)

    def nearest_to_each(
        self, source: "Index", words: Sequence[Word], *, top: int
    ) -> Steps[list[list[SimilarWord]]]:
        found = []
        for start in range(0, len(words), _WORDS_AT_ONCE):
            yield Progress(start / len(words), "Comparing meanings")
            block = words[start : start + _WORDS_AT_ONCE]
            queries = [source.vectors_of(word) for word in block]
            cosines = np.vstack(queries) @ self.senses.vectors.T
            by_word = np.split(cosines, np.cumsum([len(query) for query in queries])[:-1])
            found += [self._best(own, top, word) for own, word in zip(by_word, block, strict=True)]
        return found

    def _best(self, cosines: Vectors, top: int, like: Word | None) -> list[SimilarWord]:
        if not cosines.size:
            return []
        scores = cosines.max(axis=0)
        if like and like.pos:
            scores -= self._penalties.get(like.pos, self._penalties[""])
        enough = int(self._most_senses[min(top, len(self.words) - 1)])
        rows = np.flatnonzero(scores >= np.partition(scores, -enough)[-enough])
        best: dict[int, float] = {}
        for row in rows[np.argsort(-scores[rows], kind="stable")].tolist():
            owner = int(self.senses.owners[row])
            if not like or self.words[owner].id != like.id:
                best.setdefault(owner, min(1.0, float(scores[row])))
            if len(best) == top:
                break
        return [SimilarWord(self.words[i], s, self.origins.get(i, "")) for i, s in best.items()]

    @cached_property
    def _by_key(self) -> dict[str, list[Word]]:
        by_key: dict[str, list[Word]] = {}
        for row in np.flatnonzero(np.diff(self.senses.offsets)).tolist():
            by_key.setdefault(search_key(self.words[row].headword), []).append(self.words[row])
        return by_key

    @cached_property
    def _most_senses(self) -> Rows:
        """At `n`, the most rows that `n + 1` words can take up."""
        return np.sort(np.diff(self.senses.offsets))[::-1].cumsum()

    @cached_property
    def _penalties(self) -> dict[str, Vectors]:
        """For each row, by the query's part of speech. The key "" stands for any other."""
        tags = np.array([word.pos for word in self.words])[self.senses.owners]
        penalty = np.float32(POS_PENALTY)
        return {tag: penalty * ((tags != tag) & (tags != "")) for tag in {"", *tags.tolist()}}
