"""Dates and times as people and spreadsheets write them in a table's column."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

_SERIAL_EPOCH = datetime(1899, 12, 30)
_DATES = (
    *("%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d-%b-%Y"),
)
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %H.%M", " %I:%M %p", " %I:%M:%S %p")


def read_times(cells: Iterable[str]) -> dict[str, datetime]:
    """The cells that name one time, in UTC. `03/04/2025` does only if the others settle it."""
    distinct = set(filter(None, cells))
    times = {cell: time for cell in distinct if (time := _serial_time(cell) or _iso_time(cell))}
    others = distinct - times.keys()
    readings = [_parse_all(date, others) for date in _DATES] if others else []
    for cell in others:
        meant = {reading[cell] for reading in readings if reading}
        if len(meant) == 1:
            times[cell] = meant.pop()
    return times


def _serial_time(cell: str) -> datetime | None:
    """A spreadsheet's count of days. Five digits reach from 1927 on, and are no other date."""
    if not re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", cell):
        return None
    return _SERIAL_EPOCH + timedelta(seconds=round(float(cell.replace(",", ".")) * 86400))


def _iso_time(cell: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(cell)
        return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
    return None


def _parse_all(date: str, cells: Iterable[str]) -> dict[str, datetime] | None:
    """Every cell read in this date format, or None if any does not fit it."""
    times = {}
    for cell in cells:
        for clock in _CLOCKS:
            with suppress(ValueError):
                times[cell] = datetime.strptime(cell.replace(",", ""), date + clock)
                break
        else:
            return None
    return times
