"""Encoding words as arrays of segments and hashed context features (the hashing trick).

A feature of two aligned segments combines a context of the one with a context of the other. Its
index in the weight vector is the XOR of their two hashes, so no list of features is ever built.
"""

import unicodedata
import zlib
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.cognates.ranker.alignment_kernels import BASIC_FEATURES
from core.cognates.ranker.glosses import spans
from core.text.sounds import Sound, SoundClass, segments, sound_of
from core.text.spelling import letters

WEIGHT_COUNT = 1 << 20
MAX_SEGMENTS = 32
"""Later segments are not compared. This and the number of weights are judgements."""
ZONES = 5
"""Initial consonants, first vowels, the consonants after them, second vowels, and the rest."""

Hashes = NDArray[np.uint32]

# Feature templates, as (context in language a, context in language b). The first `BASIC_FEATURES`
# depend on segment and zone alone, and decide the alignment. The rest are scored along it. After a
# change to any template, rebuild the shipped weights.
_PAIRED = (
    ("segment zone", "segment zone"),
    ("letter", "letter"),
    ("letter early", "letter early"),
    ("class long zone", "class long zone"),
    ("previous letter", "previous letter"),
    ("letter next", "letter next"),
    ("previous letter", "letter"),
    ("letter", "previous letter"),
    ("letter next", "letter"),
    ("letter", "letter next"),
    ("cluster early", "cluster"),
    ("cluster next_vowels", "cluster"),
    ("cluster", "cluster next_vowels"),
)
_PAIRED_WORDS = (
    ("last1", "last1"),
    ("last2", "last2"),
    ("last3", "last3"),
    ("last2", "last1"),
    ("last1", "last2"),
    ("tail", "tail"),
    ("syllables last1", "syllables last1"),
    ("syllables", "syllables"),
    ("vowels1 vowels2", "vowels1 vowels2"),
)
_UNPAIRED = (
    "segment zone",
    "previous letter",
    "letter next",
    "previous letter next",
    "class zone remaining",
    "ending",
)
_UNPAIRED_WORDS = ("last1", "last2", "last3", "tail", "syllables", "syllables last1")
_END = "\n"

FEATURE_NAMES = (
    *(f"match: {a} / {b}" for a, b in _PAIRED),
    *(f"words: {a} / {b}" for a, b in _PAIRED_WORDS),
    *(f"gap: {context}" for context in _UNPAIRED),
    *(f"word: {context}" for context in _UNPAIRED_WORDS),
)


@dataclass(frozen=True, eq=False)
class EncodedSpellings:
    """A word list as flat arrays. Word i has the positions `starts[i]:starts[i + 1]`.

    There is a position for each segment, and a last one for the features of the whole word. A
    symbol is a distinct (segment, zone).

    By position: `symbols`, `remaining` (segments to the word's end), and the feature hashes for a
    match (`paired`) and for a gap (`unpaired`), with a column for each template. By symbol:
    `segments`, `sounds`, `zones` and `sample_positions` (one position where it occurs).
    """

    starts: NDArray[np.int64]
    symbols: NDArray[np.int32]
    sample_positions: NDArray[np.int64]
    segments: list[str]
    sounds: list[Sound]
    zones: NDArray[np.int64]
    remaining: NDArray[np.int64]
    paired: Hashes
    unpaired: Hashes

    def zone_bounds(self, rows: np.ndarray) -> NDArray[np.int64]:
        """The position where each zone of each word starts, then its end. (rows, ZONES + 1)."""
        owners, positions = spans(self.starts[rows], self.starts[rows + 1] - 1)
        cells = owners * (ZONES + 1) + self.zones[self.symbols[positions]] + 1
        sizes = np.bincount(cells, minlength=len(rows) * (ZONES + 1)).reshape(-1, ZONES + 1)
        bounds: NDArray[np.int64] = self.starts[rows, None] + sizes.cumsum(axis=1)
        return bounds


def encode(spellings: Sequence[str], side: int) -> EncodedSpellings:
    """Hash the words' features. `side` is 0 for the model's first language, 1 for its second."""
    inventory, ids, starts = _split(spellings)
    contexts = _Contexts(inventory, ids, starts)
    ends, words = starts[1:] - 1, contexts.of_words()
    paired = _hashed(contexts.named, [pair[side] for pair in _PAIRED], f"paired {side}")
    paired[ends, BASIC_FEATURES:] = _hashed(words, [p[side] for p in _PAIRED_WORDS], f"word {side}")
    unpaired = _hashed(contexts.named, _UNPAIRED, f"unpaired {side}")
    unpaired[ends] = _hashed(words, _UNPAIRED_WORDS, f"unpaired word {side}")
    codes = ids * ZONES + contexts.zone
    present = np.bincount(codes) > 0
    symbols = (np.cumsum(present, dtype=np.int32) - 1)[codes]
    sample_positions = np.zeros(present.sum(), np.int64)
    sample_positions[symbols] = np.arange(len(symbols))
    written = [inventory[n] for n in ids[sample_positions]]
    sounds = [sound_of(segment) for segment in written]
    zones = contexts.zone[sample_positions]
    return EncodedSpellings(
        starts,
        symbols,
        sample_positions,
        written,
        sounds,
        zones,
        contexts.remaining,
        paired,
        unpaired,
    )


