"""A user's answers and names for a table. They are kept apart, and applied to each new edition."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import Any

from core.errors import KinwordError
from core.tables.dates import parse_period
from core.tables.forecasts import with_last_actual
from core.tables.labels.areas import WHOLE_COUNTRY, country_of, with_article
from core.tables.labels.phrases import looks_plural
from core.tables.labels.subjects import unit_beside
from core.tables.labels.topics import AN_AVERAGE, UNNAMED
from core.tables.labels.units import read_measurement, without_scale
from core.tables.labels.vocabulary import capitalised
from core.tables.periods import Period
from core.tables.table import Area, Doubt, Measure, Series, Table, Unit
from core.tables.totals import ALL_AREAS

Changes = Mapping[str, Mapping[str, Any]]
_MEASURE_FIELDS = {"measure", "unit", "scale"}


@dataclass(frozen=True, slots=True)
class Recipe:
    """None leaves a thing as it was. An empty answer takes back an earlier one.

    `series` and `areas` map an id or code to the fields that change, as plain JSON values.
    A series' `unit` and `scale` are given separately. An id that the table lacks is passed over.
    """

    title: str = ""
    source: str | None = None
    series: Changes = field(default_factory=dict)
    areas: Changes = field(default_factory=dict)
    lead: str | None = None
    """The id of the series that leads."""
    subject: str | None = None
    """What the lead measures, as it stands inside a sentence."""
    unit: str | None = None
    """The lead's unit in words: "million euros", "% change on the year"."""
    country: str | None = None
    """The name for a table without areas, or for its "whole country"."""
    last_actual: str | None = None
    compare_with: tuple[str, ...] | None = None
    baseline: str | None = None
    expected: str | None = None
    edition: str | None = None
    """The table's last period when `last_actual` or `expected` was given. They hold only for it."""

    def then(self, later: "Recipe") -> "Recipe":
        earlier = self
        if later.lead not in (None, self.lead) and self.lead:  # The name stays with its series.
            kept = _merged(self.series, {self.lead: _lead_changes(self.subject, self.unit)})
            earlier = replace(self, series=kept, subject=None, unit=None)
        if later.edition not in (None, self.edition) and self.edition:
            earlier = replace(earlier, last_actual=None, expected=None)
        given = {
            f.name: value for f in fields(self) if (value := getattr(later, f.name)) is not None
        }
        return replace(
            replace(earlier, **given),
            title=later.title or self.title,
            series=_merged(earlier.series, later.series),
            areas=_merged(self.areas, later.areas),
        )

    def given_for(self, table: Table) -> "Recipe":
        """The same answers, tied to the lead and the edition of the table that they were about."""
        is_dated = self.last_actual or self.expected
        lead = self.lead or (table.lead or None if self.subject or self.unit else None)
        return replace(
            self, lead=lead, edition=str(table.periods[-1]) if is_dated else self.edition
        )

    def applied_to(self, table: Table) -> Table:
        """Raises `KinwordError` for a period or a number that cannot be read."""
        table = replace(
            table,
            title=self.title or table.title,
            source=table.source if self.source is None else self.source,
            areas=tuple(_area(a, self.areas.get(a.code, {}), self.country) for a in table.areas),
        )
        table = self._with_periods(self._with_series(table))
        if self.compare_with is not None:
            table = replace(table, compare_with=tuple(_codes(table, self.compare_with)))
        return table

    def _with_series(self, table: Table) -> Table:
        doubts = [doubt for doubt in table.doubts if doubt.key not in ("subject", "unit")]
        changes, chosen = self.series, table.series_by_id(self.lead or "")
        if not self.lead:  # Stored recipes may mark their lead as the total.
            marked = (one for one in table.series if changes.get(one.id, {}).get("is_total"))
            chosen = next(marked, None)
        lead = chosen or table.lead_series or table.series[0]
        if self.lead or chosen:
            doubts = [doubt for doubt in doubts if doubt.key != "lead"]
        if self.lead and not chosen:
            question = f"The table has no series “{self.lead}”. Which series should lead?"
            doubts.insert(0, Doubt("lead", question, lead.id, ((lead.id, lead.subject),)))
        elif self.subject or self.unit:
            answers = _lead_changes(self.subject, self.unit)
            changes = _merged(_with_parts(table, lead, answers), changes)
            changes = _merged(changes, {lead.id: answers})
        series = {one.id: _series(one, changes.get(one.id, {})) for one in table.series}
        if not table.lead and not chosen:
            return replace(table, series=tuple(series.values()))
        if (former := series.get(table.lead)) and former.doubts:
            series[former.id] = replace(former, is_variant=True)
        series[lead.id] = replace(series[lead.id], is_variant=False)
        series |= _adjusted_otherwise(list(series.values()), series[lead.id])
        if not (changes.get(lead.id, {}).keys() & _MEASURE_FIELDS):
            doubts += _missing_unit(table, lead)
        doubts = sorted([*series[lead.id].doubts, *doubts], key=lambda doubt: doubt.key != "lead")
        return replace(table, series=tuple(series.values()), lead=lead.id, doubts=tuple(doubts))

    def _with_periods(self, table: Table) -> Table:
        if self.baseline is not None:
            table = replace(table, baseline=_period(self.baseline) if self.baseline else None)
        others = tuple(doubt for doubt in table.doubts if doubt.key != "last_actual")
        end = table.periods[-1]
        if self.edition in (None, "", str(end)):
            if self.expected is not None:
                table = replace(table, expected=_number(self.expected) if self.expected else None)
            if self.last_actual is None or not (self.last_actual or table.last_actual):
                return table
            last = _period(self.last_actual) if self.last_actual else end
            return replace(with_last_actual(table, last), doubts=others)
        if not self.last_actual or table.last_actual or self.last_actual == self.edition:
            return table
        moved = _period(self.last_actual).shifted(end.ordinal - _period(self.edition or "").ordinal)
        question = f"The last actual period was {self.last_actual}. Which is it in this edition?"
        return replace(table, doubts=(*others, Doubt("last_actual", question, str(moved))))


