"""The team's pages, in a real browser, and every export, with 50,000 decisions in the store.

Usage: python -m benchmarks.speed.team [FOLDER]. The store takes a few minutes to build,
and is kept in FOLDER for the next run if one is given.
"""

import os
import random
import statistics
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.markdown import print_header, print_row
from benchmarks.speed.team_store import full_store
from benchmarks.speed.timing import processor_seconds, time_action, time_command
from core.cognates.verdicts import Verdict
from core.review.decisions import Decision
from db.review import decisions
from kinword.export.formats import ExportFormat
from tests.support.running_app import RunningApp, chromium

REPEATS = 3
SEARCHES = cycle(["guolli", "kala", "eye", "giella", "hand"])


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
        used = sum(server.cpu_times()[:2])
        seconds = time_action(page, act, pause=0)
        yield 1000 * seconds, 1000 * (sum(server.cpu_times()[:2]) - used)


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
    print_header("Page", "First time, ms", "Its CPU", "After a new decision, median ms", "Its CPU")
    for title, cold, warm in zip(STEPS, first, later, strict=True):
        figures = *cold, *map(statistics.median, zip(*warm, strict=True))
        print_row(title, *(f"{figure:.0f}" for figure in figures))
    print(f"\nThe app then held {memory / 1e6:.0f} MB.\n")


def report_command(title, *arguments):
    before = processor_seconds()
    cost = time_command(*arguments)
    cpu = processor_seconds() - before
    print_row(f"`{title}`", f"{cost.seconds:.1f}", f"{cpu:.1f}", f"{cost.megabytes:.0f}")


def main(kept=None):
    with tempfile.TemporaryDirectory() as scratch:
        store = full_store(Path(kept or scratch, "store"))
        os.environ["KINWORD_HOME"] = str(store.home.resolve())
        print_header("Command", "Seconds", "CPU seconds", "Peak MB")
        for kind in ExportFormat:
            report_command(f"export {kind}", "export", kind, Path(scratch, kind))
        report_command("labels, on that export", "labels", Path(scratch, ExportFormat.TSV))
        print()
        time_pages(store)


if __name__ == "__main__":
    main(*sys.argv[1:])
