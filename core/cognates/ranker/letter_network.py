"""A small neural network that writes a word's cognate segment by segment, along an alignment.

It is a joint model (Devlin et al. 2014): one hidden layer reads a window of the source word and the
last segments written. So it learns laws that depend on several segments of both words at once,
such as a vowel's length on the next consonant's, which the log-linear weights cannot. Training
keeps its outputs close to log probabilities, so scoring needs no softmax.
"""

import zlib
from dataclasses import dataclass, replace

import numpy as np
from numba import njit
from numpy.typing import NDArray

from core.cognates.ranker.aligner import Aligner, Floats
from core.cognates.ranker.feature_hashing import EncodedSpellings
from core.cognates.ranker.words import places_of
from core.cognates.scorer import Rows

Alphabet = NDArray[np.int64]
"""Checksums of the segments that a network knows, the commonest first."""
EditSteps = NDArray[np.int32]
"""A row for each step of writing a word: the pair's index, the action, then the inputs."""

# Sizes and rates were chosen on the development data (see docs/methods/cognates.md).
_HIDDEN, _LEARNING_RATE, _NORMALISATION_WEIGHT = 64, 0.04, 0.2
_KEPT_SHARE, _DROPOUT_MASKS = 0.75, 1009
_SMALLEST_GRADIENT = 0.003
# Segments are numbered from 2: 0 is the word's edge, and 1 any segment outside the alphabet.
_SEGMENT_IDS = 64
_BEFORE, _WINDOW, _WRITTEN, _FURTHEST = 2, 6, 3, 6
_INPUTS = _WINDOW + _WRITTEN + 3
# An action is one of these plus the id of the segment that it writes. Matching the edges ends.
_MATCH, _INSERT = 0, _SEGMENT_IDS
_DELETE = _INSERT
_ACTIONS = 2 * _SEGMENT_IDS


@dataclass(frozen=True, eq=False)
class LetterNetwork:
    """Two networks: index 0 of each array writes language b from a, and index 1 writes a from b.

    Shapes: `embeddings` (2, inputs x segment ids, hidden), `outputs` (2, actions, hidden), `biases`
    (2, actions).
    """

    alphabet_a: Alphabet
    alphabet_b: Alphabet
    embeddings: Floats
    outputs: Floats
    biases: Floats

    @classmethod
    def untrained(
        cls, a: EncodedSpellings, b: EncodedSpellings, generator: np.random.Generator
    ) -> "LetterNetwork":
        embeddings, outputs = (
            generator.normal(0, 0.1, (2, rows, _HIDDEN)).astype(np.float32)
            for rows in (_INPUTS * _SEGMENT_IDS, _ACTIONS)
        )
        biases = np.full((2, _ACTIONS), -np.log(_ACTIONS), np.float32)
        return cls(_alphabet(a), _alphabet(b), embeddings, outputs, biases)

    @classmethod
    def empty(cls) -> "LetterNetwork":
        return cls(*np.empty((2, 0), np.int64), *np.empty((3, 0), np.float32))

    def steps(self, aligner: Aligner, rows_a: Rows, rows_b: Rows) -> list[EditSteps]:
        """The steps that write each pair's word b from its word a, and those that write a."""
        matches = aligner.align(rows_a, rows_b)[1]
        a, b = (
            (rows, words.starts, words.symbols, _segment_ids(words, alphabet))
            for rows, words, alphabet in zip(
                (rows_a, rows_b), aligner.spellings, (self.alphabet_a, self.alphabet_b), strict=True
            )
        )
        return [_list_steps(a, b, matches, False), _list_steps(b, a, matches, True)]

    def log_probabilities(self, steps: list[EditSteps], pair_count: int) -> Floats:
        """log P(b | a) + log P(a | b) for each pair, along its alignment. Shape: (pairs,)."""
        totals = np.zeros(pair_count, np.float32)
        for own in zip(steps, self.embeddings, self.outputs, self.biases, strict=True):
            _add_scores(*own, totals)
        return totals

    def trained(
        self,
        steps: list[EditSteps],
        weights: np.ndarray,
        epochs: float,
        generator: np.random.Generator,
    ) -> "LetterNetwork":
        """A copy after gradient descent, which takes pair i `epochs * weights[i]` times."""
        arrays = self.embeddings.copy(), self.outputs.copy(), self.biases.copy()
        masks = generator.random((_DROPOUT_MASKS, _HIDDEN)) < _KEPT_SHARE
        for own, *parameters in zip(steps, *arrays, strict=True):
            times = epochs * weights[own[:, 0]] + generator.random(len(own))
            order = generator.permutation(np.repeat(np.arange(len(own)), times.astype(int)))
            _descend(own, order, (masks / _KEPT_SHARE).astype(np.float32), *parameters)
        return replace(self, embeddings=arrays[0], outputs=arrays[1], biases=arrays[2])


def _checksums(words: EncodedSpellings) -> Alphabet:
    return np.array([zlib.crc32(segment.encode()) for segment in words.segments], np.int64)


def _alphabet(words: EncodedSpellings) -> Alphabet:
    segments, of_symbol = np.unique(_checksums(words), return_inverse=True)
    counts = np.bincount(of_symbol, np.bincount(words.symbols))
    return segments[np.argsort(-counts, kind="stable")[: _SEGMENT_IDS - 2]]


