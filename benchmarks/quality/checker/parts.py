"""Claims about the parts of a whole: what moved a total, and an election's places."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from benchmarks.quality.checker import claims
from benchmarks.quality.checker.claims import Point
from benchmarks.quality.checker.source import Meaning, Quantity, Source, UntrueError, require

_NO_PARTY = r"(the )?others?\b|([öø]vrig[ae]|andre|muut|sonstige|autres|otros)($| part| puolue)"
_TOLERANCE = Fraction(1, 4)


class Lead(NamedTuple):
    """The figure of a report's first sentence, and the period that it was compared with."""

    point: Point
    base: int | None


def check_part(
    said: dict[str, str], series: Meaning, lead: Lead, years: Source | None, before: Point | None
) -> Point:
    """`before` is what the last sentence was about."""
    require(lead.base is not None, "the lead did not move")
    is_growth = bool(said.get("size"))
    lag = lead.point.quantity.lag if is_growth or said.get("rate") else 0
    require(lag or not (is_growth or said.get("rate")), "is in another measure than the lead")

    def point_of(each: Meaning) -> Point:
        return replace(lead.point, quantity=Quantity(each, lag), moves=is_growth)

    def move_of(each: Meaning) -> Fraction:
        point = point_of(each)
        return point.value - (0 if is_growth else point.earlier(lead.base))

    point, move, total = point_of(series), move_of(series), move_of(lead.point.quantity.series)
    side = (1 if total > 0 else -1) * (-1 if said["offset"] else 1)
    require(side * move > 0, "moved the other way")
    require(not said["way"] or claims.sign(said["way"]) * total > 0, "the whole did not")
    unit = point.quantity.unit
    if said.get("word"):
        size_unit = "%" if is_growth else "points" if unit == "%" else unit
        claims.check_move(said["word"], said.get("size") or said.get("number"), move, size_unit)
    if said.get("amount"):
        claims.check_number(said["amount"], point.value, unit)
    if said.get("before"):
        claims.check_number(said["before"], point.earlier(lead.base), unit, may_be_bare=True)
    if said.get("part"):
        moves = {}
        for sibling in (point.source.series[key] for key in series.siblings):
            used = set(point.source.used)
            try:
                moves[sibling.id] = move_of(sibling)
            except UntrueError:
                point.source.used = used
        sizes = _weighted(moves, lead.point, years) if said.get("effect") else moves
        require(said.get("effect") or series.adds_up, "claims a contribution that is not shown")
        require(abs(sum(sizes.values()) - total) <= _TOLERANCE * abs(total), "the parts miss")
        if "pair" in said:
            require(len(series.siblings) == 2, "is not one of two parts")
            require(said["pair"] or said["mainly"] or said["offset"], "claims the whole move")
            said = said | {"place": said["pair"] and "second", "joint": ""}
        own = sizes[series.id]
        if said.get("equal"):
            other = before and before.quantity.series.id
            require(other != series.id and sizes.get(other) == own, "does not equal the last")
        else:
            claims.check_place(said, side * own, [side * each for each in sizes.values()])
        if said.get("effect"):
            claims.check_move(said["effect"], said["points"], sizes[series.id], "points")
    return point


def _weighted(
    moves: dict[str, Fraction], whole: Point, years: Source | None
) -> dict[str, Fraction]:
    source = whole.source

    def weight(series: Meaning) -> Fraction | None:
        return source.weight(series, whole.area, whole.period, years or source)

    weights = {key: weight(source.series[key]) for key in moves}
    require(all(weights.values()), "a part has no weight")
    total = weight(whole.quantity.series) or sum(weights.values())
    return {key: round(move * weights[key] / total, 9) for key, move in moves.items()}


def check_shares(named: list[tuple[Point, str]], whole: Point) -> None:
    """Two or more must be the largest, in order. One alone claims no place."""
    first, source = named[0][0], whole.source
    for point, share in named:
        claims.check_number(share, 100 * point.value / whole.value, "%")
    if len(named) == 1:
        return
    if first.area == whole.area:
        siblings = (Quantity(source.series[key]) for key in first.quantity.series.siblings)
        found = [source.value(each, whole.area, whole.period) for each in siblings]
    else:
        found = [source.value(whole.quantity, area, whole.period) for area in source.ranked_areas]
    largest = sorted(filter(None, found), reverse=True)[: len(named)]
    require([point.value for point, _ in named] == largest, "are not the largest, in order")


def check_votes(said: dict[str, str], points: list[Point], base: int | None) -> None:
    point, source = points[0], points[0].source
    parties = (source.series[key] for key in point.quantity.series.siblings)
    named = (each for each in parties if not re.match(_NO_PARTY, each.part.lower()))
    shares = (source.value(Quantity(each), point.area, point.period) for each in named)
    known = [share for share in shares if share is not None]
    require(known.count(point.value) == len(points), "is wrong about a tie")
    require(bool(said["each"]) == (len(points) > 1), "is wrong about a tie")
    for each in points:
        claims.check_place(said, each.value, known, len(points))
        claims.check_number(said["amount"], each.value, "%")
    if base is not None:
        claims.check_move(said["word"], said["size"], point.value - point.earlier(base), "points")
