"""Keeping a worker process alive for as long as the app runs."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from kinword import APP_FOLDER
from kinword.home import data_folder, home_folder

_CHECK_SECONDS = 0.5


@contextmanager
def supervised_worker() -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_supervise, args=(stopping,), name="supervisor", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _supervise(stopping: threading.Event) -> None:
    """The worker exits when its standard input closes, so it never outlives the app."""
    command = [sys.executable, "-m", "kinword.worker"]
    folders = {"KINWORD_HOME": str(home_folder()), "KINWORD_DATA": str(data_folder())}
    environment = os.environ | folders
    while not stopping.is_set():
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, cwd=APP_FOLDER, env=environment, process_group=0
        ) as worker:
            while not stopping.wait(_CHECK_SECONDS) and worker.poll() is None:
                pass
