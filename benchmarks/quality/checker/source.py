"""A table's cells, with arithmetic in exact fractions."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from benchmarks.quality.checker.periods import Calendar

Cells = Mapping[tuple[str, int], tuple[Fraction, str]]
"""A series' values and flags, by area code and period."""
SUMMED_AREA = "(sum)"
"""The code of a total that the file does not give. It is recomputed from the other areas."""


class UntrueError(Exception):
    """The text says something that the table does not bear out."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise UntrueError(fault)


@dataclass(frozen=True)
class Meaning:
    """What the checker is told of a series. `kind` is "level", "index", "rate", "year" (growth on
    the year) or "period" (growth on the period before)."""

    id: str
    subject: str
    kind: str
    unit: str = ""
    scale: int = 1
    is_sum: bool = False
    part: str = ""
    whole: str = ""
    siblings: Sequence[str] = ()
    """The ids of the categories of its breakdown, its own included."""
    adds_up: bool = False
    weight: str = ""
    is_votes: bool = False
    statistic: str = ""
    terms: Sequence[str] = ()
    """The ids of the series whose sum it is, if the file does not give it."""


class Quantity(NamedTuple):
    """A series' own value or, if `lag` is not 0, its growth over that many periods."""

    series: Meaning
    lag: int = 0

    @property
    def is_computed(self) -> bool:
        return bool(self.lag) and self.series.kind in ("level", "index")

    @property
    def unit(self) -> str:
        """What must follow a number of this quantity."""
        series = self.series
        if self.lag or series.kind == "rate" or series.is_votes:
            return "%"
        return f"index points {series.unit}".strip() if series.kind == "index" else series.unit


@dataclass
class Source:
    """The series of one frequency. `used` gathers the cells that were looked up."""

    calendar: Calendar
    series: dict[str, Meaning]
    cells: Callable[[str], Cells]
    ranked_areas: Sequence[str]
    """The codes of the areas that are no aggregates."""
    used: set[tuple[str, int, str]] = field(default_factory=set)
    _periods: dict[str, list[int]] = field(default_factory=dict)

    def cell(self, key: str, area: str, period: int) -> Fraction | None:
        value, _ = self.cells(key).get((area, period), (None, ""))
        if value is not None and area == SUMMED_AREA:
            return sum(self.cell(key, each, period) or 0 for each in self.ranked_areas)
        if value is not None and (terms := self.series[key].terms):
            return sum(self.cell(term, area, period) or 0 for term in terms)
        if value is not None:
            self.used.add((area, period, key))
        return value

    def cited(self, keys: set[str]) -> list[Meaning]:
        """The series with these ids, and the sums of them."""
        keys = set(keys)
        sums = [each for each in self.series.values() if each.terms]
        while more := {s.id for s in sums if s.id not in keys and keys.issuperset(s.terms)}:
            keys |= more
        return [self.series[key] for key in sorted(keys) if key in self.series]

    def value(self, quantity: Quantity, area: str, period: int) -> Fraction | None:
        series = quantity.series
        now = self.cell(series.id, area, period)
        if now is None:
            return None
        if series.is_votes and series.kind == "level":
            return self._share(series, area, period, now)
        if not quantity.is_computed:
            return now * (series.scale if series.kind in ("level", "index") else 1)
        base = self.calendar.before(period, quantity.lag)
        before = self.cell(series.id, area, base)
        if not before or self.has_break(series, area, base, period):
            return None
        is_inflation = (
            series.subject == "consumer prices" and quantity.lag == self.calendar.per_year
        )
        return round(100 * (now - before) / before, 1 if is_inflation else 9)

    def known(self, quantity: Quantity, area: str, period: int) -> Fraction:
        value = self.value(quantity, area, period)
        require(value is not None, f"no {quantity.series.id} for {area} in period {period}")
        return value

    def flags(self, series: Meaning, area: str, period: int) -> str:
        return self.cells(series.id).get((area, period), (None, ""))[1]

    def has_break(self, series: Meaning, area: str, earlier: int, later: int) -> bool:
        return any("b" in self.flags(series, area, p) for p in range(earlier + 1, later + 1))

    def periods(self, series: Meaning, last: int) -> list[int]:
        """Those up to `last` in which any area has a value, the latest first."""
        if series.id not in self._periods:
            self._periods[series.id] = sorted({p for _, p in self.cells(series.id)}, reverse=True)
        return [period for period in self._periods[series.id] if period <= last]

    def ranking(self, quantity: Quantity, period: int, least_base: Fraction) -> dict[str, Fraction]:
        """The areas' values, without forecasts, and without growth from under `least_base`."""
        series, values = quantity.series, {}
        is_size = series.is_sum and not series.is_votes
        require(quantity.lag or not (is_size or series.kind == "index"), "ranks counts or an index")
        for area in self.ranked_areas:
            used, self.used = self.used, set()
            value = self.value(quantity, area, period)
            base = self.cells(series.id).get((area, self.calendar.before(period, quantity.lag)))
            is_small = quantity.is_computed and base and base[0] < least_base
            if value is not None and not is_small and "f" not in self.flags(series, area, period):
                values[area] = value
                used |= self.used
            self.used = used
        return values

    def weight(self, series: Meaning, area: str, period: int, years: "Source") -> Fraction | None:
        """The latest weight by this period. `years` holds the yearly series."""
        source = self if series.weight in self.series else years
        if series.weight not in source.series:
            return None
        last = period if source is self else period // self.calendar.per_year
        values = source.cells(series.weight)
        found = (values.get((area, p)) for p in source.periods(source.series[series.weight], last))
        return next(filter(None, found), (None,))[0]

    def _share(self, series: Meaning, area: str, period: int, votes: Fraction) -> Fraction | None:
        keys = [series.whole] if series.whole and not series.adds_up else series.siblings
        total = sum(self.cell(key, area, period) or 0 for key in keys)
        return round(100 * votes / total, 9) if total else None


def eurostat_cells(text: str) -> Iterator[tuple[str, str, str, Fraction, str]]:
    """The series, area, period, value and flags of each cell of a Eurostat TSV file."""
    header, *lines = (line.split("\t") for line in text.splitlines())
    for line in lines:
        key, area = line[0].rsplit(",", 1)
        for period, cell in zip(header[1:], line[1:], strict=True):
            if found := re.fullmatch(r"(-?[\d.]+) ?(\S*) ?", cell):
                yield key, area, period.strip(), Fraction(found[1]), found[2]
