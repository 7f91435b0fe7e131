"""Timing a function, a whole command, and a page action as the browser sees it."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page

from kinword import APP_FOLDER
from tests.support.running_app import RunningApp, chromium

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


class Cost(NamedTuple):
    """Wall time, processor time and peak memory. Zero stands for not measured."""

    seconds: float
    cpu_seconds: float = 0.0
    megabytes: float = 0.0


class Result(NamedTuple):
    """A row of the table."""

    step: str
    measured: str
    megabytes: float = 0.0


Results = Iterator[Result]


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.0f} ms"


def result(step: str, *costs: Cost) -> Result:
    """Of several costs: the median and the slowest time, the median CPU and the most memory."""
    seconds, cpu, megabytes = zip(*costs, strict=True)
    measured = duration(median(seconds))
    if len(costs) > 1:
        measured = f"median {measured}, slowest {duration(max(seconds))}"
    if any(cpu):
        measured += f" ({duration(median(cpu))} of CPU)"
    return Result(step, measured, max(megabytes))


def stopwatch() -> Callable[[], Cost]:
    """The wall time since this call, for a wait that spans processes or several script runs."""
    start = time.perf_counter()
    return lambda: Cost(time.perf_counter() - start)


def time_function(function: Callable[..., object], *arguments: object) -> Cost:
    elapsed, cpu = stopwatch(), time.process_time()
    function(*arguments)
    return Cost(elapsed().seconds, time.process_time() - cpu)


def time_command(*arguments: object) -> Cost:
    return time_python("-m", "kinword", *arguments)


def time_python(*arguments: object) -> Cost:
    cost, status, messages = run_python(*arguments)
    if status:
        sys.exit(f"{arguments[:3]} failed: {messages[-2000:]}")
    return cost


def run_python(
    *arguments: object, prepare: Callable[[], None] | None = None
) -> tuple[Cost, int, str]:
    """The cost, exit status and standard error of a new process, which first calls `prepare`."""
    with tempfile.TemporaryFile("w+") as messages:
        elapsed, cpu, peak = stopwatch(), sum(os.times()[2:4]), 0.0
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            env=os.environ | {"PYTHONPATH": str(APP_FOLDER)},
            stdout=subprocess.DEVNULL,
            stderr=messages,
            preexec_fn=prepare,
        )
        # A child's `ru_maxrss` starts from its parent's, so the peak is read while it runs.
        while process.poll() is None:
            peak = max(peak, _peak_megabytes(process.pid))
            time.sleep(0.01)
        cost = Cost(elapsed().seconds, sum(os.times()[2:4]) - cpu, peak)
        messages.seek(0)
        return cost, process.returncode, messages.read()


@dataclass(frozen=True, slots=True)
class BrowserSession:
    """The real app, its worker and a page in Chromium."""

    app: RunningApp
    page: Page

    def open(self, address: str) -> None:
        self.page.goto(self.app.url(address))

    def click(self, role: str, name: str) -> None:
        self.page.get_by_role(role, name=name).first.click()  # type: ignore[arg-type]

    def enter(self, label: str, text: str) -> None:
        box = self.page.get_by_role("textbox", name=label, exact=True)
        box.fill(text)
        box.press("Enter")

    def time(self, action: Callable[..., object], *arguments: object, pause: float = 300) -> Cost:
        """Until the page has answered the action's click or key press. The CPU is the app's."""
        self.page.wait_for_timeout(pause)
        self.page.evaluate(_WATCH)
        server = self.app.processes()[0]
        cpu = sum(server.cpu_times()[:2])
        action(*arguments)
        seconds = self.page.evaluate("window.answered") / 1000
        cost = Cost(seconds, sum(server.cpu_times()[:2]) - cpu)
        if self.page.get_by_text("an error of its own").count():
            sys.exit(f"{self.page.url} met an error.")
        return cost

    def memory(self, when: str = "") -> Results:
        peaks = [_peak_megabytes(process.pid) for process in self.app.processes()]
        yield Result(f"App{when}", "", peaks[0])
        yield Result(f"App and worker{when}", "", sum(peaks))


@contextmanager
def browser_session(
    home: Path, *, width: int = 1280, height: int = 720, start: bool = True
) -> Iterator[BrowserSession]:
    with RunningApp(home) as app, chromium() as browser:
        page = browser.new_page(viewport={"width": width, "height": height})
        yield BrowserSession(app.start() if start else app, page)


def _peak_megabytes(pid: int) -> float:
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("VmHWM"):
                return int(line.split()[1]) / 1000
    return 0.0
