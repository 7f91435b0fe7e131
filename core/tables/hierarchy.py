"""A dimension's total and hierarchy: from what the file declares, its labels and its figures."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.tables.cube import Category, Dimension
from core.tables.labels.facets import Facet, age_range, divisions

Sample = NDArray[np.float64]
"""A series' values in a few pairs of area and period, the same for all series. NaN if missing."""

_SAMPLE_SIZE = 24
_TOLERANCE = 0.005
_CODE = re.compile(r"[A-Z-]*\d[\dA-Z.]*|[A-Z]")


@dataclass(frozen=True, slots=True)
class Hierarchy:
    top: Category | None
    """The category that covers all others, if there is one."""
    parents: Mapping[Category, Category]


def samples(series: NDArray, area: NDArray, period: NDArray, values: NDArray) -> Sample:
    """A row for each series, over the pairs that have most figures, the latest first."""
    pairs = period.astype(np.int64) * (int(area.max()) + 1) + area
    counts = np.bincount(pairs, np.nan_to_num(values) != 0)
    chosen = len(counts) - 1 - np.argsort(-counts[::-1], kind="stable")[:_SAMPLE_SIZE]
    columns = np.full(len(counts), -1, np.int8)
    columns[chosen] = np.arange(len(chosen))
    taken = np.flatnonzero(columns[pairs] >= 0)
    rows = np.full((int(series.max()) + 1, len(chosen)), np.nan)
    rows[series[taken], columns[pairs[taken]]] = values[taken]
    return rows


def adds_up(whole: Sample, parts: Sequence[Sample], *, decimals: int) -> bool:
    """Whether the parts sum to the whole, within rounding, in nearly all sampled figures."""
    stacked = np.array(parts)
    is_known = (np.count_nonzero(~np.isnan(stacked), axis=0) > 1) & (np.nan_to_num(whole) != 0)
    rounding = np.minimum(len(parts) ** 0.5 * 10.0**-decimals, 0.02 * np.abs(whole))
    error = np.abs(np.nansum(stacked, axis=0) - whole)
    agrees = error <= np.maximum(_TOLERANCE * np.abs(whole), rounding)
    return bool(is_known.any() and agrees[is_known].mean() >= 0.9)


def wholes_by_figures(codes: Sequence[str], sizes: Sample) -> list[str]:
    """The codes of the areas that cover others, going by each area's sum of figures.

    If those with the commonest shape of code sum to the largest, all the rest are wholes. Else the
    largest is one if the others sum to it once, or once for each level of regions and towns.
    """
    largest = sizes.max()
    if len(sizes) < 5 or largest <= 0 or np.sort(sizes)[-2] == largest:
        return []
    shapes = np.array([re.sub(r"\d", "0", code) for code in codes])
    is_lowest = shapes == Counter(shapes.tolist()).most_common(1)[0][0]
    if is_lowest.mean() > 0.6 and abs(sizes[is_lowest].sum() / largest - 1) < _TOLERANCE:
        return [codes[at] for at in np.argsort(-sizes) if not is_lowest[at]]
    levels = sizes.sum() / largest - 1
    is_whole = round(levels) in (1, 2, 3) and abs(levels - round(levels)) < 0.0002
    return [codes[int(sizes.argmax())]] if is_whole and np.sort(sizes)[-2] < 0.8 * largest else []


def find_hierarchy(
    dimension: Dimension, facets: Mapping[Category, Facet], figures: Mapping[Category, Sample]
) -> Hierarchy:
    """`figures` has a sample for each category, with the other dimensions held constant."""
    parents = parents_of(dimension, list(facets))
    roots = [category for category in figures if category not in parents]
    subtotals = [category for category in roots if facets[category].says_total]
    top = _top_by_labels(facets) or _top_by_figures(roots, figures)
    top = top or (_top_by_figures(subtotals, figures) if len(subtotals) > 2 else None)
    if top is None:
        return Hierarchy(None, parents)
    return Hierarchy(top, {c: parents.get(c, top) for c in facets if c != top})


def parents_of(dimension: Dimension, categories: Sequence[Category]) -> dict[Category, Category]:
    """As the file declares them, or else by their codes."""
    by_code = {category.code: category for category in categories}
    return {
        by_code[child]: by_code[parent]
        for child, parent in dimension.parents.items()
        if child in by_code and parent in by_code and child != parent
    } or _nested_codes(categories)


def _nested_codes(categories: Sequence[Category]) -> dict[Category, Category]:
    """In a classification, `01.1` is a part of `01`. In a plain numbering, 11 is no part of 1."""
    starts = {category: category.code.partition(" ")[0] for category in categories}
    coded = {code: category for category, code in starts.items() if _CODE.fullmatch(code)}
    children: dict[str, list[str]] = defaultdict(list)
    for code in coded:
        shorter = (code[:end] for end in range(len(code) - 1, 0, -1))
        if parent := next((start for start in shorter if start in coded), None):
            children[parent].append(code)
    numbers = (code for code in coded if code in children or not (code.isalpha() or code == "0"))
    if all(code.isdigit() and (code[0] != "0" or code == "0") for code in numbers):
        return {}
    return {coded[child]: coded[parent] for parent, codes in children.items() for child in codes}


def _top_by_labels(facets: Mapping[Category, Facet]) -> Category | None:
    if len(facets) == 1:
        return next(iter(facets))
    if totals := [category for category, facet in facets.items() if facet.is_total]:
        return totals[0]
    if len(marked := [category for category, facet in facets.items() if facet.says_total]) == 1:
        return marked[0]
    spans = {
        c: span for c, facet in facets.items() if (span := age_range(facet) or divisions(facet))
    }
    if 2 * len(spans) <= len(facets):
        return None
    widest = [min(map(min, spans.values())), max(map(max, spans.values()))]
    return next((category for category, span in spans.items() if list(span) == widest), None)


def _top_by_figures(roots: list[Category], figures: Mapping[Category, Sample]) -> Category | None:
    """The sum of the others. The first may also be their mean, or fall short as if consolidated."""
    if len(roots) < 3:  # A declared hierarchy may have one root.
        return roots[0] if len(roots) == 1 and len(figures) > 1 else None
    rows = np.nan_to_num([figures[root] for root in roots])
    largest = int(rows.sum(axis=1).argmax())
    known = rows[:, rows[largest] > 0]
    others = np.delete(known, largest, axis=0)
    if known.shape[1] < 2:  # One figure may be near the sum by chance, but is seldom exactly it.
        is_exact = np.count_nonzero(others) > 3 and abs(others.sum() / known.max() - 1) < 1e-4
        return roots[largest] if is_exact else None
    if adds_up(known[largest], list(others), decimals=6):
        return roots[largest]
    ratios = others.sum(axis=0) / known[largest]
    is_clear = (others.max(axis=0) < 0.95 * known[largest]).all() and known.shape[1] > 9
    is_near = is_clear and ((ratios >= 1) & (ratios < 1.25)).all()
    return roots[0] if (largest == 0 and is_near) or _is_mean(known[0], known[1:]) else None


def _is_mean(whole: Sample, parts: Sample) -> bool:
    """Whether fixed weights of the parts give it, far better than any one part does.

    It takes several figures for each weight, since a few can be fitted to anything.
    """
    if len(whole) < 4 * len(parts):
        return False
    weights = np.linalg.lstsq(parts.T, whole)[0]
    if weights.min() <= 0 or abs(weights.sum() - 1) > _TOLERANCE:
        return False
    return bool(10 * (weights @ parts - whole).std() < (parts - whole).std(axis=1).min())