def _split(spellings: Sequence[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Segment the words: the distinct segments, each position's index into them, word offsets."""
    parts = segments(_END.join([*spellings, ""]))
    folded = {part: _folded(part) for part in set(parts)}
    inventory = sorted(set(folded.values()))
    numbers = {part: bisect_left(inventory, segment) for part, segment in folded.items()}
    ids = np.fromiter(map(numbers.__getitem__, parts), np.int64, len(parts))
    is_end = ids == numbers.get(_END)
    lengths = np.diff(np.flatnonzero(is_end), prepend=-1)
    places = spans(np.zeros_like(lengths), lengths)[1]
    starts = np.append(0, np.minimum(lengths, MAX_SEGMENTS + 1).cumsum())
    return inventory, ids[is_end | (places < MAX_SEGMENTS)], starts


def _folded(segment: str) -> str:
    # Syllabaries and logograms have thousands of signs: too many to learn about one by one.
    wide = unicodedata.east_asian_width(segment[0]) == "W"
    return sound_of(segment).name[0] if wide else segment.lower()


class _Contexts:
    """The values that feature templates name, at each position.

    A cluster is a run of vowels, or a run of other segments.
    """

    def __init__(self, inventory: list[str], ids: np.ndarray, starts: np.ndarray) -> None:
        self.starts, self.ends, lengths = starts[:-1], starts[1:] - 1, np.diff(starts)
        kinds = [sound_of(segment).kind for segment in inventory]
        state = np.array([kind == SoundClass.VOWEL for kind in kinds], np.int8)[ids]
        # A mark belongs to the cluster before it.
        marks = np.array([kind == SoundClass.MARK for kind in kinds])[ids]
        marks[self.starts] = False
        state[marks] = np.roll(state, 1)[marks]
        state[self.ends] = 2
        opens = np.diff(state, prepend=-1) != 0
        opens[self.starts] = True
        self.cluster = np.cumsum(opens) - 1
        self.first_cluster = self.cluster[self.starts] - (state[self.starts] == 1)
        self.rank = self.cluster - np.repeat(self.first_cluster, lengths)
        self.zone = np.minimum(self.rank, ZONES - 1)
        self.remaining = np.repeat(self.ends, lengths) - np.arange(len(ids))
        segment = _codes(inventory)[ids]
        letter = _codes([letters(segment)[0] for segment in inventory])[ids]
        previous, following = np.roll(letter, 1), np.roll(letter, -1)
        self.clusters = np.add.reduceat(
            _mix(segment, previous * ~opens), np.flatnonzero(opens), dtype=np.uint32
        )
        self.named = {
            "segment": segment,
            "letter": letter,
            "class": _codes(kinds)[ids],
            "long": segment != letter,
            "zone": self.zone,
            "early": self.zone < 2,
            "remaining": np.minimum(self.remaining, 5),
            "previous": previous,
            "next": following,
            "cluster": self.clusters[self.cluster],
            "next_vowels": self._cluster_at(self.cluster + 1 + state, self.remaining),
            "ending": np.where(self.remaining <= 5, self._suffixes(segment, lengths), 0),
        }

    def of_words(self) -> dict[str, np.ndarray]:
        """Each word's syllable count, and hashes of its last segments, first vowel runs and tail.

        The tail is the word from its second vowels on.
        """
        endings, lengths = self.named["ending"], self.ends - self.starts
        stems = np.add.reduceat((self.rank < 3) & (self.remaining > 0), self.starts, dtype=int)
        return {
            **{f"last{n}": endings[self.ends - np.minimum(n, lengths)] for n in (1, 2, 3)},
            "tail": endings[self.starts + stems],
            "syllables": np.minimum(self.rank[self.ends] // 2, 6),
            "vowels1": self._cluster_at(self.first_cluster + 1, lengths, self.starts),
            "vowels2": self._cluster_at(self.first_cluster + 3, lengths, self.starts),
        }

    def _cluster_at(
        self, wanted: np.ndarray, remaining: np.ndarray, origins: np.ndarray | None = None
    ) -> Hashes:
        """The hash of each cluster numbered in `wanted`, or of the end if the word ends first."""
        origins = np.arange(len(wanted)) if origins is None else origins
        return self.clusters[np.minimum(wanted, self.cluster[origins + remaining])]

    def _suffixes(self, segment: Hashes, lengths: np.ndarray) -> Hashes:
        totals = np.cumsum(_mix(segment, self.remaining)[::-1], dtype=np.uint32)[::-1]
        return totals - np.repeat(totals[self.ends], lengths)


def _hashed(contexts: dict[str, np.ndarray], features: Sequence[str], salt: str) -> Hashes:
    """An index into the weights for each position and template. Shape: (positions, templates)."""
    hashes = np.empty((len(next(iter(contexts.values()))), len(features)), np.uint32)
    for number, feature in enumerate(features):
        column = _codes([f"{salt} {number}"])
        for name in feature.split():
            column = _mix(column, contexts[name])
        hashes[:, number] = column & np.uint32(WEIGHT_COUNT - 1)
    return hashes


def _codes(texts: Sequence[str]) -> Hashes:
    return np.array([zlib.crc32(text.encode()) for text in texts], np.uint32)


def _mix(hashes: Hashes, values: np.ndarray) -> Hashes:
    mixed = (hashes * np.uint32(0x2C1B3C6D) + values.astype(np.uint32)) * np.uint32(0x9E3779B1)
    mixed ^= mixed >> np.uint32(15)
    return mixed
