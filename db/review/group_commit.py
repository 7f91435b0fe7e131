"""Letting writes that arrive together share one transaction.

SQLite takes one writer at a time, each waits for the disk, and the others retry after ever longer
sleeps. Here one thread writes for all that wait, so twenty reviewers cost about two commits.
"""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import NamedTuple

from sqlalchemy import Connection

from db.cache import cached
from db.store import Store


class _Request(NamedTuple):
    write: Callable[[Connection], int]
    outcome: Future[int]


@cached()
def _queue(_store: Store) -> tuple[threading.Lock, list[_Request]]:
    return threading.Lock(), []


def write_together(store: Store, write: Callable[[Connection], int]) -> int:
    """Return what `write` did, once it is on disk. It is stored whole or not at all."""
    lock, waiting = _queue(store)
    request = _Request(write, Future())
    waiting.append(request)
    with lock:
        if not request.outcome.done():
            group = list(waiting)
            _commit(store, group)
            del waiting[: len(group)]
    return request.outcome.result()


def _commit(store: Store, group: Sequence[_Request]) -> None:
    try:
        with store.writing() as session:
            results = [request.write(session.connection()) for request in group]
    except Exception as error:
        if len(group) == 1:
            group[0].outcome.set_exception(error)
            return
        # One request's fault must not fail the others.
        for request in group:
            _commit(store, [request])
    else:
        for request, result in zip(group, results, strict=True):
            request.outcome.set_result(result)
