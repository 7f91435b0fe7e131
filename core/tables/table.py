"""A statistics table as Kinword understands it, whatever file it came from."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.errors import KinwordError
from core.tables.dates import parse_period
from core.tables.flags import meaning
from core.tables.periods import Frequency, Period


@dataclass(frozen=True, slots=True)
class Area:
    """A country, region or town. A table without areas has one, whose code and name are empty."""

    code: str
    """As in the file."""
    name: str
    """As it stands inside a sentence: "Finland", "the Netherlands", "the euro area"."""
    is_aggregate: bool = False
    """A sum or mean of other areas. It is compared with and never ranked."""
    country: str = ""
    """The ISO 3166 code of two letters, if the area is a country."""
    alias: str = ""
    """Its other spelling, where the file has both codes and labels."""
    is_abolished: bool = False
    """It no longer exists in the table's last period, so no story is told about it."""
    years: tuple[int, int] | None = None
    """The first and last year in which it exists, if it has a beginning or an end. Agencies fill
    the other years with zeros, which `Table.grid` leaves out."""
    is_summed: bool = False
    """The file lacks this total, so Kinword has summed the other areas."""

    @property
    def label(self) -> str:
        """The name as it stands in a list or a headline: "Netherlands", "Euro area"."""
        name = self.name.removeprefix("the ")
        return name[:1].upper() + name[1:]


class Measure(StrEnum):
    LEVEL = "level"
    INDEX = "index"
    PERCENTAGE = "percentage"
    """A share or rate in per cent. Its changes are percentage points."""
    PERIOD_GROWTH = "growth on the previous period"
    YEAR_GROWTH = "growth on the year"
    """Growth in a yearly series is always this one."""
    NATIONAL_CURRENCY = "national currency"

    @property
    def is_growth(self) -> bool:
        return self in (Measure.PERIOD_GROWTH, Measure.YEAR_GROWTH)

    @property
    def in_per_cent(self) -> bool:
        return self.is_growth or self is Measure.PERCENTAGE


@dataclass(frozen=True, slots=True)
class Unit:
    """A value of 5 with the name "euros" and a scale of 1,000,000 is 5 million euros."""

    name: str = ""
    """What follows a number: "people", "years", "per 1,000 live births", "%". For an index it is
    the base, "2015=100". It is empty if the file does not say, or the subject does."""
    scale: int = 1


@dataclass(frozen=True, slots=True)
class Doubt:
    """A question that must be answered before a table's story is told."""

    key: str
    """The line of the recipe that answers it: "lead", "subject", "unit" or "last_actual"."""
    question: str
    proposed: str
    """The likeliest answer, as it would stand in the recipe. Empty if there is no good guess."""
    options: tuple[tuple[str, str], ...] = ()
    """Answers to choose from, each with its meaning. Empty if the answer is free text."""


@dataclass(frozen=True, slots=True)
class Series:
    """One thing measured in one way at one frequency, in any number of areas."""

    id: str
    """As `kinword table` prints it."""
    subject: str
    """What rises or falls, as it stands inside a sentence: "health prices", "the unemployment
    rate among women". The index and the growth rates of one thing share their subject."""
    frequency: Frequency
    measure: Measure = Measure.LEVEL
    unit: Unit = Unit()
    theme: str = ""
    """A heading for related subjects: "Health"."""
    is_plural: bool = False
    """The subject takes "were", not "was"."""
    is_price: bool = False
    """Its growth is inflation."""
    is_total: bool = False
    """It is narrowed down in no dimension. `Table.lead` says which total leads."""
    is_sum: bool = False
    """A count or amount, not a rate or average. It grows with the size of an area, so it is not
    ranked, and an aggregate's value is no average to compare with."""
    is_variant: bool = False
    """Another series says the same better: this one is unadjusted, or has an older base year."""
    note: str = ""
    """For the source line: "seasonally adjusted"."""
    decimals: int = 1
    """The most decimals that the file gives."""
    whole: str = ""
    """The id of the series, in the same measure, of which this one is a direct part."""
    part: str = ""
    """What sets it apart from its whole or its siblings: "energy", "women", "Green Party"."""
    breakdown: str = ""
    """The dimension in which it is that part. Parts of one whole and one breakdown are siblings."""
    eldest: str = ""
    """The id of the first of its siblings, which may be itself. Empty in older stored tables."""
    adds_up: bool = False
    """The figures show that it and its siblings sum to their whole or, with no whole, to 100%.
    Only then is its change a contribution to the whole's."""
    weight: str = ""
    """The id of the series that gives its weight in an index. Divide by its whole's weight."""
    rate: str = ""
    """For a count, the id of the series that gives the same as a rate or share."""
    is_auxiliary: bool = False
    """A weight, sample size, margin of error or repeated total. A variant, unless it leads."""
    is_change: bool = False
    """A level that is itself a change or a balance, such as net migration, and may be negative.
    Its own change is never given in per cent."""
    is_flow: bool = False
    """It is known to count what happened during a period (births, sales), not a stock."""
    is_votes: bool = False
    """Votes, or a share of them, for the party or candidate that `part` names."""
    statistic: str = ""
    """The measure's own name, where `subject` is plainer: "the harmonised index of consumer
    prices"."""
    terms: tuple[str, ...] = ()
    """If the file lacks this total, the ids of the series that Kinword has summed for it."""
    doubts: tuple[Doubt, ...] = ()
    """What must be asked before it is told. Until then it is a variant, unless it is the lead."""
    has_false_zeros: bool = False
    """It is a price or a wage, so a zero stands for no figure. `Table.grid` leaves those out."""
    preposition: str = "in"
    """What joins the subject to an area. Exports are "to" a trade partner, and imports "from"."""

    @property
    def compares_across_areas(self) -> bool:
        return self.measure not in (Measure.INDEX, Measure.NATIONAL_CURRENCY)


