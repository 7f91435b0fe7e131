"""What the likely cognates of two lists say about their sounds, for the network's second pass.

Each word's own pairs are left out of the counts that it is shown. So no guess confirms itself.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import logit

from core.cognates.transfer import lattice
from core.cognates.transfer.features import Floats, Indices, WordFeatures, ZonedSegment, numbered

_LEAST_PROBABILITY = 0.01
_FARTHEST = 4
# Correspondences are counted at three levels of detail.
_LEVELS: tuple[Callable[[ZonedSegment], Hashable], ...] = (
    lambda symbol: (symbol.segment, symbol.zone == 0),
    lambda symbol: symbol.segment.letter,
    lambda symbol: (symbol.segment.sound.kind, min(symbol.zone, 2)),
)


class PairStatistics(NamedTuple):
    """`correspondences` has the shape (a's positions, b's symbols, features).

    `survival` has each side's (positions, features): how often such a position is matched at all.
    `cognate_share` is the log of the share of words that seem to have a cognate, centred.
    """

    correspondences: Floats
    survival: tuple[Floats, Floats]
    cognate_share: float


def pair_statistics(
    a: WordFeatures, b: WordFeatures, weights: lattice.Weights, probabilities: Floats
) -> PairStatistics:
    """Count over all alignments of all pairs, each pair weighted by its probability."""
    rows = np.nonzero(probabilities > _LEAST_PROBABILITY)
    matches, uses_a, uses_b = lattice.expected_counts(*rows, probabilities[rows], *weights)
    counts = [column for level in _LEVELS for column in _counts(a, b, matches, level)]
    survival = (
        _survival(a, uses_a[:, lattice.MATCH], probabilities.sum(axis=1)),
        _survival(b, uses_b[:, lattice.MATCH], probabilities.sum(axis=0)),
    )
    share = np.log((probabilities.sum() + 1) / min(probabilities.shape)) + 1.5
    return PairStatistics(np.stack(counts, axis=-1), survival, float(share))


def _counts(
    a: WordFeatures, b: WordFeatures, matches: Floats, level: Callable[[ZonedSegment], Hashable]
) -> list[Floats]:
    """The log count of each correspondence, and the two that chance gives from either side."""
    groups_a, groups_b = (numbered(map(level, side.symbols)) for side in (a, b))
    group = groups_a[a.symbol]
    matches = _summed(groups_b, matches.T).T
    totals = _summed(group, matches)
    in_word = np.unique(a.word * len(totals) + group, return_inverse=True)[1]
    others = np.maximum(totals[group] - _summed(in_word, matches)[in_word], 0)
    chance = (
        others.sum(axis=1, keepdims=True) * _summed(groups_b, b.shares),
        _summed(groups_a, a.shares)[group, None] * totals.sum(axis=0),
    )
    return [np.log(counts + np.float32(0.5))[:, groups_b] for counts in (others, *chance)]


def _survival(words: WordFeatures, matched: Floats, has_cognate: Floats) -> Floats:
    """The log odds that a position is matched, by its distance from each end and by its symbol."""
    exposed, places = has_cognate[words.word], np.arange(len(matched))
    before = np.minimum(places - words.starts[words.word], _FARTHEST)
    after = np.minimum(words.starts[words.word + 1] - places - 1, _FARTHEST)
    usual = (matched.sum() + 1) / (exposed.sum() + 2)
    columns = [np.full(len(places), logit(usual))]
    for group in (before, after, words.symbol, words.symbol * (_FARTHEST + 1) + after):
        hits = np.maximum(np.bincount(group, matched)[group] - matched, 0)
        trials = np.maximum(np.bincount(group, exposed)[group] - exposed, hits)
        columns.append(logit((hits + 2 * usual) / (trials + 2)) - logit(usual))
    return np.stack(columns, axis=1, dtype=np.float32)


def _summed(groups: Indices, rows: Floats) -> Floats:
    members = csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))
    sums: Floats = members @ rows
    return sums
