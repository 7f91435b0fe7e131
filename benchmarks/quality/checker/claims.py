"""What each kind of phrase claims, tested against the source."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from benchmarks.quality.checker.source import Quantity, Source, require

_UP = ("rose", "rise", "rises", "risen", "up", "higher", "above", "highest", "added")
_SCALES = {"million": 10**6, "billion": 10**9, "trillion": 10**12}
_WORDS = {
    word: number
    for words in (
        "one two three four five six seven eight nine",
        "first second third fourth fifth sixth seventh eighth ninth",
    )
    for number, word in enumerate(words.split(), start=1)
}
_LITTLE = Fraction(1, 20)
_FLOAT_ERROR = Fraction(1, 10**9)
_MIN_RECORD_YEARS = 9


@dataclass(frozen=True)
class Point:
    """The figure that a phrase is about. `moves` is true if its sign is a rise or a fall."""

    source: Source
    quantity: Quantity
    moves: bool
    area: str
    period: int

    @property
    def value(self) -> Fraction:
        return self.source.known(self.quantity, self.area, self.period)

    @property
    def flags(self) -> str:
        return self.source.flags(self.quantity.series, self.area, self.period)

    @property
    def periods(self) -> list[int]:
        """Its own and the series' earlier ones, the latest first."""
        return self.source.periods(self.quantity.series, self.period)

    def earlier(self, period: int) -> Fraction:
        is_broken = self.source.has_break(self.quantity.series, self.area, period, self.period)
        require(period <= self.period and not is_broken, "compares across a break")
        return self.source.known(self.quantity, self.area, period)

    def signs(self, count: int) -> list[int]:
        """The directions of its latest moves, the latest first."""
        periods = self.periods[: count + (not self.moves)]
        require(len(periods) == count + (not self.moves), "goes back before the table")
        values = [self.earlier(period) for period in periods]
        moves = values if self.moves else [a - b for a, b in pairwise(values)]
        return [(move > 0) - (move < 0) for move in moves]


def sign(word: str) -> int:
    return 1 if word in _UP else -1


def count(word: str) -> int:
    if digits := re.fullmatch(r"(\d+)(st|nd|rd|th)", word):
        number = int(digits[1])
        ending = (
            "th"
            if number % 100 in (11, 12, 13)
            else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        )
        require(digits[2] == ending, f"{word} is misspelt")
        return number
    require(word in _WORDS or word.replace(",", "").isdigit(), f"{word} is no number")
    return _WORDS.get(word) or int(word.replace(",", ""))


def check_number(text: str, truth: Fraction, unit: str, *, may_be_bare: bool = False) -> None:
    """The number is the truth rounded to its last digit, and has the right unit."""
    said = re.fullmatch(r"(-?[\d,]*\d(?:\.(\d+))?)(?: ([mb]illion|trillion))? ?(.*)", text)
    number, decimals, scale, rest = said.groups()
    error = abs(Fraction(number.replace(",", "")) - truth / _SCALES.get(scale, 1))
    slack = Fraction(1, 2 * 10 ** len(decimals or "")) + _FLOAT_ERROR
    require(error <= slack, f"{text} is not {float(truth)}")
    if unit == "points":
        unit = "percentage point" + "s" * (number != "1")
    rest, unit = (re.sub(r"[()«»]", "", words.lower()).replace("_", " ") for words in (rest, unit))
    is_singular = number == "1" and rest in (unit.removesuffix("s"), unit == "people" and "person")
    is_bare = may_be_bare and not rest and unit != "%" and not unit.startswith("percentage")
    require(rest == unit or is_singular or is_bare, f"{text} has the wrong unit")


def check_move(word: str, size: str | None, truth: Fraction, unit: str) -> None:
    if word in ("unchanged", "no"):
        require(truth == 0, f"a change of {float(truth)} is not unchanged")
    elif word.startswith("little"):
        require(0 < abs(truth) < _LITTLE, f"a change of {float(truth)} is not little")
    else:
        is_large = abs(truth) >= _LITTLE or unit != "%"
        require(sign(word) * truth > 0 and is_large, f'"{word}" does not fit {float(truth)}')
    if size:
        check_number(size, abs(truth), unit, may_be_bare=True)


def check_place(
    said: dict[str, str], own: Fraction, values: list[Fraction], named: int = 1
) -> None:
    """Higher is better. `named` is how many holders of the place are the sentence's subject."""
    ahead, level = sum(value > own for value in values), values.count(own)
    require(level, "ranks an aggregate")
    require(count(said.get("place") or "first") == ahead + 1, f"the place is {ahead + 1}")
    is_told = level > 1 if said.get("joint") else level == named
    require(is_told, "is wrong about a tie")


def check_rank(point: Point, said: dict[str, str], values: list[Fraction], named: int) -> None:
    direction, own = _direction(point, said["most"]), point.value
    check_place(said, direction * own, [direction * value for value in values], named)
    require(not said["count"] or count(said["count"]) == len(values), f"there are {len(values)}")
    if said["most"] == "smallest":
        require(all(value * own > 0 for value in values), "some areas moved the other way")


def check_extreme(point: Point, most: str, since: int, *, is_record: bool) -> None:
    direction, own = _direction(point, most), point.value
    beaten = [period for period in point.periods[1:] if period >= since + (not is_record)]
    require(
        all(direction * point.earlier(p) < direction * own for p in beaten), "was matched later"
    )
    if is_record:
        source, used = point.source, set(point.source.used)
        older = (period for period in point.periods if period < since)
        require(all(source.value(point.quantity, point.area, p) is None for p in older), "has more")
        source.used = used
        years = (point.period - since) / source.calendar.per_year
        alike = (period for period in beaten if point.earlier(period) * own > 0)
        require(not point.moves or any(True for _ in alike), "is the only such move")
        require(years >= _MIN_RECORD_YEARS, "is only the table's limit")
    else:
        then = point.earlier(since)
        require(direction * then >= direction * own, "was not matched then")
        require(not point.moves or then * own > 0, "the move then went the other way")


def check_peak(top: Point, since: int, now: int) -> None:
    latest = replace(top, period=now)
    known = [p for p in latest.periods if top.source.value(top.quantity, top.area, p) is not None]
    require(known[-1] == since, "the data begin elsewhere")
    require(all(latest.earlier(p) < top.value for p in known if p != top.period), "is no peak")


def check_streak(point: Point, word: str, length: int) -> None:
    moves = [each == sign(word) for each in point.signs(length + 1)]
    require(moves == [True] * length + [False], "the streak has another length")


def check_turn(point: Point, word: str, since: int) -> None:
    require(since in point.periods, "names no period of the table")
    moves = [each == sign(word) for each in point.signs(point.periods.index(since) + 1)]
    require(moves[0] and moves[-1] and not any(moves[1:-1]), "is not the first since then")


def _direction(point: Point, most: str) -> int:
    require(point.moves == (most in ("largest", "smallest")), f"{most} does not fit the measure")
    if not point.moves:
        return sign(most)
    return (1 if point.value > 0 else -1) * (1 if most == "largest" else -1)
