"""Scoring two spellings by their best alignment: phonetic similarity plus learned weights."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.cognates.ranker.alignment_kernels import (
    BASIC_FEATURES,
    PAIRED_FEATURES,
    add_gap_weights,
    list_features,
    score_pairs,
)
from core.cognates.ranker.feature_hashing import MAX_SEGMENTS, EncodedSpellings, Hashes
from core.cognates.ranker.glosses import spans
from core.cognates.scorer import Rows
from core.text.sounds import Sound, SoundClass, likeness

Floats = NDArray[np.float32]

# Scores before learning, one for each zone. Sounds late in a word are often endings: they say less,
# and are lost more easily. These and the numbers in `_initial_score` are the sound tables, chosen
# on the development data (see docs/methods/cognates.md).
_ZONE_WEIGHT = np.array([1.1, 1.0, 1.0, 0.6, 0.7], np.float32)
_CONSONANT_GAP = np.array([-2.5, 0, -2.0, 0, -1.6], np.float32)
_VOWEL_GAP = np.array([0, -1.2, 0, -0.9, -0.9], np.float32)
_MARK_GAP = -0.2
_GAP_FACTOR_NEAR_END = np.array([0, 0.5, 0.8, 1], np.float32)


class AlignerSide(NamedTuple):
    """One language's words as the kernels read them. See `EncodedSpellings` for the layout.

    `gaps` is the score of leaving each position unmatched, shape (positions,). `bases` is the sum
    of a word's gaps, which is its score if nothing matches, shape (words,).
    """

    starts: NDArray[np.int64]
    symbols: NDArray[np.int32]
    gaps: Floats
    bases: Floats
    paired: Hashes

    def only(self, rows: Rows) -> "AlignerSide":
        starts, stops = self.starts[rows], self.starts[rows + 1]
        positions, offsets = spans(starts, stops)[1], np.append(0, np.cumsum(stops - starts))
        symbols, gaps, paired = (x[positions] for x in (self.symbols, self.gaps, self.paired))
        return AlignerSide(offsets, symbols, gaps, self.bases[rows], paired)


@dataclass(frozen=True, eq=False)
class Aligner:
    """Aligns and scores pairs from two word lists under one weight vector.

    `table[s, t]` is the log odds of matching symbol s of language a with symbol t of language b.
    """

    spellings: tuple[EncodedSpellings, EncodedSpellings]
    weights: Floats
    sides: tuple[AlignerSide, AlignerSide]
    table: Floats

    @classmethod
    def prepare(cls, a: EncodedSpellings, b: EncodedSpellings, weights: Floats) -> "Aligner":
        features = (
            a.paired[a.sample_positions, None, :BASIC_FEATURES]
            ^ b.paired[b.sample_positions, :BASIC_FEATURES]
        )
        table = _initial_table(a, b) + weights[features].sum(axis=2)
        return cls((a, b), weights, (_side(a, weights), _side(b, weights)), table)

    def score(self, rows_a: Rows, rows_b: Rows) -> Floats:
        """The spelling's contribution to each pair's log odds. Shape: (pairs,)."""
        return self._score(rows_a, rows_b, np.empty((0, 0), np.int8))

    def align(self, rows_a: Rows, rows_b: Rows) -> tuple[Floats, NDArray[np.int8]]:
        """The scores, and `matches[pair, i]`: the segment of b aligned with a's i, or -1."""
        matches = np.full((len(rows_a), MAX_SEGMENTS + 1), -1, np.int8)
        return self._score(rows_a, rows_b, matches), matches

    def features(self, rows_a: Rows, rows_b: Rows) -> tuple[Hashes, NDArray[np.int64]]:
        """The indices of the weights that sum to each pair's score. See `list_features`."""
        _, matches = self.align(rows_a, rows_b)
        a, b = ((words.starts, words.paired, words.unpaired) for words in self.spellings)
        positions = np.diff(a[0])[rows_a].sum() + np.diff(b[0])[rows_b].sum()
        features = np.empty(positions * PAIRED_FEATURES, np.uint32)
        bounds = np.zeros(2 * len(rows_a) + 1, np.int64)
        list_features(rows_a, rows_b, matches, a, b, features, bounds)
        return features[: bounds[-1]], bounds

    def _score(self, rows_a: Rows, rows_b: Rows, matches: NDArray[np.int8]) -> Floats:
        a, b = map(tuple, self.sides)
        scores, best = (
            np.empty(len(rows_a), np.float32),
            np.zeros((MAX_SEGMENTS + 1,) * 2, np.float32),
        )
        score_pairs(rows_a, rows_b, a, b, self.table, self.weights, best, scores, matches)
        return scores


def _side(words: EncodedSpellings, weights: Floats) -> AlignerSide:
    kinds = np.array([sound.kind for sound in words.sounds])
    initial = np.where(
        kinds == SoundClass.VOWEL, _VOWEL_GAP[words.zones], _CONSONANT_GAP[words.zones]
    )
    initial[kinds == SoundClass.MARK] = _MARK_GAP
    gaps = initial[words.symbols] * _GAP_FACTOR_NEAR_END.take(words.remaining, mode="clip")
    add_gap_weights(words.unpaired, weights, gaps)
    bases = np.add.reduceat(gaps, words.starts[:-1])
    return AlignerSide(words.starts, words.symbols, gaps, bases, words.paired)


def _initial_table(a: EncodedSpellings, b: EncodedSpellings) -> Floats:
    """Log odds of each match from phonetic similarity alone. Shape: (a's symbols, b's symbols)."""
    sounds_a, sounds_b = ({s: n for n, s in enumerate(dict.fromkeys(w.sounds))} for w in (a, b))
    scores = np.array([[_initial_score(x, y) for y in sounds_b] for x in sounds_a], np.float32)
    table = scores[np.ix_([sounds_a[s] for s in a.sounds], [sounds_b[s] for s in b.sounds])]
    table *= np.sqrt(np.outer(_ZONE_WEIGHT[a.zones], _ZONE_WEIGHT[b.zones]))
    table += 0.2 * np.equal.outer(np.array(a.segments), np.array(b.segments))
    table -= 0.5 * np.not_equal.outer(a.zones, b.zones)
    return table


@lru_cache(maxsize=1 << 15)
def _initial_score(a: Sound, b: Sound) -> float:
    if a.kind == b.kind == SoundClass.MARK:
        return 0.2
    if a.kind == b.kind == SoundClass.VOWEL:
        return 2.5 * likeness(a, b) - 1.3
    return 5.5 * likeness(a, b) - 3.2
