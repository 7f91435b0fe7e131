"""A few figures of each series, and what they show about wholes and parts."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Sample = NDArray[np.float64]
"""A series' values in a few pairs of area and period, the same for all series. NaN if missing."""

_SAMPLE_SIZE = 24
_TOLERANCE = 0.005
_EXACT = 0.0002
_MOST_SUBTOTALS = 50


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


def is_sum_of_a_run(whole: Sample, parts: Sample) -> bool:
    """Whether the first few rows of `parts` sum to the whole, as they do below a subtotal."""
    is_known = np.nan_to_num(whole) != 0
    sums = np.nancumsum(parts[:, is_known], axis=0)[1:]
    # One figure may be near a sum by chance, but is seldom exactly it.
    tolerance = _TOLERANCE if is_known.sum() > 1 else 1e-4
    agrees = np.abs(sums / whole[is_known] - 1) < tolerance
    return bool(is_known.any() and (agrees.mean(axis=1) >= 0.9).any())


def is_weighted_mean(whole: Sample, parts: Sample) -> bool:
    """Whether fixed weights of the parts give it, far better than any one part does.

    It takes several figures for each weight, since a few can be fitted to anything.
    """
    if len(whole) < 4 * len(parts):
        return False
    weights = np.linalg.lstsq(parts.T, whole)[0]
    if weights.min() <= 0 or abs(weights.sum() - 1) > _TOLERANCE:
        return False
    return bool(10 * (weights @ parts - whole).std() < (parts - whole).std(axis=1).min())


def wholes_by_figures(codes: Sequence[str], sizes: Sample) -> list[str]:
    """The codes of the areas that cover others, going by each area's sum of figures.

    If those with the commonest shape of code sum to the largest, all the rest are wholes. Else the
    largest is one if the others sum to it once, or once for each level of regions and towns.
    With two levels, the upper one is looked for too.
    """
    largest = sizes.max()
    if len(sizes) < 5 or largest <= 0 or np.sort(sizes)[-2] == largest:
        return []
    shapes = np.array([re.sub(r"\d", "0", code) for code in codes])
    is_lowest = shapes == Counter(shapes.tolist()).most_common(1)[0][0]
    if is_lowest.mean() > 0.6 and abs(sizes[is_lowest].sum() / largest - 1) < _TOLERANCE:
        return [codes[at] for at in np.argsort(-sizes) if not is_lowest[at]]
    levels = sizes.sum() / largest - 1
    if abs(levels - 2) < _TOLERANCE and (subtotals := _subtotals(sizes)):
        return [codes[at] for at in (int(sizes.argmax()), *subtotals)]
    is_whole = round(levels) in (1, 2, 3) and abs(levels - round(levels)) < _EXACT
    return [codes[int(sizes.argmax())]] if is_whole and np.sort(sizes)[-2] < 0.8 * largest else []


def _subtotals(sizes: Sample) -> list[int]:
    """Areas that are each the sum of a run of others, if together they make up the largest."""
    ends, whole = np.append(0, np.cumsum(sizes)), sizes.max()
    found: list[int] = []
    for at in np.argsort(-sizes)[1:_MOST_SUBTOTALS].tolist():
        starts = np.arange(len(sizes))
        stops = np.searchsorted(ends, ends[:-1] + sizes[at] * (1 - _EXACT)).clip(max=len(sizes))
        is_apart = (stops - starts > 1) & ((at < starts) | (at >= stops))
        if (is_apart & (np.abs(ends[stops] - ends[:-1] - sizes[at]) < _EXACT * sizes[at])).any():
            found.append(at)
        if abs(sizes[found].sum() / whole - 1) < _TOLERANCE:
            return found
    return []
