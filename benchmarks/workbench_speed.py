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
from pathlib import Path

from benchmarks.workbench_store import full_store
from core.cognates.decisions import Decision
from core.cognates.verdicts import Verdict
from db import decisions
from kinword.export.formats import Format
from tests.running_app import RunningApp, chromium

REPEATS = 5

# The time from the action to the end of the script run that it starts, as the browser sees it.
_WATCH = """() => {
  const app = document.querySelector('[data-testid=stApp]');
  window.answered = new Promise((resolve) => {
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
    page.get_by_role("textbox", name="Search").fill("guolli")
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


def walk(page, before_each):
    for act in STEPS.values():
        before_each()
        page.wait_for_timeout(500)
        page.evaluate(_WATCH)
        act(page)
        yield page.evaluate("window.answered")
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
        with store.writing():
            for worker in app.processes()[1:]:
                worker.suspend()
        first = list(walk(page, lambda: None))
        later = zip(*(list(walk(page, decide)) for _ in range(REPEATS)), strict=True)
        memory = app.processes()[0].memory_info().rss
    print("| Page | First time, ms | After a new decision, median ms |\n|---|---|---|")
    for title, cold, warm in zip(STEPS, first, later, strict=True):
        print(f"| {title} | {cold:.0f} | {statistics.median(warm):.0f} |")
    print(f"\nThe app then held {memory / 1e6:.0f} MB.\n")


def time_command(store, title, *arguments):
    start = time.perf_counter()
    command = subprocess.Popen(
        [sys.executable, "-m", "kinword", *map(str, arguments)],
        env=os.environ | {"KINWORD_HOME": str(store.home)},
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(command.pid, 0)
    assert status == 0, f"{title} failed"
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"| `{title}` | {seconds:.1f} | {cpu:.1f} | {usage.ru_maxrss / 1000:.0f} |")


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
