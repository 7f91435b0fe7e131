"""Which of a saved report's cells differ in a later version of its table."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from core.news.report import Cell, Report, Sentence
from core.news.writing import cell
from core.tables.table import Table


@dataclass(frozen=True, slots=True)
class Revision:
    """`now` is None if the table no longer has a value there."""

    sentence: Sentence
    then: Cell
    now: Cell | None


def revisions(report: Report, table: Table) -> list[Revision]:
    """A changed flag counts too: a figure that has become final is no longer "provisional"."""
    cited = [(s, c) for s in (report.headline, *report.sentences) for c in s.cells]
    current = _current(table, (then for _, then in cited))
    found = (Revision(s, then, current.get(_key(then))) for s, then in cited)
    return [
        each
        for each in found
        if not each.now or (each.now.value, each.now.flags) != (each.then.value, each.then.flags)
    ]


def _current(table: Table, cells: Iterable[Cell]) -> dict[tuple[str, str, str], Cell]:
    keys = set(map(_key, cells))
    rows = {area.code: row for row, area in enumerate(table.areas)}
    cited_series = {series for _, _, series in keys}
    current = {}
    for series in (each for each in table.series if each.id in cited_series):
        grid = table.grid(series)
        columns = {str(period): column for column, period in enumerate(grid.periods)}
        for area, period, series_id in keys:
            if series_id == series.id and area in rows and period in columns:
                place = rows[area], columns[period]
                if not math.isnan(grid.values[place]):
                    observation = table.observation(int(grid.observations[place]))
                    current[area, period, series_id] = cell(observation)
    return current


def _key(cited: Cell) -> tuple[str, str, str]:
    return cited.area, cited.period, cited.series
