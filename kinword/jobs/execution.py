"""Carrying out one run, in the worker or in a command's own process."""

import logging
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from core.errors import KinwordError
from core.progress import Progress, Report, Steps, finish
from db import runs
from db.runs import Outcome, Run, State
from db.store import Store

log = logging.getLogger(__name__)

Work = Callable[[Run, Path], Steps[Outcome]]
MOST_ATTEMPTS = 5
_REPORT_SECONDS = 0.4


class _CancelledError(Exception):
    pass


def run_lock(store: Store, run_id: int) -> FileLock:
    """Held by whoever does the run. A running run whose lock is free was interrupted."""
    return FileLock(store.home / "locks" / f"run-{run_id}.lock", timeout=0)


def wait_for(store: Store, run_id: int, attempt: Callable[[], None], report: Report) -> Run:
    """The run once it is done, by `attempt` here or by another process. Else raise its cause."""
    while True:
        requeue_interrupted(store)
        attempt()
        run = runs.get(store, run_id)
        if run is None or run.state is State.CANCELLED:
            raise KinwordError("The run was cancelled.")
        if run.state is State.FAILED:
            raise KinwordError(run.message)
        if run.state is State.DONE:
            return run
        report(Progress(run.progress, run.message))
        time.sleep(_REPORT_SECONDS)


def execute(store: Store, run_id: int, work: Work, report: Report) -> bool:
    """Do a waiting run and store how it ended. Returns False if it is not to be had now."""
    try:
        lock = run_lock(store, run_id).acquire()
    except Timeout:
        return False
    with lock:
        run = runs.start(store, run_id)
        if run is None:
            return False
        folder = store.run_folder(run_id)
        completed = False
        try:
            completed = _complete(store, run, work(run, folder), report)
        except _CancelledError:
            pass
        except KeyboardInterrupt:
            runs.cancel(store, run_id)
            raise
        except Exception as error:
            runs.fail(store, run_id, _cause(error))
        finally:
            if not completed:
                shutil.rmtree(folder, ignore_errors=True)
    return True


def requeue_interrupted(store: Store) -> None:
    """A run that keeps killing its process, for want of memory say, is given up in the end."""
    for run in runs.history(store, states=[State.RUNNING]):
        try:
            with run_lock(store, run.id):
                if run.attempts < MOST_ATTEMPTS:
                    runs.requeue(store, run.id)
                else:
                    cause = f"It was interrupted {run.attempts} times. Memory may be too short."
                    runs.fail(store, run.id, cause)
        except Timeout:
            continue


def _complete(store: Store, run: Run, steps: Steps[Outcome], report: Report) -> bool:
    folder = store.run_folder(run.id)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    reported = 0.0

    def store_progress(step: Progress) -> None:
        nonlocal reported
        report(step)
        if time.monotonic() - reported > _REPORT_SECONDS:
            reported = time.monotonic()
            if not runs.report(store, run.id, step):
                raise _CancelledError

    outcome = finish(steps, store_progress)
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    for path in files:
        with path.open("rb+") as stream:
            os.fsync(stream.fileno())
    return runs.complete(store, run.id, outcome, [p.relative_to(folder).as_posix() for p in files])


def _cause(error: Exception) -> str:
    if isinstance(error, KinwordError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The machine ran out of memory. Close other programs and run it again."
    if isinstance(error, OSError) and error.strerror:
        return f"A file could not be read or written: {error.strerror}."
    log.error("A run failed", exc_info=error)
    return f"Kinword met an error of its own ({type(error).__name__}: {error})."
