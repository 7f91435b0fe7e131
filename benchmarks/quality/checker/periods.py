"""Periods as numbers that differ by one between neighbours, read from cells and from prose."""

import re
from dataclasses import dataclass
from datetime import date

MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_ORDINALS = ["first", "second", "third", "fourth"]
_PER_YEAR = {"year": 1, "half-year": 2, "quarter": 4, "month": 12, "week": 52, "day": 365}
_PER_YEAR["rolling quarter"] = 12
_SPELLINGS = {
    "year": r"\d{4}(/\d+)?",
    "half-year": r"\d{4}-S\d",
    "quarter": r"\d{4}-Q\d",
    "month": r"\d{4}[-M]\d\d",
    "rolling quarter": r"3 months to \d{4}-\d\d",
    "week": r"\d{4}-W\d\d",
    "day": r"\d{4}-\d\d-\d\d",
}
ADJECTIVES = {"half-yearly": 2, "quarterly": 4, "monthly": 12, "weekly": 52, "daily": 365}


@dataclass(frozen=True)
class Calendar:
    unit: str

    @classmethod
    def of(cls, spelled: str) -> "Calendar":
        return cls(next(u for u, form in _SPELLINGS.items() if re.fullmatch(form, spelled.strip())))

    @property
    def per_year(self) -> int:
        return _PER_YEAR[self.unit]

    def number(self, spelled: str) -> int:
        """From a cell's spelling, such as `2024-Q1`."""
        year, *rest = map(int, re.findall(r"\d+", spelled.removeprefix("3 months")))
        return self._number(year, *rest)

    def read(self, text: str, usual_year: int) -> int | None:
        """From prose, such as "the first quarter". None if it is a period of another length."""
        words = text.replace("/", " ").split()
        years = [int(word) for word in words if re.fullmatch(r"\d{4}", word)]
        small = [int(word) for word in words if re.fullmatch(r"\d\d?", word)]
        months = [MONTHS.split("|").index(w) + 1 for w in words if w in MONTHS.split("|")]
        ordinals = [_ORDINALS.index(word) + 1 for word in words if word in _ORDINALS]
        named = [unit for unit in ("half-year", "quarter", "week") if unit.split("-")[0] in words]
        unit = named[0] if named else "year" if not months else "day" if small else "month"
        if ("rolling quarter" if "months" in words else unit) != self.unit:
            return None
        return self._number(years[0] if years else usual_year, *months, *ordinals, *small)

    def before(self, period: int, lag: int) -> int:
        if self.unit != "day" or lag != self.per_year:
            return period - lag
        day = date.fromordinal(period)
        return date(day.year - 1, day.month, min(day.day, 28 if day.month == 2 else 31)).toordinal()

    def _number(self, year: int, number: int = 1, day: int = 1) -> int:
        if self.unit == "day":
            return date(year, number, day).toordinal()
        if self.unit == "week":
            return date.fromisocalendar(year, number, 1).toordinal() // 7
        return year if self.unit == "year" else year * self.per_year + number - 1
