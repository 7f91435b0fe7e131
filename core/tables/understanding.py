"""A table as a cube: how its series relate, which of them leads, and what must be asked."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from core.tables.cube import Category, Dimension
from core.tables.doubts import doubts_about, missing_unit
from core.tables.hierarchy import Hierarchy, find_hierarchy, parents_of
from core.tables.labels.context import TableContext
from core.tables.labels.english import content_words, repeats_a_word
from core.tables.labels.facets import Facet
from core.tables.labels.measures import SeriesKey
from core.tables.labels.phrases import head_of
from core.tables.labels.series import describe_series, with_variants_marked
from core.tables.labels.subjects import part_name
from core.tables.labels.topics import AN_AVERAGE, UNNAMED
from core.tables.labels.units import CURRENCIES, WEIGHT
from core.tables.lead import LeadChoice
from core.tables.measure_evidence import LeadCandidate
from core.tables.samples import Sample, adds_up
from core.tables.table import Doubt, Measure, Series, Unit
from core.tables.total_evidence import BreakdownCategories
from core.tables.totals import add_totals

_MOST_MEASURES = 50
"""Beyond this, comparing each measure with each other would be slow, and seldom right."""
_OPENING_STOCK = re.compile(r"\bat the (?:beginning|start) of\b")
"""It is a period older than the stock at the end."""
_NEVER_ZERO = frozenset({"price", "prices", "rent", "rents", "wage", "salary", "earnings"})
_OTHERS = re.compile(r"\b(?:others?|övriga|andre|øvrige|muut|sonstige)\b", re.IGNORECASE)


class _Place(NamedTuple):
    """Where a part stands. Siblings have the same place."""

    dimension: int
    whole: int | None
    rest: tuple[object, ...]


class Understanding(NamedTuple):
    series: list[Series]
    """In the order of their keys, and then the totals that were added."""
    lead: str
    doubts: tuple[Doubt, ...]
    terms: dict[int, list[int]]
    """For each added total, the numbers of the series that it sums."""


def understand(
    place: str, context: TableContext, dimensions: Sequence[Dimension], keys: Sequence[SeriesKey]
) -> Understanding:
    cube = series_cube(context, dimensions, keys)
    choice = cube.lead_choice(place)
    lead = choice.lead
    doubts = *choice.doubts, *lead.doubts, *missing_unit(lead, choice.lead_key, cube.context)
    told = [_told_only_if_clear(one, lead) for one in cube.related]
    return Understanding(told, lead.id, doubts, cube.terms)


def series_cube(
    context: TableContext, dimensions: Sequence[Dimension], keys: Sequence[SeriesKey]
) -> "SeriesCube":
    """The file's series, and after them the totals that it leaves out."""
    series = describe_series(context, keys)
    totals = add_totals(context, dimensions, keys, series)
    series += describe_series(totals.context, totals.keys[len(keys) :])
    for number, scope in totals.scopes.items():
        series[number] = replace(series[number], subject=f"{series[number].subject} {scope}")
    series = with_variants_marked(series, totals.keys)
    for number, parts in totals.terms.items():
        terms = tuple(series[part].id for part in parts)
        series[number] = replace(series[number], terms=terms, is_sum=True)
    return SeriesCube(totals.context, dimensions, totals.keys, series, totals.terms)


def _told_only_if_clear(series: Series, lead: Series) -> Series:
    if series is lead:
        return replace(series, is_variant=False)
    # "Flats rose to 43.0" may be a share or an average of anything.
    is_bare = series.measure is Measure.LEVEL and series.unit == Unit() and series.decimals
    is_vague = is_bare and not (series.subject[:4] == "the " or AN_AVERAGE.search(series.subject))
    is_raw = series.doubts or (not series.part and (is_vague or repeats_a_word(series.subject)))
    return replace(series, is_variant=True) if is_raw else series


