"""The worker's loops: a thread for each lane, and one that notices what needs doing."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from filelock import FileLock

from core.errors import KinwordError
from core.progress import Progress
from db import runs
from db.runs import Lane, Run, State
from db.store import Store
from kinword.home import open_store
from kinword.jobs.execution import requeue_interrupted
from kinword.jobs.job import job_of, unfinished_runs

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
_POLL_FOR_REVIEWERS_SECONDS = 0.1
_WATCH_SECONDS = 1.0
_FAULT_SECONDS = 5.0

Chore = Callable[[Store], object]


def wait_for_store() -> Store:
    """The user's store, once it can be opened. The cause of a delay is logged once."""
    is_logged = False
    while True:
        try:
            return open_store()
        except KinwordError as error:
            if not is_logged:
                log.error("The worker is waiting: %s", error)
            is_logged = True
            time.sleep(_WATCH_SECONDS)


def work(store: Store, watchers: Sequence[Chore], warm_up: Chore) -> None:
    """Work until a restore replaces the store. A second worker waits until the first one ends.

    Each watcher is called every second, to queue the runs that changes in the store call for.
    `warm_up` comes before the long lane's runs, which would otherwise take its share of the cores.
    """

    def serve(lane: Lane) -> None:
        if lane is Lane.LONG:
            with _faults_logged():
                warm_up(store)
        seconds = _POLL_FOR_REVIEWERS_SECONDS if lane is Lane.FINE_TUNING else _POLL_SECONDS
        _repeat(store, partial(do_next, lane=lane), seconds)

    def watch(store: Store) -> None:
        for watcher in (requeue_interrupted, *watchers):
            watcher(store)

    with FileLock(store.home / "worker.lock"):
        for lane in Lane:
            threading.Thread(target=serve, args=(lane,), name=lane, daemon=True).start()
        _repeat(store, watch, _WATCH_SECONDS)


def do_next(store: Store, lane: Lane) -> None:
    """Do the lane's waiting runs, oldest first."""
    while run := _next_run(store, lane):
        if not job_of(run).execute(store, run.id, report=partial(_give_way, store, run)):
            return


def _give_way(store: Store, run: Run, _step: Progress) -> None:
    while job_of(run).pauses_for_others and any(
        other.lane is not run.lane for other in runs.history(store, states=[State.RUNNING])
    ):
        time.sleep(_POLL_SECONDS)


def _next_run(store: Store, lane: Lane) -> Run | None:
    unfinished = unfinished_runs(store)
    busy = {(run.kind, run.subject) for run in unfinished if run.state is State.RUNNING}
    ready = (run for run in unfinished if (run.kind, run.subject) not in busy)
    return next((run for run in ready if run.lane is lane), None)


def _repeat(store: Store, step: Chore, seconds: float) -> None:
    while True:
        with _faults_logged():
            if store.replaced():
                return
            step(store)
        time.sleep(seconds)


@contextmanager
def _faults_logged() -> Iterator[None]:
    try:
        yield
    except (KinwordError, OSError) as error:
        log.error("The worker will try again: %s", error)
        time.sleep(_FAULT_SECONDS)
    except Exception:
        log.exception("The worker met an error of its own, and will try again")
        time.sleep(_FAULT_SECONDS)
