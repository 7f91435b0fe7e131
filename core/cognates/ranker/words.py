"""A vocabulary as the ranker needs it, worked out once for as long as the vocabulary lives."""

import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.contexts import Spellings, encode
from core.cognates.ranker.glosses import Glossary, spans
from core.cognates.ranker.word_prior import root_odds
from core.cognates.scorer import Vocabulary
from core.meanings.senses import SenseVectors

T = TypeVar("T")
Keys = NDArray[np.int64]


def _remembered(work: Callable[..., T]) -> Callable[..., T]:
    results: WeakKeyDictionary[Vocabulary, dict[Hashable, T]] = WeakKeyDictionary()

    @wraps(work)
    def remembering(vocabulary: Vocabulary, *options: Any) -> T:
        known = results.setdefault(vocabulary, {})
        if options not in known:
            known[options] = work(vocabulary, *options)
        return known[options]

    return remembering


@dataclass(frozen=True, eq=False)
class Words:
    """`order` has each row's place in the alphabet, and `roots` its `root_odds`."""

    spellings: Spellings
    glossary: Glossary
    order: np.ndarray
    roots: Floats

    def __len__(self) -> int:
        return len(self.roots)


def prepare(a: Vocabulary, b: Vocabulary, roots_a: Floats, roots_b: Floats) -> tuple[Words, Words]:
    return (
        Words(_spellings(a, 0), _glossary(a, b.language), _order(a), roots_a),
        Words(_spellings(b, 1), _glossary(b, a.language), _order(b), roots_b),
    )


@_remembered
def roots_of(vocabulary: Vocabulary) -> Floats:
    return root_odds(vocabulary.words)


@_remembered
def keys_of(vocabulary: Vocabulary) -> Keys:
    """What a model knows each word by. A word gets a new key when it gains or loses glosses."""
    checks = [zlib.crc32(word.spelling.encode(), len(word.glosses)) for word in vocabulary.words]
    ids = np.array([word.id for word in vocabulary.words], np.int64)
    return ids << 32 | np.array(checks, np.int64)


def places_of(keys: Keys, among: Keys) -> np.ndarray:
    """Where each of the keys is, or -1."""
    if len(keys) == 1:
        return np.append(np.flatnonzero(among == keys[0]), -1)[:1]
    order = np.append(np.argsort(among), -1)
    places = order[np.searchsorted(among, keys, sorter=order[:-1])]
    return np.where(np.append(among, -1)[places] == keys, places, -1)


def subset(vocabulary: Vocabulary, rows: np.ndarray) -> Vocabulary:
    meanings = vocabulary.meanings
    if meanings:
        starts, stops = meanings.offsets[rows], meanings.offsets[rows + 1]
        offsets = np.append(0, np.cumsum(stops - starts))
        meanings = SenseVectors(meanings.vectors[spans(starts, stops)[1]], offsets)
    return Vocabulary(vocabulary.language, [vocabulary.words[row] for row in rows], meanings)


@_remembered
def _spellings(vocabulary: Vocabulary, side: int) -> Spellings:
    return encode([word.spelling for word in vocabulary.words], side)


_glossary = _remembered(Glossary.of)


@_remembered
def _order(vocabulary: Vocabulary) -> np.ndarray:
    written = [word.spelling for word in vocabulary.words]
    return np.argsort(sorted(range(len(written)), key=written.__getitem__))
