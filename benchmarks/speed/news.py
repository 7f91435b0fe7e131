"""How long a journalist waits with the thesis's price table, on the page and at the command line.

python -m benchmarks.speed.news
"""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.fresh_store import fresh_home
from benchmarks.markdown import print_header, print_row
from benchmarks.quality.check_reports import thesis_table
from benchmarks.speed.timing import Cost, peak_megabytes, time_action, time_command
from tests.support.running_app import RunningApp, chromium

_COUNTRIES = ("Estonia", "Germany", "Croatia", "Sweden", "Portugal", "Latvia", "Ireland")


def plans_shown(page: Page, country: str, count: int) -> None:
    """Polled on every frame, since Playwright's own waits back off by up to a second."""
    page.wait_for_function(
        """([country, count]) => [...document.querySelectorAll("*")]
            .map((element) => element.shadowRoot?.querySelector("article h3"))
            .filter((headline) => headline?.textContent.includes(country)).length >= count""",
        arg=[country, count],
        timeout=120_000,
    )


def on_the_page(app: RunningApp, page: Page) -> Iterator[tuple[str, float]]:
    started = time.perf_counter()
    page.goto(app.url("compare?focus=FI"))
    plans_shown(page, "Finland", 2)
    yield "first visit, to two plans", time.perf_counter() - started
    plans_shown(page, "Finland", 3)
    yield "first visit, to the neural plan", time.perf_counter() - started
    waits = []
    for country in _COUNTRIES:
        page.get_by_role("combobox", name="Focus").fill(country)
        option = page.get_by_role("option", name=country)
        waits.append(time_action(page, lambda _, option=option: option.click()))
        plans_shown(page, country, 3)
    yield f"three plans for a new country, median of {len(waits)}", median(waits)
    yield "three plans for a new country, slowest", max(waits)
    page.get_by_role("button", name="Export").last.click()
    seconds = time_action(page, lambda _: page.get_by_role("button", name="Write all").click())
    page.get_by_role("button", name="Download all areas").wait_for()
    yield "all areas exported, neural", seconds


def timings(home: Path) -> Iterator[tuple[str, Cost]]:
    report = "report", thesis_table()
    everything = *report, "--format", "html", "--all", home / "all.zip"
    yield "Command: import into the store", time_command("fetch", "eurostat-2021")
    yield "Command: read the file and write a report", time_command(*report, "--focus", "FI")
    yield "Command: read, and export all areas, heuristic", time_command(*everything)
    yield "Command: the same, neural", time_command(*everything, "--planner", "neural")
    with RunningApp(home) as app, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        for what, seconds in on_the_page(app.start(), page):
            yield f"Page: {what}", Cost(seconds, peak_megabytes(app))


def main() -> None:
    print_header("Task", "Time and peak memory")
    with fresh_home() as home:
        for what, cost in timings(home):
            print_row(what, cost)


if __name__ == "__main__":
    main()
