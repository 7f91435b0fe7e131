"""Every command and page, on small input, on the real data and at ten times that.

python -m benchmarks.speed.scaling [small] [real] [tenfold]
"""

import contextlib
import itertools
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.fresh_store import fresh_home, write_table
from benchmarks.markdown import print_header, print_row
from benchmarks.speed.inputs import SIZES, Size, write_inputs
from benchmarks.speed.timing import peak_megabytes, time_action, time_command
from core.io.files import File
from core.tables.reading import read_table
from db import runs
from db.lexicon import words
from db.store import Store
from kinword.cognates.browsing import ranking_in_use
from kinword.tables.editions import TableEdition, save
from pages.navigation import PAGE_NAMES
from tests.support import cognate_loop as loop
from tests.support.running_app import RunningApp, chromium

FIRST_COMMANDS = (
    "--help",
    "fetch",
    "import sme.tsv --lang sme",
    "import sms.tsv --lang sms",
    "words sme",
    "meanings build",
    "train sme sms",
)
LATER_COMMANDS = (
    "labels labels.tsv",
    "train sms sme",
    "rank sme sms --words words.txt",
    "rank sme sms",
    "score sme sms pairs.tsv",
    "export tsv out.tsv",
    "export cldf out.zip",
    "similar sme sms --words words.txt",
    "sentiment sme sentences.txt",
    "project sme sms --words words.txt",
    "inflect inflect.tsv --train train.tsv --related related.tsv",
    "table prices.tsv",
    "report prices.tsv",
    "order order.jsonl",
    "backup backup.zip",
    "restore backup.zip",
)


def commands(home: Path, size: Size) -> Iterator[tuple[str, str]]:
    for line in FIRST_COMMANDS:
        yield f"`{line}`", str(time_command(*line.split()))
    write_pairs(Store.open(home), size)
    for line in LATER_COMMANDS:
        yield f"`{line}`", str(time_command(*line.split()))


def write_pairs(store: Store, size: Size) -> None:
    """The top of the ranking, as decisions and as pairs to score."""
    ranking = ranking_in_use(store, "sme", "sms")
    named = {w.id: w for code in ("sme", "sms") for w in words.words(store, code)}
    top = ranking.only(slice(size.of(10_000)))
    rows = [
        ("sme", named[a].headword, a, "sms", named[b].headword, b, "cognate")
        for a, b in zip(top.a.tolist(), top.b.tolist(), strict=True)
    ]
    header = ("lang_a", "word_a", "id_a", "lang_b", "word_b", "id_b", "verdict")
    write_table(Path("pairs.tsv"), header, rows)
    write_table(Path("labels.tsv"), header, rows[: max(size.of(500), 40)])


def pages(home: Path) -> Iterator[tuple[str, str]]:
    """Each page is opened twice: the first visit also loads its libraries and its data."""
    store = Store.open(home)
    save(store, TableEdition(table := File.read(Path("prices.tsv"))), read_table(table).table)
    for run in runs.history(store, states=runs.UNFINISHED):
        runs.cancel(store, run.id)
    with RunningApp(home) as app, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 1100})
        page.goto(app.start().url("backup"))
        page.get_by_role("button", name="Make a backup").wait_for()
        first, again = (
            [time_action(page, partial(visit, name=name)) for name in PAGE_NAMES] for _ in range(2)
        )
        for name, cold, warm in zip(PAGE_NAMES, first, again, strict=True):
            yield f"Open {name.capitalize()}, first and again", f"{cold:.2f} s, {warm:.2f} s"
        time_action(page, partial(visit, name="explore"))
        yield "Explore, search", f"{time_action(page, partial(loop.search, text='guolli')):.2f} s"
        yield "App and worker, peak memory", f"{peak_megabytes(app):,.0f} MB"


def visit(page: Page, name: str) -> None:
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=name.capitalize()).click()


def main() -> None:
    sizes = [size for size in SIZES if size.name in sys.argv[1:]] or SIZES
    figures = defaultdict(list)
    for size in sizes:
        with fresh_home() as folder, contextlib.chdir(folder):
            write_inputs(folder, size)
            for step, figure in itertools.chain(commands(folder, size), pages(folder)):
                print(size.name, step, figure, file=sys.stderr, flush=True)
                figures[step].append(figure)
    print_header("Step", *(size.name.capitalize() for size in sizes))
    for step, found in figures.items():
        print_row(step, *found)


if __name__ == "__main__":
    main()