def proposed_answers(table: Table) -> Recipe:
    answers: dict[str, Any] = {d.key: d.proposed for d in table.doubts if d.proposed}
    return Recipe(**answers).given_for(table)


def with_siblings(table: Table, changes: Changes) -> Changes:
    """The index and the growth rates of one thing share their subject, and so a new name."""
    renamed = {
        one.subject: changes[one.id]["subject"]
        for one in table.series
        if "subject" in changes.get(one.id, {}) and one.subject != UNNAMED
    }
    siblings = {s.id: {"subject": renamed[s.subject]} for s in table.series if s.subject in renamed}
    return _merged(siblings, changes)


def _missing_unit(table: Table, lead: Series) -> list[Doubt]:
    """This question is the table's and no series' own. It passes to a new lead that is as bare."""
    former = table.lead_series or lead
    is_alike = (lead.measure, lead.unit) == (former.measure, former.unit)
    if not is_alike or any(doubt.key == "unit" for doubt in (*former.doubts, *lead.doubts)):
        return []
    return [doubt for doubt in table.doubts if doubt.key == "unit"]


def _lead_changes(name: str | None, unit: str | None) -> dict[str, Any]:
    """Of a unit, only the scale and the kind of measure are read. Other words stay as typed."""
    changes: dict[str, Any] = {"subject": name} if name else {}
    if not unit:
        return changes
    found, rest = read_measurement(unit)
    measure = found.measure or Measure.LEVEL
    if name and " as a share of " in found.phrase and found.phrase.split()[-1] not in name:
        changes["subject"] = found.phrase.replace("{}", name)
    if found.is_some_growth and not measure.is_growth:
        measure = Measure.YEAR_GROWTH
    is_read = measure is not Measure.LEVEL or not rest
    name = found.unit if is_read else without_scale(unit) if found.scale else unit
    return changes | {"measure": str(measure), "unit": name, "scale": found.scale or 1}


