"""Drafts and ratings fine-tune the neural planner, which is put in use unless it does worse."""

from dataclasses import replace

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from core.io.files import File
from core.news.brief import Brief
from core.news.planners.neural.fine_tuning import KeptStory
from core.news.planners.neural.network import EMBEDDING
from core.news.planners.neural.planner import shipped_planner
from core.news.planners.pool import Angle, angle_of
from core.news.ratings import Answers
from core.tables.reading import read_table
from db.news.drafts import set_removed
from db.news.lessons import revision
from kinword.actions import perform
from kinword.news import fine_tuning, rating
from kinword.news.actions import UsePlanner
from kinword.news.fine_tuning import SHIPPED, PlannerInputs, PlannerJob, learned, planner_in_use
from kinword.news.kept_stories import stored_stories
from kinword.news.reports import outline_of, planner_named
from kinword.tables import editions
from tests.support.news_desk import draft
from tests.support.price_tables import AREAS, prices

JOB = PlannerJob()
FILE = File("prices.tsv", prices().encode())


@pytest.fixture
def version_id(store):
    return editions.save(store, editions.TableEdition(FILE), read_table(FILE).table).version_id


def outlines(store, version_id, *, held_out):
    table = editions.load_version(store, version_id)
    briefs = (Brief(area, period) for period in table.periods[-6:-1] for area in list(AREAS)[2:])
    found = (outline_of(table, brief) for brief in briefs)
    return [each for each in found if KeptStory(each, ()).is_held_out == held_out]


def goes_abroad(store, version_id):
    outline = outline_of(editions.load_version(store, version_id), Brief("FI"))
    told = planner_in_use(store).plan(outline).choices.values()
    return any(angle_of(each.fact, outline.lead) is Angle.ABROAD for each in told)


def test_edits_are_learned_said_in_words_and_can_be_gone_back_on(
    store, version_id, kinword, tmp_path
):
    assert (goes_abroad(store, version_id), learned(store)) == (True, [])
    for outline in outlines(store, version_id, held_out=False)[:4]:
        draft(store, version_id, outline, without=Angle.ABROAD)
    run = JOB.run_now(store)
    assert run.message == "Learned from 4 stories. Not yet checked: 0 of 30 held-out decisions."
    assert not goes_abroad(store, version_id)
    said = "Gives comparisons with other areas less often: in 0 of 4 stories, where it was 4."
    assert said in learned(store)
    (path := tmp_path / FILE.name).write_bytes(FILE.data)
    assert "Sweden" not in kinword("report", path, "--focus", "FI", "--planner", "neural").out

    receipt = perform(store, UsePlanner(SHIPPED))
    assert (goes_abroad(store, version_id), learned(store)) == (True, [])
    perform(store, receipt.undo)
    assert not goes_abroad(store, version_id)


def test_a_planner_that_does_worse_on_the_held_out_stories_is_not_used(store, version_id):
    for outline in outlines(store, version_id, held_out=True)[:4]:
        draft(store, version_id, outline)
    for outline in outlines(store, version_id, held_out=False)[:3]:
        draft(store, version_id, outline, without=Angle.ABROAD)
    run = JOB.run_now(store)
    assert "Not used" in run.message
    assert run.metrics.after.edits > run.metrics.before.edits == 0
    assert goes_abroad(store, version_id)


def test_the_worker_waits_for_three_stories_and_a_pause(store, version_id, monkeypatch):
    first, second, third = outlines(store, version_id, held_out=False)[:3]
    ids = [draft(store, version_id, each, without=Angle.ABROAD) for each in (first, second, third)]
    fine_tuning.queue_due_fine_tuning(store)
    monkeypatch.setattr(fine_tuning, "_PAUSE_SECONDS", 0)
    set_removed(store, ids[0], "Aino")
    fine_tuning.queue_due_fine_tuning(store)
    assert JOB.latest(store) is None

    set_removed(store, ids[0], None)
    fine_tuning.queue_due_fine_tuning(store)
    JOB.execute(store, JOB.latest(store).id)
    assert not goes_abroad(store, version_id)
    set_removed(store, ids[0], "Aino")
    fine_tuning.queue_due_fine_tuning(store)
    JOB.execute(store, JOB.latest(store).id)
    assert goes_abroad(store, version_id)


def test_damaged_weights_leave_the_shipped_planner_and_say_so(store, version_id):
    for outline in outlines(store, version_id, held_out=False)[:3]:
        draft(store, version_id, outline, without=Angle.ABROAD)
    run = JOB.run_now(store)
    (store.run_folder(run.id) / run.files[0]).write_bytes(b"damaged")
    assert goes_abroad(store, version_id)
    assert "Train now" in learned(store)[0]


def test_a_planner_from_other_features_is_trained_again_unasked(store, version_id, monkeypatch):
    for outline in outlines(store, version_id, held_out=False)[:3]:
        draft(store, version_id, outline, without=Angle.ABROAD)
    with monkeypatch.context() as earlier:
        earlier.setattr(fine_tuning, "SPEC", replace(fine_tuning.SPEC, version=1))
        earlier.setattr(PlannerJob, "inputs", lambda _, s: PlannerInputs(revision(s), version=1))
        JOB.run_now(store)
    assert (goes_abroad(store, version_id), learned(store)) == (True, [])
    JOB.execute(store, JOB.queue_if_stale(store).id)
    assert not goes_abroad(store, version_id)


def test_only_a_plan_rated_above_the_others_is_a_lesson(store, version_id):
    for task in rating.tasks(store, version_id, "Aino", ["FI", "SE"], None):
        is_best = task.report.focus == "FI" and "heuristic" in task.planners
        rating.rate(store, task, Answers(4, 4, 7 if is_best else 4))
    (lesson,) = stored_stories(store)
    outline = outline_of(editions.load_version(store, version_id), lesson.brief)
    assert {*sum(lesson.story, ())} == {*planner_named("heuristic").plan(outline).choices}


def test_a_plan_takes_one_blas_thread_and_leaves_the_setting_as_it_was():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    def embed(sentences):
        during.update(threads())
        return np.zeros((len(sentences), EMBEDDING), np.float32)

    before, during = threads(), set()
    replace(shipped_planner(), embed=embed).plan(outline_of(read_table(FILE).table, Brief("FI")))
    assert (min(during, default=1), threads()) == (1, before)
