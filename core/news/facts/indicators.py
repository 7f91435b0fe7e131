"""The quantities that facts are about: a table's series, and growth computed from them."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.tables.flags import Flag
from core.tables.periods import Period
from core.tables.table import Area, Grid, Measure, Series, Table

PRECISION = 9
"""Decimals kept after arithmetic, so that 0.3 − 0.1 equals 0.2."""
_NEGLIGIBLE = 0.05
_EPSILON = 1e-9
_MIN_AMOUNT = 1000
"""A level below this may be a rate or a temperature, so its growth is not computed."""
MIN_COUNT = 50
"""No percentage change is given on a count below this: chance alone moves it by over a tenth."""
MIN_SHARE = 0.01
"""Nor on an amount below this share of the average area's: one shipment may multiply it."""
_HALFWAY = 50
"""Between a balance's 0 and an index's 100."""
_HEAD_COUNTS = ("the number of", "the population")
_COUNT_SPREAD = 10
"""Whole numbers of no unit that differ between areas by this factor are taken for counts."""


class IndicatorKind(StrEnum):
    LEVEL = "level"
    INDEX = "index"
    RATE = "rate"
    GROWTH = "growth"


class Basis(StrEnum):
    PERIOD = "period"
    YEAR = "year"


@dataclass(frozen=True, eq=False)
class Indicator:
    """A published or derived series. `values` has shape (areas, periods), NaN where missing.

    Inflation is a RATE, though it has a `basis` like growth.
    """

    table: Table
    series: Series
    grid: Grid
    kind: IndicatorKind
    values: NDArray[np.float64]
    basis: Basis | None = None
    level: "Indicator | None" = None
    """What the values were computed from, if the table does not give them."""
    denominators: "tuple[Indicator, ...]" = ()
    """If the values are computed shares of the vote, the counts whose sum is 100%."""

    @property
    def periods(self) -> tuple[Period, ...]:
        return self.grid.periods

    @property
    def is_growth(self) -> bool:
        return self.kind is IndicatorKind.GROWTH

    @property
    def is_inflation(self) -> bool:
        return self.kind is IndicatorKind.RATE and self.basis is not None

    @property
    def overlaps(self) -> bool:
        """Whether it is year-on-year growth in a series that is more frequent than yearly."""
        return self.basis is Basis.YEAR and self.step < self.series.frequency.per_year

    @property
    def in_per_cent(self) -> bool:
        return self.kind in (IndicatorKind.RATE, IndicatorKind.GROWTH)

    @property
    def is_count(self) -> bool:
        series = self.series
        is_whole = series.decimals == 0 and series.unit.scale == 1
        return self.kind is IndicatorKind.LEVEL and is_whole and self.scales_with_area

    @property
    def is_head_count(self) -> bool:
        """Whether it counts people or things, so that readers expect its change as a number."""
        series = self.series
        is_counted = series.unit.name == "people" or series.subject.startswith(_HEAD_COUNTS)
        return series.is_sum and is_counted

    @cached_property
    def scales_with_area(self) -> bool:
        """Whether values grow with an area's size. In doubt, they are taken to."""
        series = self.series
        if self.kind is not IndicatorKind.LEVEL or series.is_sum or series.is_change:
            return self.kind is IndicatorKind.LEVEL
        if series.unit.name or series.decimals or not self.periods:
            return False
        latest = np.abs(self.values[:, -1])
        sizes = latest[latest > 0]
        return len(sizes) > 1 and bool(sizes.max() >= _COUNT_SPREAD * sizes.min())

    @property
    def compares_across_areas(self) -> bool:
        is_comparable = self.series.compares_across_areas and not self.scales_with_area
        return self.level is not None or (is_comparable and not self._has_two_scales)

    @cached_property
    def _has_two_scales(self) -> bool:
        """Whether some areas give an index around 100, while the rest give a balance around 0."""
        rows = self.values[~np.isnan(self.values).all(axis=1)]
        if self.basis or not (rows < 0).any():
            return False
        low, usual = np.nanmin(rows, axis=1), np.nanmedian(rows, axis=1)
        is_index = (low > _HALFWAY) & (np.abs(usual - 100) < _HALFWAY / 2)
        return bool(is_index.any() and (np.abs(usual[~is_index]) < _HALFWAY).all())

    @cached_property
    def ordinals(self) -> NDArray[np.int64]:
        return np.array([period.ordinal for period in self.periods], np.int64)

    @cached_property
    def step(self) -> int:
        """The usual distance between observations: 5 for a census every fifth year."""
        gaps, counts = np.unique(np.diff(self.ordinals), return_counts=True)
        return int(gaps[counts.argmax()]) if len(gaps) else 1

    @cached_property
    def negligible(self) -> float:
        """Changes below this are "little changed". It is smaller for a series of tiny values."""
        if self.is_growth or np.isnan(self.values).all():
            return _NEGLIGIBLE
        # From 1.08 to 1.12 dollars is no small change, as it would be for a rate.
        largest = float(np.nanmax(np.abs(self.values)))
        return _NEGLIGIBLE * min(1.0, largest / (1 if self.in_per_cent else 10))

    @cached_property
    def ranked(self) -> NDArray[np.float64]:
        """The values with those of aggregates, and forecasts, left out."""
        is_aggregate = np.array([area.is_aggregate for area in self.table.areas])
        is_forecast = (self.grid.flags & Flag.FORECAST.value) > 0
        return np.where(is_aggregate[:, None] | is_forecast, np.nan, self.values)

    @cached_property
    def least_base(self) -> NDArray[np.float64]:
        """For each period, the least value from which a change is given in per cent."""
        least = np.full(len(self.periods), float(MIN_COUNT if self.is_count else 0))
        if self.kind is not IndicatorKind.LEVEL or self.is_head_count:
            return least
        own = self.values[[not area.is_aggregate for area in self.table.areas]]
        means = np.nansum(own, axis=0) / np.maximum(1, (~np.isnan(own)).sum(axis=0))
        return np.maximum(least, MIN_SHARE * means)

    def column_of(self, period: Period) -> int | None:
        return self._columns.get(period.ordinal)

    def figure(self, row: int, period: Period) -> "Figure | None":
        """None if the value is missing."""
        column = self.column_of(period) if period.frequency is self.series.frequency else None
        is_known = column is not None and not np.isnan(self.values[row, column])
        return Figure(self, row, column) if column is not None and is_known else None

    def columns_until(self, period: Period) -> int:
        """How many of the periods end no later than this one, which may be of any frequency."""
        return bisect_right(self.periods, period.end, key=lambda own: own.end)

    def base_column(self, column: int, basis: Basis) -> int | None:
        if basis is Basis.YEAR:
            return self.column_of(self.periods[column].year_before)
        return column - 1 if column else None

    @cached_property
    def _columns(self) -> dict[int, int]:
        return {period.ordinal: column for column, period in enumerate(self.periods)}


