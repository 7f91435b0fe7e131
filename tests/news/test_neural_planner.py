"""What the neural planner keeps to whatever its weights are, and what the shipped ones do."""

import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.quality.check_reports import answered, checker_for
from core.news.brief import Brief
from core.news.planners.edits import edits
from core.news.planners.neural.network import EMBEDDING, choice_scores, choice_shapes, ensemble
from core.news.planners.neural.planner import shipped_planner
from core.news.planners.pool import Angle, angle_of
from core.news.planners.reasons import why_left_out, why_told
from core.news.rendering.formats import ReportFormat, render
from core.news.wording.narrator import fact_text
from kinword.news.reports import outline_of, plan_and_write
from tests.support import story_tables
from tests.support.news_desk import planned, table_of
from tests.support.price_tables import prices

TABLES = {
    "prices.tsv": prices(),
    "election.csv": story_tables.ELECTION,
    "exports.csv": story_tables.EXPORTS,
    "weighted.json": story_tables.WEIGHTED,
}


@pytest.fixture(scope="module")
def table():
    return table_of(prices(), "prices.tsv")


def scrambled(seed):
    dice, shipped = np.random.default_rng(seed), shipped_planner()
    return replace(
        shipped, weights={n: dice.normal(size=a.shape) for n, a in shipped.weights.items()}
    )


@pytest.mark.parametrize("name", TABLES)
def test_no_weights_can_make_it_tell_anything_false(tmp_path, name):
    path = tmp_path / name
    path.write_text(TABLES[name])
    table = answered(path)
    reader, outline = checker_for(path, table), outline_of(table, Brief(table.areas[-1].code))
    for seed in range(6):
        report = plan_and_write(outline, scrambled(seed)).report
        assert not list(reader.errors(json.loads(render(report, ReportFormat.JSON))))


def test_no_weights_can_make_it_break_the_briefs_limits(table):
    outline = outline_of(table, Brief("FI", paragraphs=2, length=3))
    plans = [scrambled(seed).plan(outline).keys for seed in range(8)]
    assert max(map(len, plans)) == 2
    assert max(len(paragraph) for plan in plans for paragraph in plan) == 3
    assert len({plan[0][0] for plan in plans}) > 1


def test_the_shipped_planner_tells_an_agencys_story(table):
    plan = planned(table, "FI", "neural").plan
    angles = [angle_of(paragraph[0].fact, plan.outline.lead) for paragraph in plan.paragraphs]
    assert angles == [Angle.LEAD, Angle.PARTS, Angle.CONTEXT, Angle.ABROAD]
    assert plan.paragraphs[0][0].fact.figure == plan.outline.lead


def test_it_reads_each_candidates_sentence_if_there_is_an_encoder(table):
    outline, read = outline_of(table, Brief("FI")), []

    def embed(sentences):
        read.extend(sentences)
        return np.eye(len(sentences), EMBEDDING, dtype=np.float32)

    with_text = replace(shipped_planner(), embed=embed).plan(outline)
    assert {fact_text(each.fact) for each in outline.pool.values()} <= set(read)
    assert with_text.probabilities != shipped_planner().plan(outline).probabilities


def test_every_theme_that_is_asked_for_is_told(table):
    text = " ".join(planned(table, "FI", "neural", themes=("Health", "Transport")).report.prose)
    assert "ealth prices" in text
    assert "ransport prices" in text


@pytest.mark.parametrize("planner", ["neural", "heuristic"])
def test_each_fact_has_a_reason_to_be_told_or_left_out(table, planner):
    plan = planned(table, "FI", planner).plan
    lead = why_told(plan.paragraphs[0][0], plan)
    assert lead.startswith("Chosen to lead" if planner == "neural" else "The outline opens")
    left = [each.fact for key, each in plan.outline.pool.items() if key not in plan.choices]
    found = {why_left_out(fact, plan) for fact in left}
    assert "Another sentence gives this figure." in found
    assert any("probability" in reason for reason in found) == (planner == "neural")


def test_edits_count_drops_moves_and_breaks(table):
    plan = planned(table, "FI", "heuristic").plan
    lead, parts, abroad = plan.keys
    assert edits(plan, plan.keys) == 0
    assert edits(plan, (lead, parts)) == len(abroad)
    assert edits(plan, (lead + parts, abroad)) == 1
    assert edits(plan, (lead, abroad, parts)) == min(len(parts), len(abroad))


def test_an_ensemble_gives_the_mean_of_its_members_logits():
    dice = np.random.default_rng(0)
    members = [{n: dice.normal(size=s) for n, s in choice_shapes(5).items()} for _ in range(3)]
    inputs = dice.normal(size=(4, 5))
    mean = np.mean([choice_scores(each, inputs) for each in members], axis=0)
    assert np.allclose(choice_scores(ensemble(members), inputs), mean)


def test_planning_needs_no_torch():
    script = "import sys, kinword.news.fine_tuning as f; f.shipped_planner(); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert "torch" not in done.stdout.split()