class Observation(NamedTuple):
    area: Area
    period: Period
    series: Series
    value: float
    flags: str
    place: str
    """Where the cell is in the file, or nothing for a format without rows and columns."""


@dataclass(frozen=True, slots=True, eq=False)
class Observations:
    """Columns of equal length, sorted by series, area and period, with no key twice.

    `area`, `period`, `series` and `flags` index the table's tuples. A missing value is left out,
    or is NaN if it has a flag. `row` and `column` count from 1, and are 0 where they do not apply.
    """

    area: NDArray[np.int32]
    period: NDArray[np.int32]
    series: NDArray[np.int32]
    value: NDArray[np.float64]
    flags: NDArray[np.int32]
    row: NDArray[np.int32]
    column: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.value)

    def take(self, numbers: NDArray[np.intp] | slice) -> "Observations":
        return Observations(*(getattr(self, column.name)[numbers] for column in fields(self)))


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    """One series, as arrays of all the table's areas by the periods in which it has a value."""

    periods: tuple[Period, ...]
    """In order. Neighbours need not be consecutive: Gapminder has every fifth year."""
    values: NDArray[np.float64]
    """NaN where missing."""
    flags: NDArray[np.int32]
    """Bits of `Flag`."""
    observations: NDArray[np.int32]
    """The numbers to give `Table.observation`, or -1."""


