"""What the planner knows of a figure: its kind, its size, its label and its tie to the lead."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.news.facts.indicators import Basis, Figure, IndicatorKind
from core.news.facts.seasons import is_adjusted, is_seasonal
from core.news.facts.topics import is_residual

_RECENT = 24
_RAW = [re.compile(sign) for sign in (r"[(“/]", r"[,;:]| - ", r"\d", r"\b[A-Z]|[^\x00-\x7f]")]
"""The signs of a label that has not become plain words: brackets, lists, codes, foreign names."""


def figure_features(figures: Sequence[Figure], lead: Figure) -> list[list[float]]:
    places = {series.id: place for place, series in enumerate(lead.indicator.table.series)}
    ids = {figure.indicator.series.id for figure in figures}
    listed = sorted(ids, key=lambda key: places.get(key, 0))

    def of(figure: Figure) -> list[float]:
        # Publishers list their main series first.
        key = figure.indicator.series.id
        order = squashed(places.get(key, 0) / 10), squashed(listed.index(key) / 3)
        return [*_of_kind(figure), *_of_size(figure), *_beside(figure, lead), *order]

    found = {figure: of(figure) for figure in set(figures)}
    return [found[figure] for figure in figures]


def lead_features(lead: Figure) -> list[float]:
    """What holds for the whole story."""
    per_year = lead.period.frequency.per_year
    return [lead.area.is_aggregate, bool(lead.area.country), per_year == 1, per_year > 12]


def label_features(label: str, lead: str) -> list[float]:
    """Of the words that the lead's label lacks. The reader gets the lead's in any story."""
    known = set(lead.split())
    new = " ".join(word for word in label.split() if word not in known)
    return [squashed(len(new) / 30), *(squashed(len(sign.findall(new))) for sign in _RAW)]


@lru_cache(10_000)
def word_overlap(a: str, b: str) -> float:
    one, other = (set(text.casefold().split()) - {"the", "of", "in"} for text in (a, b))
    return len(one & other) / max(1, len(one | other))


def squashed(size: float) -> float:
    return size / (1 + size)


def _of_kind(figure: Figure) -> list[float]:
    indicator, series = figure.indicator, figure.indicator.series
    return [
        *(indicator.basis is basis for basis in Basis),
        *(indicator.kind is kind for kind in IndicatorKind),
        indicator.is_inflation,
        series.is_sum,
        series.is_total,
        is_residual(series),
        is_adjusted(series),
        is_seasonal(figure),
        figure.is_forecast,
        figure.is_tiny,
    ]


def _of_size(figure: Figure) -> list[float]:
    """Its latest move: in per cent, against its usual move, and whether it is none."""
    moves = np.abs(_moves(figure))
    has_moved = bool(len(moves)) and not np.isnan(moves[-1])
    last, usual = (float(moves[-1]), float(np.nanmean(moves))) if has_moved else (0, 0)
    growth = last * figure.indicator.is_growth
    return [
        not has_moved,
        has_moved and last < figure.indicator.negligible,
        squashed(last / usual) if usual else 0,
        squashed(growth / 5),
        squashed(growth / 100),
    ]


def _beside(figure: Figure, lead: Figure) -> list[float]:
    indicator, main = figure.indicator, lead.indicator
    own, whole = abs(figure.sources[-1].value), abs(lead.sources[-1].value)
    is_comparable = indicator.series.unit == main.series.unit and main.series.is_sum and whole > 0
    return [
        figure == lead,
        figure.row == lead.row,
        figure.period == lead.period,
        indicator.basis is main.basis,
        indicator.kind is main.kind,
        bool(main.series.part) and indicator.series.breakdown == main.series.breakdown,
        squashed(4 * own / whole) if is_comparable else 0,
        word_overlap(indicator.series.subject, main.series.subject),
        _correlation(_moves(figure), _moves(lead)),
    ]


def _moves(figure: Figure) -> NDArray[np.float64]:
    values = figure.indicator.values[figure.row, : figure.column + 1][-_RECENT:]
    return values if figure.indicator.is_growth else np.diff(values)


def _correlation(a: NDArray[np.float64], b: NDArray[np.float64]) -> float:
    length = min(len(a), len(b))
    pairs = np.array([a[len(a) - length :], b[len(b) - length :]])
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    varies = pairs.shape[1] > 4 and pairs.std(axis=1).all()
    return float(np.corrcoef(pairs)[0, 1]) if varies else 0
