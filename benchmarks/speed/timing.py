"""Timing whole commands, and page actions as the browser sees them."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.markdown import print_row
from kinword import APP_FOLDER
from tests.support.running_app import RunningApp

# From the next click or key press to the end of the script run that it starts.
_WATCH = """() => {
  const app = document.querySelector('[data-testid=stApp]');
  window.answered = new Promise((resolve, reject) => {
    setTimeout(reject, 600000, 'The page did not answer.');
    let start;
    for (const name of ['click', 'keydown'])
      addEventListener(name, () => (start ??= performance.now()), { capture: true, once: true });
    new MutationObserver((_, observer) => {
      if (start && app.dataset.testScriptState === 'notRunning') {
        observer.disconnect();
        resolve(performance.now() - start);
      }
    }).observe(app, { attributeFilter: ['data-test-script-state'] });
  });
}"""


@dataclass(frozen=True, slots=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def print_cost(step: str, seconds: float, megabytes: float | None = None) -> None:
    print_row(step, f"{seconds:.3f}", f"{megabytes:.0f}" if megabytes else "")


def print_command(step: str, *arguments: object) -> None:
    cost = time_command(*arguments)
    print_cost(step, cost.seconds, cost.megabytes)


def time_command(*arguments: object) -> Cost:
    """Run `kinword` as a process of its own, with its output thrown away. Memory is its peak."""
    return time_python("-m", "kinword", *arguments)


def time_python(*arguments: object) -> Cost:
    line = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as messages:
        start = time.perf_counter()
        process = subprocess.Popen(
            line,
            env=os.environ | {"PYTHONPATH": str(APP_FOLDER)},
            stdout=subprocess.DEVNULL,
            stderr=messages,
        )
        peak = peak_until_exit(process)
        seconds = time.perf_counter() - start
        if process.returncode:
            messages.seek(0)
            sys.exit(f"{line[1:4]} failed: {messages.read()[-2000:]}")
    return Cost(seconds, peak)


def time_action(page: Page, act: Callable[[Page], object], *, pause: float = 300) -> float:
    """The seconds until the page has answered a click or a key press."""
    page.wait_for_timeout(pause)
    page.evaluate(_WATCH)
    act(page)
    seconds = page.evaluate("window.answered") / 1000
    if page.get_by_text("an error of its own").count():
        sys.exit(f"{page.url} met an error.")
    return seconds


def peak_megabytes(app: RunningApp) -> float:
    """The peaks of the app and the worker, added up."""
    return sum(peak_of_process(process.pid) for process in app.processes())


def processor_seconds() -> float:
    """Those of all the child processes that have ended."""
    return sum(os.times()[2:4])


def peak_until_exit(process: subprocess.Popen) -> float:
    """A child's `ru_maxrss` starts from its parent's, so the peak is read while it runs."""
    peak = 0.0
    while process.poll() is None:
        peak = max(peak, peak_of_process(process.pid))
        time.sleep(0.01)
    return peak


def peak_of_process(pid: int) -> float:
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("VmHWM"):
                return int(line.split()[1]) / 1000
    return 0.0
