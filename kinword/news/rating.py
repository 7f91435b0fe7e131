"""A blind comparison of the planners: which reports a rater gets, in what order, and the results.

As in Soisalon-Soininen 2023, 6.4.4, all raters judge every planner on the same few areas.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import product

import numpy as np

from core.io.sheet_output import csv_for_spreadsheets
from core.news.ratings import STATEMENTS, Answers, Rating
from core.news.report import Report
from core.ordering.orderer import Orderer
from core.tables.table import Area, Table
from db import news
from db.store import Store
from kinword.news.reports import PLANNERS, write_report
from kinword.ordering import loading
from kinword.ordering.models import orderer_names
from kinword.tables.editions import load_version

_USUAL_AREAS = 4
_THESIS_COUNTRIES = ("FI", "EE", "HR", "DE")


@dataclass(frozen=True, slots=True)
class RatingTask:
    """One report for one rater to judge."""

    version_id: int
    rater: str
    area: str
    planner: str

    @property
    def key(self) -> str:
        """A name that tells nothing of the planner. Sorting by it gives each rater an own order."""
        return hashlib.sha256(repr(astuple(self)).encode()).hexdigest()


def ratable_areas(table: Table) -> list[Area]:
    return [area for area in table.areas if not area.is_aggregate] or list(table.areas)


def usual_areas(table: Table) -> list[Area]:
    """The thesis's four countries where the table has them, and then the best covered areas."""
    sizes = np.bincount(table.observations.area, minlength=len(table.areas))
    counts = dict(zip(table.areas, sizes, strict=True))
    areas = ratable_areas(table)
    areas.sort(key=lambda area: (area.country not in _THESIS_COUNTRIES, -counts[area]))
    return areas[:_USUAL_AREAS]


def tasks_left(store: Store, version_id: int, rater: str, areas: Sequence[str]) -> list[RatingTask]:
    """In an order that is random, but the same whenever this rater comes back."""
    given = news.ratings(store, version_id=version_id)
    done = {(rating.area, rating.planner) for rating in given if rating.rater == rater}
    tasks = (RatingTask(version_id, rater, *pair) for pair in product(areas, PLANNERS))
    left = (task for task in tasks if (task.area, task.planner) not in done)
    return sorted(left, key=lambda task: task.key)


def lacks_orderer(store: Store) -> bool:
    """Whether the neural planner's model has failed to load. The other planners can be rated."""
    load = loading.begun(store, orderer_names(store)[0])
    return bool(load and load.done() and load.exception())


def report_for(store: Store, task: RatingTask, orderer: Orderer | None) -> Report:
    table = load_version(store, task.version_id)
    return write_report(table, focus=task.area or None, planner=task.planner, orderer=orderer)


def rate(store: Store, task: RatingTask, report: Report, answers: Answers) -> None:
    text = "\n\n".join([report.headline.text, *report.prose])
    rating = Rating(task.rater, task.area, task.planner, text, answers)
    news.record_rating(store, task.version_id, rating)


def given(store: Store, table_id: int | None = None) -> list[Rating]:
    """The ratings of one table's versions, or all of them."""
    return news.ratings(store, table_id=table_id)


def as_csv(given: Sequence[Rating]) -> bytes:
    rows = ((r.rater, r.area, r.planner, *astuple(r.answers), r.text) for r in given)
    return csv_for_spreadsheets([("rater", "area", "planner", *STATEMENTS, "text"), *rows])
