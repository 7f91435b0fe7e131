"""Encoding a vocabulary for the ranker. Results are cached for as long as it is in memory."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from operator import ne
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.feature_hashing import EncodedSpellings, encode
from core.cognates.ranker.glosses import GlossIndex, spans
from core.cognates.scorer import Rows, Vocabulary
from core.lexicon.entries import Word
from core.meanings.senses import SenseVectors
from core.text.compounds import compound_heads
from core.text.sounds import SoundClass, sound_class

_STEM = 4
# The words of a short list of basic words, and of a dictionary. Judgements, not tuned.
_LIST_AND_DICTIONARY_SIZES = (300, 3000)
T = TypeVar("T")
Keys = NDArray[np.int64]


def by_size(size: int, values: tuple[float, float]) -> float:
    """Interpolate by vocabulary size, from a short list's value to a dictionary's."""
    return float(np.interp(size, _LIST_AND_DICTIONARY_SIZES, values))


def word_priors(words: Sequence[Word]) -> NDArray[np.float32]:
    """Each word's prior log odds of having a cognate, relative to the average. Shape: (words,).

    Inherited words are short, have a common ending and many senses and derivatives, and are the
    heads of compounds rather than compounds themselves. The coefficients were chosen on the
    development data (see docs/methods/cognates.md).
    """
    spellings = [word.spelling.lower() for word in words]
    lengths = np.array([sum(map(ne, spelling, spelling[1:])) for spelling in spellings])
    heads = compound_heads(spellings)
    compounds, families = Counter(heads), Counter(spelling[:_STEM] for spelling in spellings)
    ends = endings_after_root(spellings)
    tails = Counter(ends)
    # A word without glosses counts as average: nothing is known about its senses.
    senses = np.log1p([min(len(word.glosses), 8) for word in words])
    log_odds = (
        -0.5 * np.clip(lengths - np.quantile(lengths, 0.1), 0, 6)
        - 1.0 * np.array([bool(head) for head in heads])
        + 0.3 * np.log1p([compounds[spelling] for spelling in spellings])
        + 0.2 * np.log([families[spelling[:_STEM]] for spelling in spellings])
        + 0.35 * np.log([tails[tail] for tail in ends])
        + 0.6 * np.where(senses > 0, senses, senses.sum() / max(np.count_nonzero(senses), 1))
    )
    # A short list holds only basic words, which the prior cannot tell apart.
    log_odds *= by_size(len(words), (0, 1))
    centred: NDArray[np.float32] = (log_odds - np.log(np.exp(log_odds).mean())).astype(np.float32)
    return centred


def endings_after_root(spellings: Sequence[str]) -> list[str]:
    """What is left of each word after its first vowels and the consonants around them."""
    letters = set("".join(spellings))
    vowels = re.escape("".join(x for x in letters if sound_class(x) == SoundClass.VOWEL) or "a")
    root = re.compile(f"[^{vowels}]*[{vowels}]*[^{vowels}]*")
    return [root.sub("", spelling, count=1) for spelling in spellings]


def cached_per_vocabulary(work: Callable[..., T]) -> Callable[..., T]:
    results: WeakKeyDictionary[Vocabulary, dict[Hashable, T]] = WeakKeyDictionary()

    @wraps(work)
    def cached(vocabulary: Vocabulary, *options: Any) -> T:
        known = results.setdefault(vocabulary, {})
        if options not in known:
            known[options] = work(vocabulary, *options)
        return known[options]

    return cached


@dataclass(frozen=True, eq=False)
class EncodedWords:
    """One language's words. `order` is each one's rank when they are sorted by their ends.

    `priors` are from `word_priors`.
    """

    spellings: EncodedSpellings
    gloss_index: GlossIndex
    order: np.ndarray
    priors: Floats

    def __len__(self) -> int:
        return len(self.priors)

    @cached_property
    def by_prior(self) -> Rows:
        """The rows, the likeliest to have a cognate first."""
        return np.argsort(-self.priors, kind="stable").astype(np.int32)


def prepare(
    a: Vocabulary, b: Vocabulary, priors_a: Floats, priors_b: Floats
) -> tuple[EncodedWords, EncodedWords]:
    """Encode both vocabularies for comparison with each other."""
    return (
        EncodedWords(encoded_spellings(a, 0), _gloss_index(a, b.language), _order(a), priors_a),
        EncodedWords(encoded_spellings(b, 1), _gloss_index(b, a.language), _order(b), priors_b),
    )


@cached_per_vocabulary
def priors_of(vocabulary: Vocabulary) -> Floats:
    return word_priors(vocabulary.words)


@cached_per_vocabulary
def keys_of(vocabulary: Vocabulary) -> Keys:
    """A 64-bit key for each word: its id, and a checksum of its spelling and number of glosses.

    Stored statistics are looked up by key, so they are computed again when either changes.
    """
    checks = [zlib.crc32(word.spelling.encode(), len(word.glosses)) for word in vocabulary.words]
    ids = np.array([word.id for word in vocabulary.words], np.int64)
    return ids << 32 | np.array(checks, np.int64)


def places_of(keys: Keys, among: Keys) -> np.ndarray:
    """The index of each of `keys` in `among`, or -1 if it is not there."""
    if len(keys) == 1:
        return np.append(np.flatnonzero(among == keys[0]), -1)[:1]
    order = np.append(np.argsort(among), -1)
    places = order[np.searchsorted(among, keys, sorter=order[:-1])]
    return np.where(np.append(among, -1)[places] == keys, places, -1)


def subset(vocabulary: Vocabulary, rows: np.ndarray) -> Vocabulary:
    """A vocabulary of only these rows, with their sense vectors."""
    meanings = vocabulary.meanings
    if meanings:
        starts, stops = meanings.offsets[rows], meanings.offsets[rows + 1]
        offsets = np.append(0, np.cumsum(stops - starts))
        meanings = SenseVectors(meanings.vectors[spans(starts, stops)[1]], offsets)
    return Vocabulary(vocabulary.language, [vocabulary.words[row] for row in rows], meanings)


@cached_per_vocabulary
def encoded_spellings(vocabulary: Vocabulary, side: int) -> EncodedSpellings:
    return encode([word.spelling for word in vocabulary.words], side)


_gloss_index = cached_per_vocabulary(GlossIndex.of)


@cached_per_vocabulary
def _order(vocabulary: Vocabulary) -> np.ndarray:
    written = [word.spelling[::-1] for word in vocabulary.words]
    return np.argsort(sorted(range(len(written)), key=written.__getitem__))
