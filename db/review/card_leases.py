"""The cards that each reviewer holds, so that two at work at once are shown different pairs.

One process serves all reviewers, and a claim is worth nothing after a restart. So claims are
kept in memory, where dealing cards does not make decisions wait for the disk.
"""

import threading
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.cognates.verdicts import Pair, pair_of
from db.cache import cached
from db.store import Store

CLAIM_SECONDS = 600


class _Claim(NamedTuple):
    reviewer: str
    lapses_at: float


_lock = threading.RLock()


def claim(
    store: Store, reviewer: str, pairs: Sequence[Pair], *, seconds: float = CLAIM_SECONDS
) -> list[Pair]:
    """Take or renew the pairs that nobody else holds, and return them as they were given."""
    with _lock:
        taken = claimed_by_others(store, reviewer)
        granted = [pair for pair in pairs if pair_of(*pair) not in taken]
        own = _Claim(reviewer, time.monotonic() + seconds)
        _claims(store).update({pair_of(*pair): own for pair in granted})
        return granted


def release(store: Store, reviewer: str) -> None:
    _drop(store, lambda held: held.reviewer == reviewer)


def claimed_by_others(store: Store, reviewer: str) -> set[Pair]:
    with _lock:
        now = time.monotonic()
        _drop(store, lambda held: held.lapses_at <= now)
        return {pair for pair, held in _claims(store).items() if held.reviewer != reviewer}


def _drop(store: Store, is_over: Callable[[_Claim], bool]) -> None:
    with _lock:
        claims = _claims(store)
        for pair in [pair for pair, held in claims.items() if is_over(held)]:
            del claims[pair]


@cached()
def _claims(_store: Store) -> dict[Pair, _Claim]:
    return {}
