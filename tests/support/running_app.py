"""The real app in a process of its own, and a real browser. Benchmarks use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

from kinword import APP_FOLDER

LAPTOP = {"width": 1366, "height": 900}
PATIENCE_SECONDS = 60
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@contextmanager
def chromium_profile():
    """A new profile of the Chromium on PATH or in KINWORD_CHROMIUM, or else of Playwright's own.

    Unlike a private window it caches compiled scripts, so that pages load in half the time.
    """
    path = os.environ.get("KINWORD_CHROMIUM") or shutil.which("chromium")
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch_persistent_context
        with launch("", executable_path=path, args=quiet, viewport=LAPTOP) as profile:
            profile.set_default_timeout(PATIENCE_SECONDS * 1000)
            yield profile


@contextmanager
def chromium():
    with chromium_profile() as profile:
        yield profile.browser


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=PATIENCE_SECONDS):
    """Poll until the condition gives something true, and return it."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


class RunningApp:
    def __init__(self, home: Path, port=None):
        self.home = home
        self.log = home.with_name(f"{home.name}.log")
        self.process = None
        self.port = port or free_port()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def url(self, path=""):
        return f"http://127.0.0.1:{self.port}/{path}"

    def start(self, *options):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "kinword", "serve", "--port", str(self.port), *options],
                cwd=APP_FOLDER,
                env=os.environ | {"KINWORD_HOME": str(self.home)},
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        wait_until(self._answers)
        return self

    def processes(self):
        """The app's process, then the worker's."""
        app = psutil.Process(self.process.pid)
        return [app, *app.children(recursive=True)]

    def kill(self):
        if self.process and self.process.poll() is None:
            for process in self.processes():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with suppress(OSError), direct.open(self.url("_stcore/health"), timeout=2):
            return True
        return False
