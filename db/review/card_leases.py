"""The cards that each reviewer holds, so that two at work at once are shown different pairs.

One process serves all reviewers, and a claim is worth nothing after a restart. So claims are
kept in memory, where dealing cards does not make decisions wait for the disk.
"""

import threading
import time
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from core.review.decisions import Pair, pair_of
from db.store import Store

CLAIM_SECONDS = 600


class _Claim(NamedTuple):
    reviewer: str
    lapses_at: float


_claims: WeakKeyDictionary[Store, dict[Pair, _Claim]] = WeakKeyDictionary()
_lock = threading.RLock()


def claim(
    store: Store, reviewer: str, pairs: Sequence[Pair], *, seconds: float = CLAIM_SECONDS
) -> list[Pair]:
    """Take or renew the pairs that nobody else holds, and return them as they were given."""
    with _lock:
        taken = claimed_by_others(store, reviewer)
        granted = [pair for pair in pairs if pair_of(*pair) not in taken]
        own = _Claim(reviewer, time.monotonic() + seconds)
        _claims[store] |= {pair_of(*pair): own for pair in granted}
        return granted


def release(store: Store, reviewer: str) -> None:
    with _lock:
        held = _claims.get(store, {})
        _claims[store] = {pair: c for pair, c in held.items() if c.reviewer != reviewer}


def claimed_by_others(store: Store, reviewer: str) -> set[Pair]:
    with _lock:
        now = time.monotonic()
        held = {pair: c for pair, c in _claims.get(store, {}).items() if c.lapses_at > now}
        _claims[store] = held
        return {pair for pair, c in held.items() if c.reviewer != reviewer}
