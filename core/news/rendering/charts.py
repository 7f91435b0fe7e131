"""A report's chart, laid out once as lines, dots and labels, and its rows of data."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from core.news.report import Chart

COLOURS = ("#2a7de1", "#d9730d", "#8a8f98", "#12a182")
WIDTH, HEIGHT = 680, 380
_DASHES = ((), (7, 4), (2, 3), (9, 3, 2, 3))
_LEFT, _RIGHT, _TOP, _BOTTOM = 80, 640, 85, 345
_PERIOD_LABELS = 6
_Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Stroke:
    """`dashes` are the lengths drawn and skipped in turn. `colour` is #rrggbb or #rrggbbaa."""

    points: Sequence[_Point]
    colour: str
    width: float = 1
    dashes: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Dot:
    centre: _Point
    colour: str
    radius: float = 3.5


@dataclass(frozen=True, slots=True)
class ChartText:
    """`place` is on the text's baseline."""

    place: _Point
    text: str
    anchor: Literal["start", "middle", "end"] = "start"
    size: int = 12


Shape = Stroke | Dot | ChartText


def chart_rows(chart: Chart) -> list[list[object]]:
    """A header, then a row for each period. A missing value is empty."""
    columns = (["" if v is None else round(v, 9) for v in line.values] for line in chart.lines)
    header: list[object] = ["period", *(line.name for line in chart.lines)]
    return [header, *map(list, zip(chart.periods, *columns, strict=True))]


def description(chart: Chart) -> str:
    """For a reader who cannot see the chart."""
    names, unit = ", ".join(line.name for line in chart.lines), chart.unit and f" ({chart.unit})"
    return f"Line chart: {chart.title}{unit}, {chart.periods[0]} to {chart.periods[-1]}. {names}."


def shapes(chart: Chart) -> Iterator[Shape]:
    """In the order of drawing, on a canvas of `WIDTH` by `HEIGHT` whose origin is top left."""
    ticks = _ticks([v for line in chart.lines for v in line.values if v is not None])
    last = len(chart.periods) - 1

    def x(column: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (column / last if last else 0.5), 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    yield ChartText((0, 18), chart.title, size=16)
    yield ChartText((0, 38), chart.unit)
    for tick in ticks:
        yield Stroke([(_LEFT, y(tick)), (_RIGHT, y(tick))], "#88888840" if tick else "#888888")
        yield ChartText((_LEFT - 8, y(tick) + 4), f"{tick:,.12g}", "end")
    for column in range(last, -1, -max(1, math.ceil(last / _PERIOD_LABELS))):
        yield ChartText((x(column), _BOTTOM + 22), chart.periods[column], "middle")
    for number, line in enumerate(chart.lines):
        points = [None if v is None else (x(n), y(v)) for n, v in enumerate(line.values)]
        yield from _line(points, line.name, number)


def _line(points: Sequence[_Point | None], name: str, number: int) -> Iterator[Shape]:
    """The line with a dot at the end of each stretch, and its entry in the legend."""
    pen, left = (COLOURS[number], 2.2, _DASHES[number]), number * WIDTH // len(COLOURS)
    yield Stroke([(left, 58), (left + 26, 58)], *pen)
    yield ChartText((left + 32, 62), name)
    for _, group in groupby(points, key=bool):
        if stretch := [point for point in group if point]:
            yield Stroke(stretch, *pen)
            yield Dot(stretch[-1], COLOURS[number])


def _ticks(values: Sequence[float]) -> list[float]:
    """Round numbers that span the values."""
    low, high = min(values), max(values)
    rough = max(high - low, abs(high) / 1e6) / 5 if high > low else abs(high) / 10 or 1.0
    power = 10 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
