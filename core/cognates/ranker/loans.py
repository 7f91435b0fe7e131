"""Telling loans from inherited words, among pairs that are related.

A loan has missed the sound changes before it, so its root is more like its partner's, and it tends
to be longer. That gives the prior log odds. A logistic regression on the roots' correspondences
corrects them from the pairs that were confirmed as cognates or as loans.
"""

import zlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import expit

from core.cognates.ranker.aligner import Floats
from core.cognates.ranker.cluster_model import WeightedPairs
from core.cognates.ranker.feature_hashing import WEIGHT_COUNT, EncodedSpellings
from core.cognates.ranker.learning import LabelledRows
from core.cognates.ranker.words import cached_per_vocabulary
from core.cognates.scorer import Probabilities, Rows
from core.text.sounds import Sound, SoundClass, likeness

Sides = tuple[EncodedSpellings, EncodedSpellings]

# Chosen on the development data (see docs/methods/laws.md). Log odds for the likeness of the
# initial consonants, the first vowels, the consonants after them and the second vowels.
_LIKENESS_WEIGHTS = np.array([1.7, 2.5, 1.7, 0.8], np.float32)
_LENGTH_WEIGHT, _LONGEST = 0.2, 9
_TYPICAL_PAIR = -0.5
_WEIGHT_VARIANCE, _BIAS_VARIANCE = 0.7, 4.0
# What it takes to tell: this many decisions of each kind or, without them, this many likely pairs
# whose slots' likeness is correlated this much.
_FEWEST_DECISIONS, _FEWEST_PAIRS, _LEAST_CORRELATION = 3, 300, 0.08
_SWEEPS, _BLOCK = 25, 8000
_SLOTS = len(_LIKENESS_WEIGHTS)


@dataclass(frozen=True, eq=False)
class Layers:
    """`weights` are indexed by hashed correspondences. `bias` is NaN if loans cannot be told."""

    weights: Floats
    bias: float

    @classmethod
    def fit(cls, sides: Sides, guesses: WeightedPairs, labelled: LabelledRows) -> "Layers":
        """`guesses` are the likely pairs that self-training found."""
        weights, decided = np.zeros(WEIGHT_COUNT, np.float32), labelled.related
        loans = set(map(tuple, labelled.loans.tolist()))
        is_loan = np.array([pair in loans for pair in map(tuple, decided.tolist())], bool)
        has_both = min(is_loan.sum(), (~is_loan).sum()) >= _FEWEST_DECISIONS
        if not (has_both or _has_two_layers(sides, guesses)):
            return cls(weights, float("nan"))
        related = np.concatenate([guesses.pairs, decided])
        shares = np.concatenate([guesses.weights, np.ones(len(decided), np.float32)])
        bias = _TYPICAL_PAIR - float(np.average(_prior(sides, *related.T), weights=shares))
        if len(decided):
            features, prior = _features(sides, *decided.T), _prior(sides, *decided.T) + bias
            bias += _regress(features, prior, is_loan, weights)
        return cls(weights, bias)

    def probabilities(self, sides: Sides, rows_a: Rows, rows_b: Rows) -> Probabilities:
        """That each pair, if related, is a loan. NaN if that cannot be told."""
        if np.isnan(self.bias):
            return np.full(len(rows_a), np.nan, np.float32)
        found = np.empty(len(rows_a), np.float32)
        for start in range(0, len(found), _BLOCK):
            x, y = rows_a[start : start + _BLOCK], rows_b[start : start + _BLOCK]
            learned = self.weights.take(_features(sides, x, y)).sum(axis=0)
            found[start : start + _BLOCK] = expit(_prior(sides, x, y) + learned + self.bias)
        return found


@dataclass(frozen=True, eq=False)
class _RootShapes:
    """Every word's root in the cluster model's slots. The last axis of each array is the word.

    `outer[slot]` has the slot's first and last sound, as 0 for none or 1 + its place in `sounds`.
    `hashes` has a row for each feature.
    """

    sounds: tuple[Sound, ...]
    outer: np.ndarray
    hashes: np.ndarray
    lengths: np.ndarray


