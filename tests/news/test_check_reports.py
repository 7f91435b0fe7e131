"""The independent checker finds no error in any report, and does find errors that are put in."""

import json
import re
from pathlib import Path

import pytest

from benchmarks.quality import checker
from benchmarks.quality.check_reports import check, checker_for
from core.news.rendering.formats import ReportFormat, render
from kinword.news.reports import PLANNERS, planner_named
from tests.support.news_desk import LongestFirst, planned, table_of
from tests.support.price_tables import AREAS, prices, unemployment

TABLES = {"published rates": prices(), "index only": prices(["HICP2015"]), "jobs": unemployment()}
OPPOSITES = [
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
    for figure in re.finditer(r"\d(?=%| percentage| million|,\d{3})", text):
        yield text[: figure.start()] + str((int(figure[0]) + 5) % 10) + text[figure.end() :]
    is_middle = re.search("fourth-.* seven", text)  # Fourth from either end.
    for pair in (pair for pair in OPPOSITES if not (is_middle and "highest" in pair)):
        for word, opposite in (pair, pair[::-1]):
            for found in re.finditer(rf"\b{word}\b", text):
                yield text[: found.start()] + opposite + text[found.end() :]
    if "joint " in text:
        yield text.replace("joint ", "")


@pytest.mark.parametrize("name", TABLES)
def test_any_changed_number_rank_or_direction_is_found(tmp_path, name):
    path = tmp_path / "table.tsv"
    path.write_text(TABLES[name])
    table = table_of(TABLES[name], "table.tsv")
    reader, tried = checker_for(path, table), 0
    for area in AREAS[:5]:
        report = json.loads(render(planned(table, area).report, ReportFormat.JSON))
        for sentence in (each for paragraph in report["paragraphs"] for each in paragraph):
            true = dict(sentence)
            for change in [*({"text": text} for text in falsified(true["text"])), {"cells": []}]:
                sentence |= change
                assert next(reader.errors(report), None), sentence["text"]
                sentence |= true
                tried += 1
    assert tried > 80


def test_the_checker_imports_nothing_from_the_generator():
    sources = [path.read_text() for path in Path(checker.__file__).parent.glob("*.py")]
    assert len(sources) > 1
    assert not any(re.search(r"(from|import) (core|kinword|db|numpy)\b", text) for text in sources)