class Figure(NamedTuple):
    """One value of an indicator."""

    indicator: Indicator
    row: int
    column: int

    @property
    def value(self) -> float:
        return float(self.indicator.values[self.row, self.column])

    @property
    def is_known(self) -> bool:
        return not np.isnan(self.value)

    @property
    def area(self) -> Area:
        return self.indicator.table.areas[self.row]

    @property
    def period(self) -> Period:
        return self.indicator.periods[self.column]

    @property
    def base_period(self) -> Period:
        """What growth is measured from."""
        if self.indicator.level:
            return self.sources[0].period
        is_yearly = self.indicator.basis is Basis.YEAR
        return self.period.year_before if is_yearly else self.period.previous

    @property
    def sources(self) -> "tuple[Figure, ...]":
        """The published figures behind this one, the earlier first."""
        level, basis = self.indicator.level, self.indicator.basis
        if level is None or basis is None:
            return (self,)
        columns = level.base_column(self.column, basis), self.column
        return tuple(Figure(level, self.row, column) for column in columns if column is not None)

    @property
    def cited(self) -> "list[Figure]":
        """Every published figure that this one is computed from, the latest and its own first."""
        others = (each.figure(self.row, self.period) for each in self.indicator.denominators)
        return [*reversed(self.sources), *filter(None, others)]

    @property
    def is_forecast(self) -> bool:
        return bool(self.indicator.grid.flags[self.row, self.column] & Flag.FORECAST.value)

    @property
    def is_summed(self) -> bool:
        """Whether the file lacks this total, and Kinword has summed it."""
        return bool(self.indicator.series.terms) or self.area.is_summed

    @property
    def is_tiny(self) -> bool:
        """Whether it is a count too small to take a percentage of."""
        return self.indicator.is_count and abs(self.value) < MIN_COUNT

    @property
    def flags(self) -> Flag:
        bits = 0
        for source in self.sources:
            bits |= int(self.indicator.grid.flags[source.row, source.column])
        return Flag(bits)

    def has_break_since(self, earlier: "Figure") -> bool:
        flags = self.indicator.grid.flags[self.row, earlier.column + 1 : self.column + 1]
        return bool((flags & Flag.BREAK.value).any())

    @property
    def spans_break(self) -> bool:
        """Whether it is published growth across a series break. Only others' ranks use it."""
        is_published = self.indicator.is_growth and self.indicator.level is None
        return is_published and Flag.BREAK in self.flags

    def at(self, column: int) -> "Figure":
        return Figure(self.indicator, self.row, column)

    def of(self, row: int) -> "Figure":
        return Figure(self.indicator, row, self.column)


