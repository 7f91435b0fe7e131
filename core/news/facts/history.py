"""Facts about a figure's own past: changes, highs and lows, streaks and turning points.

None of them looks across a break in the series. Only a change looks across a gap. What the season
brings every year is no fact.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from core.news.facts.fact import Change, Extreme, Fact, Streak, Turn
from core.news.facts.indicators import PRECISION, Basis, Figure
from core.news.facts.newsworthiness import temporal_outlierness
from core.news.facts.seasons import is_adjusted, is_seasonal
from core.tables.flags import Flag

_MIN_STREAK, _MAX_STREAK = 3, 24
_NOTABLE_RUN = 8
"""A streak of this many periods, or a turn after as many, has an outlierness of 1."""
_USUAL_SHARE = 0.7
"""A run of rises is no news where more than this share of all moves are rises."""
_RECORD_YEARS = 10
"""The highest value of a shorter table may say no more than where the table begins."""


def changes(figure: Figure) -> Iterator[Fact]:
    """The change on the latest earlier figure and, within a year, on a year earlier."""
    indicator = figure.indicator
    start = _last_break(figure)
    history = indicator.values[figure.row, start : figure.column + 1]
    earlier = np.flatnonzero(~np.isnan(history[:-1]))
    if not len(earlier):
        return
    previous = figure.at(start + int(earlier[-1]))
    is_next = previous.column == figure.column - 1 and not previous.spans_break
    if indicator.is_growth and (figure.is_forecast or not is_next):
        return
    then = None if indicator.is_growth else indicator.figure(figure.row, figure.period.year_before)
    if then and not start <= then.column < previous.column:
        then = None
    if not (then and is_seasonal(figure)):
        outlierness = temporal_outlierness(np.diff(history).round(PRECISION))
        weight = 0.3 if indicator.is_growth else 1.0
        yield Fact(figure, Change(previous, Basis.PERIOD), outlierness, weight)
    if then and (is_seasonal(figure) or not figure.is_forecast):
        lag = figure.column - then.column
        outlierness = temporal_outlierness((history[lag:] - history[:-lag]).round(PRECISION))
        yield Fact(figure, Change(then, Basis.YEAR), outlierness, 0.8)


def milestones(figure: Figure) -> Iterator[Fact]:
    run = _unbroken_run(figure)
    moves = run if figure.indicator.is_growth else np.diff(run).round(PRECISION)
    if len(run) < _MIN_STREAK or abs(moves[-1]) < figure.indicator.negligible:
        return
    if figure.is_forecast or (figure.is_tiny and figure.at(figure.column - 1).is_tiny):
        return
    yield from _extremes(figure, run)
    if not is_seasonal(figure):
        yield from _streak_or_turn(figure, np.sign(moves))


def _extremes(figure: Figure, run: NDArray[np.float64]) -> Iterator[Fact]:
    indicator = figure.indicator
    shortest, year = _min_span(figure), figure.period.frequency.per_year // indicator.step
    if is_seasonal(figure) or (indicator.is_growth and indicator.basis is Basis.PERIOD):
        # Within a year, the highest month is only the season's.
        shortest = max(shortest, 3 * year // 2)
    for direction in (1, -1):
        matches = np.flatnonzero(direction * run[:-1] >= direction * run[-1])
        span = len(run) - 1 - int(matches[-1] if len(matches) else 0)
        since = figure.at(figure.column - span)
        if span < shortest or not (len(matches) or _is_long_record(figure, since)):
            continue
        if indicator.is_growth and run[-1] * direction < 0 and run[-1] * since.value <= 0:
            continue  # "The smallest rise since May" would suggest that May saw a rise.
        if indicator.is_growth and not (run[:-1] * run[-1] > 0).any():
            continue  # "The largest fall" would suggest that there have been others.
        if not _comes_every_year(figure, direction * run, max(1, year)):
            detail = Extreme(direction, since, is_record=not len(matches))
            yield Fact(figure, detail, span / (4 * shortest), 1.1)


def _is_long_record(figure: Figure, since: Figure) -> bool:
    """Whether the run that it tops is all of the area's data, and long enough to count."""
    is_first = np.isnan(figure.indicator.values[figure.row, : since.column]).all()
    is_long = figure.period.year - since.period.year >= _RECORD_YEARS
    return bool(is_first) and is_long and figure.column - since.column >= 2 * _min_span(figure)


def _comes_every_year(figure: Figure, run: NDArray[np.float64], year: int) -> bool:
    """Whether most recent years ended on a high at this time, as a growing population's do."""
    yearly = run[::-year][::-1]
    if figure.indicator.overlaps or len(yearly) < _MIN_STREAK:
        return False
    were_highs = (yearly[1:] > np.maximum.accumulate(yearly)[:-1])[-_RECORD_YEARS - 1 :]
    return bool(were_highs[-1] and were_highs[:-1].mean() > 0.5)


def _streak_or_turn(figure: Figure, signs: NDArray[np.float64]) -> Iterator[Fact]:
    indicator, direction = figure.indicator, int(signs[-1])
    others = np.flatnonzero(signs != direction)
    if not len(others):
        return  # Where the streak began is unknown.
    length = len(signs) - 1 - int(others[-1])
    if length >= _MIN_STREAK:
        since = figure.at(figure.column - length - (not indicator.is_growth))
        is_annual_growth = indicator.is_growth and indicator.overlaps
        is_routine = is_annual_growth and (direction > 0 or indicator.step > 1)
        year = 0 if indicator.overlaps else figure.period.frequency.per_year // indicator.step
        if length < year <= len(signs) - length and not is_adjusted(indicator.series):
            is_routine = bool((signs[-year - length : -year] == direction).all())
        if indicator.is_growth and len(signs) > _NOTABLE_RUN:
            is_routine |= bool((signs == direction).mean() > _USUAL_SHARE)
        if not is_routine and length <= _MAX_STREAK:
            yield Fact(figure, Streak(direction, since, length), length / _NOTABLE_RUN, 0.9)
    elif length == 1 and len(alike := np.flatnonzero(signs[:-1] == direction)):
        wait = len(signs) - 1 - int(alike[-1])
        if wait >= _min_span(figure):
            detail = Turn(direction, figure.at(figure.column - wait))
            yield Fact(figure, detail, wait / _NOTABLE_RUN, 1.1)


def _min_span(figure: Figure) -> int:
    """The fewest periods for a "highest since" or "first since": half a year, and at least 4."""
    return max(4, figure.period.frequency.per_year // 2 // figure.indicator.step)


def _last_break(figure: Figure) -> int:
    flags = figure.indicator.grid.flags[figure.row, : figure.column + 1]
    breaks = np.flatnonzero(flags & Flag.BREAK.value)
    return int(breaks[-1]) if len(breaks) else 0


def _unbroken_run(figure: Figure) -> NDArray[np.float64]:
    """The evenly spaced, comparable values that end in this figure."""
    indicator, start, stop = figure.indicator, _last_break(figure), figure.column + 1
    start += start < figure.column and figure.at(start).spans_break
    values = indicator.values[figure.row, start:stop]
    uneven = np.diff(indicator.ordinals[start:stop]) != indicator.step
    cuts = np.flatnonzero(np.isnan(values[:-1]) | uneven)
    if not len(cuts):
        return values
    # Growth computed over an uneven step spans another length of time than the rest.
    is_odd = indicator.level is not None and bool(uneven[cuts[-1]])
    return values[cuts[-1] + 1 + is_odd :]
