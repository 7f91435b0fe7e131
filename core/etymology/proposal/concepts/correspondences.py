"""Learning the sound correspondences of all pairs of languages in a word list at once.

A concept's own words are left out of the counts that score it, so no guess confirms itself.
"""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from core.cognates.transfer.features import Floats, Indices, numbered
from core.etymology.proposal.concepts.word_list import Concept, EncodedList

# Pseudo-counts. The whole list is smoothed towards the network's weights, and each two languages
# towards the whole list.
_LIST_SMOOTHING, _PAIR_SMOOTHING = 30, 4


class _MatchCounts:
    """How often each two sounds are aligned, counted apart for each two groups of languages.

    `groups` and `sounds` have a number for each position of the list.
    """

    def __init__(self, groups: Indices, sounds: Indices, smoothing: float) -> None:
        _, first, self._keys = np.unique(groups << 32 | sounds, True, True)
        self._group, self._smoothing = groups[first], np.float32(smoothing)
        shares = np.bincount(self._keys) / np.bincount(groups)[self._group]
        self._shares = shares.astype(np.float32)
        self._counts = np.zeros((len(first),) * 2, np.float32)
        self._totals = np.zeros((len(first), groups.max() + 1), np.float32)
        self._own: dict[Concept, Floats] = {}

    def add(self, concept: Concept, matches: Floats) -> None:
        keys, local = np.unique(self._keys[concept.positions], return_inverse=True)
        own = _group_sums(local, _group_sums(local, matches).T)
        self._own[concept] = own
        self._counts[np.ix_(keys, keys)] += own
        self._totals[keys] += _group_sums(self._group[keys], own, self._totals.shape[1]).T

    def ratios(self, concept: Concept, prior: Floats) -> Floats:
        """For each two of the concept's positions, the ratio of observed to expected matches.

        The concept's own matches are left out, and the ratios are smoothed towards `prior`.
        """
        keys, local = np.unique(self._keys[concept.positions], return_inverse=True)
        own, group = self._own[concept], self._group[keys]
        others = np.maximum(self._counts[np.ix_(keys, keys)] - own, 0)
        own_totals = _group_sums(group, own, self._totals.shape[1]).T
        totals = np.maximum(self._totals[keys] - own_totals, 0)
        # The count expected if sounds were matched at random: the geometric mean of both ways.
        total, share = totals[:, group], self._shares[keys]
        expected = np.sqrt(total * share * (total * share).T)
        weight = self._smoothing * np.sqrt(np.outer(share, share))
        seen, kept = (_by_position(x / (expected + weight), local) for x in (others, weight))
        ratios: Floats = seen + kept * prior
        return ratios


class ListCorrespondences:
    """Each two languages' correspondences are smoothed towards the whole list's."""

    def __init__(self, listed: EncodedList, matches: Iterable[Floats]) -> None:
        words = listed.words
        placed = numbered((s.segment.letter, s.zone == 0) for s in words.symbols)[words.symbol]
        sounds = numbered(symbol.segment for symbol in words.symbols)[words.symbol]
        self._whole = _MatchCounts(np.zeros_like(placed), placed, _LIST_SMOOTHING)
        self._pairs = _MatchCounts(listed.language[words.word], sounds, _PAIR_SMOOTHING)
        for concept, own in zip(listed.concepts, matches, strict=True):
            self._whole.add(concept, own)
            self._pairs.add(concept, own)

    def ratios(self, concept: Concept, prior: Floats) -> tuple[Floats, Floats]:
        """Likelihood ratios of matching two positions, in the whole list and by language."""
        whole = self._whole.ratios(concept, prior)
        return whole, self._pairs.ratios(concept, whole)


def _by_position(table: Floats, keys: Indices) -> Floats:
    return table.take(keys, axis=0).take(keys, axis=1)


def _group_sums(groups: Indices, rows: Floats, count: int = 0) -> Floats:
    """The sum of each group's rows, for at least `count` groups."""
    shape = max(count, groups.max() + 1), len(groups)
    members = csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))), shape)
    sums: Floats = members @ rows
    return sums
