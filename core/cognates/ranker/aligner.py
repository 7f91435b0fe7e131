"""Scoring spellings: what sounds alike to begin with, plus the learned weights."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.cognates.ranker.contexts import LONGEST, Hashes, Spellings
from core.cognates.ranker.paths import PAIRED_FEATURES, PLAIN_FEATURES, list_features, score_pairs
from core.cognates.scorer import Rows
from core.text.sounds import Sound, SoundClass, likeness

Floats = NDArray[np.float32]

# Sounds late in a word are often endings: they say less, and are lost more easily.
_ZONE_WEIGHT = np.array([1.1, 1.0, 1.0, 0.6, 0.7], np.float32)
_CONSONANT_GAP = np.array([-2.5, 0, -2.0, 0, -1.6], np.float32)
_VOWEL_GAP = np.array([0, -1.2, 0, -0.9, -0.9], np.float32)
_MARK_GAP = -0.2
_ENDING_DISCOUNT = np.array([0, 0.5, 0.8, 1], np.float32)


class Side(NamedTuple):
    """`gaps` has the score of leaving each position unmatched, and `bases` each word's sum."""

    starts: NDArray[np.int64]
    symbols: NDArray[np.int32]
    gaps: Floats
    bases: Floats
    paired: Hashes


@dataclass(frozen=True, eq=False)
class Aligner:
    """Two lists of spellings under one set of weights. `table` scores each two symbols."""

    spellings: tuple[Spellings, Spellings]
    weights: Floats
    sides: tuple[Side, Side]
    table: Floats

    @classmethod
    def prepare(cls, a: Spellings, b: Spellings, weights: Floats) -> "Aligner":
        features = (
            a.paired[a.examples, None, :PLAIN_FEATURES] ^ b.paired[b.examples, :PLAIN_FEATURES]
        )
        table = _first_table(a, b) + weights[features].sum(axis=2)
        return cls((a, b), weights, (_side(a, weights), _side(b, weights)), table)

    def score(self, rows_a: Rows, rows_b: Rows) -> Floats:
        return self._score(rows_a, rows_b, np.empty((0, 0), np.int8))

    def align(self, rows_a: Rows, rows_b: Rows) -> tuple[Floats, NDArray[np.int8]]:
        """The scores, and for each segment of a the segment of b that it matches, or -1."""
        matches = np.full((len(rows_a), LONGEST + 1), -1, np.int8)
        return self._score(rows_a, rows_b, matches), matches

    def features(self, rows_a: Rows, rows_b: Rows) -> tuple[Hashes, NDArray[np.int64]]:
        """The weights that go into each pair's score, as `list_features` gives them."""
        _, matches = self.align(rows_a, rows_b)
        a, b = ((words.starts, words.paired, words.unpaired) for words in self.spellings)
        positions = np.diff(a[0])[rows_a].sum() + np.diff(b[0])[rows_b].sum()
        features = np.empty(positions * PAIRED_FEATURES, np.uint32)
        bounds = np.zeros(2 * len(rows_a) + 1, np.int64)
        list_features(rows_a, rows_b, matches, a, b, features, bounds)
        return features[: bounds[-1]], bounds

    def _score(self, rows_a: Rows, rows_b: Rows, matches: NDArray[np.int8]) -> Floats:
        a, b = map(tuple, self.sides)
        scores, best = np.empty(len(rows_a), np.float32), np.zeros((LONGEST + 1,) * 2, np.float32)
        score_pairs(rows_a, rows_b, a, b, self.table, self.weights, best, scores, matches)
        return scores


def _side(words: Spellings, weights: Floats) -> Side:
    kinds = np.array([sound.kind for sound in words.sounds])
    first = np.where(
        kinds == SoundClass.VOWEL, _VOWEL_GAP[words.zones], _CONSONANT_GAP[words.zones]
    )
    first[kinds == SoundClass.MARK] = _MARK_GAP
    gaps = first[words.symbols] * _ENDING_DISCOUNT.take(words.remaining, mode="clip")
    gaps += weights.take(words.unpaired) @ np.ones(words.unpaired.shape[1], np.float32)
    bases = np.add.reduceat(gaps, words.starts[:-1])
    return Side(words.starts, words.symbols, gaps, bases, words.paired)


def _first_table(a: Spellings, b: Spellings) -> Floats:
    """Log odds of each two symbols before anything is learned."""
    sounds_a, sounds_b = ({s: n for n, s in enumerate(dict.fromkeys(w.sounds))} for w in (a, b))
    scores = np.array([[_first_score(x, y) for y in sounds_b] for x in sounds_a], np.float32)
    table = scores[np.ix_([sounds_a[s] for s in a.sounds], [sounds_b[s] for s in b.sounds])]
    table *= np.sqrt(np.outer(_ZONE_WEIGHT[a.zones], _ZONE_WEIGHT[b.zones]))
    table += 0.2 * np.equal.outer(np.array(a.segments), np.array(b.segments))
    table -= 0.5 * np.not_equal.outer(a.zones, b.zones)
    return table


def _first_score(a: Sound, b: Sound) -> float:
    if a.kind == b.kind == SoundClass.MARK:
        return 0.2
    if a.kind == b.kind == SoundClass.VOWEL:
        return 2.5 * likeness(a, b) - 1.3
    return 5.5 * likeness(a, b) - 3.2
