"""A blind comparison of the planners: which reports a rater gets, in what order, and the results.

As in Soisalon-Soininen 2023, 6.4.4, all raters judge every planner on the same few areas.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import partial
from itertools import product

import numpy as np

from core.io.sheet_output import csv_for_spreadsheets
from core.news.brief import Brief
from core.news.lessons import fact_keys
from core.news.planners.plan import Planner
from core.news.ratings import STATEMENTS, Answers, Rating
from core.news.report import Report
from core.ordering.orderer import Orderer
from core.tables.table import Area, Table
from db import tables
from db.news import ratings
from db.review import reviewers
from db.store import Store
from db.tables import StoredTable
from kinword.news.fine_tuning import PlannerJob, store_planner
from kinword.news.reports import PLANNERS, outline_of, plan_and_write
from kinword.ordering import loading
from kinword.ordering.models import orderer_names
from kinword.tables.editions import load_version

_USUAL_AREAS = 4
_REMEMBERED_REPORTS = 500
_THESIS_COUNTRIES = ("FI", "EE", "HR", "DE")


@dataclass(frozen=True, slots=True)
class RatingTask:
    """One text for one rater to judge, with all the planners that wrote it."""

    version_id: int
    rater: str
    report: Report
    planners: tuple[str, ...]

    @property
    def text(self) -> str:
        return self.report.text

    @property
    def key(self) -> str:
        """A name that tells nothing of the planner. Sorting by it gives each rater an own order."""
        return hashlib.sha256(repr((self.rater, self.text)).encode()).hexdigest()


def ratable_areas(table: Table) -> list[Area]:
    return [area for area in table.areas if not area.is_aggregate] or list(table.areas)


def usual_areas(table: Table) -> list[Area]:
    """The thesis's four countries where the table has them, and then the best covered areas."""
    sizes = np.bincount(table.observations.area, minlength=len(table.areas))
    counts = dict(zip(table.areas, sizes, strict=True))
    areas = ratable_areas(table)
    areas.sort(key=lambda area: (area.country not in _THESIS_COUNTRIES, -counts[area]))
    return areas[:_USUAL_AREAS]


def tasks(
    store: Store, version_id: int, rater: str, areas: Sequence[str], orderer: Orderer | None
) -> list[RatingTask]:
    """Each text once, in an order that is random, but the same whenever this rater comes back."""
    table = load_version(store, version_id)
    names = [name for name in PLANNERS if orderer or name != "thesis"]
    models = id(orderer), (tuning := PlannerJob().active(store)) and tuning.id
    alike: dict[str, list[Report]] = {}
    for area, name in product(areas, names):
        write = partial(_report, table, area, store_planner(store, name, orderer))
        key = tables.version(store, version_id).digest, area, name, models
        report = store.cache.get(RatingTask, key, write, keep=_REMEMBERED_REPORTS)
        alike.setdefault(report.text, []).append(report)
    found = (
        RatingTask(version_id, rater, same[0], tuple(report.planner for report in same))
        for same in alike.values()
    )
    return sorted(found, key=lambda task: task.key)


def tasks_left(store: Store, of_round: Sequence[RatingTask]) -> list[RatingTask]:
    """A text that was rated in any version of the table is done, and so is a report reworded."""
    if not of_round:
        return []
    rater = reviewers.names(store).current(of_round[0].rater)
    version = tables.version(store, of_round[0].version_id)
    texts = {r.text for r in given(store, version.table_id) if r.rater == rater}
    of_version = ratings.ratings(store, version_id=version.id)
    done = {(r.area, r.planner) for r in of_version if r.rater == rater}
    return [
        task
        for task in of_round
        if task.text not in texts and not done >= {(task.report.focus, p) for p in task.planners}
    ]


def areas_begun(store: Store, stored: StoredTable, rater: str) -> list[str]:
    rated = {rating.area for rating in given(store, stored.id) if rating.rater == rater}
    areas = load_version(store, stored.version_id).areas if rated else ()
    return [area.code for area in areas if area.code in rated]


def left_to_rate(
    store: Store, stored: StoredTable, rater: str, areas: Sequence[str], orderer: Orderer | None
) -> int:
    """How many texts keep the rater blind: those on these areas, and on any that they began."""
    areas = list(dict.fromkeys([*areas, *areas_begun(store, stored, rater)]))
    return len(tasks_left(store, tasks(store, stored.version_id, rater, areas, orderer)))


def lacks_orderer(store: Store) -> bool:
    """Whether the thesis planner's model has failed to load. The other planners can be rated."""
    load = loading.begun(store, orderer_names(store)[0])
    return bool(load and load.done() and load.exception())


def rate(store: Store, task: RatingTask, answers: Answers) -> None:
    each = (Rating(task.rater, task.report.focus, p, task.text, answers) for p in task.planners)
    ratings.record_rating(store, task.version_id, *each, plan=fact_keys(task.report))


def given(store: Store, table_id: int | None = None) -> list[Rating]:
    """The ratings of one table's versions, or all of them."""
    return ratings.ratings(store, table_id=table_id)


def as_csv(given: Sequence[Rating]) -> bytes:
    rows = ((r.rater, r.area, r.planner, *astuple(r.answers), r.text) for r in given)
    return csv_for_spreadsheets([("rater", "area", "planner", *STATEMENTS, "text"), *rows])


def _report(table: Table, area: str, planner: Planner) -> Report:
    return plan_and_write(outline_of(table, Brief(area or None)), planner).report
