"""Every command and page, on small input, on the real data and at ten times that."""

import contextlib
import itertools
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.fresh_store import write_table
from benchmarks.speed import inputs
from benchmarks.speed.inputs import Size
from benchmarks.speed.measuring import (
    BrowserSession,
    Results,
    browser_session,
    result,
    time_command,
)
from core.io.files import File
from core.tables.reading import read_table
from db import runs
from db.lexicon import words
from db.store import Store
from kinword.cognates.browsing import ranking_in_use
from kinword.tables.editions import TableEdition, save
from pages.navigation import STEP_OF
from tests.support import cognate_loop as loop

FIRST_COMMANDS = (
    "--help",
    "fetch",
    "import sme.tsv --lang sme",
    "import sms.tsv --lang sms",
    "dictionaries",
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
    "queue sme sms --top 100",
    "propose sme sms",
    "export html out.html",
    "export docx out.docx",
    "export tsv out.tsv",
    "export cldf out.zip",
    "similar sme sms --words words.txt",
    "meanings vectors sme",
    "sentiment sme sentences.txt",
    "project sme sms --words words.txt",
    "reflexes gaps.tsv --train sets.tsv",
    "inflect inflect.tsv --train train.tsv --related related.tsv",
    "parallel fin.txt est.txt",
    "table prices.tsv",
    "report prices.tsv --planner neural",
    "order order.jsonl",
    "learn-order archive.txt",
    "backup backup.zip",
    "restore backup.zip",
)


def scaling(home: Path, size: Size) -> Results:
    with contextlib.chdir(home):
        inputs.write_inputs(home, size)
        yield from (result(f"`{line}`", time_command(*line.split())) for line in FIRST_COMMANDS)
        _write_pairs(Store.open(home), size)
        yield from (result(f"`{line}`", time_command(*line.split())) for line in LATER_COMMANDS)
        yield from _pages(home)


def _write_pairs(store: Store, size: Size) -> None:
    """The top of the ranking, as decisions, as pairs to score and as sets to complete."""
    ranking = ranking_in_use(store, "sme", "sms")
    assert ranking is not None
    named = {w.id: w for code in ("sme", "sms") for w in words.words(store, code)}
    top = ranking.only(np.arange(len(ranking)) < size.of(10_000))
    rows = [
        ("sme", named[a].headword, a, "sms", named[b].headword, b, "cognate")
        for a, b in zip(top.a.tolist(), top.b.tolist(), strict=True)
    ]
    header = ("lang_a", "word_a", "id_a", "lang_b", "word_b", "id_b", "verdict")
    write_table(Path("pairs.tsv"), header, rows)
    write_table(Path("labels.tsv"), header, rows[: max(size.of(500), 40)])
    sets = [(number, row[1], row[4]) for number, row in enumerate(rows[: max(size.of(500), 40)])]
    write_table(Path("sets.tsv"), ("id", "sme", "sms"), sets)
    gaps = [(number, row[1], "?") for number, row in enumerate(rows[-size.of(100) :])]
    write_table(Path("gaps.tsv"), ("id", "sme", "sms"), gaps)


def _pages(home: Path) -> Results:
    """Each page is opened twice: the first visit also loads its libraries and its data."""
    store = Store.open(home)
    save(store, TableEdition(table := File.read(Path("prices.tsv"))), read_table(table).table)
    for run in runs.history(store, states=runs.UNFINISHED):
        runs.cancel(store, run.id)
    with browser_session(home, width=1366, height=1100) as session:
        session.open("backup")
        session.page.get_by_role("button", name="Make a backup").wait_for()
        for visit, name in itertools.product(("first", "again"), STEP_OF):
            title, is_first = name.capitalize(), name == STEP_OF[name][0]
            links = session.page.locator(".stSidebar" if is_first else ".st-key-heading")
            link = links.get_by_role("link", name=title)
            yield result(f"Open {title}, {visit}", session.time(link.click))
        for (title, step), action in _actions(session).items():
            loop.go_to(session.page, title)
            loop.settle(session.page)
            yield result(f"{title}, {step}", session.time(action))
        yield from session.memory()


def _actions(session: BrowserSession) -> dict[tuple[str, str], Callable[[], object]]:
    """What people do most on each page, by the page's title and a name for the step."""
    page, click, enter = session.page, session.click, session.enter

    def choose_another(label: str) -> None:
        click("combobox", label)
        page.get_by_role("option", selected=False).last.click()

    def credit_another() -> None:
        page.get_by_label("Source to credit").fill("The statistics office")
        click("button", "Save the recipe")

    def drop_sentence() -> None:
        page.locator("article").first.locator(".sentence").last.click()
        click("button", "Drop")

    return {
        ("Explore", "search"): partial(loop.search, page, "guolli"),
        ("Explore", "filter"): partial(choose_another, "Part of speech"),
        ("Correspondences", "least regular"): partial(click, "tab", "Least regular"),
        ("Meanings", "search"): partial(enter, "Word or description", "a small boat"),
        ("Review", "another queue"): partial(choose_another, "Queue"),
        ("Team", "history"): partial(click, "tab", "History"),
        ("Etymons", "missing members"): partial(click, "tab", "Missing members"),
        ("Etymons", "search"): partial(loop.search, page, "guolli"),
        ("Export", "the dictionary"): partial(click, "button", "Prepare the file"),
        ("Tables", "save the recipe"): credit_another,
        ("Compare", "another area"): partial(choose_another, "Focus"),
        ("Compare", "drop a sentence"): drop_sentence,
        ("Backup", "make one"): partial(click, "button", "Make a backup"),
    }
