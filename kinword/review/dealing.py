"""Dealing a hand of cards, of pairs or of roots, so that no two reviewers hold the same pair."""

from collections.abc import Callable, Collection, Iterable
from itertools import combinations, islice
from typing import TypeVar

from core.cognates.verdicts import Pair
from db.review import card_leases
from db.store import Store

T = TypeVar("T")

HAND_SIZE = 30
"""Enough cards for the quickest typist to go on while the server answers. A judgement."""
RECENT_ANSWERS = 8


def leased_hand(
    store: Store,
    reviewer: str,
    cards: Callable[[Callable[[Pair], bool]], Iterable[T]],
    *,
    words: Callable[[T], Iterable[int]],
    skipped: Collection[Pair],
) -> list[T]:
    """The first `HAND_SIZE` cards, with all pairs of each card's `words` leased to the reviewer.

    `cards` is given a test of whether a pair is free, and yields only cards whose pairs all are.
    """
    taken = card_leases.leased_to_others(store, reviewer)
    hand = list(islice(cards(lambda pair: pair not in taken and pair not in skipped), HAND_SIZE))
    pairs = [pair for card in hand for pair in pairs_among(words(card))]
    if len(card_leases.acquire(store, reviewer, pairs)) < len(pairs):
        # A colleague was dealt some at the same moment.
        return leased_hand(store, reviewer, cards, words=words, skipped=skipped)
    return hand


def release_cards(store: Store, reviewer: str) -> None:
    card_leases.release(store, reviewer)


def pairs_among(words: Iterable[int]) -> list[Pair]:
    return list(combinations(sorted(words), 2))
