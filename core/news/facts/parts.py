"""What moved a total: its parts' moves and, where the table shows them, their contributions.

A part's contribution is its own change if the parts sum to the total, and its weight times its move
in an index. It is claimed only if the contributions do come to the total's move.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from core.news.facts.fact import Fact, PartMove
from core.news.facts.indicators import PRECISION, Figure, IndicatorKind, as_published
from core.news.facts.suspects import is_copy
from core.news.facts.topics import Topic, is_residual
from core.tables.table import Series

_DRIVERS, _OFFSETS = 3, 1
_MIN_SHARE = 0.1
"""A part is told only if it moved by this share of the part that moved most."""
_SUM_TOLERANCE, _WEIGHTED_TOLERANCE = 0.05, 0.25
"""How far the contributions may miss the total's move, as a share of it. Weighted ones miss by
more, since indexes are chained and rates are rounded."""


class _Move(NamedTuple):
    figure: Figure
    before: Figure | None
    """None if the figure is growth, and so a move itself."""

    @property
    def size(self) -> float:
        return round(self.figure.value - (self.before.value if self.before else 0), PRECISION)


class _Breakdown(NamedTuple):
    moves: list[_Move]
    sizes: list[float]
    """The contributions, if `is_measured`, and otherwise the moves."""
    is_measured: bool
    weights: tuple[Figure, ...] = ()


def what_moved(
    lead: Figure, before: Figure | None, topics: Mapping[str, Topic]
) -> Iterator[list[Fact]]:
    """The parts that moved most with the lead, then the main offset. The best breakdown is first.

    `before` is the earlier figure that the report compares a rate or level with.
    """
    indicator = lead.indicator
    whole = _Move(lead, None if indicator.is_growth else before)
    if not (indicator.is_growth or before) or abs(whole.size) < indicator.negligible:
        return
    if indicator.level and indicator.level.kind is IndicatorKind.LEVEL:
        whole = _Move(lead.sources[1], lead.sources[0])
    if lead.is_forecast or (whole.before and whole.before.is_tiny and whole.figure.is_tiny):
        return
    groups = defaultdict[str, list[_Move]](list)
    for series in indicator.table.parts_of(indicator.series):
        if series.id in topics and (move := _move(topics[series.id], series, whole)):
            groups[series.breakdown] += [] if is_copy(move.figure, whole.figure) else [move]
    breakdowns = [_measured(moves, whole) for moves in groups.values() if len(moves) > 1]
    breakdowns.sort(key=lambda each: (not each.is_measured, -min(len(each.moves), 3)))
    yield from filter(None, (list(_facts(each, lead, whole)) for each in breakdowns))


def _move(topic: Topic, series: Series, whole: _Move) -> _Move | None:
    """The part's figures for the same area and periods as the whole's."""
    row, basis = whole.figure.row, whole.figure.indicator.basis
    for indicator in topic.indicators:
        if indicator.series is series and indicator.basis is basis:
            now = indicator.figure(row, whole.figure.period)
            before = whole.before and indicator.figure(row, whole.before.period)
            if now and (before or not whole.before) and not now.spans_break:
                return None if before and now.has_break_since(before) else _Move(now, before)
    return None


def _measured(moves: list[_Move], whole: _Move) -> _Breakdown:
    def comes_to_whole(sizes: Sequence[float], tolerance: float) -> bool:
        return abs(sum(sizes) - whole.size) <= tolerance * abs(whole.size)

    sizes = [move.size for move in moves]
    are_summands = all(move.figure.indicator.series.adds_up for move in moves)
    if are_summands and not whole.figure.indicator.basis and comes_to_whole(sizes, _SUM_TOLERANCE):
        return _Breakdown(moves, sizes, True)
    weights = [weight for move in moves if (weight := _weight(move.figure))]
    if whole.figure.indicator.basis and len(weights) == len(moves):
        own, summed = _weight(whole.figure), sum(weight.value for weight in weights)
        total = own.value if own else summed
        shares = [size * weight.value / total for size, weight in zip(sizes, weights, strict=True)]
        # Parts that outweigh the whole overlap, or each has a scale of its own.
        if summed <= total * (1 + _SUM_TOLERANCE) and comes_to_whole(shares, _WEIGHTED_TOLERANCE):
            rounded = [round(share, PRECISION) for share in shares]
            return _Breakdown(moves, rounded, True, (*weights, *filter(None, [own])))
    return _Breakdown(moves, sizes, False)


def _weight(figure: Figure) -> Figure | None:
    """The series' latest weight that had come into use by the figure's period."""
    table = figure.indicator.table
    if series := table.series_by_id(figure.indicator.series.weight):
        weights = as_published(table, series)
        periods = (each for each in reversed(weights.periods) if each.start <= figure.period.start)
        found = next(filter(None, (weights.figure(figure.row, each) for each in periods)), None)
        return found if found and found.value > 0 else None
    return None


def _facts(breakdown: _Breakdown, lead: Figure, whole: _Move) -> Iterator[Fact]:
    moves, sizes, is_measured, weights = breakdown
    direction = 1 if whole.size > 0 else -1
    figures = [figure for move in (*moves, whole) for figure in move if figure]
    least = max(_MIN_SHARE * max(map(abs, sizes)), lead.indicator.negligible if weights else 0)

    def is_worth_telling(move: _Move, size: float) -> bool:
        indicator = move.figure.indicator
        is_vague = is_residual(indicator.series) and not is_measured
        return abs(size) >= least and abs(move.size) >= indicator.negligible > 0 and not is_vague

    for side, count in ((direction, _DRIVERS), (-direction, _OFFSETS)):
        ranked = sorted(zip(moves, sizes, strict=True), key=lambda pair: -side * pair[1])
        told = [pair for pair in ranked if side * pair[1] > 0 and is_worth_telling(*pair)][:count]
        if not told:
            return
        for move, size in told:
            detail = PartMove(
                whole=lead,
                direction=direction,
                other=move.before,
                contribution=size if is_measured else None,
                is_weighted=bool(weights),
                is_offset=side != direction,
                place=1 + sum(side * other > side * size for other in sizes),
                is_joint=sizes.count(size) > 1,
                rests_on=(*figures, *weights),
                among=len(moves),
            )
            yield Fact(move.figure, detail, abs(size / whole.size), 1.0)
