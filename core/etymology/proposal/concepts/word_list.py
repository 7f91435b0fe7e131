"""A word list of many languages, cut into concepts whose words are aligned with each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex

from core.cognates.ranker.glosses import spans
from core.cognates.transfer import lattice, model
from core.cognates.transfer.features import Floats, Indices, WordFeatures, numbered

# Judgements, not tuned.
_BALANCING_ROUNDS, _RANDOM_PARTNERS = 10, 60
_LETTER = regex.compile(r"[\p{Ll}\p{Lu}\p{Lo}]")
_LETTERS_A_SEGMENT = 1.7
_TONE = regex.compile("[⁰¹²³⁴-⁹₀-₉˥-˩]+")


class ListedForm(NamedTuple):
    language: str
    concept: str
    spelling: str


@dataclass(frozen=True, eq=False)
class Concept:
    """The `rows` of one concept's forms, and the `positions` of their segments in the whole list.

    Its word i has `positions[starts[i]:starts[i + 1]]`.
    """

    rows: Indices
    positions: Indices
    starts: Indices

    @cached_property
    def pairs(self) -> tuple[Indices, Indices]:
        """The indexes of each unordered pair of its words."""
        first, second = np.triu_indices(len(self.rows), 1)
        return first, second

    def square(self, values: np.ndarray, diagonal: float = 0) -> Floats:
        """A symmetric matrix over its words, from a value for each of `pairs`."""
        matrix = np.full((len(self.rows),) * 2, diagonal, np.float32)
        matrix[self.pairs] = matrix.T[self.pairs] = values
        return matrix

    def min_and_max(self, matrix: np.ndarray) -> list[Floats]:
        """For each pair (i, j), the lower and the higher of `matrix[i, j]` and `matrix[j, i]`.

        This turns a directed feature into two that do not depend on the words' order.
        """
        cells = matrix[self.pairs], matrix.T[self.pairs]
        return [np.minimum(*cells), np.maximum(*cells)]

    def scores(self, position_weights: Floats, table: Floats) -> Floats:
        """The log of the summed weight of all alignments of each two words. Shape: (words, words).

        The weights are as in `lattice`, with a row for each of the concept's positions.
        """
        first, second = np.triu_indices(len(self.rows))
        matrix = np.empty((len(self.rows),) * 2, np.float32)
        totals = lattice.log_totals(first, second, *self._weights(position_weights, table))
        matrix[first, second] = matrix[second, first] = totals
        return matrix

    def matches(self, position_weights: Floats, table: Floats, weights: Floats) -> Floats:
        """The probability that two positions are aligned, times the weight of their pair."""
        counted = np.flatnonzero(weights)
        first, second = (side[counted] for side in self.pairs)
        sides = self._weights(position_weights, table)
        upper = lattice.expected_counts(first, second, weights[counted], *sides)[0]
        both: Floats = upper + upper.T
        return both

    def _weights(self, position_weights: Floats, table: Floats) -> lattice.Weights:
        side = self.starts, np.arange(len(self.positions)), position_weights
        return side, side, np.ascontiguousarray(table, np.float32)


@dataclass(frozen=True, eq=False)
class EncodedList:
    """A word list ready for alignment. `language` has the number of each form's language.

    `position_weights` and `table`, which weighs the match of two sounds, come from the transfer
    network. They are scaled so that `table` has likelihood ratios and random pairs score about 0.
    """

    words: WordFeatures
    language: Indices
    concepts: list[Concept]
    position_weights: Floats
    table: Floats

    @classmethod
    def of(cls, forms: Sequence[ListedForm]) -> "EncodedList":
        spellings = _with_breaks([form.spelling for form in forms])
        words, network = WordFeatures.of(spellings), model.shipped_network()
        language = numbered(form.language for form in forms)
        position_weights = np.empty((len(words.word), 4), np.float32)
        # Each language is read alone, since its affixes are its own.
        for rows in _groups(language):
            own = WordFeatures.of([spellings[row] for row in rows])
            position_weights[_concept(words, rows).positions] = network.position_weights(own)
        concepts = [_concept(words, rows) for rows in _groups(numbered(f.concept for f in forms))]
        table = network.match_weights(words)
        scales = _sinkhorn_scales(table, words.shares)
        position_weights[:, lattice.MATCH] /= scales[words.symbol]
        table *= np.outer(scales, scales)
        background = _background_scores(words, position_weights, table)
        position_weights[:, lattice.START] /= np.exp(background)[words.word]
        return cls(words, language, concepts, position_weights, table)

    def language_means(self, values: Sequence[np.ndarray]) -> Floats:
        """For each two languages, the mean of their pairs' values, smoothed towards that of all."""
        count = self.language.max() + 1
        sums, pairs = np.zeros((2, count * count))
        for concept, own in zip(self.concepts, values, strict=True):
            first, second = self.languages_of(concept)
            np.add.at(sums, first * count + second, own)
            np.add.at(pairs, first * count + second, 1)
        sums, pairs = (x.reshape(count, count) + x.reshape(count, count).T for x in (sums, pairs))
        return np.asarray((sums + 3 * sums.sum() / (pairs.sum() + 1)) / (pairs + 3), np.float32)

    def languages_of(self, concept: Concept) -> tuple[Indices, Indices]:
        first, second = (self.language[concept.rows[side]] for side in concept.pairs)
        return first, second


def _with_breaks(spellings: Sequence[str]) -> list[str]:
    """The spellings, with a morpheme break only between words and after a syllable's tone.

    The marks between a stem and its affixes are dropped, and so are spaces between segments.
    """
    parts = [part for spelling in spellings for part in spelling.split()]
    is_segmented = len(_LETTER.findall("".join(parts))) <= _LETTERS_A_SEGMENT * len(parts)
    dropped = str.maketrans("", "", "+- " if is_segmented else "+-")
    return [_TONE.sub("_", spelling.translate(dropped)) for spelling in spellings]


def _sinkhorn_scales(table: Floats, shares: Floats) -> Floats:
    """The factors that make the table one of likelihood ratios (Sinkhorn's algorithm)."""
    scales = np.ones_like(shares)
    for _ in range(_BALANCING_ROUNDS):
        scales = np.sqrt(scales / (table @ (scales * shares)))
    return scales


def _background_scores(words: WordFeatures, position_weights: Floats, table: Floats) -> Floats:
    """How much each word adds to its score with a random partner, to be taken off its scores.

    This fits score(a, b) = background(a) + background(b) to random pairs.
    """
    own = np.repeat(np.arange(len(words)), _RANDOM_PARTNERS)
    others = np.random.default_rng(0).permutation(own)
    side = words.starts, words.symbol, position_weights
    scores = lattice.log_totals(own, others, side, side, table)
    means = np.full(len(words), scores.mean() / 2)
    for _ in range(3):  # A partner's part is taken out, so that it adds no noise.
        means = (means + np.bincount(own, scores - means[others]) / _RANDOM_PARTNERS) / 2
    return means.astype(np.float32)


def _groups(numbers: Indices) -> list[Indices]:
    """For each number from 0 up, the indexes at which it occurs."""
    return np.split(np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers))[:-1])


def _concept(words: WordFeatures, rows: Indices) -> Concept:
    starts, stops = words.starts[rows], words.starts[rows + 1]
    return Concept(rows, spans(starts, stops)[1], np.append(0, np.cumsum(stops - starts)))
