"""Scores as the thesis defines them, and what every plan keeps to."""

from dataclasses import replace

import numpy as np
import pytest

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.facts.fact import figure_id
from core.news.facts.newsworthiness import iqr_outlierness
from core.news.planners.plan import FactRole
from core.news.planners.thesis_planners import algorithm_1_weights
from core.news.wording.language import language
from core.news.writing import evidence_chart
from kinword.news.reports import (
    PLANNERS,
    outline_of,
    plan_and_write,
    planner_named,
)
from tests.support.news_desk import LongestFirst, body, planned, table_of
from tests.support.price_tables import AREAS, prices


@pytest.fixture(scope="module")
def table():
    return table_of(prices(), "prices.tsv")


def test_outlierness_by_the_interquartile_range():
    w = 5**-0.25
    scores = iqr_outlierness(np.array([1, 2, 3, 6, 11, np.nan]))
    assert scores[:5] == pytest.approx([w / 2, w / 4, w * w / 4, w * 3 / 4, w * 2])
    assert np.isnan(scores[5])


def test_outlierness_with_no_spread():
    w = 9**-0.25
    scores = iqr_outlierness(np.array([2.0] * 7 + [4, 6]))
    assert scores[[0, 7, 8]] == pytest.approx([0.5 * w, 0.5 + 0.75 * w, 0.5 + 1.5 * w])


def test_algorithm_1_weights_are_geometric_means_over_ten_neighbours_a_side():
    precedence = np.full((30, 30), 0.5, np.float32)
    precedence[0, 11:] = 0.001
    precedence[15, 5:15], precedence[15, 16:26] = 0.9, 0.1
    weights = algorithm_1_weights(precedence)
    assert weights[[0, 15, 29]] == pytest.approx(np.array([0.5, 0.3, 0.5]) * 49.98 + 0.02)


def test_heuristic_factors(table):
    abroad = (outline_of(table, Brief(area)).sections[-1] for area in AREAS)
    section = next(each for each in abroad if len({c.is_core for c in each.candidates}) == 2)
    score = planner_named("heuristic").scoring(section.candidates)
    own = next(each for each in section.candidates if each.is_core)
    other = next(each for each in section.candidates if not each.is_core)
    rows = {0, 1, 2} - {own.fact.figure.row, other.fact.figure.row}
    second = replace(other, fact=replace(other.fact, figure=other.fact.figure.of(rows.pop())))

    def factors(candidate, *before):
        choice = score(candidate, [section.nucleus, *before])
        return choice.similarity, choice.penalty

    assert factors(own) == (3, 1)
    assert factors(other) == (1.5, 1 / 2)
    assert factors(second, other) == (1.5, 1 / 3)
    assert factors(own, other) == (2.25, 1)


@pytest.mark.parametrize("planner", PLANNERS)
def test_plans_lead_with_current_news_on_the_focus_and_repeat_nothing(table, planner):
    for area in AREAS:
        result = planned(table, area, planner)
        lead = result.plan.paragraphs[0][0].fact.figure
        assert (lead.area.code, str(lead.period)) == (area, result.report.period)
        assert all(1 <= len(paragraph) <= 6 for paragraph in result.plan.paragraphs)
        facts = [choice.fact for choice in result.plan.choices.values()]
        stated = [*{fact.figure for fact in facts}, *(fact.other for fact in facts if fact.other)]
        assert len(stated) == len(set(stated))
        told = [fact_id for sentence in result.report.sentences for fact_id in sentence.facts]
        assert set(told) == set(result.plan.choices)
        assert all(evidence_chart([fact], lead.row, language()).lines for fact in facts)
        assert "nflation" in body(result.report) or "onsumer prices" in body(result.report)


def test_the_thesis_planners_share_nuclei_and_differ_in_satellites(table):
    differing = 0
    for area in AREAS:
        plans = [planned(table, area, name) for name in ("trivial", "heuristic", "thesis")]
        assert len({tuple(each[0].fact.id for each in p.plan.paragraphs) for p in plans}) == 1
        differing += len({p.plan.keys for p in plans}) > 1
    assert differing


def test_the_model_sees_few_sentences_and_each_stands_alone(table):
    orderer = LongestFirst()
    plan_and_write(outline_of(table, Brief("FI")), planner_named("thesis", orderer))
    assert 1 <= len(orderer.asked) <= 3
    assert all(len(set(batch)) == len(batch) <= 40 for batch in orderer.asked)
    assert all("2024" in sentence for batch in orderer.asked for sentence in batch)


def test_the_same_table_gives_the_same_report_in_any_row_order(table):
    header, *rows = prices().splitlines()
    shuffled = table_of("\n".join([header, *reversed(rows)]), "prices.tsv")
    for area in AREAS:
        assert body(planned(shuffled, area).report) == body(planned(table, area).report)


def test_a_report_on_an_earlier_period_knows_nothing_of_later_ones(table):
    report = planned(table, "FI", period=table.find_period("2023-05")).report
    assert max(cell.period for s in report.sentences for cell in s.cells) == "2023-05"


def test_themes_length_and_reference(table):
    result = planned(table, "FI", themes=("Health",), length=4, reference="SE")
    (paragraph,) = result.plan.paragraphs
    assert len(paragraph) == 4
    assert result.report.headline.text.startswith("Health prices")
    assert "SE" in {choice.fact.other.area.code for choice in paragraph if choice.fact.other}


def test_a_pinned_fact_is_in_every_plan_even_if_its_theme_was_not(table):
    last = planned(table, "FI", "trivial").plan.paragraphs[-1][-1].fact.id
    for planner in PLANNERS:
        result = planned(table, "FI", planner, paragraphs=1, length=2, pinned=frozenset([last]))
        assert result.plan.choices[last].role is FactRole.PINNED


def test_dropping_a_figure_drops_every_fact_that_states_it(table):
    lead = planned(table, "FI").plan.paragraphs[0][0].fact.figure
    result = planned(table, "FI", dropped=frozenset([figure_id(lead)]))
    assert all(lead not in (c.fact.figure, c.fact.other) for c in result.plan.choices.values())


def test_an_area_without_figures_gets_a_message():
    table = table_of("country,year,sales\nFI,2022,\nFI,2023,5\nSE,2022,4\n")
    with pytest.raises(KinwordError, match="no figures for Finland up to 2022"):
        planned(table, "FI", period=table.find_period("2022"))
