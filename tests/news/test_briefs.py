"""What a journalist drops or asks for is heeded."""

import pytest

from core.news.facts.fact import figure_id
from tests.support.news_desk import planned, table_of

TABLE = table_of(
    "country,year,GDP per capita (euros),life expectancy\n"
    "Finland,2021,30111,80\nFinland,2022,31222,81\nFinland,2023,39777,82\n"
    "Sweden,2021,40100,81\nSweden,2022,41200,82\nSweden,2023,42300,83\nNorway,2021,50100,82\n"
)


@pytest.mark.parametrize("planner", ["trivial", "heuristic", "neural"])
def test_a_dropped_figure_is_in_no_sentence(planner):
    first = planned(TABLE, "Finland", planner)
    figures = (choice.fact.figure.sources[-1] for choice in first.plan.choices.values())
    dropped = figure_id(next(figure for figure in figures if figure.value == 39777))
    report = planned(TABLE, "Finland", planner, dropped=frozenset([dropped])).report
    assert "39,777" in " ".join(first.report.prose)
    assert "39,777" not in " ".join([report.headline.text, *report.prose])


def test_a_reference_area_without_figures_gets_a_note():
    (note,) = planned(TABLE, "Finland", reference="Norway").report.notes
    assert note.startswith("Figures for Norway are not available for 2023")
    assert not planned(TABLE, "Finland", reference="Sweden").report.notes
