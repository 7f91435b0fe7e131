"""How long the thesis's price table takes to import, by command and through the Tables page."""

import statistics
import time
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.fresh_store import fresh_home
from benchmarks.markdown import print_header
from benchmarks.speed.timing import Cost, peak_of_process, print_cost, time_python
from core.progress import finish
from kinword import catalogue
from tests.support.running_app import RunningApp, chromium

DATA_SET = "eurostat-2021"
REPEATS = 3
# What a journalist would otherwise write. It names nothing and stores nothing.
PANDAS = """
import sys, pandas
wide = pandas.read_csv(sys.argv[1], sep="\\t", dtype=str)
long = wide.melt(wide.columns[0])
parts = long["value"].str.split(" ", n=1, expand=True)
long["value"], long["flags"] = pandas.to_numeric(parts[0], errors="coerce"), parts[1]
"""


def measure(*arguments: object) -> Cost:
    with fresh_home():
        return time_python(*arguments)


def time_commands(path: Path) -> None:
    commands = {
        f"`kinword fetch {DATA_SET}`: read and store": ("-m", "kinword", "fetch", DATA_SET),
        "`kinword table`: read and print": ("-m", "kinword", "table", path),
        "pandas: read, melt and split the flags": ("-c", PANDAS, path),
    }
    for title, arguments in commands.items():
        costs = [measure(*arguments) for _ in range(REPEATS)]
        seconds = statistics.median(cost.seconds for cost in costs)
        print_cost(title, seconds, max(cost.megabytes for cost in costs))


def time_page(path: Path) -> None:
    with fresh_home() as home, RunningApp(home) as app, chromium() as browser:
        page = browser.new_page()
        page.goto(app.start().url("tables"))
        expect(page.get_by_role("button", name="Save names")).to_be_visible()
        start = time.perf_counter()
        page.locator("input[type=file]").first.set_input_files(path)
        page.get_by_role("button", name="Keep this table").click()
        expect(page.get_by_text("Kept Consumer prices")).to_be_visible()
        seconds = time.perf_counter() - start
        print_cost(
            "Tables page: upload, preview and keep", seconds, peak_of_process(app.process.pid)
        )


def main() -> None:
    (path,) = finish(catalogue.download(DATA_SET))
    print_header("Import", "Seconds", "Peak MB")
    time_commands(path)
    time_page(path)


if __name__ == "__main__":
    main()
