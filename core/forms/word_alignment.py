"""Word alignment by the model of fast_align (Dyer et al. 2013): IBM 2, favouring the diagonal."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import digamma

from core.forms.alignment import Pair
from core.forms.letters import Integers
from core.io import limits

SentencePair = tuple[list[str], list[str]]
Numbers = NDArray[np.int32]
Reals = NDArray[np.float32]

MOST_LINKS = 25_000_000
# These follow fast_align's defaults, and are not tuned.
_ROUNDS, _DIAGONAL_TENSION, _UNALIGNED, _DIRICHLET_ALPHA = 5, 4.0, 0.08, 0.01


class _Text(NamedTuple):
    """For each token: its word's number, and how far through its sentence it stands."""

    vocabulary: list[str]
    words: Numbers
    places: Reals
    lengths: Integers

    @classmethod
    def of(cls, sentences: Sequence[list[str]]) -> "_Text":
        numbers: dict[str, int] = {}
        words = [numbers.setdefault(word, len(numbers)) for own in sentences for word in own]
        places = [(at + 0.5) / len(own) for own in sentences for at in range(len(own))]
        lengths = np.array([len(own) for own in sentences])
        return cls(list(numbers), np.array(words, np.int32), np.array(places, np.float32), lengths)


def aligned_words(sentences: Sequence[SentencePair]) -> list[Pair]:
    """The intersection of both directions' best links. No side of a sentence may be empty."""
    a, b = (_Text.of([sentence[side] for sentence in sentences]) for side in (0, 1))
    limits.refuse_over(
        MOST_LINKS, int(a.lengths @ b.lengths), what="pairs of words", place="The parallel text"
    )
    tokens_a, tokens_b = _possible_links(a.lengths, b.lengths)
    keys = a.words[tokens_a].astype(np.int64) * len(b.vocabulary) + b.words[tokens_b]
    distinct = np.unique(keys)
    pairs = np.searchsorted(distinct, keys).astype(np.int32)
    diagonal = np.exp(-_DIAGONAL_TENSION * np.abs(a.places[tokens_a] - b.places[tokens_b]))
    words_a, words_b = np.divmod(distinct, len(b.vocabulary))
    chosen = _is_best(pairs, diagonal, words_a, tokens_b, b.words)
    chosen &= _is_best(pairs, diagonal, words_b, tokens_a, a.words)
    return [(a.vocabulary[words_a[pair]], b.vocabulary[words_b[pair]]) for pair in pairs[chosen]]


def _possible_links(lengths_a: Integers, lengths_b: Integers) -> tuple[Numbers, Numbers]:
    """Every token of a sentence with every token of its translation."""
    partners = np.repeat(lengths_b, lengths_a)
    first_partners = np.repeat(np.cumsum(lengths_b) - lengths_b, lengths_a)
    tokens_a = np.repeat(np.arange(len(partners), dtype=np.int32), partners)
    shifts = (first_partners - (np.cumsum(partners) - partners)).astype(np.int32)
    return tokens_a, np.arange(len(tokens_a), dtype=np.int32) + shifts[tokens_a]


def _is_best(
    pairs: Numbers, diagonal: Reals, sources: Integers, tokens: Numbers, words: Numbers
) -> NDArray[np.bool_]:
    """Whether each link is the likeliest source of its token, after variational Bayes."""
    prior = (1 - _UNALIGNED) * diagonal / np.bincount(tokens, diagonal).astype(np.float32)[tokens]
    translation, unaligned = np.ones(len(sources), np.float32), np.ones(len(words))
    for _ in range(_ROUNDS):
        posterior = prior * translation[pairs]
        totals = np.bincount(tokens, posterior) + _UNALIGNED * unaligned + 1e-30
        posterior /= totals[tokens]
        counts = np.bincount(pairs, posterior) + _DIRICHLET_ALPHA
        scores = digamma(counts) - digamma(np.bincount(sources, counts))[sources]
        translation = np.exp(scores).astype(np.float32)
        from_nothing = np.bincount(words, _UNALIGNED * unaligned / totals)
        unaligned = (from_nothing / from_nothing.sum())[words]
    best = np.full(len(words), 0.1, np.float32)
    np.maximum.at(best, tokens, posterior)
    is_best: NDArray[np.bool_] = posterior >= best[tokens]
    return is_best
