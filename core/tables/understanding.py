"""A table as a cube: how its series relate, which of them leads, and what must be asked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from core.tables.cube import Category, Dimension
from core.tables.hierarchy import Hierarchy, Sample, adds_up, find_hierarchy
from core.tables.labels.english import content_words, repeats_a_word
from core.tables.labels.facets import Facet
from core.tables.labels.measures import SeriesKey, share_doubt, unit_doubt
from core.tables.labels.phrases import is_plain
from core.tables.labels.series import TableContext, describe_series, with_variants_marked
from core.tables.labels.topics import UNNAMED, is_headline
from core.tables.labels.units import WEIGHT
from core.tables.table import Doubt, Measure, Series
from core.tables.totals import add_totals

_OPTIONS = 12
_MOST_MEASURES = 50
"""Beyond this, comparing each measure with each other would be slow, and seldom right."""
_OPENING_STOCK = re.compile(r"\bat the (?:beginning|start) of\b")
"""It is a period older than the stock at the end."""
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
    context: TableContext, dimensions: Sequence[Dimension], keys: Sequence[SeriesKey]
) -> Understanding:
    series = describe_series(context, keys)
    totals = add_totals(context, dimensions, keys, series)
    series += describe_series(totals.context, totals.keys[len(keys) :])
    series = with_variants_marked(series, totals.keys)
    for number, parts in totals.terms.items():
        terms = tuple(series[part].id for part in parts)
        series[number] = replace(series[number], terms=terms, is_sum=True)
    cube = _SeriesCube(totals.context, dimensions, totals.keys, series)
    series = [cube.related(number) for number in range(len(series))]
    ranked = cube.ranked(series)
    lead = series[ranked[0]]
    told = [_told_only_if_clear(one, lead) for one in series]
    return Understanding(told, lead.id, (*cube.lead_doubt(ranked), *lead.doubts), totals.terms)


def _told_only_if_clear(series: Series, lead: Series) -> Series:
    if series is lead:
        return replace(series, is_variant=False)
    is_raw = series.doubts or (not series.part and repeats_a_word(series.subject))
    return replace(series, is_variant=True) if is_raw else series


@dataclass(frozen=True)
class _SeriesCube:
    """Series and dimensions are given by their numbers."""

    context: TableContext
    dimensions: Sequence[Dimension]
    keys: Sequence[SeriesKey]
    series: Sequence[Series]

    def related(self, number: int) -> Series:
        """The series with its place among the others, and its doubts."""
        one, key = self.series[number], self.keys[number]
        facets = self.context.facets_of(key)
        changes: dict[str, Any] = self._companions(number)
        covers_parts = self._has_parts and not (self._depths[number] or one.is_variant)
        is_total = one.is_total or covers_parts
        if place := self._places[number]:
            at, whole, _ = place
            changes |= {
                "whole": "" if whole is None else self.series[whole].id,
                "part": facets[at].name,
                "breakdown": facets[at].heading,
                "eldest": self._eldest[place],
                "adds_up": place in self._additive,
            }
        if self._repeats_whole(number):
            changes |= {"is_variant": True, "is_auxiliary": True}
        is_share = self._places[number] in self._additive
        of_unit = unit_doubt(one, key, self.context.unit_of(key, facets), is_share=is_share)
        doubts = self._name_doubt(number) or (None if of_unit else share_doubt(one)), of_unit
        is_amount = one.measure is Measure.LEVEL and not _is_rate(one)
        is_sum = one.is_sum or (is_amount and number in self._summed)
        changes |= {"is_total": is_total, "is_sum": is_sum, "doubts": tuple(filter(None, doubts))}
        return replace(one, **changes)

    def ranked(self, series: Sequence[Series]) -> list[int]:
        """Those that may lead, the best first: a current total, of what the table is about."""
        tiers = [(one.is_variant, self._depths[number]) for number, one in enumerate(series)]
        best = min(tiers)
        numbers = (number for number, tier in enumerate(tiers) if tier == best)
        return sorted(numbers, key=lambda number: self._precedence(number, series[number]))

    def _precedence(self, number: int, one: Series) -> tuple[object, ...]:
        key, facets = self.keys[number], self.context.facets_of(self.keys[number])
        words, of_title = content_words(one.subject), content_words(self.context.topic)
        return (
            key.last < self._ends[key.frequency],
            one.subject.startswith(UNNAMED),
            not any(is_headline(facet.text, one.measure) for facet in facets),
            one.is_change,
            not any(facet.says_total for facet in facets),
            bool(_OPENING_STOCK.search(one.subject)),
            -min(len(words & of_title), 2),
            bool(one.doubts),
            one.subject.startswith("GDP at current"),
            -np.nan_to_num(key.sample).sum() if one.is_sum and self._depths[number] else 0,
            -self._ends[key.frequency] - key.frequency.per_year,
            one.is_price and one.measure is not Measure.YEAR_GROWTH,
        )

    def lead_doubt(self, ranked: list[int]) -> Iterator[Doubt]:
        """A part may lead only if the user says so, or it is the largest party."""
        lead = self.series[ranked[0]]
        if not self._depths[ranked[0]] or lead.is_votes:
            return
        categories = self.keys[ranked[0]].categories
        at = next(at for at, tree in self._hierarchies.items() if categories[at] != tree.top)
        heading = self.context.facets[at][categories[at]].heading
        # Each measure of the first part is offered before the other parts fill the list.
        measures = [n for n in ranked if self._parts[n] == self._parts[ranked[0]]]
        ids: dict[str, str] = {}
        for number in (*measures[: 2 * _OPTIONS // 3], *ranked):
            ids.setdefault(self.series[number].subject, self.series[number].id)
        options = tuple((id_, subject) for subject, id_ in ids.items())[:_OPTIONS]
        question = f"The table has no total for “{heading}”. Which series should lead?"
        yield Doubt("lead", question, lead.id, options)

    def _name_doubt(self, number: int) -> Doubt | None:
        """A part may be quoted in its own language, but what is measured must be plain."""
        one, place = self.series[number], self._places[number]
        if one.subject.startswith(UNNAMED):
            label = one.subject.partition(f"{UNNAMED} for ")[2]
            what = label if label else "this table"
            guess = one.subject if one.subject != UNNAMED else self.context.file_topic or UNNAMED
            return Doubt("subject", f"What does {what} measure, in plain English?", guess)
        if self.context.unread and not place:
            question = f"Under its title the file says “{self.context.unread}”. What is measured?"
            return Doubt("subject", question, one.subject)
        if (place and place.whole is not None) or one.is_votes or is_plain(one.subject):
            return None
        return Doubt("subject", f"What is “{one.subject}” in plain English?", one.subject)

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
        by_end = sorted(self.keys, key=lambda key: key.last)
        return {key.frequency: key.last for key in by_end}

    @cached_property
    def _hierarchies(self) -> dict[int, Hierarchy]:
        """Of the dimensions that break a measure down."""
        used = [{key.categories[at] for key in self.keys} for at in range(len(self.dimensions))]
        facets = [
            {c: f for c, f in of.items() if c in u}
            for of, u in zip(self.context.facets, used, strict=True)
        ]
        return {
            at: find_hierarchy(dimension, facets[at], self._slice(at))
            for at, dimension in enumerate(self.dimensions)
            if self._is_breakdown(at, list(facets[at].values()))
        }

    def _is_breakdown(self, at: int, facets: list[Facet]) -> bool:
        """Columns under a title such as "Exports" are its parts, if one is their total."""
        has_total = any(facet.is_total for facet in facets)
        are_alike = len({(f.measurement, f.declared_unit) for f in facets}) == 1
        is_total_column = facets[0].is_heading and has_total and are_alike
        return is_total_column or 2 * sum(facet.is_breakdown for facet in facets) > len(facets)

    def _slice(self, at: int) -> dict[Category, Sample]:
        """The fullest set of series that differ only in this dimension, of amounts if any."""
        slices: dict[tuple[bool, object], dict[Category, Sample]] = defaultdict(dict)
        for one, key in zip(self.series, self.keys, strict=True):
            rest = one.measure is Measure.LEVEL, _without(key, at)
            slices[rest][key.categories[at]] = key.sample
        return max(slices.items(), key=lambda item: (len(item[1]), item[0][0]))[1]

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


def _without(key: SeriesKey, at: int) -> tuple[object, ...]:
    return key.frequency, *key.categories[:at], *key.categories[at + 1 :]


def _numerator(rate: Series) -> str:
    return rate.subject.partition(" as a share of ")[0]


def _is_rate(series: Series) -> bool:
    is_per_head = series.unit.name.startswith("per ") or " per " in series.subject
    return series.measure is Measure.PERCENTAGE or is_per_head
