"""The order in which a reviewer is shown candidates. See docs/methods/review.md."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, count, islice

import numpy as np
from numpy.typing import NDArray

from core.cognates.pair_categories import Routine
from core.cognates.ranking import Candidate, Ranking
from core.cognates.verdicts import Pair, pair_of
from core.review.word_families import Bases, WordPair, family_keys

ROUTINE_ONE_IN = 25  # A judgement, not tuned.
# In log odds, as a deck's `priority` is: how far a card falls once its family or one of its words
# has a confirmed or dealt pair, and once its family has a rejected one. Judgements, not tuned.
_AFTER_ITS_ROOT, _AFTER_A_REJECTION = 4.0, 2.0
# What a card gains for correspondences that no confirmed pair has. Set on Álgu's development part.
_NOVELTY_WEIGHT = 2.0


class Order(StrEnum):
    ROOTS = "roots"
    INHERITED = "inherited"
    DRIFTED = "drifted"
    LIKELY = "likely"
    INFORMATIVE = "informative"

    @property
    def needs_deck(self) -> bool:
        return self not in (Order.LIKELY, Order.INFORMATIVE)


@dataclass(frozen=True, slots=True)
class DecidedPairs:
    """What reviewers have settled, with the words in the order of the ranking's languages."""

    confirmed: Sequence[WordPair] = ()
    rejected: Sequence[WordPair] = ()


@dataclass(frozen=True, eq=False)
class Deck:
    """The few thousand pairs of a ranking that a queue chooses its cards from.

    `priority` is each pair's before any decision, in log odds. `by_key` has the places of
    the pairs with each of `kinship_keys`. `correspondences` numbers each pair's first sound
    correspondences from 1, padded with 0, and `support` weighs them. Both have a row for each pair.
    """

    pairs: Ranking
    words: Sequence[WordPair]
    priority: NDArray[np.float32]
    by_key: Mapping[Hashable, Sequence[int]]
    correspondences: NDArray[np.intp]
    support: NDArray[np.float32]


def kinship_keys(pair: WordPair) -> tuple[Hashable, ...]:
    """Pairs with a key in common are of one word family, or share a word."""
    return pair[0].id, pair[1].id, *family_keys(*pair)


def by_probability(
    ranking: Ranking, order: Order, *, is_open: Callable[[Pair], bool], shown: int = 0
) -> Iterator[Candidate]:
    """The open pairs. Names, compounds and loans get one place in `ROUTINE_ONE_IN`.

    `shown` is the number of cards already dealt with, so that those places move up the queue.
    """
    places = np.arange(len(ranking))
    if order is Order.INFORMATIVE:
        # Uncertainty sampling: sort by |p - 0.5|. That is two sorted runs, so the sort is linear.
        places = np.argsort(np.abs(ranking.probability - 0.5), kind="stable")
    is_routine = ranking.routine[places] != Routine.NO

    def stream(chosen: np.ndarray) -> Iterator[Candidate]:
        candidates = (ranking[place] for place in places[chosen])
        return (card for card in candidates if is_open(pair_of(card.a, card.b)))

    return _interleaved(stream(~is_routine), stream(is_routine), shown)


def from_deck(
    deck: Deck, decided: DecidedPairs, *, is_open: Callable[[Pair], bool]
) -> Iterator[Candidate]:
    """The open pairs, each chosen as if those before it had been confirmed.

    So a family has one card before any has two, and the cards cover different correspondences.
    A derivative or compound of a rejected pair is left out.
    """
    penalties, rejected = _penalties(deck, decided), Bases(decided.rejected)
    is_confirmed = deck.pairs.among([(a.id, b.id) for a, b in decided.confirmed])
    size = deck.correspondences.max(initial=0) + 1
    covered = np.bincount(deck.correspondences[is_confirmed].ravel(), minlength=size)
    priority = deck.priority.copy()
    while True:
        novelty = (1 / (1 + covered)).astype(np.float32).take(deck.correspondences)
        bonus = _NOVELTY_WEIGHT * np.einsum("ij,ij->i", novelty, deck.support)
        scores = priority - penalties + bonus
        for place in _best_first(scores):
            priority[place] = -np.inf
            a, b = deck.words[place]
            if is_open(pair_of(a.id, b.id)) and not rejected.underlie(a, b):
                break
        else:
            return
        yield deck.pairs[place]
        covered[deck.correspondences[place]] += 1
        for key in kinship_keys((a, b)):
            penalties[deck.by_key[key]] = _AFTER_ITS_ROOT


def _penalties(deck: Deck, decided: DecidedPairs) -> NDArray[np.float32]:
    doubted = {key for pair in decided.rejected for key in family_keys(*pair)}
    settled = {key for pair in decided.confirmed for key in kinship_keys(pair)}
    penalties = np.zeros(len(deck.pairs), np.float32)
    for keys, penalty in ((doubted, _AFTER_A_REJECTION), (settled, _AFTER_ITS_ROOT)):
        penalties[list(chain.from_iterable(deck.by_key.get(key, ()) for key in keys))] = penalty
    return penalties


def _best_first(scores: NDArray[np.floating]) -> Iterator[int]:
    """The places of the finite scores. Mostly only the first is wanted, which needs no sort."""
    if finite := int(np.isfinite(scores).sum()):
        yield int(scores.argmax())
        yield from islice(np.argsort(-scores, kind="stable").tolist(), 1, finite)


def _interleaved(
    usual: Iterator[Candidate], routine: Iterator[Candidate], shown: int
) -> Iterator[Candidate]:
    for number in count(shown + 1):
        first, second = (routine, usual) if number % ROUTINE_ONE_IN == 0 else (usual, routine)
        card = next(first, None) or next(second, None)
        if card is None:
            return
        yield card
