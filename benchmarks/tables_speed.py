"""How long the thesis's price table takes to import, by command and through the Tables page."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import expect

from core.progress import finish
from kinword import catalogue
from tests.running_app import RunningApp, chromium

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


def measure(*arguments: object) -> tuple[float, float]:
    """Seconds and peak megabytes of Python with these arguments, on a store that starts empty."""
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            env=os.environ | {"KINWORD_HOME": home},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, f"{arguments} failed"
        return time.perf_counter() - start, usage.ru_maxrss / 1000


def time_commands(path: Path) -> None:
    commands = {
        f"`kinword fetch {DATA_SET}`: read and store": ("-m", "kinword", "fetch", DATA_SET),
        "`kinword table`: read and print": ("-m", "kinword", "table", path),
        "pandas: read, melt and split the flags": ("-c", PANDAS, path),
    }
    for title, arguments in commands.items():
        seconds, megabytes = zip(*(measure(*arguments) for _ in range(REPEATS)), strict=True)
        print(f"| {title} | {statistics.median(seconds):.1f} | {max(megabytes):.0f} |")


def time_page(path: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        RunningApp(Path(scratch, "home")) as app,
        chromium() as browser,
    ):
        page = browser.new_page()
        page.goto(app.start().url("tables"))
        expect(page.get_by_role("button", name="Save names")).to_be_visible()
        start = time.perf_counter()
        page.locator("input[type=file]").first.set_input_files(path)
        page.get_by_role("button", name="Keep this table").click()
        expect(page.get_by_text("Kept Consumer prices")).to_be_visible()
        seconds = time.perf_counter() - start
        status = Path(f"/proc/{app.process.pid}/status")
        resident = psutil.Process(app.process.pid).memory_info().rss / 1e6
        peak = peak_megabytes(status) if status.exists() else resident
    print(f"| Tables page: upload, preview and keep | {seconds:.1f} | {peak:.0f} |")


def peak_megabytes(status: Path) -> float:
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1000


def main() -> None:
    (path,) = finish(catalogue.download(DATA_SET))
    print("| Import | Seconds | Peak MB |\n|---|---|---|")
    time_commands(path)
    time_page(path)


if __name__ == "__main__":
    main()
