"""Card leases: a pair is reserved for one reviewer for a time, so no two see the same card.

One process serves all reviewers, and a lease means nothing after a restart. So leases are
kept in memory, where dealing cards does not make decisions wait for the disk.
"""

import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

from core.cognates.verdicts import Pair, pair_of
from db.cache import cached
from db.store import Store

LEASE_SECONDS = 600  # A judgement, not tuned.


class _Lease(NamedTuple):
    reviewer: str
    expires_at: float


_lock = threading.RLock()


def acquire(store: Store, reviewer: str, pairs: Sequence[Pair]) -> list[Pair]:
    """Take or renew the pairs that nobody else holds, and return them as they were given."""
    with _lock:
        taken = leased_to_others(store, reviewer)
        granted = [pair for pair in pairs if pair_of(*pair) not in taken]
        own = _Lease(reviewer, time.monotonic() + LEASE_SECONDS)
        _leases(store).update({pair_of(*pair): own for pair in granted})
        return granted


def release(store: Store, reviewer: str) -> None:
    with _lock:
        leases = _leases(store)
        for pair in [pair for pair, lease in leases.items() if lease.reviewer == reviewer]:
            del leases[pair]


def leased_to_others(store: Store, reviewer: str) -> set[Pair]:
    with _lock:
        leases, now = _leases(store), time.monotonic()
        for pair in [pair for pair, lease in leases.items() if lease.expires_at <= now]:
            del leases[pair]
        return {pair for pair, lease in leases.items() if lease.reviewer != reviewer}


@cached()
def _leases(_store: Store) -> dict[Pair, _Lease]:
    return {}
