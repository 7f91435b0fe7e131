"""A word list as the network reads it: sounds, their places, and how common they are in the list.

Nothing here names a language or a letter, so that what is learned carries over to other families.
"""

import math
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.cognates.transfer.lattice import MAX_SEGMENTS
from core.text.sounds import Sound, SoundClass, likeness, segments, sound_of

Floats = NDArray[np.float32]
Indices = NDArray[np.int64]

_ZONES = 5
_MANNERS = ("stop", "affricate", "fricative", "approximant", "nasal", "lateral", "trill")
# Length, aspiration, palatalisation, rounding and nasality, as IPA writes them.
_MODIFIERS = ("ːˑ:\u0304", "ʰʱ", "ʲʹь", "ʷ", "\u0303ⁿ")
_MORPHEME_BREAKS = frozenset(" _+-")


class Segment(NamedTuple):
    """`letter` has no modifiers. `modifiers` says which of `_MODIFIERS` it had."""

    letter: str
    sound: Sound
    modifiers: tuple[bool, ...]


class ZonedSegment(NamedTuple):
    """A segment in a zone: initial consonants, first vowels, next consonants, vowels, the rest."""

    segment: Segment
    zone: int


@dataclass(frozen=True, eq=False)
class WordFeatures:
    """Word i has the positions `starts[i]:starts[i + 1]`, one for each segment.

    By position: `word`, `symbol` (an index into `symbols`), `previous` and `following` (the
    neighbours' symbols, or `len(symbols)` at a word's edge) and `contexts`. By symbol: `sounds`
    (its features) and `shares` (of all positions).
    """

    starts: Indices
    word: Indices
    symbol: Indices
    previous: Indices
    following: Indices
    contexts: Floats
    symbols: list[ZonedSegment]
    sounds: Floats
    shares: Floats

    @classmethod
    def of(cls, spellings: Sequence[str]) -> "WordFeatures":
        words, breaks = zip(*map(_symbols, spellings), strict=True)
        counts = Counter(chain.from_iterable(words))
        numbers = {symbol: n for n, symbol in enumerate(counts)}
        lengths = np.array([len(word) for word in words])
        starts = np.append(0, np.cumsum(lengths))
        symbol = np.array([numbers[symbol] for word in words for symbol in word])
        previous, following = np.roll(symbol, 1), np.roll(symbol, -1)
        previous[starts[:-1]] = following[starts[1:] - 1] = len(counts)
        shares = (np.array(list(counts.values())) / len(symbol)).astype(np.float32)
        contexts = np.column_stack([_contexts(words), list(chain.from_iterable(breaks))])
        return cls(
            starts,
            np.repeat(np.arange(len(words)), lengths),
            symbol,
            previous,
            following,
            contexts.astype(np.float32),
            list(counts),
            _sound_features(list(counts), shares),
            shares,
        )

    def __len__(self) -> int:
        return len(self.starts) - 1


def pair_features(a: WordFeatures, b: WordFeatures) -> Floats:
    """How two symbols compare. Shape: (a's symbols, b's symbols, features).

    The last two say how common each sound is in the other language. One that it lacks must
    correspond to another.
    """
    both, size = [*a.symbols, *b.symbols], len(a.symbols)
    sounds = [symbol.segment.sound for symbol in both]
    distinct, ids = list(dict.fromkeys(sounds)), numbered(sounds)
    ids_a, ids_b = ids[:size], ids[size:]
    alike = np.array([[_likeness(x, y) for y in distinct] for x in distinct])
    keys = [(s, s.letter, s.sound, s.sound.kind, s.sound.manner, zone) for s, zone in both]
    same = [np.equal.outer(*np.split(numbered(key), [size])) for key in zip(*keys, strict=True)]
    positions = np.array([_position(sound) for sound in sounds])
    distances = np.abs(positions[:size, None] - positions[size:])
    in_a, in_b = (np.bincount(i, w.shares, len(distinct)) for i, w in ((ids_a, a), (ids_b, b)))
    elsewhere = np.broadcast_arrays(_log_share(in_b[ids_a, None]), _log_share(in_a[ids_b]))
    return np.dstack([alike[np.ix_(ids_a, ids_b)], *same, distances, *elsewhere]).astype(np.float32)


