"""What the planner knows of each fact, and of each pair, besides their sentences.

No feature names a table, an area or a series. All lie between about -1 and 2.
"""

import math
from collections.abc import Callable, Sequence
from typing import get_args

import numpy as np

from core.news.facts import fact as facts
from core.news.facts.fact import Change, Extreme, Fact, History, PartMove, Rank
from core.news.facts.indicators import Basis, Figure, IndicatorKind
from core.news.facts.newsworthiness import CandidateFact
from core.news.facts.seasons import is_adjusted, is_seasonal
from core.news.facts.topics import is_residual
from core.news.planners.pool import Angle, angle_of
from core.text.vectors import Vectors

KINDS: tuple[type, ...] = get_args(facts.Detail)
_NEARLY_EQUAL = 0.05


def kind_features(fact: Fact, lead: Figure) -> list[float]:
    """Its angle and its kind, one-hot."""
    angle = angle_of(fact, lead)
    return [*(each is angle for each in Angle), *(isinstance(fact.detail, k) for k in KINDS)]


def fact_features(candidate: CandidateFact, lead: Figure) -> list[float]:
    fact = candidate.fact
    scores = candidate.newsworthiness, _squashed(fact.outlierness), fact.weight, candidate.recency
    return [*scores, *_of_detail(fact), *_of_figure(fact.figure, lead)]


def pair_features(pool: Sequence[Fact], lead: Figure) -> Vectors:
    """What each two facts have in common. Shape: (facts, facts, features)."""

    def same(key: Callable[[Fact], object]) -> Vectors:
        numbers: dict[object, int] = {}
        own = np.array([numbers.setdefault(key(fact), len(numbers)) for fact in pool])
        return (own[:, None] == own).astype(np.float32)

    words = [_words(fact.figure) for fact in pool]
    levels = np.array([fact.figure.sources[-1].value for fact in pool])
    same_subject = same(lambda fact: fact.figure.indicator.series.subject)
    is_close = np.abs(levels[:, None] - levels) <= _NEARLY_EQUAL * np.abs(levels)
    found = [
        same(lambda fact: fact.figure),
        same(lambda fact: fact.figure.sources[-1]),
        same_subject,
        same(lambda fact: angle_of(fact, lead)),
        same(lambda fact: type(fact.detail)),
        same(lambda fact: (type(fact.detail), fact.figure.indicator.series.breakdown)),
        same(lambda fact: fact.figure.indicator.series.unit),
        # Two totals that differ by a detail, such as exports with and without ships.
        is_close * (1 - same_subject),
        np.array([[_overlap(a, b) for b in words] for a in words]),
    ]
    return np.stack(found, axis=-1).astype(np.float32)


def _of_detail(fact: Fact) -> list[float]:
    detail, figure = fact.detail, fact.figure
    years = (
        (figure.period.end - detail.since.period.end).days / 365
        if isinstance(detail, History)
        else 0
    )
    is_slowing = isinstance(detail, Extreme) and detail.direction * figure.value < 0
    return [
        isinstance(detail, Change) and detail.basis is Basis.YEAR,
        isinstance(detail, Extreme) and detail.is_record,
        is_slowing and figure.indicator.is_growth,
        _squashed(years / 3),
        fact.is_remark,
        fact.is_offset,
        1 / getattr(detail, "place", math.inf),
        detail.place / detail.among if isinstance(detail, Rank) else 0,
        isinstance(detail, PartMove) and detail.contribution is not None,
        bool(fact.other and fact.other.area.is_aggregate),
        bool(fact.other) and abs(fact.difference) < figure.indicator.negligible,
    ]


def _of_figure(figure: Figure, lead: Figure) -> list[float]:
    indicator, series, main = figure.indicator, figure.indicator.series, lead.indicator
    own, whole = abs(figure.sources[-1].value), abs(lead.sources[-1].value)
    is_comparable = series.unit == main.series.unit and series.is_sum and whole > 0
    return [
        figure == lead,
        figure.row == lead.row,
        indicator.basis is main.basis,
        indicator.kind is main.kind,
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
        lead.area.is_aggregate,
        bool(lead.area.country),
        series.frequency.per_year == 1,
        series.frequency.per_year > 12,
        _squashed(abs(figure.value) / 5) if indicator.is_growth else 0,
        _squashed(2 * own / whole) if is_comparable else 0,
        _squashed(len(series.subject) / 40),
        "(" in series.subject,
        _overlap(_words(figure), _words(lead)),
        # Publishers list their main series first.
        _squashed(indicator.table.series.index(series) / 10) if not series.is_votes else 0,
    ]


def _words(figure: Figure) -> frozenset[str]:
    return frozenset(figure.indicator.series.subject.casefold().split()) - {"the", "of", "in"}


def _overlap(a: frozenset[str], b: frozenset[str]) -> float:
    return len(a & b) / max(1, len(a | b))


def _squashed(size: float) -> float:
    return size / (1 + size)
