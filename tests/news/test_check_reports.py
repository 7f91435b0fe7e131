"""The independent checker finds no error in any report, and does find errors that are put in."""

import json
import random
import re
from pathlib import Path

import pytest

from benchmarks.quality import checker
from benchmarks.quality.check_reports import answered, check, checker_for
from core.news.brief import Brief
from core.news.rendering.formats import ReportFormat, render
from core.tables.recipe import Recipe
from kinword.news.reports import PLANNERS, outline_of, planner_named
from tests.support import story_tables
from tests.support.news_desk import LongestFirst, planned, table_of, worded
from tests.support.price_tables import AREAS, prices, unemployment

TABLES = {"published rates": prices(), "index only": prices(["HICP2015"]), "jobs": unemployment()}
STORIES = {
    "election.csv": story_tables.ELECTION,
    "births.csv": story_tables.BIRTHS,
    "fires.json": story_tables.FIRES,
    "exports.csv": story_tables.EXPORTS,
    "outlook.csv": story_tables.OUTLOOK,
    "inflation.tsv": story_tables.INFLATION,
    "weighted.json": story_tables.WEIGHTED,
    "guests.csv": story_tables.GUESTS,
    "jobs.csv": story_tables.JOBS,
}
OPPOSITES = [
    ("is forecast to rise", "rose"),
    ("is forecast to be", "was"),
    ("added", "took off"),
    ("million", "billion"),
    ("By contrast", "At the same time"),
    ("rose", "fell"),
    ("rise", "fall"),
    ("risen", "fallen"),
    ("up", "down"),
    ("higher", "lower"),
    ("highest", "lowest"),
    ("largest", "smallest"),
    ("above", "below"),
    ("second", "third"),
    ("fourth", "fifth"),
    ("seven", "eight"),
    ("annual rise", "monthly rise"),
    ("percentage points", "percentage point"),
]


@pytest.mark.parametrize("name", TABLES)
def test_every_planners_text_is_true_to_the_file(tmp_path, name):
    path = tmp_path / "table.tsv"
    path.write_text(TABLES[name])
    planners = [planner_named(planner, LongestFirst()) for planner in PLANNERS]
    for tally in check(path, planners, periods=4).values():
        assert tally.errors == []
        assert tally.reports == 37
        assert tally.claims > 300


def falsified(text):
    for figure in re.finditer(r"\d(?=%| percentage| million| per |,\d{3})", text):
        yield text[: figure.start()] + str((int(figure[0]) + 5) % 10) + text[figure.end() :]
    is_middle = re.search("fourth-.* seven", text)  # Fourth from either end.
    for pair in (pair for pair in OPPOSITES if not (is_middle and "highest" in pair)):
        for word, opposite in (pair, pair[::-1]):
            for found in re.finditer(rf"\b{word}\b", text):
                yield text[: found.start()] + opposite + text[found.end() :]
    if "joint " in text:
        yield text.replace("joint ", "")


def planted_errors(reader, report):
    """Check that the report is found true, and that no falsified one is. Returns their number."""
    report, tried = json.loads(render(report, ReportFormat.JSON)), 0
    assert list(reader.errors(report)) == []
    for sentence in (each for paragraph in report["paragraphs"] for each in paragraph):
        true = dict(sentence)
        texts = [*falsified(true["text"]), "It was a good year."]
        for change in [*({"text": text} for text in texts), {"cells": []}]:
            sentence |= change
            assert next(reader.errors(report), None), sentence["text"]
            sentence |= true
            tried += 1
    return tried


@pytest.mark.parametrize("name", TABLES)
def test_any_changed_number_rank_or_direction_is_found(tmp_path, name):
    path = tmp_path / "table.tsv"
    path.write_text(TABLES[name])
    table = table_of(TABLES[name], "table.tsv")
    reader = checker_for(path, table)
    assert sum(planted_errors(reader, planned(table, area).report) for area in AREAS[:4]) > 80


@pytest.mark.parametrize("name", STORIES)
def test_each_kind_of_story_is_true_and_a_changed_one_is_not(tmp_path, name):
    path = tmp_path / name
    path.write_text(STORIES[name])
    table = table_of(STORIES[name], name)
    recipe = Recipe(baseline=str(table.periods[0]), expected="3")
    table = recipe.given_for(table).applied_to(table)
    reader = checker_for(path, table)
    for area in table.areas:
        for period in (None, table.periods[-1]):
            assert planted_errors(reader, planned(table, area.code, period=period).report) >= 2


def test_the_checker_imports_nothing_from_the_generator():
    sources = [path.read_text() for path in Path(checker.__file__).parent.glob("*.py")]
    assert len(sources) > 1
    assert not any(re.search(r"(from|import) (core|kinword|db|numpy)\b", text) for text in sources)


@pytest.mark.parametrize("name", STORIES)
def test_any_arrangement_of_the_pool_is_true_and_tells_each_of_its_facts(tmp_path, name):
    path = tmp_path / name
    path.write_text(STORIES[name])
    table = answered(path)
    reader, outline, dice = checker_for(path, table), outline_of(table, Brief()), random.Random(1)
    first = outline.sections[0]
    lead = [each.fact.id for each in (first.nucleus, *first.background[:1])]
    for _ in range(6):
        keys = dice.sample(list(outline.pool), dice.randint(1, len(outline.pool)))
        cut = dice.randrange(len(keys))
        written = worded(outline, (lead, keys[:cut], keys[cut:]))
        assert {key for s in written.sentences for key in s.facts} == {*lead, *keys}
        assert not list(reader.errors(json.loads(render(written, ReportFormat.JSON))))
        assert worded(outline, (keys[:cut], keys[cut:])).headline.text