def numbered(values: Iterable[Hashable]) -> Indices:
    """Equal values get equal numbers, from 0 up in the order that they first occur."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)


_likeness = lru_cache(maxsize=1 << 16)(likeness)


def _symbols(spelling: str) -> tuple[list[ZonedSegment], list[bool]]:
    """The word's symbols, at least one, and whether a space or a hyphen comes before each."""
    written: list[str] = []
    breaks, broken = [], False
    for part in segments(spelling.lower()):
        if part[0].isalpha() and sound_of(part).kind != SoundClass.MARK:
            written.append(part)
            breaks.append(broken)
            broken = False
        elif written:
            broken |= part[0] in _MORPHEME_BREAKS
            written[-1] += part
    symbols, zone = [], 0
    for segment in map(_segment, written[:MAX_SEGMENTS] or [spelling[:1] or "?"]):
        zone += (segment.sound.kind == SoundClass.VOWEL) != zone % 2
        symbols.append(ZonedSegment(segment, min(zone, _ZONES - 1)))
    return symbols, breaks[:MAX_SEGMENTS] or [False]


@cache
def _segment(written: str) -> Segment:
    marks = set(unicodedata.normalize("NFD", written))
    doubled = written.count(written[0]) > 1
    modifiers = [not marks.isdisjoint(signs) for signs in _MODIFIERS]
    sound = sound_of(written)
    # Syllabaries and logograms have thousands of signs: too many to learn about one by one.
    letter = sound.name[0] if unicodedata.east_asian_width(written[0]) == "W" else written[0]
    return Segment(letter, sound, (modifiers[0] or doubled, *modifiers[1:]))


def _position(sound: Sound) -> list[float]:
    """Place, voicing, height, backness and rounding, each from 0 to about 1."""
    if sound.kind == SoundClass.VOWEL:
        return [0, 0, sound.position[0] / 3, sound.position[1] / 2, sound.position[2]]
    place, voiced = sound.position or (0, 0)
    return [place / 4, voiced, 0, 0, 0]


def _sound_features(symbols: list[ZonedSegment], shares: Floats) -> Floats:
    rows = [[*_phonetic(s), *(zone == n for n in range(_ZONES))] for s, zone in symbols]
    groupings = (
        numbered(segment.sound for segment, _ in symbols),
        numbered((segment.sound, zone) for segment, zone in symbols),
        numbered((segment.sound.kind, zone) for segment, zone in symbols),
    )
    common = [_log_share(np.bincount(groups, shares)[groups]) for groups in groupings]
    return np.column_stack([rows, _log_share(shares), *common]).astype(np.float32)


@cache
def _phonetic(segment: Segment) -> list[float]:
    sound, position = segment.sound, _position(segment.sound)
    is_consonant = len(sound.position) == 2
    return [
        *(sound.kind == kind for kind in SoundClass),
        *(sound.manner == manner for manner in _MANNERS),
        *(is_consonant and round(4 * position[0]) == place for place in range(8)),
        *position,
        *segment.modifiers,
    ]


def _log_share(shares: np.ndarray) -> np.ndarray:
    return np.log(shares + 0.001) / 2 + 2


def _contexts(words: Sequence[list[ZonedSegment]]) -> np.ndarray:
    """For each position: where it is, and whether the text on either side is an affix."""
    texts = ["".join(symbol.segment.letter for symbol in word) for word in words]
    lengths = np.array([len(text) for text in texts])
    before = np.concatenate([np.arange(length) for length in lengths])
    after = np.repeat(lengths, lengths) - before - 1
    backwards = _affixes([text[::-1] for text in texts[::-1]])[::-1]
    return np.column_stack(
        [
            *(count == n for count in (before, after) for n in range(3)),
            np.log1p(before),
            np.log1p(after),
            np.log((before + after + 1) / lengths.mean()),
            np.full(len(before), math.log(lengths.mean() / 5)),
            _affixes(texts),
            backwards,
        ]
    )


def _affixes(texts: Sequence[str]) -> np.ndarray:
    """For the text before each letter, and with it: its share of the other words, and its excess.

    The excess is over what the letters' frequencies predict. Also the letter's probability after
    the one before it. Shape: (positions, 5).
    """
    letters = Counter("".join(texts))
    shares = {letter: count / letters.total() for letter, count in letters.items()}
    counts = Counter(text[:n] for text in texts for n in range(len(text) + 1))
    bigrams = Counter(text[n - 1 : n] + text[n] for text in texts for n in range(1, len(text)))
    rows = []
    for text in texts:
        chance = list(accumulate((shares[letter] for letter in text), float.__mul__, initial=1.0))
        for n, letter in enumerate(text):
            bigram = bigrams[text[n - 1 : n + 1]] / letters[text[n - 1]] if n else shares[letter]
            rows.append((counts[text[:n]], counts[text[: n + 1]], *chance[n : n + 2], bigram))
    found, expected, bigram_shares = np.split(np.array(rows), [2, 4], axis=1)
    found = (found - 1) / len(texts) + 0.005
    excess = np.log(found / (expected + 0.005))
    return np.column_stack([np.log(found) / 2 + 2, excess / 2, _log_share(bigram_shares)])
