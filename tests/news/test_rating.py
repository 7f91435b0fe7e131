from dataclasses import replace

import pytest

from core.io.files import File
from core.news.lessons import fact_keys
from core.news.ratings import Answers, Rating
from core.tables.reading import read_table
from core.tables.recipe import Recipe
from db.news import drafts, ratings
from db.news.ratings import rating_lessons
from kinword.actions import perform
from kinword.news import rating
from kinword.news.actions import RateReport
from kinword.review.naming import RenameReviewer
from kinword.tables import editions
from kinword.tables.actions import RemoveTable
from tests.support.news_desk import LongestFirst

FILE = File(
    "t.csv", b"Unemployment rate\ngeo,2022,2023\nEU,6,6.1\nSE,7.5,7.7\nFI,6.8,7.2\nNO,3,4\n"
)


@pytest.fixture
def stored(store):
    return editions.save(store, editions.TableEdition(FILE), read_table(FILE).table)


def left(store, stored, rater, areas=("FI", "SE", "NO")):
    tasks = rating.tasks(store, stored.version_id, rater, areas, LongestFirst())
    return rating.tasks_left(store, tasks)


def order(store, stored, rater):
    return [task.text for task in left(store, stored, rater)]


def test_raters_get_each_text_once_in_their_own_lasting_order(store, stored):
    aino, biret = order(store, stored, "Aino"), order(store, stored, "Biret")
    assert len(set(aino)) == len(aino) < 12
    assert sum(len(task.planners) for task in left(store, stored, "Aino")) == 12
    assert sorted(aino) == sorted(biret)
    assert biret != aino == order(store, stored, "Aino")


def test_aggregates_are_not_offered(store, stored):
    table = editions.load_version(store, stored.version_id)
    assert [area.code for area in rating.usual_areas(table)] == ["FI", "SE", "NO"]


def test_a_rating_is_stored_with_its_text_and_outlives_the_table(store, stored):
    task = next(t for t in left(store, stored, "=Aino", ["FI"]) if "trivial" in t.planners)
    perform(store, RateReport(task, Answers(7, 6, 5)))
    assert task.text not in order(store, stored, "=Aino")
    assert task.text in order(store, stored, "Biret")
    assert {lesson.plan for lesson in rating_lessons(store)} == {fact_keys(task.report)}

    perform(store, RemoveTable(stored.id))
    kept = rating.given(store)
    assert [(r.planner, r.text) for r in kept] == [(p, task.text) for p in task.planners]
    assert b"'=Aino,FI,trivial,7,6,5," in rating.as_csv(kept)


def test_a_new_title_keeps_the_progress_and_the_open_report(store, stored):
    first, second, *_ = tasks = left(store, stored, "Aino")
    rating.rate(store, first, Answers(1, 2, 3))
    renamed = editions.correct(store, stored.id, Recipe("Jobless"))
    assert [task.key for task in left(store, renamed, "Aino")] == [task.key for task in tasks[1:]]
    rating.rate(store, second, Answers(1, 2, 3))
    rating.rate(store, replace(second, version_id=renamed.version_id), Answers(1, 2, 3))
    assert len(rating.given(store)) == len(first.planners) + len(second.planners)


def test_leaving_out_an_area_that_was_begun_does_not_finish_it(store, stored):
    ratings.record_rating(
        store, stored.version_id, Rating("Aino", "SE", "trivial", "", Answers(1, 2, 3))
    )
    assert rating.left_to_rate(store, stored, "Aino", [], LongestFirst()) > 0
    for task in left(store, stored, "Aino", ["SE"]):
        rating.rate(store, task, Answers(1, 2, 3))
    assert rating.left_to_rate(store, stored, "Aino", [], LongestFirst()) == 0


def test_a_guest_who_takes_a_name_keeps_their_ratings(store, stored):
    first, *rest = left(store, stored, "Guest 00AA11")
    rated = perform(store, RateReport(first, Answers(1, 2, 3)))
    renamed = perform(store, RenameReviewer("Guest 00AA11", "Aino"))
    assert set(order(store, stored, "Aino")) == {task.text for task in rest}
    assert {one.rater for one in rating.given(store)} == {"Aino"}
    perform(store, renamed.undo)
    assert first.text in order(store, stored, "Aino")
    perform(store, RenameReviewer("Guest 00AA11", "Aino"))
    perform(store, rated.undo)
    assert rating.given(store) == []


def test_drafts_follow_their_authors_new_name(store, stored):
    report = left(store, stored, "Aino")[0].report
    draft = drafts.save_draft(store, stored.version_id, "Aino", report)
    perform(store, RenameReviewer("Aino", "Aino K"))
    assert drafts.save_draft(store, stored.version_id, "Aino K", report) == draft
    assert [one.author for one in drafts.drafts_of(store, stored)] == ["Aino K"]
