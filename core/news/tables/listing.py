"""A table as rows of text."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from core.news.tables.figures import format_value
from core.news.tables.table import Table

OBSERVATION_HEADER = ("area", "period", "series", "value", "flags")
SERIES_HEADER = ("series", "subject", "theme", "measure", "unit", "scale", "note", "use")


def observation_rows(table: Table) -> Iterator[tuple[str, ...]]:
    def spelled(texts: Sequence[str], index: NDArray[np.integer]) -> list[str]:
        return np.array(texts, object)[index].tolist()

    cells = table.observations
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
        naming = series.id, series.subject, series.theme
        yield *naming, series.measure, series.unit.name, series.unit.scale, series.note, use