@dataclass(frozen=True, eq=False)
class Table:
    title: str
    source: str
    """Whom to credit: "Eurostat (ei_cphi_m)". Empty if the file does not say."""
    areas: tuple[Area, ...] = field(repr=False)
    """Of the aggregates, the best one to compare with comes first."""
    periods: tuple[Period, ...] = field(repr=False)
    """In order."""
    series: tuple[Series, ...] = field(repr=False)
    flags: tuple[str, ...] = field(repr=False)
    """Each combination of flag letters that occurs, starting with the empty one."""
    observations: Observations = field(repr=False)
    lead: str = ""
    """The id of the series that leads a report. Empty in a table stored before there were leads."""
    last_actual: Period | None = None
    """The last period that is no forecast, if later ones are. Their values have the flag `f`."""
    compare_with: tuple[str, ...] = ()
    """The codes of the areas that the user wants comparisons with."""
    baseline: Period | None = None
    """A period with which the user wants the lead compared, such as the last before a crisis."""
    expected: float | None = None
    """What the user says was expected of the lead in its latest period: the growth on the year for
    an index, and otherwise a value as the file would give it."""
    doubts: tuple[Doubt, ...] = ()
    """The open questions. While there are any, they are shown in place of a report."""
    footnotes: tuple[str, ...] = ()
    """Those that the agency requires to be shown with the figures."""

    @property
    def lead_series(self) -> Series | None:
        return self.series_by_id(self.lead)

    def series_by_id(self, identifier: str) -> Series | None:
        number = self._series_numbers.get(identifier)
        return None if number is None else self.series[number]

    def parts_of(self, whole: Series) -> list[Series]:
        """Its direct parts, in every breakdown."""
        return [series for series in self.series if series.whole == whole.id]

    @cached_property
    def subjects(self) -> frozenset[str]:
        return frozenset(series.subject for series in self.series)

    @property
    def has_areas(self) -> bool:
        return any(area.code for area in self.areas)

    def observation(self, number: int) -> Observation:
        cells = self.observations
        row, column = cells.row[number], cells.column[number]
        return Observation(
            self.areas[cells.area[number]],
            self.periods[cells.period[number]],
            self.series[cells.series[number]],
            float(cells.value[number]),
            self.flags[cells.flags[number]],
            f"row {row}, column {column}" if row else "",
        )

    def __iter__(self) -> Iterator[Observation]:
        return map(self.observation, self._own.tolist())

    @cached_property
    def published(self) -> Observations:
        """The file's own observations, without the sums that Kinword has added."""
        is_all = len(self._own) == len(self.observations)
        return self.observations if is_all else self.observations.take(self._own)

    def cells_behind(self, number: int) -> list[int]:
        """The published observations that an observation is, or is the sum of."""
        cells = self.observations
        if self.areas[cells.area[number]].is_summed:
            grid = self.grid(self.series[cells.series[number]])
            column = grid.observations[:-1, grid.periods.index(self.periods[cells.period[number]])]
            return [cell for term in column[column >= 0] for cell in self.cells_behind(int(term))]
        if not (terms := self.series[cells.series[number]].terms):
            return [number]
        shifts = np.array([self._series_numbers[term] for term in terms]) - cells.series[number]
        keys = self._keys[number] + shifts * len(self.areas) * len(self.periods)
        beside = np.searchsorted(self._keys, keys).tolist()
        return [cell for term in beside for cell in self.cells_behind(term)]

    def grid(self, series: Series) -> Grid:
        cells, number = self.observations, self._series_numbers[series.id]
        first, last = np.searchsorted(cells.series, np.array([number, number + 1], np.int32))
        used, columns = np.unique(cells.period[first:last], return_inverse=True)
        numbers = np.full((len(self.areas), len(used)), -1, np.int32)
        numbers[cells.area[first:last], columns] = np.arange(first, last)
        if series.has_false_zeros:
            numbers[cells.value[numbers] == 0] = -1
        for row, (start, end) in self._lifetimes.items():
            numbers[row, (self._years[used] < start) | (self._years[used] > end)] = -1
        meanings = np.array([meaning(letters) for letters in self.flags], np.int32)
        return Grid(
            tuple(self.periods[period] for period in used),
            np.where(numbers >= 0, cells.value[numbers], np.nan),
            np.where(numbers >= 0, meanings[cells.flags[numbers]], 0).astype(np.int32),
            numbers,
        )

    def find_area(self, text: str) -> Area:
        """The area that a user means by a code or a name, in any letter case."""
        from core.tables.labels.areas import find_area

        return find_area(self.areas, text)

    def find_period(self, text: str) -> Period:
        """The period that a user means, spelled in any way that a file might spell it."""
        period = parse_period(text)
        if period not in self.periods:
            raise KinwordError(
                f"The table has no period {text}. "
                f"It runs from {self.periods[0]} to {self.periods[-1]}."
            )
        return period

    @cached_property
    def _own(self) -> NDArray[np.intp]:
        series = sum(not one.terms for one in self.series)
        areas = sum(not area.is_summed for area in self.areas)
        return np.flatnonzero(
            (self.observations.series < series) & (self.observations.area < areas)
        )

    @cached_property
    def _keys(self) -> NDArray[np.int64]:
        """A number for each observation's series, area and period, in rising order."""
        cells = self.observations
        rows = cells.series.astype(np.int64) * len(self.areas) + cells.area
        return np.asarray(rows * len(self.periods) + cells.period, np.int64)

    @cached_property
    def _lifetimes(self) -> dict[int, tuple[int, int]]:
        return {row: area.years for row, area in enumerate(self.areas) if area.years}

    @cached_property
    def _years(self) -> NDArray[np.int32]:
        return np.array([period.year for period in self.periods], np.int32)

    @cached_property
    def _series_numbers(self) -> dict[str, int]:
        return {series.id: number for number, series in enumerate(self.series)}
