"""A report's chart as a small SVG that needs no script, and as rows of data."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from core.news.report import Chart

COLOURS = ("#2a7de1", "#d9730d", "#8a8f98", "#12a182")
DASHES = ("none", "7 4", "2 3", "9 3 2 3")
_WIDTH, _HEIGHT = 680, 380
_LEFT, _RIGHT, _TOP, _BOTTOM = 80, 640, 85, 345
_PERIOD_LABELS = 6


def chart_rows(chart: Chart) -> list[list[object]]:
    """A header, then a row for each period. A missing value is empty."""
    columns = (["" if v is None else round(v, 9) for v in line.values] for line in chart.lines)
    header: list[object] = ["period", *(line.name for line in chart.lines)]
    return [header, *map(list, zip(chart.periods, *columns, strict=True))]


def chart_svg(chart: Chart) -> str:
    ticks = _ticks([v for line in chart.lines for v in line.values if v is not None])
    last = len(chart.periods) - 1

    def x(column: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (column / last if last else 0.5), 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    parts = [
        f"<title>{escape(chart.title)}</title>",
        _label(0, 18, chart.title, 'font-size="16" font-weight="bold"'),
        _label(0, 38, chart.unit),
    ]
    for tick in ticks:
        opacity = 0.25 if tick else 1
        rule = f'<path d="M{_LEFT} {y(tick)}H{_RIGHT}" stroke="#888" opacity="{opacity}"/>'
        parts += [rule, _label(_LEFT - 8, y(tick) + 4, f"{tick:,.12g}", 'text-anchor="end"')]
    for column in range(last, -1, -max(1, math.ceil(last / _PERIOD_LABELS))):
        parts.append(_label(x(column), _BOTTOM + 22, chart.periods[column], 'text-anchor="middle"'))
    for number, line in enumerate(chart.lines):
        points = [None if v is None else (x(n), y(v)) for n, v in enumerate(line.values)]
        parts += _line(points, line.name, number)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'font-family="sans-serif" font-size="12" fill="currentColor">{"".join(parts)}</svg>'
    )


def _line(points: Sequence[tuple[float, float] | None], name: str, number: int) -> Iterator[str]:
    """The line with a dot at the end of each stretch, and its entry in the legend."""
    colour, left = COLOURS[number], number * _WIDTH // len(COLOURS)
    pen = f'fill="none" stroke="{colour}" stroke-width="2.2" stroke-dasharray="{DASHES[number]}"'
    yield f'<path d="M{left} 58h26" {pen}/>' + _label(left + 32, 62, name)
    for _, group in groupby(points, key=bool):
        if stretch := [point for point in group if point]:
            yield f'<polyline points="{" ".join(f"{x},{y}" for x, y in stretch)}" {pen}/>'
            yield f'<circle cx="{stretch[-1][0]}" cy="{stretch[-1][1]}" r="3.5" fill="{colour}"/>'


def _label(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(text)}</text>'


def _ticks(values: Sequence[float]) -> list[float]:
    """Round numbers that span the values."""
    low, high = min(values), max(values)
    rough = max(high - low, abs(high) / 1e6) / 5 if high > low else abs(high) / 10 or 1.0
    power = 10 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
