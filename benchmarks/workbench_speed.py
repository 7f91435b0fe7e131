"""The team's pages, in a real browser, and every export, with 50,000 decisions in the store.

Usage: python -m benchmarks.workbench_speed [FOLDER]. The store takes a few minutes to build,
and is kept in FOLDER for the next run if one is given.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil

from benchmarks.workbench_store import full_store
from core.cognates.decisions import Decision
from core.cognates.verdicts import Verdict
from db import decisions
from kinword.export.formats import Format
from tests.running_app import RunningApp, chromium

REPEATS = 3
SEARCHES = cycle(["guolli", "kala", "eye", "giella", "hand"])

# The time from the action to the end of the script run that it starts, as the browser sees it.
_WATCH = """() => {
  const app = document.querySelector('[data-testid=stApp]');
  window.answered = new Promise((resolve, reject) => {
    setTimeout(reject, 60000, 'The page did not answer.');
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


def opening(name):
    return lambda page: page.get_by_role("link", name=name).first.click()


def tab(name):
    return lambda page: page.get_by_role("tab", name=name).click()


def searching(page):
    page.get_by_role("textbox", name="Search").fill(next(SEARCHES))
    page.get_by_role("textbox", name="Search").press("Enter")


STEPS = {
    "Sets": opening("Sets"),
    "Sets, search": searching,
    "Sets, missing members": tab("Missing members"),
    "Correspondences": opening("Correspondences"),
    "Correspondences, least regular": tab("Least regular"),
    "Team, disagreements and kappa": opening("Team"),
    "Team, decide many": tab("Decide many"),
    "Team, history": tab("History"),
    "Team, history search": searching,
    "Export": opening("Export"),
}


def walk(page, server, before_each):
    """For each step, the milliseconds until the answer, and those of the app's CPU."""
    for act in STEPS.values():
        before_each()
        page.wait_for_timeout(500)
        page.evaluate(_WATCH)
        used = sum(server.cpu_times()[:2])
        act(page)
        yield page.evaluate("window.answered"), 1000 * (sum(server.cpu_times()[:2]) - used)
        assert not page.get_by_text("an error of its own").count()


def time_pages(store):
    chance, pairs = random.Random(0), list(decisions.standing(store, "sme", "sms"))

    def decide():
        decisions.record(store, [Decision(*chance.choice(pairs), Verdict.COGNATE, "Reviewer 1")])

    with RunningApp(store.home) as app, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        page.goto(app.start().url("backup"))
        page.get_by_role("heading", name="Backup").wait_for()
        # The worker would fine-tune throughout. It is stopped at a moment when it holds no lock.
        server, *workers = app.processes()
        with store.writing():
            for worker in workers:
                worker.suspend()
        first = list(walk(page, server, lambda: None))
        later = zip(*(list(walk(page, server, decide)) for _ in range(REPEATS)), strict=True)
        memory = server.memory_info().rss
    print("| Page | First time, ms | Its CPU | After a new decision, median ms | Its CPU |")
    print("|---|---|---|---|---|")
    for title, cold, warm in zip(STEPS, first, later, strict=True):
        figures = *cold, *map(statistics.median, zip(*warm, strict=True))
        print(f"| {title} | {' | '.join(f'{figure:.0f}' for figure in figures)} |")
    print(f"\nThe app then held {memory / 1e6:.0f} MB.\n")


def time_command(store, title, *arguments):
    start = time.perf_counter()
    command = psutil.Popen(
        [sys.executable, "-m", "kinword", *map(str, arguments)],
        env=os.environ | {"KINWORD_HOME": str(store.home)},
        stderr=subprocess.DEVNULL,
    )
    peak = cpu = 0
    while command.poll() is None:
        with suppress(psutil.Error):
            peak, cpu = max(peak, command.memory_info().rss), sum(command.cpu_times()[:2])
        time.sleep(0.02)
    assert command.returncode == 0, f"{title} failed"
    print(f"| `{title}` | {time.perf_counter() - start:.1f} | {cpu:.1f} | {peak / 1e6:.0f} |")


def main(kept=None):
    with tempfile.TemporaryDirectory() as scratch:
        store = full_store(Path(kept or scratch, "store"))
        print("| Command | Seconds | CPU seconds | Peak MB |\n|---|---|---|---|")
        for kind in Format:
            time_command(store, f"export {kind}", "export", kind, Path(scratch, kind))
        time_command(store, "labels, on that export", "labels", Path(scratch, Format.TSV))
        print()
        time_pages(store)


if __name__ == "__main__":
    main(*sys.argv[1:])
