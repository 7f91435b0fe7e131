"""The worker process. It ends as soon as its standard input closes."""

import os
import sys
import threading
from pathlib import Path

from kinword.cognates.schedule import queue_due_rankings
from kinword.cognates.warming import rehearse_ranking
from kinword.etymology.linking import queue_due_links
from kinword.jobs.lanes import wait_for_store, work
from kinword.meanings.building import SpaceJob
from kinword.news.fine_tuning import queue_due_fine_tuning


def _exit_with_parent(pipe: int) -> None:
    while os.read(pipe, 1):
        pass
    # A run that is cut short here is done again by the next worker.
    os._exit(0)


def _detached_stdin() -> int:
    """The pipe under another number, with the null device in its place.

    On Windows, a blocked read of standard input hangs the loading of SciPy (numpy issue 24290).
    """
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as null:
        os.dup2(null.fileno(), sys.stdin.fileno())
    return pipe


threading.Thread(target=_exit_with_parent, args=(_detached_stdin(),), daemon=True).start()

if hasattr(os, "nice"):
    os.nice(10)  # Pages answer first.

due = queue_due_rankings, queue_due_links, queue_due_fine_tuning
work(wait_for_store(), watchers=[SpaceJob().queue_if_stale, *due], warm_up=rehearse_ranking)
os._exit(0)  # The app starts a new worker, on the restored store.
