"""Shares and peaks are told truly, and figures that would mislead are not in the pool."""

import json

import pytest

from benchmarks.quality.check_reports import answered, checker_for
from core.news.brief import Brief
from core.news.rendering.formats import ReportFormat, render
from core.news.wording.narrator import fact_text
from kinword.news.reports import outline_of
from tests.support import story_tables
from tests.support.news_desk import body, planned, table_of, worded


def yearly(heading, **series):
    rows = (f"{name},{2010 + n},{v}\n" for name, own in series.items() for n, v in enumerate(own))
    return f"{heading}\n" + "".join(rows)


def pool_text(text, focus=None):
    pool = outline_of(table_of(text), Brief(focus)).pool
    return " ".join(fact_text(each.fact) for each in pool.values())


BIRTHS = yearly(
    "country,year,number of births",
    World=[900, 1000],
    Sweden=[450, 500],
    Norway=[250, 300],
    Finland=[200, 200],
)
RATE = yearly("country,year,unemployment rate (%)", Finland=[5, 6, 9.5, 8, 7, 7, 6, 5, 6, 5, 4])
TOLD = {
    "Timber accounted for 53.6% of exports": (story_tables.EXPORTS, None, "53.6", "54.6"),
    "Sweden accounted for 50.0% of births": (BIRTHS, None, "Norway with 30", "Finland with 20"),
    "Norway accounted for 30.0% of births": (BIRTHS, "Norway", "30.0% of", "25.0% of"),
    "peaked at 9.5% in 2012": (RATE, None, "9.5% in 2012", "8.0% in 2013"),
}


@pytest.mark.parametrize("sentence", TOLD)
def test_shares_and_peaks_are_told_and_checked(tmp_path, sentence):
    text, focus, true, false = TOLD[sentence]
    (path := tmp_path / "table.csv").write_text(text)
    table = answered(path)
    outline = outline_of(table, Brief(focus))
    lead, *rest = outline.pool
    added = tuple(key for key in rest if "-shares" in key or key.endswith("-peak"))
    report = render(worded(outline, ((lead,), added)), ReportFormat.JSON).decode()
    checker = checker_for(path, table)
    assert sentence in report
    assert not list(checker.errors(json.loads(report)))
    assert list(checker.errors(json.loads(report.replace(true, false))))


def test_a_fall_to_nothing_and_a_total_given_twice_are_no_news():
    exports = {"Total": [900, 1000], "Goods": [900, 1000], "Fish": [500, 700], "Furs": [80, 0]}
    text = pool_text(yearly("sector,year,exports (million euros)", **exports)).lower()
    assert "fish" in text
    assert "100.0%" not in text
    assert "goods" not in text


def test_an_average_that_jumps_is_told_only_as_the_lead_and_with_a_note():
    steady = [20_000 + 500 * n for n in range(11)]
    jumped = [*steady[:-1], 48_000]
    heading = "measure,year,euros"
    text = yearly(heading, **{"Median income": [2 * v for v in steady], "Median debt": jumped})
    assert "debt" not in pool_text(text)
    report = planned(table_of(yearly("country,year,median debt (euros)", Finland=jumped))).report
    assert "Over the" not in body(report)
    assert any("definition may have changed" in note for note in report.notes)


@pytest.mark.parametrize("planner", ["trivial", "heuristic", "neural"])
def test_an_election_report_skips_no_place(planner):
    votes = {"A": (30, 30), "B": (25, 25), "C": (15, 15), "D": (20, 12), "E": (10, 10), "F": (1, 8)}
    rows = (f"Holm,{name} Party,{a * 100},{b * 100}\n" for name, (a, b) in votes.items())
    table = table_of("Votes cast in the election\n\nmunicipality,party,2019,2023\n" + "".join(rows))
    told = planned(table, None, planner).plan.choices.values()
    places = [each.fact.detail.place for each in told]
    assert places == list(range(1, max(3, len(places)) + 1))
