"""The order in which a reviewer is shown candidates."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import count, islice

import numpy as np

from core.cognates.pair_categories import Routine
from core.cognates.ranking import Candidate, Ranking
from core.cognates.verdicts import Pair, pair_of

ROUTINE_ONE_IN = 25  # A judgement, not tuned.


class Order(StrEnum):
    LIKELY = "likely"
    INFORMATIVE = "informative"


def next_cards(
    ranking: Ranking, order: Order, *, limit: int, is_open: Callable[[Pair], bool], shown: int = 0
) -> list[Candidate]:
    """The next open pairs. Names, compounds and loans get one place in `ROUTINE_ONE_IN`.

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

    return list(islice(_interleaved(stream(~is_routine), stream(is_routine), shown), limit))


def _interleaved(
    usual: Iterator[Candidate], routine: Iterator[Candidate], shown: int
) -> Iterator[Candidate]:
    for number in count(shown + 1):
        first, second = (routine, usual) if number % ROUTINE_ONE_IN == 0 else (usual, routine)
        card = next(first, None) or next(second, None)
        if card is None:
            return
        yield card
