"""Why a saved sentence may no longer hold in a later version of its table."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.news.report import Cell, Sentence
from core.news.writing import cell
from core.tables.flags import in_words
from core.tables.table import Series, Table


@dataclass(frozen=True, slots=True)
class Revision:
    """`now` is None if the table no longer has a value there."""

    then: Cell
    now: Cell | None

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.then.area, self.then.period)))
        return f"{place} was {_reading(self.then)}, and is now {_reading(self.now)}."


def _reading(cell: Cell | None) -> str:
    if cell is None:
        return "missing"
    return f"{cell.value:,.15g}" + (f" ({in_words(cell.flags)})" if cell.flags else "")


def revisions(sentence: Sentence, table: Table) -> list[Revision]:
    """A changed flag counts too: a figure that has become final is no longer "provisional"."""
    ids = {then.series for then in sentence.cells}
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
        Revision(then, now)
        for then in sentence.cells
        if not (now := current(then)) or (now.value, now.flags) != (then.value, then.flags)
    ]


def changes_of_meaning(sentence: Sentence, then: Table, now: Table) -> list[str]:
    """What has changed around the sentence's cells: a scale, a name, a rival."""
    return [] if then is now else list(dict.fromkeys(_changes(sentence, then, now)))


def _changes(sentence: Sentence, then: Table, now: Table) -> Iterator[str]:
    ids, codes = {c.series for c in sentence.cells}, {c.area for c in sentence.cells}
    later = {series.id: series for series in now.series}
    for old in then.series:
        if old.id in ids and (new := later.get(old.id)):
            yield from _redefinitions(old, new)
            yield from _new_rivals(sentence, _figures(now, new) - _figures(then, old), now)
    areas = {area.code: area for area in now.areas}
    for area in then.areas:
        current = areas.get(area.code, area) if area.code in codes else area
        if current.is_aggregate != area.is_aggregate:
            yield f"{area.label} is {'now' if current.is_aggregate else 'no longer'} an aggregate."
        if current.name != area.name and area.label in sentence.text:
            yield f"{area.label} is now called {current.label}."


def _redefinitions(old: Series, new: Series) -> Iterator[str]:
    for what, before, after in (
        ("subject", old.subject, new.subject),
        ("kind", old.measure, new.measure),
        ("unit", old.unit.name, new.unit.name),
        ("scale", f"{old.unit.scale:,}", f"{new.unit.scale:,}"),
    ):
        if before != after:
            yield f"The {what} was {before or 'not given'}, and is now {after or 'not given'}."


def _figures(table: Table, series: Series) -> set[tuple[str, str]]:
    """The area and period of each value."""
    grid = table.grid(series)
    periods = [str(period) for period in grid.periods]
    known = np.argwhere(~np.isnan(grid.values)).tolist()
    return {(table.areas[row].code, periods[column]) for row, column in known}


def _new_rivals(sentence: Sentence, added: set[tuple[str, str]], now: Table) -> Iterator[str]:
    """A rank or a record also rests on there being no other figures."""
    kinds = {fact.rpartition("-")[2] for fact in sentence.facts}
    periods = {c.period for c in sentence.cells}
    if "rank" in kinds:
        codes = {code for code, period in added if period in periods}
        if names := [a.label for a in now.areas if a.code in codes and not a.is_aggregate]:
            yield f"There are new figures to rank: {', '.join(names[:8])}."
    own = sentence.cells[0]
    if "extreme" in kinds and any(a == own.area and p < own.period for a, p in added):
        yield "There are new figures for earlier periods."