@dataclass(frozen=True)
class SeriesCube:
    """Series and dimensions are given by their numbers."""

    context: TableContext
    dimensions: Sequence[Dimension]
    keys: Sequence[SeriesKey]
    series: Sequence[Series]
    terms: dict[int, list[int]]

    @cached_property
    def related(self) -> list[Series]:
        """Each series with its place among the others, and its doubts."""
        return [self._related(number) for number in range(len(self.series))]

    @cached_property
    def breakdowns(self) -> dict[int, BreakdownCategories]:
        """The dimensions that divide a measure into parts."""
        found = {}
        for at, dimension in enumerate(self.dimensions):
            used = {key.categories[at] for key in self.keys}
            facets = {c: facet for c, facet in self.context.facets[at].items() if c in used}
            if _is_breakdown(list(facets.values())):
                parents = parents_of(dimension, list(facets))
                found[at] = BreakdownCategories(
                    self.context.topic, facets, parents, self._slice(at)
                )
        return found

    def lead_choice(self, file: str) -> LeadChoice:
        """Only a series that is no variant, as near a total as any, current and named may lead."""
        rows = list(zip(self.related, self.keys, self._depths, strict=True))
        tiers = [
            (one.is_variant, depth, self._is_dated(one, key), one.subject == UNNAMED)
            for one, key, depth in rows
        ]
        best, samples = min(tiers), {one.id: key.sample for one, key, _ in rows}
        candidates = [
            LeadCandidate(one, key, self.context.facets_of(key))
            for (one, key, _), tier in zip(rows, tiers, strict=True)
            if tier == best
        ]
        weighted = (each.series for each in candidates if each.series.weight)
        weights = {one.id: float(np.nansum(samples[one.weight])) for one in weighted}
        return LeadChoice(self.context, file, self._hierarchies, candidates, weights)

    def _is_dated(self, series: Series, key: SeriesKey) -> bool:
        return key.last < self._ends[key.frequency] or bool(_OPENING_STOCK.search(series.subject))

    def _related(self, number: int) -> Series:
        one, key = self.series[number], self.keys[number]
        facets = self.context.facets_of(key)
        changes: dict[str, Any] = self._companions(number)
        covers_parts = self._has_parts and not (self._depths[number] or one.is_variant)
        is_total = one.is_total or covers_parts
        if place := self._places[number]:
            at, whole, _ = place
            changes |= {
                "whole": "" if whole is None else self.series[whole].id,
                "part": part_name(facets[at], one.subject),
                "breakdown": facets[at].heading,
                "eldest": self._eldest[place],
                "adds_up": place in self._additive,
            }
        if self._repeats_whole(number):
            changes |= {"is_variant": True, "is_auxiliary": True}
        if key.low == 0 < key.high and one.unit.name in CURRENCIES:
            changes["has_false_zeros"] = head_of(one.subject) in _NEVER_ZERO
        is_amount = one.measure is Measure.LEVEL and not _is_rate(one)
        is_sum = one.is_sum or (is_amount and number in self._summed)
        placed = replace(one, **changes, is_total=is_total, is_sum=is_sum)
        doubts = doubts_about(placed, key, self.context)
        return replace(placed, doubts=doubts) if doubts else placed

    @cached_property
    def _depths(self) -> list[int]:
        """In how many breakdowns each is not the total."""
        trees = self._hierarchies.items()
        return [sum(key.categories[at] != tree.top for at, tree in trees) for key in self.keys]

    def _repeats_whole(self, number: int) -> bool:
        """A file may have its total twice, as "Services" and again in a row with no label."""
        place, own = self._places[number], self.keys[number].sample
        if not place or place.whole is None:
            return False
        is_same = np.abs(own - self.keys[place.whole].sample)[own > 0] < 1e-5 * own[own > 0]
        return len(is_same) > 1 and bool(is_same.mean() >= 0.9)

    def _companions(self, number: int) -> dict[str, Any]:
        """The weight and the rate among the other measures of the same part."""
        one, found = self.series[number], {}
        others = self._measures[self._parts[number]]
        if not 1 < len(others) <= _MOST_MEASURES:
            return {}
        if weight := next((o for o in others if o.subject.startswith(WEIGHT[:-2])), None):
            found["weight"] = "" if one.is_auxiliary else weight.id
        if rates := [other for other in others if one.is_sum and _is_rate(other)]:
            words = content_words(one.subject.replace("unemployed people", "unemployment"))
            found["rate"] = next((o.id for o in rates if words <= content_words(_numerator(o))), "")
        return found

    @cached_property
    def _parts(self) -> list[tuple[Category, ...]]:
        return [tuple([key.categories[at] for at in self._hierarchies]) for key in self.keys]

    @cached_property
    def _measures(self) -> dict[tuple[Category, ...], list[Series]]:
        groups: dict[tuple[Category, ...], list[Series]] = defaultdict(list)
        for number, one in enumerate(self.series):
            groups[self._parts[number]] += [one] if one.is_auxiliary or not one.is_variant else []
        return groups

    @cached_property
    def _has_parts(self) -> bool:
        return any(tree.parents for tree in self._hierarchies.values())

    @cached_property
    def _ends(self) -> dict[object, int]:
        """By frequency, the latest period. A few early series do not make the others dated."""
        lasts = defaultdict(list)
        for key in self.keys:
            lasts[key.frequency].append(key.last)
        return {f: max(sorted(own)[-1 - len(own) // 5], max(own) - 2) for f, own in lasts.items()}

    @cached_property
    def _hierarchies(self) -> dict[int, Hierarchy]:
        return {at: find_hierarchy(breakdown) for at, breakdown in self.breakdowns.items()}

    def _slice(self, at: int) -> dict[Category, Sample]:
        """The fullest and largest set of series that differ only here, of amounts if any."""
        slices: dict[tuple[bool, object], list[SeriesKey]] = defaultdict(list)
        for one, key in zip(self.series, self.keys, strict=True):
            slices[one.measure is Measure.LEVEL, _without(key, at)].append(key)
        best = max(slices, key=lambda rest: (len(slices[rest]), rest[0], slices[rest][0].typical))
        return {key.categories[at]: key.sample for key in slices[best]}

    @cached_property
    def _places(self) -> list[_Place | None]:
        numbers: dict[object, int] = {
            (key.frequency, key.categories): number for number, key in enumerate(self.keys)
        }

        def place(key: SeriesKey) -> _Place | None:
            own = key.categories
            for at, tree in reversed(self._hierarchies.items()):
                if own[at] != tree.top:
                    above = *own[:at], tree.parents.get(own[at]), *own[at + 1 :]
                    return _Place(at, numbers.get((key.frequency, above)), _without(key, at))
            return None

        return [place(key) for key in self.keys]

    @cached_property
    def _eldest(self) -> dict[_Place | None, str]:
        return {place: self.series[n].id for n, place in reversed(list(enumerate(self._places)))}

    @cached_property
    def _additive(self) -> set[_Place]:
        """The places whose series sum to their whole, or to 100%."""
        siblings = defaultdict(list)
        for number, place in enumerate(self._places):
            if place and not (self.series[number].is_auxiliary or self._repeats_whole(number)):
                siblings[place].append(number)
        return {place for place, parts in siblings.items() if self._are_whole(place.whole, parts)}

    def _are_whole(self, whole: int | None, parts: list[int]) -> bool:
        first, rows = self.series[parts[0]], [self.keys[number].sample for number in parts]
        if whole is not None:
            return adds_up(self.keys[whole].sample, rows, decimals=first.decimals)
        if first.measure is Measure.PERCENTAGE:
            return adds_up(np.full(len(rows[0]), 100.0), rows, decimals=first.decimals)
        return first.is_votes and any(_OTHERS.search(self.series[n].subject) for n in parts)

    @cached_property
    def _summed(self) -> set[int]:
        places = [(n, place) for n, place in enumerate(self._places) if place in self._additive]
        return {m for n, place in places if place for m in (n, place.whole) if m is not None}


def _is_breakdown(facets: list[Facet]) -> bool:
    """Columns under a title such as "Exports" are its parts, if one is their total."""
    has_total = any(facet.is_total for facet in facets)
    are_alike = len({(f.measurement, f.declared_unit) for f in facets}) == 1
    is_total_column = facets[0].is_heading and has_total and are_alike
    return is_total_column or 2 * sum(facet.is_breakdown for facet in facets) > len(facets)


def _without(key: SeriesKey, at: int) -> tuple[object, ...]:
    return key.frequency, *key.categories[:at], *key.categories[at + 1 :]


def _numerator(rate: Series) -> str:
    return rate.subject.partition(" as a share of ")[0]


def _is_rate(series: Series) -> bool:
    is_per_head = series.unit.name.startswith("per ") or " per " in series.subject
    return series.measure is Measure.PERCENTAGE or is_per_head
