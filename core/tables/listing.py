"""A table as rows of text."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from core.tables.figures import format_value
from core.tables.flags import in_words, meaning
from core.tables.table import Series, Table

OBSERVATION_HEADER = ("area", "period", "series", "value", "flags")
SERIES_HEADER = ("series", "subject", "theme", "measure", "unit", "scale", "note", "use")
_LATEST_PERIODS = 8


def observation_rows(table: Table) -> Iterator[tuple[str, ...]]:
    def spelled(texts: Sequence[str], index: NDArray[np.integer]) -> list[str]:
        return np.array(texts, object)[index].tolist()

    cells = table.published
    values, value_index = np.unique(cells.value, return_inverse=True)
    return zip(
        spelled([area.code for area in table.areas], cells.area),
        spelled([str(period) for period in table.periods], cells.period),
        spelled([series.id for series in table.series], cells.series),
        spelled([format_value(value) for value in values.tolist()], value_index),
        spelled(table.flags, cells.flags),
        strict=True,
    )


def series_rows(table: Table) -> Iterator[tuple[object, ...]]:
    for series in table.series:
        use = "left out" if series.is_variant else "headline" if series.is_total else "detail"
        use = "lead" if series.id == table.lead else use
        naming = series.id, series.subject, series.theme
        yield *naming, series.measure, series.unit.name, series.unit.scale, series.note, use


def summary(table: Table) -> str:
    """Such as: 5,112 figures in 3 series, for 142 areas, from 1952 to 2007."""
    figures = _counted(int(np.isfinite(table.published.value).sum()), "figure")
    aggregates = sum(area.is_aggregate for area in table.areas)
    counts = {"area": len(table.areas) - aggregates, "aggregate": aggregates}
    areas = " and ".join(_counted(count, noun) for noun, count in counts.items() if count)
    first, last = table.periods[0], table.periods[-1]
    parts = (
        f"{figures} in {len(table.series):,} series",
        f"for {areas}" if table.has_areas else "",
        f"for {last}" if first == last else f"from {first} to {last}",
    )
    return ", ".join(filter(None, parts)) + "."


def by_importance(table: Table) -> list[Series]:
    return sorted(table.series, key=lambda s: (s.id != table.lead, s.is_variant, not s.is_total))


def latest_figures(table: Table, series: Series) -> list[dict[str, str]]:
    """A row for each area, with the last few values and their flags under their periods."""

    def cell(number: int) -> str:
        if number < 0:
            return ""
        observation = table.observation(number)
        return f"{format_value(observation.value)} {observation.flags}".strip()

    grid = table.grid(series)
    periods = [str(period) for period in grid.periods[-_LATEST_PERIODS:]]
    return [
        ({"Area": area.label} if area.code else {})
        | dict(zip(periods, map(cell, numbers[-_LATEST_PERIODS:]), strict=True))
        for area, numbers in zip(table.areas, grid.observations, strict=True)
    ]


def flag_legend(table: Table) -> str:
    letters = sorted(letter for letter in set("".join(table.flags)) if meaning(letter))
    return ", ".join(f"{letter} {in_words(letter)}" for letter in letters)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
