"""What the sounds of two words of one concept say about their being cognate.

The classifier's weights depend on these columns, their order and the constants here, which are
judgements and not tuned.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from core.cognates.transfer import lattice
from core.cognates.transfer.features import Floats, Indices, WordFeatures, numbered
from core.etymology.proposal.concepts.correspondences import ListCorrespondences
from core.etymology.proposal.concepts.word_list import Concept, EncodedList
from core.text.sounds import SoundClass
from core.threads import one_blas_thread

# A pair with this alignment score starts at a probability of 50%. Pairs below the second number
# do not count towards the correspondences.
_EVEN_SCORE, _LEAST_COUNTED = 3, 0.05


class _Positions(NamedTuple):
    """For each position: its letter and sound class as numbers, and its place in the word."""

    letter: Indices
    kind: Indices
    is_consonant: np.ndarray
    opens_morpheme: np.ndarray
    before: Indices
    after: Indices

    @classmethod
    def of(cls, words: WordFeatures) -> "_Positions":
        kinds = np.array([symbol.segment.sound.kind for symbol in words.symbols])
        letters = numbered(symbol.segment.letter for symbol in words.symbols)
        sounds = (x[words.symbol] for x in (letters, numbered(kinds), kinds != SoundClass.VOWEL))
        at, starts = np.arange(len(words.word)), words.starts
        before, after = at - starts[words.word], starts[words.word + 1] - at - 1
        follows_break = words.contexts[:, -1] > 0
        return cls._make([*sounds, (before == 0) | follows_break, before, after])

    def within(self, concept: Concept) -> "_Positions":
        return _Positions(*(column[concept.positions] for column in self))


def pair_features(listed: EncodedList) -> list[Floats]:
    """For each concept, a row for each of its pairs."""
    scores = {x: x.scores(*_network_weights(listed, x)) for x in listed.concepts}
    learned = ListCorrespondences(listed, (_likely_matches(listed, x, scores[x]) for x in scores))
    positions = _Positions.of(listed.words)
    return [_features(listed, x, scores[x], learned, positions.within(x)) for x in scores]


def _network_weights(listed: EncodedList, concept: Concept) -> tuple[Floats, Floats]:
    """The transfer network's position and match weights, for the concept's own positions."""
    symbols = listed.words.symbol[concept.positions]
    return listed.position_weights[concept.positions], listed.table[symbols].take(symbols, axis=1)


def _likely_matches(listed: EncodedList, concept: Concept, scores: Floats) -> Floats:
    """The expected matches of the concept's pairs, each weighted by a first guess at cognacy."""
    guesses = expit(scores[concept.pairs] - _EVEN_SCORE)
    return concept.matches(*_network_weights(listed, concept), guesses * (guesses > _LEAST_COUNTED))


def _features(
    listed: EncodedList,
    concept: Concept,
    network_scores: Floats,
    learned: ListCorrespondences,
    positions: _Positions,
) -> Floats:
    """Four alignment scores for each pair, then its coverage features.

    The scores use the network's weights, those mixed with the learned correspondences, the whole
    list's correspondences, and the two languages'. Each also comes less either word's score with
    itself.
    """
    position_weights, table = _network_weights(listed, concept)
    in_list, by_language = learned.ratios(concept, table)
    plain, mixed = _global_alignment_weights(positions), np.sqrt(table * by_language)
    weightings = (position_weights, mixed), (plain, in_list), (plain, by_language)
    adapted = (concept.scores(*weights) for weights in weightings)
    columns = []
    for scores in (network_scores, *adapted):
        columns += [scores[concept.pairs], *concept.min_and_max(scores - np.diag(scores)[:, None])]
    matches = concept.matches(position_weights, mixed, np.ones(len(concept.pairs[0]), np.float32))
    columns += _coverage(concept, matches, np.log(by_language + 1e-3), positions)
    return np.column_stack([*columns, np.equal(*listed.languages_of(concept))]).astype(np.float32)


def _global_alignment_weights(positions: _Positions) -> Floats:
    """Position weights for aligning whole words, in which every unmatched segment costs."""
    weights = np.ones((len(positions.before), 4), np.float32)
    weights[:, lattice.GAP] = np.where(positions.is_consonant, 0.2, 0.4)
    weights[:, lattice.START] = 0.25**positions.before
    weights[:, lattice.STOP] = 0.4**positions.after
    return weights


@one_blas_thread()
def _coverage(
    concept: Concept, matches: Floats, regularity: Floats, positions: _Positions
) -> list[Floats]:
    """Which parts of the two words are aligned, and with what.

    `words` has a row for each word that marks its positions, so a product with it sums over them.
    """
    lengths, firsts = np.diff(concept.starts)[:, None], concept.starts[:-1]
    words = np.repeat(np.eye(len(lengths), dtype=np.float32), lengths[:, 0], axis=1)
    consonants, morphemes = words * positions.is_consonant, words @ positions.opens_morpheme
    # These four have the shape (positions, words).
    unmatched, regular = 1 - matches @ words.T, matches * regularity @ words.T
    same, alike = (matches * np.equal.outer(x, x) @ words.T for x in positions[:2])
    each_way = (
        _least_matched_morpheme(unmatched, positions, firsts) * (morphemes > 1)[:, None],
        np.log(lengths).repeat(len(lengths), axis=1),
        words @ unmatched / 2,
        words @ unmatched / lengths,
        consonants @ unmatched,
        unmatched[firsts],
        unmatched[concept.starts[1:] - 1],
        words * 0.6**positions.before @ unmatched,
        words @ same / lengths,
        regular[firsts],
    )
    mutual = (
        np.not_equal.outer(morphemes, morphemes),
        consonants @ alike,
        consonants @ same,
        consonants @ regular / 2,
        words @ regular / 2,
        consonants @ (matches * np.minimum(regularity, 0) @ words.T),
        np.equal.outer(positions.kind[firsts], positions.kind[firsts]),
    )
    return [
        *(column for matrix in each_way for column in concept.min_and_max(matrix)),
        *(np.mean(concept.min_and_max(matrix), axis=0) for matrix in mutual),
    ]


def _least_matched_morpheme(unmatched: Floats, positions: _Positions, firsts: Indices) -> Floats:
    """The unmatched share of each word's worst morpheme, against each other word."""
    openings = np.flatnonzero(positions.opens_morpheme)
    lengths = np.diff(openings, append=len(unmatched))[:, None]
    shares = np.add.reduceat(unmatched, openings) / lengths
    return np.maximum.reduceat(shares, np.searchsorted(openings, firsts))
