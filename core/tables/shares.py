"""Shares that a sheet gives as fractions of one, where reports need per cent."""

import re
from dataclasses import replace

import numpy as np

from core.tables.choices import Question, ShareScale
from core.tables.cube import Cube, PointCertainty
from core.tables.figures import format_value
from core.tables.table import Measure, Table

_PER_CENT = re.compile(r"%|(?i:per ?cent|pct|pros?ent|prozent)|\bP[CT](?:\b|_)")


def in_per_cent(table: Table, cube: Cube, scale: str) -> Table:
    """Raises `Question` if no share is over 1, and nothing in the sheet says per cent."""
    cells = table.observations
    is_share = np.array([series.measure is Measure.PERCENTAGE for series in table.series])
    largest = np.zeros(len(table.series))
    np.fmax.at(largest, cells.series, np.abs(cells.value))
    is_small = is_share & (largest <= 1)
    if not largest[is_small].any() or scale == ShareScale.PER_CENT:
        return table
    if not scale:
        if cube.points is PointCertainty.CERTAIN or (is_share > is_small).any() or _says_so(cube):
            return table
        raise _question(cube.place, float(largest[is_small].max()))
    values = np.where(is_small[cells.series], (100 * cells.value).round(12), cells.value)
    series = tuple(
        replace(one, decimals=max(0, one.decimals - 2)) if small else one
        for one, small in zip(table.series, is_small, strict=True)
    )
    return replace(table, series=series, observations=replace(cells, value=values))


def _says_so(cube: Cube) -> bool:
    labels = (text for d in cube.dimensions for category in d.categories.items for text in category)
    texts = cube.about.title, cube.about.unit, *labels, *cube.cells.items
    return any(map(_PER_CENT.search, texts))


def _question(place: str, example: float) -> Question:
    written, whole = format_value(example), format_value(round(100 * example, 12))
    return Question(
        f"{place} has shares or rates of at most 1, and no unit. "
        f"Does {written} mean {whole}% or {written}%?",
        choice="shares",
        answers={ShareScale.FRACTION: f"It is {whole}%", ShareScale.PER_CENT: f"It is {written}%"},
    )
