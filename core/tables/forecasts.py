"""Telling actual figures from forecasts, where a file does not flag them."""

import re
from dataclasses import replace
from datetime import date

import numpy as np

from core.tables.cube import CubeMetadata
from core.tables.flags import Flag, meaning
from core.tables.periods import Period
from core.tables.table import Doubt, Table

_FORECASTS = re.compile(
    r"forecast|projection|projected|outlook|prognos|ennuste|fr[ae]mskriv", re.IGNORECASE
)
_PROJECTIONS = re.compile(r"project(?:ion|ed)|fr[ae]mskriv|väestöennuste", re.IGNORECASE)
_PROJECTED = re.compile(r"^(?:the (?:number of )?)?(?:projected|forecast)\b(?! and| or)")


def with_forecasts_found(table: Table, about: CubeMetadata, file: str) -> Table:
    """Labels that say "projected", or a dated table of forecasts, need no question."""
    if all(_PROJECTED.search(series.subject) for series in table.series):
        return with_last_actual(table, table.periods[0].previous)
    cells = table.observations
    is_flagged = np.array([Flag.FORECAST in meaning(letters) for letters in table.flags])
    unflagged = cells.period[~is_flagged[cells.flags]] if is_flagged.any() else None
    if unflagged is not None and not len(unflagged):
        return replace(table, last_actual=table.periods[0].previous)
    last = table.periods[-1 if unflagged is None else int(unflagged.max())]
    speaks = _FORECASTS.search(f"{about.title} {about.subtitle}")
    if about.published and not speaks and _is_stale(about.published, table):
        about = replace(about, published=None)
    day = about.published or date.today()
    ended = Period.containing(day, last.frequency).previous
    says_so = unflagged is None and speaks
    if says_so and about.published and last > ended:
        return with_last_actual(table, ended)
    # An agency may count a stock, such as a population, on the first day of a period.
    is_future = last.start > day if about.published else last.end > day
    if not is_future and not says_so:
        return replace(table, last_actual=last if last != table.periods[-1] else None)
    why = f"{last} was not over on {day}" if is_future else "The title speaks of forecasts"
    question = f"{why}, and no figure is marked as a forecast. Which is the last actual period?"
    # In a file with no date, a period that has ended since may still be a forecast.
    is_only_unfinished = last.previous == ended and not says_so
    guess = min(ended, last.previous) if about.published or is_only_unfinished else None
    if guess is None and _PROJECTIONS.search(f"{about.title} {about.subtitle} {file}"):
        guess = table.periods[0].previous
    doubt = Doubt("last_actual", question, str(guess or ""))
    return replace(table, doubts=(*table.doubts, doubt))


def _is_stale(published: date, table: Table) -> bool:
    """Some agencies never move a table's date. All its periods are later, or years of months."""
    first, last = table.periods[0], table.periods[-1]
    is_long_past = last.frequency.per_year >= 12 and last.year > published.year + 1
    return last.end < date.today() and (first.start > published or is_long_past)


def with_last_actual(table: Table, last: Period) -> Table:
    """Flag all later values as forecasts, in place of those that an earlier answer flagged."""
    cells, earlier = table.observations, table.last_actual
    is_later = np.array([period > last for period in table.periods])
    is_freed = np.array([earlier is not None and earlier < p <= last for p in table.periods])
    plain = [letters.replace("f", "") for letters in table.flags]
    spellings = [table.flags, plain, [letters + "f" for letters in plain]]
    flags = sorted({letters for each in spellings for letters in each})
    numbers = np.array([[flags.index(letters) for letters in each] for each in spellings], np.int32)
    marks = numbers[(2 * is_later + is_freed)[cells.period], cells.flags]
    used = np.union1d([0], marks)
    return replace(
        table,
        flags=tuple(flags[number] for number in used),
        observations=replace(cells, flags=np.searchsorted(used, marks).astype(np.int32)),
        last_actual=last if is_later.any() else None,
    )
