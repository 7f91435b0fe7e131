"""Keeping a worker process alive for as long as the app runs."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from kinword import APP_FOLDER
from kinword.home import data_folder, home_folder

_CHECK_SECONDS = 0.5
# A process group of its own keeps the terminal's Ctrl-C from the worker.
if sys.platform == "win32":
    _OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP: dict[str, Any] = {"process_group": 0}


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
            command, stdin=subprocess.PIPE, cwd=APP_FOLDER, env=environment, **_OWN_GROUP
        ) as worker:
            while not stopping.wait(_CHECK_SECONDS) and worker.poll() is None:
                pass