def _segment_ids(words: EncodedSpellings, alphabet: Alphabet) -> np.ndarray:
    """The network's id for each of the words' symbols."""
    return places_of(_checksums(words), alphabet) + 2


@njit(nogil=True, cache=True)
def _list_steps(
    source: tuple[np.ndarray, ...], target: tuple[np.ndarray, ...], matches: np.ndarray, flip: bool
) -> np.ndarray:
    """`matches` is from `Aligner.align`. With `flip`, the source is the aligner's language b."""
    rows_x, starts_x, symbols_x, ids_x = source
    rows_y, starts_y, symbols_y, ids_y = target
    most = 0
    for pair in range(len(rows_x)):
        most += starts_x[rows_x[pair] + 1] - starts_x[rows_x[pair]]
        most += starts_y[rows_y[pair] + 1] - starts_y[rows_y[pair]]
    steps, partners, count = np.empty((most, 2 + _INPUTS), np.int32), np.empty(64, np.int64), 0
    for pair in range(len(rows_x)):
        x, y = starts_x[rows_x[pair]], starts_y[rows_y[pair]]
        n, m = starts_x[rows_x[pair] + 1] - x - 1, starts_y[rows_y[pair] + 1] - y - 1
        for i in range(n):
            partners[i] = -1 if flip else matches[pair, i]
        for j in range(m if flip else 0):
            if matches[pair, j] >= 0:
                partners[matches[pair, j]] = j
        partners[n], i, j, last = m, 0, 0, 0
        while i <= n:
            step, count = steps[count], count + 1
            for k in range(_WINDOW):
                place = i - _BEFORE + k
                step[2 + k] = ids_x[symbols_x[x + place]] if 0 <= place < n else 0
            for k in range(_WRITTEN):
                step[2 + _WINDOW + k] = ids_y[symbols_y[y + j - 1 - k]] if j > k else 0
            step[-3], step[-2], step[-1] = min(i, _FURTHEST), min(n - i, _FURTHEST), last
            step[0], written = pair, ids_y[symbols_y[y + j]] if j < m else 0
            if partners[i] < 0:
                step[1], i, last = _DELETE, i + 1, 1
            elif partners[i] > j:
                step[1], j, last = _INSERT + written, j + 1, 2
            else:
                step[1], i, j, last = _MATCH + written, i + 1, j + 1, 0
    return steps[:count]


@njit(inline="always")
def _fill_hidden(steps: np.ndarray, step: int, embeddings: np.ndarray, hidden: np.ndarray) -> None:
    for unit in range(_HIDDEN):
        hidden[unit] = 0
    for k in range(_INPUTS):
        row = np.uint64(k * _SEGMENT_IDS + steps[step, 2 + k])
        for unit in range(_HIDDEN):
            hidden[unit] += embeddings[row, unit]


@njit(nogil=True, cache=True, fastmath=True)
def _add_scores(
    steps: np.ndarray,
    embeddings: np.ndarray,
    outputs: np.ndarray,
    biases: np.ndarray,
    totals: np.ndarray,
) -> None:
    hidden = np.empty(_HIDDEN, np.float32)
    for step in range(len(steps)):
        _fill_hidden(steps, step, embeddings, hidden)
        action = np.uint64(steps[step, 1])
        score = biases[action]
        for unit in range(_HIDDEN):
            score += outputs[action, unit] * max(hidden[unit], np.float32(0))
        totals[steps[step, 0]] += score


@njit(nogil=True, cache=True, fastmath=True)
def _descend(
    steps: np.ndarray,
    order: np.ndarray,
    masks: np.ndarray,
    embeddings: np.ndarray,
    outputs: np.ndarray,
    biases: np.ndarray,
) -> None:
    """Minimise the cross-entropy plus a penalty on the squared log of the softmax's denominator."""
    hidden, gradient = np.empty(_HIDDEN, np.float32), np.empty(_HIDDEN, np.float32)
    odds = np.empty(_ACTIONS, np.float32)
    for done, step in enumerate(order):
        rate, total = np.float32(_LEARNING_RATE * (1 - done / len(order))), np.float32(0)
        _fill_hidden(steps, step, embeddings, hidden)
        for unit in range(_HIDDEN):
            hidden[unit] = max(hidden[unit], np.float32(0)) * masks[done % len(masks), unit]
            gradient[unit] = 0
        for action in range(_ACTIONS):
            score = biases[action]
            for unit in range(_HIDDEN):
                score += outputs[action, unit] * hidden[unit]
            odds[action] = np.exp(min(max(score, np.float32(-30)), np.float32(30)))
            total += odds[action]
        scale = np.float32((1 + 2 * _NORMALISATION_WEIGHT * np.log(total)) / total)
        for action in range(_ACTIONS):
            slope = odds[action] * scale - np.float32(action == steps[step, 1])
            if abs(slope) > _SMALLEST_GRADIENT:
                biases[action] -= rate * slope
                for unit in range(_HIDDEN):
                    gradient[unit] += rate * slope * outputs[action, unit]
                    outputs[action, unit] -= rate * slope * hidden[unit]
        for k in range(_INPUTS):
            row = np.uint64(k * _SEGMENT_IDS + steps[step, 2 + k])
            for unit in range(_HIDDEN):
                embeddings[row, unit] -= gradient[unit] * np.float32(hidden[unit] > 0)
