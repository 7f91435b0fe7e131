"""Periods as files spell them: `2020M05`, `Q1 2020`, `maj 2020`, `31.5.2020` and the like."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cache, lru_cache
from itertools import pairwise

from babel import Locale

from core.tables.choices import DateOrder, Question
from core.tables.flags import without_mark
from core.tables.periods import Frequency, Period

LANGUAGES = ("en", "fi", "sv", "nb", "da", "et", "de", "fr", "es", "it", "nl")
_LONGEST = 40
_YEAR = r"(?P<year>1[5-9]\d\d|2[01]\d\d)"
_SHORT_YEAR = r"(?P<year>1[5-9]\d\d|2[01]\d\d|\d\d)"
_GAP = r"[-/._, ]{0,3}"
_TIME = r"(?:[t ]\d\d?[:.]\d\d.*)?"
_ORDINAL = r"(?:st|nd|rd|th|\.)?"
_NAME = r"(?P<name>[^\W\d_]{3,})\.?"
_MARKS = {
    Frequency.QUARTER: "q|k|t|kv|qtr|quarter|quartal|kvartale?t?|neljännes|trimestre",
    Frequency.HALF: "s|h|half|halvår",
    Frequency.MONTH: "m|mm|month",
    Frequency.WEEK: "w|u|v|week|vko|viikko|vecka|uke|uge",
}
_PARTS = [
    (frequency, re.compile(pattern))
    for frequency, mark in _MARKS.items()
    for pattern in (
        rf"{_YEAR}{_GAP}(?:{mark})\.? ?(?P<number>\d\d?)",
        rf"{_YEAR}{_GAP}(?P<number>\d){_ORDINAL} ?(?:{mark})",
        rf"(?:{mark})\.? ?(?P<number>\d\d?)(?: \([a-z -]+\))?{_GAP}{_YEAR}",
        rf"(?P<number>\d){_ORDINAL} ?(?:{mark}){_GAP}{_YEAR}",
    )
] + [
    (Frequency.YEAR, re.compile(rf"(?:x|y|yr|fy|year |mid[- ])?{_YEAR}(?:\.0|-?a1?|jj00)?")),
    (Frequency.QUARTER, re.compile(r"q(?P<number>\d)[-/ ]'?(?P<year>\d\d)")),
    (Frequency.QUARTER, re.compile(r"(?P<number>\d)q(?P<year>\d\d)")),
    (
        Frequency.MONTH,
        re.compile(rf"x?{_YEAR}(?:(?:[-/ _]| - )(?=\d\d?$)|\.?(?=\d\d$))(?P<number>\d+)"),
    ),
    (Frequency.MONTH, re.compile(rf"(?P<number>\d\d?)[-/. ]{_YEAR}")),
    (Frequency.MONTH, re.compile(rf"{_YEAR}{_GAP}{_NAME}")),
    (Frequency.MONTH, re.compile(rf"{_NAME}{_GAP}{_SHORT_YEAR}")),
]
_DAYS = [
    re.compile(pattern + _TIME)
    for pattern in (
        rf"{_YEAR}[-/.m](?P<number>\d\d?)[-/.d](?P<day>\d\d?)",
        rf"{_YEAR}(?P<number>\d\d)(?P<day>\d\d)",
        rf"(?P<day>\d\d?)\. ?(?P<number>\d\d?)\. ?{_SHORT_YEAR}",
        rf"(?P<day>\d\d?){_ORDINAL}{_GAP}{_NAME}{_GAP}{_SHORT_YEAR}",
        rf"{_NAME} (?P<day>\d\d?){_ORDINAL},? {_YEAR}",
    )
]
_AMBIGUOUS_DATE = re.compile(rf"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/]{_SHORT_YEAR}{_TIME}")
_SPLIT_YEAR = re.compile(rf"{_YEAR} ?[-/–] ?(?P<next>\d\d|\d{{4}})")
_NUMBERED = re.compile(rf"{_YEAR} ?[-/ _] ?(?P<number>\d)")
_THREE_MONTHS = re.compile(
    r"(?:(?P<first>[^\W\d]+|\w+[ /]\d{4})(?: ?[-–] ?| to )|3 months to )(?P<last>.+)"
)
_FLAG = re.compile(r"(?<=\d)\s?(?:\*+|\(?(?P<letter>[pefr])\)?)$", re.IGNORECASE)
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4}
_ROMAN_QUARTER = re.compile(r"\b(i{1,3}|iv)(?=\.? ?(?:kv|quar|nel|trim))|(?<=[qtks])(i{1,3}|iv)\b")


@lru_cache(maxsize=4096)
def parse_period(text: str, order: DateOrder | None = None) -> Period | None:
    """The period that the text names on its own. Without an order, either reading will do."""
    if len(text) > _LONGEST or not re.search(r"\d\d", text):
        return None
    text = _bare(text)
    for frequency, pattern in _PARTS:
        if match := pattern.fullmatch(text):
            with suppress(ValueError):
                return Period.of(_year(match), frequency, _number(match))
    return _day(text, order) or _split_year(text) or _rolling_quarter(text)


def parse_periods(texts: Sequence[str], *, dates: str, place: str) -> list[Period | None]:
    """The periods of one column. Dates that all start or end a month, say, stand for months."""
    split_years = [_split_year(_bare(text)) for text in texts]
    if sum(map(bool, split_years)) > max(1, 0.8 * len(texts)):
        return split_years
    if numbered := _numbered_parts(texts):
        return numbered
    order = DateOrder(dates) if dates else _infer_date_order(texts, place)
    return _coarsened([parse_period(text, order) for text in texts])


def from_serial_numbers(texts: Sequence[str]) -> dict[str, str]:
    """The dates of a column in which a spreadsheet wrote its day numbers, such as 45292."""
    filled = [text for text in texts if text]
    are_quarters = all(re.fullmatch(r"20\d\d[1-4]", text) for text in filled)
    if are_quarters or not all(re.fullmatch(r"[2-6]\d{4}(\.0)?", text) for text in filled):
        return {}
    return {text: str(date(1899, 12, 30) + timedelta(float(text))) for text in filled}


def flag_of_period(text: str) -> str:
    """Nordic agencies star a provisional period, `2024*`. Others write `2024e` or `2025 (f)`."""
    match = _FLAG.search(text)
    return (match["letter"] or "p").lower() if match else ""


def is_span(text: str) -> bool:
    """Whether it names several years, as `2018–23` does beside a change between them."""
    return not parse_period(text) and _SPLIT_YEAR.fullmatch(_bare(text)) is not None


def split_period(heading: str) -> tuple[str, str] | None:
    """A heading such as `Population 2024M05` as its label and its period."""
    if parse_period(heading):
        return "", heading
    if not re.search(r"\d{4}", heading):
        return None
    gaps = list(re.finditer(r"[\s_]+", heading))
    for gap in gaps[-3:]:
        if parse_period(period := heading[gap.end() :].strip("()")):
            return heading[: gap.start()].rstrip(",:"), period
    for gap in reversed(gaps[:3]):
        if parse_period(period := heading[: gap.start()].rstrip(",:")):
            return heading[gap.end() :], period
    return None


def _bare(text: str) -> str:
    text = without_mark(_FLAG.sub("", " ".join(text.casefold().split())))
    text = _ROMAN_QUARTER.sub(lambda numeral: str(_ROMAN[numeral[0]]), text)
    return re.sub(r" \[yr.*\]$", "", text)


def _year(match: re.Match[str]) -> int:
    year = int(match["year"])
    return year if year > 99 else year + (2000 if year < 50 else 1900)


def _number(match: re.Match[str]) -> int:
    parts = match.groupdict()
    if "name" not in parts:
        return int(parts.get("number", 1))
    return next((n for language in LANGUAGES if (n := _months(language).get(parts["name"]))), 0)


@cache
def _months(language: str) -> dict[str, int]:
    names = {
        name.casefold().rstrip("."): number
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in Locale(language).months[context][width].items()
    }
    return names | {"sept": 9}


def _day(text: str, order: DateOrder | None) -> Period | None:
    readings = [(_year(m), _number(m), int(m["day"])) for p in _DAYS if (m := p.fullmatch(text))]
    if match := _AMBIGUOUS_DATE.fullmatch(text):
        first, second = int(match["first"]), int(match["second"])
        if order is not DateOrder.MONTH_FIRST:
            readings.append((_year(match), second, first))
        if order is not DateOrder.DAY_FIRST:
            readings.append((_year(match), first, second))
    for reading in readings:
        with suppress(ValueError):
            return Period.containing(date(*reading), Frequency.DAY)
    return None


def _split_year(text: str) -> Period | None:
    match = _SPLIT_YEAR.fullmatch(text)
    if match and str(_year(match) + 1).endswith(match["next"]):
        return Period.of(_year(match), Frequency.SPLIT_YEAR)
    return None


def _rolling_quarter(text: str) -> Period | None:
    """In "Nov-Jan 2020" the year is that of January."""
    match = _THREE_MONTHS.fullmatch(text)
    if not match or not (last := parse_period(match["last"])):
        return None
    start, first = last.shifted(-2), match["first"]
    is_start = not first or start in map(parse_period, (first, f"{first} {start.year}"))
    if last.frequency is not Frequency.MONTH or not is_start:
        return None
    return Period(Frequency.ROLLING_QUARTER, last.ordinal)


def _numbered_parts(texts: Sequence[str]) -> list[Period | None]:
    """Where year after year is numbered 1 to 4, or 1 to 2, those are quarters or halves."""
    matches = [match for text in texts if (match := _NUMBERED.fullmatch(_bare(text)))]
    numbers = {_number(match) for match in matches}
    if len(matches) == len(texts) > len(numbers):
        for frequency in (Frequency.QUARTER, Frequency.HALF):
            if numbers == set(range(1, frequency.per_year + 1)):
                return [Period.of(_year(match), frequency, _number(match)) for match in matches]
    return []


def _infer_date_order(texts: Sequence[str], place: str) -> DateOrder:
    ambiguous = [text for text in texts if _AMBIGUOUS_DATE.fullmatch(_bare(text))]
    readings = {order: [parse_period(text, order) for text in ambiguous] for order in DateOrder}
    if readings[DateOrder.DAY_FIRST] == readings[DateOrder.MONTH_FIRST]:
        return DateOrder.DAY_FIRST
    possible = [order for order, days in readings.items() if all(days)]
    # Nobody reports on the first days of January year after year, but many do on months.
    monthly = [order for order in possible if _are_months_of_several_years(readings[order])]
    for orders in (possible, monthly):
        if len(orders) == 1:
            return orders[0]
    example = next(t for t in ambiguous if len({parse_period(t, o) for o in DateOrder}) > 1)
    days = {order: day.start for order in DateOrder if (day := parse_period(example, order))}
    spelled = {order: f"{day.day} {day:%B %Y}" for order, day in days.items()}
    raise Question(
        f"{place} has dates such as {example}, which are ambiguous. "
        "Does the day or the month come first?",
        choice="dates",
        answers={order: spelled.get(order, "not a date") for order in DateOrder},
    )


def _are_months_of_several_years(days: Sequence[Period | None]) -> bool:
    dates = [day.start for day in days if day]
    return len({day.year for day in dates}) > 1 and all(day.day == 1 for day in dates)


def _coarsened(periods: list[Period | None]) -> list[Period | None]:
    if all(p and p.frequency is Frequency.ROLLING_QUARTER and not p.number % 3 for p in periods):
        return [p and Period.containing(p.start, Frequency.QUARTER) for p in periods]
    days = sorted({p.start for p in periods if p and p.frequency is Frequency.DAY})
    frequency = _frequency_of(days) if len(days) > 1 else Frequency.DAY
    return [
        Period.containing(p.start, frequency) if p and p.frequency is Frequency.DAY else p
        for p in periods
    ]


def _frequency_of(days: Sequence[date]) -> Frequency:
    for frequency in (Frequency.YEAR, Frequency.QUARTER):
        spans = [(day, Period.containing(day, frequency)) for day in days]
        if all(day == span.start for day, span in spans) or all(d == s.end for d, s in spans):
            return frequency
    if len({day.day for day in days}) == 1:  # Some agencies date a quarter by its last month.
        is_quarterly = len(days) > 4 and all(day.month % 3 == 0 for day in days)
        return Frequency.QUARTER if is_quarterly else Frequency.MONTH
    if all((day + timedelta(1)).day == 1 for day in days):
        return Frequency.MONTH
    if all((later - earlier).days == 7 for earlier, later in pairwise(days)):
        return Frequency.WEEK
    return Frequency.DAY


def parse_day(stamp: str) -> date | None:
    """The day of a time stamp that starts `2024-05-31` or `20240531`."""
    match = re.match(r"\d{4}-?\d\d-?\d\d", stamp)
    try:
        return date.fromisoformat(match[0]) if match else None
    except ValueError:
        return None
