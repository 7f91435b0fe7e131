import pytest

from core.io.files import File
from core.news.ratings import Answers
from core.tables.reading import read_table
from kinword.news import rating
from kinword.tables import editions

FILE = File(
    "t.csv", b"Unemployment rate\ngeo,2022,2023\nEU,6,6.1\nSE,7.5,7.7\nFI,6.8,7.2\nNO,3,4\n"
)


@pytest.fixture
def stored(store):
    return editions.save(store, editions.TableEdition(FILE), read_table(FILE).table)


def order(store, stored, rater):
    left = rating.tasks_left(store, stored.version_id, rater, ["FI", "SE", "NO"])
    return [(task.area, task.planner) for task in left]


def test_raters_get_the_same_reports_in_their_own_lasting_order(store, stored):
    aino, biret = order(store, stored, "Aino"), order(store, stored, "Biret")
    assert len(set(aino)) == 9
    assert sorted(aino) == sorted(biret)
    assert biret != aino == order(store, stored, "Aino")


def test_aggregates_are_not_offered(store, stored):
    table = editions.load_version(store, stored.version_id)
    assert [area.code for area in rating.usual_areas(table)] == ["FI", "SE", "NO"]


def test_a_rating_is_stored_once_with_its_text_and_outlives_the_table(store, stored):
    task = rating.RatingTask(stored.version_id, "=Aino", "FI", "trivial")
    report = rating.report_for(store, task, None)
    for answers in (Answers(1, 1, 1), Answers(7, 6, 5)):
        rating.rate(store, task, report, answers)
    assert ("FI", "trivial") not in order(store, stored, "=Aino")
    assert ("FI", "trivial") in order(store, stored, "Biret")

    editions.remove(store, stored.id)
    (kept,) = rating.given(store)
    assert (kept.answers, "7.2%" in kept.text) == (Answers(7, 6, 5), True)
    assert b"'=Aino,FI,trivial,7,6,5," in rating.as_csv([kept])
