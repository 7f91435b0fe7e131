"""The times in a table's column, as people and spreadsheets write them."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

_DATES = (
    *("%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d-%b-%Y"),
)
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %H.%M", " %I:%M %p", " %I:%M:%S %p")


def read_times(cells: Iterable[str]) -> dict[str, datetime]:
    """The cells that name one time, in UTC. `03/04/2025` does only if the others settle it."""
    distinct = set(filter(None, cells))
    times = {cell: time for cell in distinct if (time := _standard(cell))}
    others = distinct - times.keys()
    readings = [_all_as(date, others) for date in _DATES] if others else []
    for cell in others:
        meant = {reading[cell] for reading in readings if reading}
        if len(meant) == 1:
            times[cell] = meant.pop()
    return times


def _standard(cell: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(cell)
        return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
    return None


def _all_as(date: str, cells: Iterable[str]) -> dict[str, datetime] | None:
    times = {}
    for cell in cells:
        for clock in _CLOCKS:
            with suppress(ValueError):
                times[cell] = datetime.strptime(cell.replace(",", ""), date + clock)
                break
        else:
            return None
    return times
