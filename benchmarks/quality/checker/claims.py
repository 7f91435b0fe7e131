"""What each kind of phrase claims, tested against the source."""

import re
from dataclasses import dataclass
from fractions import Fraction

from benchmarks.quality.checker.source import Quantity, Source, require

_UP = ("rose", "rise", "rises", "risen", "up", "higher", "above", "highest")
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

    def earlier(self, period: int) -> Fraction:
        is_broken = self.source.has_break(self.quantity, self.area, period, self.period)
        require(period <= self.period and not is_broken, "compares across a break")
        return self.source.known(self.quantity, self.area, period)

    def move(self, period: int) -> Fraction:
        return self.earlier(period) - (0 if self.moves else self.earlier(period - 1))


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
    return _WORDS.get(word) or int(word)


def check_number(text: str, truth: Fraction, unit: str) -> None:
    """The number is the truth rounded to its last digit, and has the right unit."""
    number = re.match(r"-?[\d,]*\d(?:\.(\d+))?", text)
    rest = text[number.end() :].strip()
    scale = _SCALES.get(rest, 1)
    error = abs(Fraction(number[0].replace(",", "")) - truth / scale)
    require(error <= Fraction(1, 2 * 10 ** len(number[1] or "")), f"{text} is not {float(truth)}")
    units = {"%": "%", "points": "percentage point" + "s" * (number[0] != "1")}
    is_right = rest == units[unit] if unit in units else rest.startswith("index") == bool(unit)
    require(is_right and (rest == "%") == (unit == "%"), f"{text} has the wrong unit")


def check_move(word: str, size: str | None, truth: Fraction, unit: str) -> None:
    if word in ("unchanged", "no"):
        require(truth == 0, f"a change of {float(truth)} is not unchanged")
    elif word.startswith("little"):
        require(0 < abs(truth) < _LITTLE, f"a change of {float(truth)} is not little")
    else:
        require(sign(word) * truth >= _LITTLE, f'"{word}" does not fit {float(truth)}')
    if size:
        check_number(size, abs(truth), unit)


def check_rank(point: Point, said: dict[str, str]) -> None:
    values, own = point.source.countries(point.quantity, point.period), point.value
    direction = _direction(point, said["most"])
    ahead = sum(direction * value > direction * own for value in values)
    require(own in values, "ranks an aggregate")
    require(count(said["place"] or "first") == ahead + 1, f"the place is {ahead + 1}")
    require(bool(said["joint"]) == (values.count(own) > 1), "is wrong about a tie")
    require(not said["count"] or count(said["count"]) == len(values), f"{len(values)} countries")
    if said["most"] == "smallest":
        require(all(value * own > 0 for value in values), "some countries moved the other way")


def check_extreme(point: Point, most: str, since: int, *, is_record: bool) -> None:
    direction, own = _direction(point, most), point.value
    beaten = range(since if is_record else since + 1, point.period)
    require(
        all(direction * point.earlier(p) < direction * own for p in beaten), "was matched later"
    )
    if not is_record:
        then = point.earlier(since)
        require(direction * then >= direction * own, "was not matched then")
        require(not point.moves or then * own > 0, "the move then went the other way")


def check_streak(point: Point, word: str, length: int) -> None:
    moves = [sign(word) * point.move(point.period - back) > 0 for back in range(length + 1)]
    require(moves == [True] * length + [False], "the streak has another length")


def check_turn(point: Point, word: str, since: int) -> None:
    moves = [sign(word) * point.move(period) > 0 for period in range(since, point.period + 1)]
    require(moves[0] and moves[-1] and not any(moves[1:-1]), "is not the first since then")


def _direction(point: Point, most: str) -> int:
    require(point.moves == (most in ("largest", "smallest")), f"{most} does not fit the measure")
    if not point.moves:
        return sign(most)
    return (1 if point.value > 0 else -1) * (1 if most == "largest" else -1)
