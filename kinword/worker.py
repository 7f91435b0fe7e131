"""The worker process. It ends as soon as its standard input closes."""

import os
import sys
import threading

from kinword.cognates.schedule import queue_due_rankings
from kinword.home import open_store
from kinword.jobs.lanes import work
from kinword.meanings.building import SpaceJob


def _exit_with_parent() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    # A run that is cut short here is done again by the next worker.
    os._exit(0)


threading.Thread(target=_exit_with_parent, daemon=True).start()

if hasattr(os, "nice"):
    os.nice(10)  # Pages answer first.

work(open_store(), watchers=[SpaceJob().queue_if_stale, queue_due_rankings])
os._exit(0)  # The app starts a new worker, on the restored store.
