"""The total that a table leaves out, where the file or the labels show that its parts cover it."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import MAXYEAR
from itertools import pairwise

import numpy as np

from core.tables.cube import Category, Dimension
from core.tables.hierarchy import parents_of
from core.tables.labels.context import TableContext
from core.tables.labels.facets import Facet, age_range
from core.tables.labels.measures import SeriesKey
from core.tables.labels.units import UNSAID
from core.tables.readers.headings import HeadingKind
from core.tables.samples import adds_up, is_sum_of_a_run
from core.tables.table import Area, Observations, Series, Table
from core.tables.total_evidence import RESIDUAL

SUM = Category("(sum)")
ALL_AREAS = "all areas combined"
_OLDEST = 105
"""Next to nobody is older, so ages that reach it are open-ended."""
_MANY_AREAS = 20
_MANY_PARTNERS = 150
_MANY_CATEGORIES = 5
_PARTITIONS = (("urban", "rural"), ("single|never|unmarried", r"\bmarried", "widow", "divorc"))


@dataclass(frozen=True, slots=True)
class WithTotals:
    context: TableContext
    keys: Sequence[SeriesKey]
    terms: dict[int, list[int]]
    """For each added series, the numbers of the earlier ones that it sums."""
    scopes: dict[int, str]
    """For a sum that may lack categories, the words that confine its subject to those it has."""


def add_totals(
    context: TableContext,
    dimensions: Sequence[Dimension],
    keys: Sequence[SeriesKey],
    series: Sequence[Series],
) -> WithTotals:
    """Only counts are summed. An amount, such as income, may be an average that is not named so."""
    every, facets, terms = list(keys), list(context.facets), {}
    scopes: dict[int, str] = {}
    for at, of_dimension in enumerate(context.facets):
        if not (total := _covering(dimensions[at], of_dimension)):
            continue
        facets[at] = {**of_dimension, SUM: total}
        groups, scope = defaultdict(list), _scope(of_dimension)
        for number, key in enumerate(every):
            if number >= len(series) or _is_count(series[number]):
                categories = *key.categories[:at], SUM, *key.categories[at + 1 :]
                groups[key.frequency, categories].append(number)
        for (_, categories), parts in groups.items():
            key = _summed_key(categories, [every[part] for part in parts])
            is_whole = len(parts) == len(of_dimension) and np.isfinite(key.sample).any()
            if is_whole and not _holds_total(key, [every[part] for part in parts]):
                terms[len(every)] = parts
                if words := " ".join(filter(None, (scopes.get(parts[0]), scope))):
                    scopes[len(every)] = words
                every.append(key)
    return WithTotals(replace(context, facets=facets), every, terms, scopes)


def with_sums(cells: Observations, terms: Mapping[int, list[int]]) -> Observations:
    """The sorted observations, and after them each sum for which no term is missing."""
    starts = np.searchsorted(cells.series, np.arange(min(terms) + 1))
    of_series = {n: cells.take(np.arange(*pair)) for n, pair in enumerate(pairwise(starts))}
    for number, parts in terms.items():
        own = _joined([of_series[part] for part in parts])
        sums, counts = _sums(own.take(np.flatnonzero(~np.isnan(own.value))), within="area")
        sums.series[:] = number
        of_series[number] = sums.take(np.flatnonzero(counts == len(parts)))
    return _joined([cells, *(of_series[number] for number in terms)])


def with_areas_summed(table: Table) -> Table:
    """Add a last area that sums many towns' counts, or the trade with nearly every country.

    The table must have no total of them. Codes of one length show that no town is in another.
    """
    areas, cells, lead = table.areas, table.observations, table.lead_series
    lengths = Counter(len(area.code) for area in areas if area.code.isdigit())
    countries = sum(bool(area.country) for area in areas)
    are_towns = max(lengths.values(), default=0) >= max(_MANY_AREAS, 0.99 * len(areas))
    are_partners = countries >= _MANY_PARTNERS
    is_summable = _is_traded if are_partners else _is_count
    is_flat = are_partners or (are_towns and not countries)
    if not (is_flat and lead and is_summable(lead)) or any(area.is_aggregate for area in areas):
        return table
    is_count = np.array([is_summable(series) for series in table.series])
    years = np.array([period.year for period in table.periods])
    starts, ends = np.array([area.years or (0, MAXYEAR) for area in areas]).T[:, :, None]
    exists = (starts <= years) & (years <= ends)
    is_term = is_count[cells.series] & exists[cells.area, cells.period] & ~np.isnan(cells.value)
    sums, counts = _sums(cells.take(np.flatnonzero(is_term)), within="series")
    sums = sums.take(np.flatnonzero(counts == exists.sum(axis=0)[sums.period]))
    sums.area[:] = len(areas)
    joined = _joined([cells, sums])
    name = "all countries combined" if are_partners else ALL_AREAS
    whole = Area(SUM.code, name, is_aggregate=True, is_summed=True)
    in_order = joined.take(np.argsort(joined.series, kind="stable"))
    return replace(table, areas=(*areas, whole), observations=in_order) if len(sums) else table


def _is_traded(series: Series) -> bool:
    return series.is_sum and series.preposition != "in"


def _is_count(series: Series) -> bool:
    is_named_so = series.subject.startswith(("the number of", "the population"))
    return series.is_sum and (is_named_so or series.unit.name == "people")


def _holds_total(summed: SeriesKey, parts: list[SeriesKey]) -> bool:
    """Whether one of the terms is the sum of all the others, or of those that follow it."""
    largest, rows = max(parts, key=lambda part: part.typical), np.array([p.sample for p in parts])
    is_total = len(parts) > 2 and adds_up(summed.sample, [largest.sample] * 2, decimals=6)
    has_subtotal = (
        np.count_nonzero(np.nan_to_num(row)) > 5 and is_sum_of_a_run(row, rows[at + 1 :])
        for at, row in enumerate(rows[:_MANY_AREAS])
    )
    return is_total or any(has_subtotal)


def _covering(dimension: Dimension, facets: Mapping[Category, Facet]) -> Facet | None:
    """The facet of the sum, if the categories leave no gap and do not overlap."""
    first = next(iter(facets.values()))
    total = replace(first, text="", measurement=UNSAID, code=SUM.code)
    if first.kind is HeadingKind.SEX:
        return total if sorted(f.text for f in facets.values()) == ["men", "women"] else None
    is_summable = dimension.is_summable or _is_classification(facets) or _is_partition(facets)
    if is_summable and first.kind is not HeadingKind.AGE:
        has_total = any(facet.says_total or not facet.text for facet in facets.values())
        is_flat = len(facets) > 1 and not (has_total or parents_of(dimension, list(facets)))
        return total if is_flat and first.is_breakdown else None
    ages = sorted(filter(None, map(age_range, facets.values())))
    if (
        len(ages) != len(facets)
        or len(ages) < 2
        or any(b[0] != a[1] + 1 for a, b in pairwise(ages))
    ):
        return None
    low, high = ages[0][0], ages[-1][1]
    if high >= _OLDEST:
        return replace(total, text=f"aged {low} or over" if low else "")
    return replace(total, text=f"aged {low} to {high}")


def _is_classification(facets: Mapping[Category, Facet]) -> bool:
    """Numbered categories that do not overlap and end in one for all the rest."""
    ends = [re.findall(r"\d+", c.code) for c in facets if re.fullmatch(r"\d+(?:-\d+)?", c.code)]
    is_numbered = len(ends) == len(facets) and len({len(end[0]) for end in ends}) == 1
    is_apart = all(before[-1] < after[0] for before, after in pairwise(sorted(ends)))
    has_rest = RESIDUAL.search(list(facets.values())[-1].text)
    return len(facets) >= _MANY_CATEGORIES and is_numbered and is_apart and bool(has_rest)


def _is_partition(facets: Mapping[Category, Facet]) -> bool:
    texts = " ".join(facet.text for facet in facets.values()).lower()
    fitting = (parts for parts in _PARTITIONS if len(parts) == len(facets))
    return any(all(re.search(part, texts) for part in parts) for parts in fitting)


def _scope(facets: Mapping[Category, Facet]) -> str:
    """An extract may keep its leave to be summed, though it has only some of the categories."""
    is_whole = any(facet.is_group or RESIDUAL.search(facet.text) for facet in facets.values())
    return "" if is_whole or _is_partition(facets) else "in the listed categories combined"


def _summed_key(categories: tuple[Category, ...], parts: list[SeriesKey]) -> SeriesKey:
    return parts[0]._replace(
        categories=categories,
        decimals=max(part.decimals for part in parts),
        typical=sum(part.typical for part in parts),
        low=sum(part.low for part in parts),
        high=sum(part.high for part in parts),
        last=min(part.last for part in parts),
        sample=np.sum([part.sample for part in parts], axis=0),
    )


def _sums(cells: Observations, *, within: str) -> tuple[Observations, np.ndarray]:
    """For each period and area or series, the sum and its count of terms. It has a term's flags."""
    pairs = (getattr(cells, within).astype(np.int64) << 32) + cells.period
    _, firsts, index = np.unique(pairs, return_index=True, return_inverse=True)
    sums, nowhere = cells.take(firsts), np.zeros(len(firsts), np.int32)
    np.maximum.at(sums.flags, index, cells.flags)
    values = np.bincount(index, cells.value).astype(np.float64).round(9)
    return replace(sums, value=values, row=nowhere, column=nowhere), np.bincount(index)


def _joined(parts: Sequence[Observations]) -> Observations:
    names = [column.name for column in fields(Observations)]
    return Observations(*(np.concatenate([getattr(p, name) for p in parts]) for name in names))
