"""The cognate loop in a real browser, on the whole North and Skolt Sami dictionaries."""

import statistics
import time
from functools import partial

from playwright.sync_api import Page, expect

from benchmarks.fresh_store import fresh_home
from benchmarks.markdown import print_header, print_row
from benchmarks.speed.timing import peak_megabytes, time_action, time_command
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.ranking import RankingJob
from tests.support import cognate_loop as loop
from tests.support.running_app import RunningApp, chromium, wait_until

SAMI = RankingJob("sme", "sms")
SEARCHES = ("guolli", "ahkku", "kuell", "vesi", "hest", "mannat", "ka")
ROUNDS = 3


def row(step: str, figure: str, target: str = "") -> None:
    print_row(step, figure, target)


def spread(seconds: list[float]) -> str:
    return (
        f"median {statistics.median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms"
    )


def first_ranking(app: RunningApp, store: Store) -> None:
    start = time.perf_counter()
    imported = time_command("fetch", "dict-sme-nob", "dict-sms-mul")
    sizes = " and ".join(f"{language.words:,}" for language in words.languages(store))
    row(f"Import {sizes} words", str(imported))
    app.start()
    wait_until(lambda: SAMI.active(store), 600)
    row("From import to the first ranking", f"{time.perf_counter() - start:.1f} s", "90 s")


def cold_start(app: RunningApp, page: Page) -> None:
    app.kill()
    start = time.perf_counter()
    page.goto(app.start().url(loop.PAIR))
    for what, sign in (("title", "h1"), ("candidates", ".headword"), ("reasons", ".reasons li")):
        page.locator(sign).first.wait_for()
        target = "3 s" if what == "title" else ""
        row(
            f"From a cold start to Explore's {what}", f"{time.perf_counter() - start:.1f} s", target
        )
    loop.settle(page)


def explore(page: Page) -> None:
    searches = [time_action(page, partial(loop.search, text=text)) for text in (*SEARCHES, "")]
    row("Search", spread(searches), "300 ms")
    filters = []
    for name, option in (("Part of speech", "verb"), ("Verdict", "undecided"), ("Verdict", "any")):
        page.get_by_role("combobox", name=name).click()
        choice = page.get_by_role("option", name=option, exact=True)
        filters.append(time_action(page, lambda _, choice=choice: choice.click()))
    row("Filter", spread(filters), "300 ms")


def review(app: RunningApp, page: Page, store: Store) -> None:
    loop.open_review(page, app)
    waits = []
    for _ in range(ROUNDS):
        before = SAMI.active(store).id
        shown = loop.press_keys(page, "y" * 10)
        start = time.perf_counter()
        expect(page.get_by_text("Ranked by run")).not_to_contain_text(f"run {before}.")
        waits.append(time.perf_counter() - start)
        assert set(shown) <= set(decisions.standing(store))
    row("Next card", spread([press["ms"] / 1000 for press in page.evaluate("presses")]), "50 ms")
    row(
        "From the tenth decision to a re-ranked queue",
        ", ".join(f"{w:.1f} s" for w in waits),
        "20 s",
    )


def main() -> None:
    print_header("Step", "Measured", "Target")
    with fresh_home() as home, RunningApp(home) as app, chromium() as browser:
        store, page = Store.open(home), browser.new_page()
        first_ranking(app, store)
        peak = peak_megabytes(app)
        cold_start(app, page)
        explore(page)
        review(app, page, store)
        row("Peak memory, app and worker", f"{max(peak, peak_megabytes(app)):,.0f} MB", "3,000 MB")
        app.kill()
        loop.open_review(page, app.start())
        expect(page.get_by_text(f"{10 * ROUNDS} decided")).to_be_visible()


if __name__ == "__main__":
    main()
