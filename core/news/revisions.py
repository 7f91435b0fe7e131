"""Which of a saved report's cells differ in a later version of its table."""

import math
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
    ids = {then.series for _, then in cited}
    grids = {series.id: table.grid(series) for series in table.series if series.id in ids}
    columns = {key: {str(p): n for n, p in enumerate(grid.periods)} for key, grid in grids.items()}
    rows = {area.code: row for row, area in enumerate(table.areas)}

    def current(then: Cell) -> Cell | None:
        if then.area not in rows or then.period not in columns.get(then.series, {}):
            return None
        grid, place = grids[then.series], (rows[then.area], columns[then.series][then.period])
        if math.isnan(grid.values[place]):
            return None
        return cell(table.observation(int(grid.observations[place])))

    return [
        Revision(sentence, then, now)
        for sentence, then in cited
        if not (now := current(then)) or (now.value, now.flags) != (then.value, then.flags)
    ]
