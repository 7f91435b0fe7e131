"""Every command and page, on small input, on the real data and at ten times that."""

import contextlib
import itertools
from pathlib import Path

import numpy as np

from benchmarks.fresh_store import write_table
from benchmarks.speed import inputs
from benchmarks.speed.inputs import Size
from benchmarks.speed.measuring import (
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
    "sentiment sme sentences.txt",
    "project sme sms --words words.txt",
    "reflexes gaps.tsv --train sets.tsv",
    "inflect inflect.tsv --train train.tsv --related related.tsv",
    "table prices.tsv",
    "report prices.tsv --planner neural",
    "order order.jsonl",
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
        session.time(loop.go_to, session.page, "Explore")
        yield result("Explore, search", session.time(loop.search, session.page, "guolli"))
        yield from session.memory()