def indicators_of(table: Table, siblings: Sequence[Series]) -> list[Indicator]:
    """The indicators of one subject. Growth is computed only where the table does not give it."""
    published = [as_published(table, series) for series in siblings]
    levels = [each for each in published if not each.in_per_cent]
    given = {each.basis for each in published}
    level = next(filter(is_proportional, levels), None)
    computed = [_growth(level, basis) for basis in _bases(level, given)] if level else []
    return [*published, *computed]


def as_published(table: Table, series: Series) -> Indicator:
    grid = table.grid(series)
    if series.measure.is_growth:
        basis = Basis.YEAR if series.measure is Measure.YEAR_GROWTH else Basis.PERIOD
        return Indicator(table, series, grid, _growth_kind(series, basis), grid.values, basis)
    kinds = {Measure.PERCENTAGE: IndicatorKind.RATE, Measure.INDEX: IndicatorKind.INDEX}
    kind = kinds.get(series.measure, IndicatorKind.LEVEL)
    return Indicator(table, series, grid, kind, grid.values)


def _growth_kind(series: Series, basis: Basis) -> IndicatorKind:
    is_inflation = basis is Basis.YEAR and series.subject == "consumer prices"
    return IndicatorKind.RATE if is_inflation else IndicatorKind.GROWTH


def is_proportional(level: Indicator) -> bool:
    """Whether its changes make sense in per cent. Those of a balance or an age do not."""
    known = level.values[~np.isnan(level.values)]
    if not len(known) or known.min() < 0 or level.series.is_change:
        return False
    series = level.series
    is_amount = series.is_sum or np.median(known) * series.unit.scale >= _MIN_AMOUNT
    return bool(level.kind is IndicatorKind.INDEX or is_amount)


def _bases(level: Indicator, given: set[Basis | None]) -> list[Basis]:
    """The spans (year, previous period) for which the table gives no growth rate."""
    per_year = level.series.frequency.per_year
    if level.step < per_year:
        return [basis for basis in (Basis.YEAR, Basis.PERIOD) if basis not in given]
    is_every_year = (np.diff(level.ordinals) == per_year).all()
    return [] if given - {None} else [Basis.YEAR if is_every_year else Basis.PERIOD]


def _growth(level: Indicator, basis: Basis) -> Indicator:
    found = (level.base_column(column, basis) for column in range(len(level.periods)))
    bases = np.array([-1 if column is None else column for column in found], np.int64)
    breaks = np.cumsum(level.grid.flags & Flag.BREAK, axis=1)
    before = level.values[:, bases]
    comparable = (bases >= 0) & (breaks == breaks[:, bases]) & (before > _EPSILON)
    comparable &= before >= level.least_base[bases]
    if basis is Basis.PERIOD and level.step < (per_year := level.series.frequency.per_year):
        # After a year's gap this would repeat the growth on the year.
        comparable &= level.ordinals - level.ordinals[bases] != per_year
    growth = 100 * (level.values / np.where(comparable, before, np.nan) - 1)
    kind = _growth_kind(level.series, basis)
    # Agencies compare inflation rates as they print them: 2.16% and then 2.22% is unchanged.
    decimals = 1 if kind is IndicatorKind.RATE else PRECISION
    return replace(
        level, kind=kind, values=growth.round(PRECISION).round(decimals), basis=basis, level=level
    )
