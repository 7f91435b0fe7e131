"""A user's own names and units for a table. They are kept apart, so that a refresh keeps them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from core.tables.labels.topics import UNNAMED, looks_plural
from core.tables.table import Area, Measure, Series, Table, Unit

Changes = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True, slots=True)
class Corrections:
    """`series` and `areas` map an id or code to the fields that change, as plain JSON values.

    A series' `unit` and `scale` are given separately. An id that the table lacks is passed over.
    """

    title: str = ""
    source: str | None = None
    series: Changes = field(default_factory=dict)
    areas: Changes = field(default_factory=dict)

    def then(self, later: "Corrections") -> "Corrections":
        return Corrections(
            later.title or self.title,
            self.source if later.source is None else later.source,
            _merged(self.series, later.series),
            _merged(self.areas, later.areas),
        )

    def applied_to(self, table: Table) -> Table:
        return replace(
            table,
            title=self.title or table.title,
            source=table.source if self.source is None else self.source,
            series=tuple(_series(one, self.series.get(one.id, {})) for one in table.series),
            areas=tuple(_area(area, self.areas.get(area.code, {})) for area in table.areas),
        )


def with_siblings(table: Table, changes: Changes) -> Changes:
    """The index and the growth rates of one thing share their subject, and so a new name."""
    renamed = {
        one.subject: changes[one.id]["subject"]
        for one in table.series
        if "subject" in changes.get(one.id, {}) and one.subject != UNNAMED
    }
    siblings = {s.id: {"subject": renamed[s.subject]} for s in table.series if s.subject in renamed}
    return _merged(siblings, changes)


def _merged(earlier: Changes, later: Changes) -> Changes:
    return {key: {**earlier.get(key, {}), **later.get(key, {})} for key in {**earlier, **later}}


def _area(area: Area, changes: Mapping[str, Any]) -> Area:
    changed = replace(area, **changes)
    return replace(changed, name=changed.name or area.name)


def _series(series: Series, changes: Mapping[str, Any]) -> Series:
    if not changes:
        return series
    plain = {k: v for k, v in changes.items() if k not in ("measure", "unit", "scale")}
    if changes.get("subject"):
        plain.setdefault("is_plural", looks_plural(changes["subject"]))
    unit = Unit(changes.get("unit", series.unit.name), changes.get("scale", series.unit.scale))
    measure = Measure(changes.get("measure", series.measure))
    if "measure" not in changes and unit.name == "%" and not measure.in_per_cent:
        measure = Measure.PERCENTAGE
    if measure is Measure.PERIOD_GROWTH and series.frequency.per_year == 1:
        measure = Measure.YEAR_GROWTH
    if measure.in_per_cent or unit.name == "%":
        unit = Unit("%" if measure.in_per_cent else "")
    changed = replace(series, **plain, measure=measure, unit=unit)
    is_sum = changed.is_sum and measure is Measure.LEVEL
    return replace(changed, subject=changed.subject or series.subject, is_sum=is_sum)
