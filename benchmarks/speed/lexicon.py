"""Importing 50,000 entries through the command and the page, then reading and searching them."""

import statistics
import time
from itertools import islice
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.fresh_store import fresh_home, write_table
from benchmarks.markdown import print_header
from benchmarks.speed.timing import print_command, print_cost
from core.lexicon.entries import gloss_text
from core.lexicon.reading import read_dictionary
from db.lexicon import words
from db.store import Store
from kinword.home import data_folder
from kinword.lexicon.importing import files_at
from tests.support.running_app import RunningApp, chromium

ENTRIES = 50_000
GIELLA = [data_folder() / name for name in ("dict-sme-nob", "dict-sme-fin", "dict-sms-mul")]
SEARCHES = ("guolli", "ahkku", "fisk", "kala", "a")


def write_entries(path: Path) -> Path:
    """Real entries, as one language, so that they all land in one word list."""
    entries = islice(read_dictionary(files_at(GIELLA[::-1])).entries, ENTRIES)
    rows = ((e.headword, e.pos, gloss_text(e.glosses), "sme") for e in entries)
    return write_table(path, ("word", "pos", "gloss", "language"), rows)


def read_and_search(home: Path) -> None:
    store = Store.open(home)
    start = time.perf_counter()
    count = len(words.words(store, "sme"))
    print_cost(f"Read {count:,} words", time.perf_counter() - start)
    times = []
    for text in SEARCHES:
        start = time.perf_counter()
        words.search(store, "sme", text)
        times.append(time.perf_counter() - start)
    print_cost("Search, median", statistics.median(times))
    print_cost("Search, slowest", max(times))
    store.close()


def through_the_page(home: Path, table: Path) -> None:
    with RunningApp(home) as app, chromium() as browser:
        page = browser.new_page()
        page.goto(app.start().url("dictionaries?tab=Import+files"))
        expect(page.locator("input[type=file]")).to_be_attached()
        start = time.perf_counter()
        page.locator("input[type=file]").set_input_files(table)
        expect(page.get_by_role("tab", name="Entries (")).to_be_visible()
        print_cost("Page, upload to preview", time.perf_counter() - start)
        start = time.perf_counter()
        page.get_by_role("button", name="Import", exact=True).click()
        expect(page.get_by_test_id("stAlertContentSuccess")).to_be_visible()
        print_cost(
            "Page, import", time.perf_counter() - start, app.processes()[0].memory_info().rss / 1e6
        )


def main() -> None:
    print_header("Step", "Seconds", "Memory, MB")
    with fresh_home():
        print_command("Command, 53,121 entries of Giella XML", "import", *GIELLA)
    with fresh_home() as home:
        table = write_entries(home / "words.tsv")
        print_command(f"Command, {ENTRIES:,} rows of TSV", "import", table)
        print_command("Command, the same file again", "import", table)
        read_and_search(home)
        through_the_page(home / "page", table)


if __name__ == "__main__":
    main()