@cached_per_vocabulary
def _shapes(words: EncodedSpellings) -> _RootShapes:
    def hashed(texts: list[str]) -> np.ndarray:
        return np.array([zlib.crc32(x.encode()) for x in texts], np.uint32)[words.symbols]

    sounds = tuple(dict.fromkeys(words.sounds))
    bounds = words.zone_bounds(np.arange(len(words.starts) - 1)).T
    is_sound = np.array([sound.kind != SoundClass.MARK for sound in words.sounds])[words.symbols]
    # The positions without the marks, and where each slot starts among them.
    positions = np.append(np.flatnonzero(is_sound), 0)
    starts = np.append(0, np.cumsum(is_sound))[bounds]
    low, high = starts[:_SLOTS], starts[1 : _SLOTS + 1]
    ends, is_filled = positions[np.stack([low, high - 1], axis=1)], (high > low)[:, None]
    outer = np.array([sounds.index(sound) + 1 for sound in words.sounds])[words.symbols[ends]]
    first, last = (hashed([x[:1] for x in words.segments])[ends] * is_filled).transpose(1, 0, 2)
    plain = first * np.uint32(31) + last
    sums = np.append(np.uint32(0), np.cumsum(hashed(words.segments), dtype=np.uint32))
    written = np.diff(sums[bounds[: _SLOTS + 1]], axis=0) + plain
    conditioned = plain[1] * np.uint32(31) + first[3]
    features = (written[0], written[1], *plain[1:], conditioned, first[1], first[2], last[2])
    hashes = np.stack(features) + np.arange(len(features), dtype=np.uint32)[:, None]
    return _RootShapes(sounds, (outer * is_filled).astype(np.int32), hashes, starts[-1] - starts[0])


def _features(sides: Sides, rows_a: Rows, rows_b: Rows) -> np.ndarray:
    """Indices of weights. Shape: (features, pairs)."""
    a, b = map(_shapes, sides)
    mixed = a.hashes.take(rows_a, axis=1) * np.uint32(0x9E3779B1) + b.hashes.take(rows_b, axis=1)
    return mixed * np.uint32(0x85EBCA6B) // np.uint32(2**32 // WEIGHT_COUNT)


def _prior(sides: Sides, rows_a: Rows, rows_b: Rows) -> Floats:
    a, b = map(_shapes, sides)
    shorter = np.minimum(a.lengths[rows_a], b.lengths[rows_b]).clip(0, _LONGEST)
    prior: Floats = _LIKENESS_WEIGHTS @ _likeness(sides, rows_a, rows_b) + _LENGTH_WEIGHT * shorter
    return prior


def _likeness(sides: Sides, rows_a: Rows, rows_b: Rows) -> Floats:
    """The mean likeness of a slot's outer sounds to their best match. Shape: (slots, pairs)."""
    a, b = map(_shapes, sides)
    table = _likeness_table(a.sounds, b.sounds)
    x, y = a.outer.take(rows_a, axis=2) * table.shape[1], b.outer.take(rows_b, axis=2)
    cells = table.take(x[:, :, None] + y[:, None])
    mean: Floats = (cells.max(axis=1) + cells.max(axis=2)).sum(axis=1) / 4
    return mean


@lru_cache(maxsize=8)
def _likeness_table(a: tuple[Sound, ...], b: tuple[Sound, ...]) -> Floats:
    table = np.zeros((len(a) + 1, len(b) + 1), np.float32)
    table[0, 0], table[1:, 1:] = 1, [[likeness(x, y) for y in b] for x in a]
    return table


def _has_two_layers(sides: Sides, guesses: WeightedPairs) -> bool:
    """In one layer each slot goes its own way. In two, a root is alike throughout or not at all."""
    if guesses.weights.sum() < _FEWEST_PAIRS:
        return False
    covariance = np.cov(_likeness(sides, *guesses.pairs.T)[:3], aweights=guesses.weights)
    spread = np.sqrt(np.diag(covariance)) + 1e-3
    correlations = (covariance / np.outer(spread, spread))[np.triu_indices(3, 1)]
    return bool(correlations.mean() >= _LEAST_CORRELATION)


def _regress(features: np.ndarray, prior: Floats, is_loan: np.ndarray, weights: Floats) -> float:
    """Fit `weights` in place, by Newton steps on one feature at a time, and return the intercept.

    Steps are cut to 1, since a full one overshoots where the probabilities are near 0 or 1.
    """
    columns = [np.unique(row, return_inverse=True) for row in (0 * features[0], *features)]
    variances = [_BIAS_VARIANCE] + [_WEIGHT_VARIANCE] * len(features)
    fitted, log_odds = [np.zeros(len(places)) for places, _ in columns], prior.astype(float)
    for _ in range(_SWEEPS):
        for (_, ids), own, variance in zip(columns, fitted, variances, strict=True):
            p = expit(log_odds)
            gradient = np.bincount(ids, is_loan - p) - own / variance
            step = (gradient / (np.bincount(ids, p * (1 - p)) + 1 / variance)).clip(-1, 1)
            own += step
            log_odds += step[ids]
    for (places, _), own in zip(columns[1:], fitted[1:], strict=True):
        weights[places] += own
    return float(fitted[0][0])
