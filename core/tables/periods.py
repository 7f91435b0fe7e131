"""The stretches of time that statistics describe."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import total_ordering


class Frequency(StrEnum):
    YEAR = "year"
    SPLIT_YEAR = "split year"
    HALF = "half-year"
    QUARTER = "quarter"
    MONTH = "month"
    ROLLING_QUARTER = "rolling quarter"
    """Three months, one such period for each month. It is dated by its last month."""
    WEEK = "week"
    DAY = "day"

    @property
    def per_year(self) -> int:
        """Exact for months and anything longer."""
        return _PER_YEAR[self]


_PER_YEAR = dict(zip(Frequency, (1, 1, 2, 4, 12, 12, 52, 365), strict=True))
_SPELLINGS = {
    Frequency.YEAR: "{year}",
    Frequency.SPLIT_YEAR: "{year}/{next_year}",
    Frequency.HALF: "{year}-S{number}",
    Frequency.QUARTER: "{year}-Q{number}",
    Frequency.MONTH: "{year}-{number:02}",
    Frequency.ROLLING_QUARTER: "3 months to {year}-{number:02}",
    Frequency.WEEK: "{year}-W{number:02}",
    Frequency.DAY: "{start}",
}


@total_ordering
@dataclass(frozen=True, slots=True)
class Period:
    """`ordinal` counts periods of one frequency, so that neighbours differ by one.

    Periods sort by their last day, the longer one first.
    """

    frequency: Frequency
    ordinal: int

    @classmethod
    def of(cls, year: int, frequency: Frequency = Frequency.YEAR, number: int = 1) -> "Period":
        """The `number`th period of a year, from 1. Raises ValueError if there is none."""
        if frequency is Frequency.WEEK:
            return cls.containing(date.fromisocalendar(year, number, 1), frequency)
        if frequency is Frequency.DAY:
            return cls(frequency, date(year, 1, 1).toordinal() + number - 1)
        if not 1 <= number <= frequency.per_year:
            raise ValueError(f"a year has no {frequency} {number}")
        return cls(frequency, year * frequency.per_year + number - 1)

    @classmethod
    def containing(cls, day: date, frequency: Frequency) -> "Period":
        if frequency is Frequency.DAY:
            return cls(frequency, day.toordinal())
        if frequency is Frequency.WEEK:
            return cls(frequency, (day.toordinal() - 1) // 7)
        return cls.of(day.year, frequency, (day.month - 1) * frequency.per_year // 12 + 1)

    @property
    def start(self) -> date:
        if self.frequency is Frequency.DAY:
            return date.fromordinal(self.ordinal)
        if self.frequency is Frequency.WEEK:
            return date.fromordinal(self.ordinal * 7 + 1)
        year, passed = divmod(self.ordinal, self.frequency.per_year)
        return date(year, passed * 12 // self.frequency.per_year + 1, 1)

    @property
    def end(self) -> date:
        return date.fromordinal(self.shifted(1).start.toordinal() - 1)

    @property
    def year(self) -> int:
        is_week = self.frequency is Frequency.WEEK
        return self.start.isocalendar().year if is_week else self.start.year

    @property
    def number(self) -> int:
        """Which month, quarter or the like of its year this is, from 1."""
        if self.frequency is Frequency.DAY:
            return self.start.timetuple().tm_yday
        if self.frequency is Frequency.WEEK:
            return self.start.isocalendar().week
        return self.ordinal % self.frequency.per_year + 1

    @property
    def previous(self) -> "Period":
        return self.shifted(-1)

    @property
    def year_before(self) -> "Period":
        if self.frequency is Frequency.DAY:
            day = self.start
            same_day = min(day.day, 28) if day.month == 2 else day.day
            return Period.containing(date(day.year - 1, day.month, same_day), self.frequency)
        return self.shifted(-self.frequency.per_year)

    def shifted(self, periods: int) -> "Period":
        return Period(self.frequency, self.ordinal + periods)

    def __lt__(self, other: "Period") -> bool:
        if self.frequency is other.frequency:
            return self.ordinal < other.ordinal
        return (self.end, self.frequency.per_year) < (other.end, other.frequency.per_year)

    def __str__(self) -> str:
        return _SPELLINGS[self.frequency].format(
            year=self.year, next_year=self.year + 1, number=self.number, start=self.start
        )
