"""Scenarios with the thesis's price table, and with the sentence orderers."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from playwright.sync_api import Page, expect

from benchmarks.data import ons
from benchmarks.fresh_store import fresh_home
from benchmarks.quality.check_reports import thesis_table
from benchmarks.speed import inputs
from benchmarks.speed.measuring import (
    BrowserSession,
    Cost,
    Result,
    Results,
    browser_session,
    result,
    stopwatch,
    time_command,
    time_function,
    time_python,
)
from core.news.brief import Brief
from core.news.planners.pool import Angle
from core.ordering.archive import paragraphs_of
from core.ordering.orderer import SHIPPED
from core.progress import finish
from core.text.encoders import ORDERING_ENCODER
from kinword import catalogue
from kinword.console import get_encoder
from kinword.home import open_store
from kinword.jobs import State
from kinword.news.fine_tuning import PlannerJob
from kinword.news.rating import ratable_areas
from kinword.news.reports import PLANNERS, outline_of
from kinword.ordering.models import load_orderer
from kinword.tables.editions import list_tables, load_version
from tests.support import news_desk
from tests.support.running_app import wait_until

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
_COUNTRIES = ("Estonia", "Germany", "Croatia", "Sweden", "Portugal", "Latvia", "Ireland")
EDITS, DRAFTS = 5, 15
PARAGRAPHS = 300
SENTENCES = 60


def tables(home: Path) -> Results:
    """Importing the table by command, with pandas, and through the Tables page."""
    (path,) = finish(catalogue.download(DATA_SET))
    commands = {
        f"`kinword fetch {DATA_SET}`: read and store": ("-m", "kinword", "fetch", DATA_SET),
        "`kinword table`: read and print": ("-m", "kinword", "table", path),
        "pandas: read, melt and split the flags": ("-c", PANDAS, path),
    }
    for step, arguments in commands.items():
        yield result(step, *(_in_fresh_home(*arguments) for _ in range(REPEATS)))
    with browser_session(home) as session:
        session.open("tables")
        expect(session.page.get_by_role("button", name="Save the recipe")).to_be_visible()
        elapsed = stopwatch()
        session.page.locator("input[type=file]").first.set_input_files(path)
        session.click("button", "Keep this table")
        expect(session.page.get_by_text("Kept Consumer prices")).to_be_visible()
        yield result("Page: upload, preview and keep", elapsed())
        yield from session.memory()


def _in_fresh_home(*arguments: object) -> Cost:
    with fresh_home():
        return time_python(*arguments)


def news(home: Path) -> Results:
    """How long a journalist waits for reports, at the command line and on the page."""
    report = "report", thesis_table()
    everything = *report, "--format", "html", "--all", home / "all.zip"
    yield result("Import into the store", time_command("fetch", DATA_SET))
    yield result("Read the file and write a report", time_command(*report, "--focus", "FI"))
    for planner in PLANNERS:
        cost = time_command(*everything, "--planner", planner)
        yield result(f"Read, and export all areas, {planner}", cost)
    with browser_session(home, width=1366, height=900) as session:
        elapsed = stopwatch()
        session.open("compare?focus=FI")
        _await_plans(session.page, "Finland", 2)
        yield result("Page: first visit, to the neural and the heuristic plan", elapsed())
        three = _new_areas(session, PLANNERS[:3], "latest")
        yield result("Page: three plans for a new country", *three)
        yield _all_areas(session)
        yield result("Page: four, with the thesis's", *_new_areas(session, PLANNERS, "2020-12"))
        yield result("Page: an edit, until it is saved", *_edits(session))
        yield result(f"Worker: fine-tuning on {DRAFTS} more drafts", _fine_tuning())
        yield from session.memory()


def _all_areas(session: BrowserSession) -> Result:
    session.click("button", "Export")
    session.page.get_by_role("button", name="Write all").wait_for()
    cost = session.time(session.click, "button", "Write all")
    session.page.get_by_role("button", name="Download all areas").wait_for()
    return result("Page: all areas exported, neural", cost)


def _new_areas(session: BrowserSession, planners: Sequence[str], period: str) -> Iterator[Cost]:
    """Each call needs a period of its own, since an area's facts are cached once found."""
    shown = "".join(f"&planners={name.capitalize()}" for name in planners)
    session.open(f"compare?focus=FI&period={period}{shown}")
    _await_plans(session.page, "Finland", len(planners))
    for country in _COUNTRIES:
        session.page.get_by_role("combobox", name="Focus").fill(country)
        yield session.time(session.click, "option", country)
        _await_plans(session.page, country, len(planners))


def _edits(session: BrowserSession) -> Iterator[Cost]:
    """Dropping the last sentence. The first time also makes the plan a draft."""
    session.open("compare?focus=FI")
    for _ in range(EDITS):
        session.page.locator("article").first.locator(".sentence").last.click()
        yield session.time(session.click, "button", "Drop")
        session.page.get_by_text("All edits are saved").wait_for()


def _fine_tuning() -> Cost:
    """From the run's start to its end, so without the pause that the worker first waits for."""
    store, job = open_store(), PlannerJob()
    version_id = max(table.version_id for table in list_tables(store))
    table = load_version(store, version_id)
    for area in ratable_areas(table)[:DRAFTS]:
        outline = outline_of(table, Brief(area.code))
        news_desk.draft(store, version_id, outline, without=Angle.ABROAD)
    run = wait_until(lambda: (run := job.latest(store)) and run.finished_at and run, seconds=600)
    if run.state is not State.DONE:
        sys.exit(f"Fine-tuning failed: {run.message}")
    return Cost((run.finished_at - run.started_at).total_seconds())


def _await_plans(page: Page, country: str, count: int) -> None:
    """Polled on every frame, since Playwright's own waits back off by up to a second."""
    page.wait_for_function(
        """([country, count]) => [...document.querySelectorAll("*")]
            .flatMap((element) => [...element.shadowRoot?.querySelectorAll("section") ?? []])
            .filter((column) => column.querySelector("h3").textContent.includes(country))
            .flatMap((column) => column.querySelector("strong").textContent.split(/,| and /))
            .length >= count""",
        arg=[country, count],
        timeout=120_000,
    )


def ordering(home: Path) -> Results:
    """`kinword order`, and the thesis planner's query. The quality benchmark times training."""
    paragraphs = paragraphs_of(ons.split()[1])
    short = [text for paragraph in paragraphs for text in paragraph if len(text.split()) <= 20]
    lists = inputs.write_lines(home / "lists.jsonl", map(json.dumps, paragraphs[:PARAGRAPHS]))
    batches = [short[n * SENTENCES : (n + 1) * SENTENCES] for n in range(7)]
    for name in SHIPPED:
        cost = time_command("order", lists, "--model", name)
        yield result(f"{name}: `kinword order`, {PARAGRAPHS} paragraphs", cost)
        get_encoder(ORDERING_ENCODER)
        orderer = load_orderer(open_store(), name)
        for state in ("new", "cached"):
            costs = (time_function(orderer.precedence, batch) for batch in batches)
            yield result(f"{name}: all pairs of {SENTENCES} {state} sentences", *costs)