def _with_parts(table: Table, lead: Series, answers: Mapping[str, Any]) -> Changes:
    """The lead's new name and unit go to its other measures and to its parts."""
    changes: dict[str, dict[str, Any]] = {}
    for one in table.series:
        own = changes.setdefault(one.id, {})
        is_narrower = lead.subject != UNNAMED or bool(one.whole)
        is_named_alike = is_narrower and f"{one.subject} ".startswith(f"{lead.subject} ")
        if is_named_alike and "subject" in answers:
            own["subject"] = answers["subject"] + one.subject.removeprefix(lead.subject)
            own["is_plural"] = looks_plural(answers["subject"])
        is_part = one.whole == lead.id or is_named_alike
        if is_part and (one.measure, one.unit) == (lead.measure, lead.unit):
            own |= {key: value for key, value in answers.items() if key in _MEASURE_FIELDS}
    return changes


def _adjusted_otherwise(series: list[Series], lead: Series) -> dict[str, Series]:
    """As variants, those that a series with the lead's seasonal adjustment says as well."""

    def meaning(one: Series) -> tuple[object, ...]:
        return one.subject, one.frequency, one.measure

    told = [one for one in series if not one.is_variant]
    alike = {meaning(one) for one in told if one.note == lead.note}
    others = (one for one in told if one.note != lead.note and meaning(one) in alike)
    return {one.id: replace(one, is_variant=True) for one in others}


def _merged(earlier: Changes, later: Changes) -> Changes:
    merged = {key: {**earlier.get(key, {}), **later.get(key, {})} for key in {**earlier, **later}}
    return {key: changes for key, changes in merged.items() if changes}


def _codes(table: Table, areas: Iterable[str]) -> Iterator[str]:
    for area in areas:
        with suppress(KinwordError):  # A new edition may lack it.
            yield table.find_area(area).code


def _period(text: str) -> Period:
    if period := parse_period(text):
        return period
    raise KinwordError(f"“{text}” is not a period. Write it as 2024, 2024-Q1 or 2024-05.")


def _number(text: str) -> float:
    if not re.fullmatch(r"-?\d+(?:\.\d+)?", number := text.rstrip("% ")):
        raise KinwordError(f"The expected value “{text}” is not a number. Write it as 2.5.")
    return float(number)


def _area(area: Area, changes: Mapping[str, Any], country: str | None) -> Area:
    is_whole = area.name in (WHOLE_COUNTRY, "all areas") or (area.country and area.is_aggregate)
    is_whole = is_whole or area.name == ALL_AREAS
    if country is not None and (not area.code or (is_whole and country)):
        area = replace(area, name=with_article(country), country=country_of(country))
    changed = replace(area, **changes)
    return replace(changed, name=changed.name or area.name)


def _series(series: Series, changes: Mapping[str, Any]) -> Series:
    if not changes:
        return series
    plain = {k: v for k, v in changes.items() if k not in _MEASURE_FIELDS}
    answered = {"unit"} if changes.keys() & _MEASURE_FIELDS else set()
    if subject := changes.get("subject"):
        answered.add("subject")
        plain.setdefault("is_plural", looks_plural(subject))
        if series.subject.startswith(UNNAMED):
            plain.setdefault("theme", capitalised(subject.removeprefix("the ")))
    doubts = tuple(doubt for doubt in series.doubts if doubt.key not in answered)
    if series.doubts and not doubts:
        plain.setdefault("is_variant", series.is_auxiliary)
    unit = Unit(changes.get("unit", series.unit.name), changes.get("scale", series.unit.scale))
    measure = Measure(changes.get("measure", series.measure))
    if "measure" not in changes and unit.name == "%" and not measure.in_per_cent:
        measure = Measure.PERCENTAGE
    if measure is Measure.PERIOD_GROWTH and series.frequency.per_year == 1:
        measure = Measure.YEAR_GROWTH
    if measure.in_per_cent or unit.name == "%":
        unit = Unit("%" if measure.in_per_cent else "")
    changed = replace(series, **plain, measure=measure, unit=unit, doubts=doubts)
    subject = changed.subject or series.subject
    is_renamed_average = subject != series.subject and AN_AVERAGE.search(subject)
    is_count = changed.is_sum or subject.startswith("the number of")
    is_sum = is_count and measure is Measure.LEVEL and not is_renamed_average
    unit = replace(unit, name=unit_beside(subject, unit.name))
    return replace(changed, subject=subject, is_sum=is_sum, unit=unit)
