"""The worker's loops: a thread for each lane, and one that notices what needs doing."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial

from filelock import FileLock

from core.errors import KinwordError
from core.progress import Progress
from db import runs
from db.runs import Run, State
from db.store import Store
from kinword.cognates.schedule import queue_due_rankings
from kinword.jobs.execution import execute, requeue_interrupted
from kinword.jobs.job import JOBS, Lane, lane_of

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
_WATCH_SECONDS = 1.0
_FAULT_SECONDS = 5.0


def work(store: Store) -> None:
    """Work until a restore replaces the store. A second worker waits until the first one ends."""
    with FileLock(store.home / "worker.lock"):
        for lane in Lane:
            arguments = (store, partial(do_next, lane=lane), _POLL_SECONDS)
            threading.Thread(target=_repeat, args=arguments, name=lane, daemon=True).start()
        _repeat(store, watch, _WATCH_SECONDS)


def watch(store: Store) -> None:
    requeue_interrupted(store)
    queue_due_rankings(store)


def do_next(store: Store, lane: Lane) -> None:
    """Do the lane's waiting runs, oldest first."""
    while run := _next_run(store, lane):
        if not execute(store, run.id, report=partial(_give_way, store, run)):
            return


def _give_way(store: Store, run: Run, _step: Progress) -> None:
    while JOBS[run.kind].can_wait and any(
        lane_of(other) is not lane_of(run) for other in runs.history(store, states=[State.RUNNING])
    ):
        time.sleep(_POLL_SECONDS)


def _next_run(store: Store, lane: Lane) -> Run | None:
    unfinished = runs.history(store, states=runs.UNFINISHED)
    busy = {(run.kind, run.subject) for run in unfinished if run.state is State.RUNNING}
    ready = (r for r in reversed(unfinished) if (r.kind, r.subject) not in busy)
    return next((run for run in ready if lane_of(run) is lane), None)


def _repeat(store: Store, step: Callable[[Store], None], seconds: float) -> None:
    while True:
        try:
            if store.replaced():
                return
            step(store)
        except (KinwordError, OSError) as error:
            log.error("The worker will try again: %s", error)
            time.sleep(_FAULT_SECONDS)
        except Exception:
            log.exception("The worker met an error of its own, and will try again")
            time.sleep(_FAULT_SECONDS)
        time.sleep(seconds)
