"""The areas that a report compares its focus with: the aggregate, and neighbours or like areas."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from core.news.facts.indicators import Figure, as_published
from core.tables.labels.areas import WORLD, is_bare_code, union_of, whole_name
from core.tables.table import Area, Series

_USUAL = 2
"""How many neighbours or like areas every plan compares with."""
_FEW_AREAS = 4
_LIKE_SIZE = 1.5
"""The greatest ratio between the sizes of like areas."""


@dataclass(frozen=True, slots=True)
class Peers:
    """Rows of the table's areas."""

    compared: tuple[int, ...]
    """The aggregate first, if there is one."""
    further: tuple[int, ...] | None
    """The other areas that a planner may mention. None stands for the highest and the lowest."""
    alike_in: Series | None = None
    """The count by which the areas were found to be of like size, if they were."""


def peers_of(lead: Figure, chosen: Sequence[int] | None) -> Peers:
    """`chosen` are the user's own areas. Only areas with a figure for the period are taken."""
    areas, focus = lead.indicator.table.areas, lead.area
    known = np.flatnonzero(~np.isnan(lead.indicator.values[:, lead.column])).tolist()
    rows = [row for row in known if row != lead.row]
    named = (row for row in rows if areas[row].is_aggregate and not is_bare_code(areas[row].name))
    wholes = [row for row in named if not _are_same_union(areas[row], focus)][:1]
    others = [row for row in rows if not areas[row].is_aggregate]
    if chosen is not None:
        return Peers(tuple(dict.fromkeys([*wholes, *(r for r in chosen if r in rows)])), ())
    if focus.is_aggregate and _is_one_region(focus, areas):
        return Peers(tuple(wholes), ())
    if focus.is_aggregate:
        return Peers((), None) if len(others) > 2 else Peers(tuple(others), ())
    by_country = {areas[row].country: row for row in others}
    if near := [by_country[c] for c in _neighbours().get(focus.country, ()) if c in by_country]:
        return Peers((*wholes, *near[:_USUAL]), tuple(near[_USUAL:]))
    if len(others) < _FEW_AREAS:
        return Peers((*wholes, *others), ())
    alike, count = ([], None) if focus.country else _of_like_size(lead, others)
    return Peers((*wholes, *alike), None, count if alike else None)


def _is_one_region(focus: Area, areas: Sequence[Area]) -> bool:
    """Whether the table reaches beyond it, so that its highest area would pass for the region's."""
    others = [area for area in areas if area.is_aggregate and area != focus]
    if union_of(focus.code, focus.alias):
        return any(area.name == WORLD for area in others)
    if focus.country:
        return any(area.country for area in others)
    return bool(others) and not whole_name(focus.alias or focus.code)


def _of_like_size(lead: Figure, rows: list[int]) -> tuple[list[int], Series | None]:
    """By the count that the lead is the growth or the rate of."""
    indicator, table = lead.indicator, lead.indicator.table
    behind = (as_published(table, s) for s in table.series if s.rate == indicator.series.id)
    counts = indicator.level or next(behind, None)
    own = counts and counts.scales_with_area and counts.figure(lead.row, lead.period)
    if not own:
        return [], None
    sizes = own.indicator.values[:, own.column]
    with np.errstate(divide="ignore", invalid="ignore"):
        if not indicator.level:
            sizes = sizes / indicator.values[:, lead.column]
        distance = np.abs(np.log(sizes[rows] / sizes[lead.row]))
    nearest = np.argsort(distance, kind="stable")[:_USUAL]
    return [rows[n] for n in nearest if distance[n] <= np.log(_LIKE_SIZE)], own.indicator.series


def _are_same_union(a: Area, b: Area) -> bool:
    """Whether they are two compositions of one union, such as the EU of 27 and of 28."""
    return b.is_aggregate and a.name.split()[:2] == b.name.split()[:2]


@cache
def _neighbours() -> dict[str, list[str]]:
    text = Path(__file__).with_name("neighbours.toml").read_text(encoding="utf-8")
    return {country: codes.split() for country, codes in tomllib.loads(text).items()}
