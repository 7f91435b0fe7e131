"""A monthly or yearly Eurostat TSV file, read afresh, with arithmetic in exact fractions."""

import gzip
import re
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

_UNITS = {
    "month": ("RT1", "RCH_M"),
    "year": ("RT12", "RCH_A", "RCH_A_AVG"),
    "rate": ("PC_ACT",),
    "thousands": ("THS_PER",),
    "index": ("HICP2015", "HICP2025", "I15", "I25"),
}
_AGGREGATE = re.compile(r"(EU|EA|EEA)(\d.*)?")


class UntrueError(Exception):
    """The text says something that the file does not bear out."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise UntrueError(fault)


class Quantity(NamedTuple):
    """`span` is "month" or "year" for growth, and empty for the subject's own value."""

    subject: str
    span: str = ""


@dataclass
class Source:
    """Periods are counted in months, or in years. `used` gathers the cells that were looked up."""

    per_year: int
    columns: dict[int, int]
    rows: dict[tuple[str, str], list[str]]
    series: dict[str, dict[str, str]]
    used: set[tuple[str, int, str]] = field(default_factory=set)

    @classmethod
    def read(cls, path: Path, subjects: dict[str, str]) -> "Source":
        """`subjects` gives the words for each series. Its unit is read from its codes."""
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        header, *lines = (line.split("\t") for line in data.decode().splitlines())
        columns = {period_number(text): column for column, text in enumerate(header) if column}
        rows = {(key, area): line for line in lines for key, area in [line[0].rsplit(",", 1)]}
        series: dict[str, dict[str, str]] = {}
        for key, subject in subjects.items():
            unit = next(name for name, codes in _UNITS.items() if set(codes) & set(key.split(",")))
            series.setdefault(subject, {})[unit] = key
        return cls(1 if len(header[1].strip()) == 4 else 12, columns, rows, series)

    def cell(self, key: str, area: str, period: int) -> tuple[Fraction | None, str]:
        if (key, area) not in self.rows or period not in self.columns:
            return None, ""
        number, _, flags = self.rows[key, area][self.columns[period]].partition(" ")
        if number == ":":
            return None, flags
        self.used.add((area, period, key))
        return Fraction(number), flags.strip()

    def value(self, quantity: Quantity, area: str, period: int) -> Fraction | None:
        key, lag = self._recipe(quantity)
        now, _ = self.cell(key, area, period)
        if not lag:
            is_scaled = now is not None and key == self.series[quantity.subject].get("thousands")
            return now * 1000 if is_scaled else now
        before, _ = self.cell(key, area, period - lag)
        if now is None or not before or self.has_break(quantity, area, period - lag, period):
            return None
        return 100 * (now - before) / before

    def known(self, quantity: Quantity, area: str, period: int) -> Fraction:
        value = self.value(quantity, area, period)
        require(value is not None, f"the file has no {quantity} for {area} in period {period}")
        return value

    def flags(self, quantity: Quantity, area: str, period: int) -> str:
        key, lag = self._recipe(quantity)
        return "".join(self.cell(key, area, each)[1] for each in {period, period - lag})

    def has_break(self, quantity: Quantity, area: str, earlier: int, later: int) -> bool:
        row = self.rows.get((self._recipe(quantity)[0], area), [])
        between = (self.columns.get(period) for period in range(earlier + 1, later + 1))
        return any("b" in row[column] for column in between if column and row)

    def countries(self, quantity: Quantity, period: int) -> list[Fraction]:
        key, _ = self._recipe(quantity)
        require(quantity.span or "index" not in self.series[quantity.subject], "ranks an index")
        values = []
        for area in (a for k, a in self.rows if k == key and not _AGGREGATE.fullmatch(a)):
            used = set(self.used)
            if (value := self.value(quantity, area, period)) is None:
                self.used = used
            else:
                values.append(value)
        return values

    def unit(self, quantity: Quantity) -> str:
        """What must follow a number of this quantity."""
        units = self.series[quantity.subject]
        return "%" if quantity.span or "rate" in units else "index" if "index" in units else ""

    def _recipe(self, quantity: Quantity) -> tuple[str, int]:
        """The series to read, and over how many periods its growth is to be computed."""
        units = self.series[quantity.subject]
        if quantity.span in units:
            return units[quantity.span], 0
        own = [units[unit] for unit in ("rate", "thousands", "index") if unit in units]
        require(own and not (quantity.span and "rate" in units), f"the file has no {quantity}")
        return own[0], {"": 0, "month": 1, "year": self.per_year}[quantity.span]


def period_number(text: str) -> int:
    year, *month = re.findall(r"\d+", text)
    return int(year) * 12 + int(month[0]) - 1 if month else int(year)
