"""What the planner knows of each fact, and of each pair, besides their sentences.

No feature names a table, an area or a series. All lie between about -1 and 2.
"""

import math
from collections.abc import Callable, Sequence
from typing import get_args

import numpy as np

from core.news.facts import fact as facts
from core.news.facts.fact import (
    Change,
    Extreme,
    Fact,
    History,
    LongerView,
    PartMove,
    Peak,
    Rank,
    Shares,
)
from core.news.facts.indicators import Basis, Figure
from core.news.facts.newsworthiness import CandidateFact
from core.news.planners.neural.figure_features import label_features, squashed, word_overlap
from core.news.planners.outline import Outline
from core.news.planners.pool import Angle, angle_of
from core.text.vectors import Vectors

KINDS: tuple[type, ...] = (*get_args(facts.Detail), LongerView, Peak)
_NEARLY_EQUAL = 0.05


def kind_features(fact: Fact, lead: Figure) -> list[float]:
    """Its angle and its kind, one-hot."""
    angle = angle_of(fact, lead)
    return [*(each is angle for each in Angle), *(type(fact.detail) is k for k in KINDS)]


def fact_features(candidate: CandidateFact, outline: Outline) -> list[float]:
    fact = candidate.fact
    scores = candidate.newsworthiness, squashed(fact.outlierness), fact.weight, candidate.recency
    label = label_features(name_of(fact), outline.lead.indicator.series.subject)
    return [*scores, *_in_time(fact), *_among_others(fact), *label, *_in_outline(fact, outline)]


def name_of(fact: Fact) -> str:
    """What its sentence calls the thing that it is about."""
    series = fact.figure.indicator.series
    match fact.detail:
        case Shares(parts=(first, *_)) as shares if not shares.are_areas:
            return first.indicator.series.part or first.indicator.series.subject
        case PartMove(contribution=float()):
            return series.part or series.subject
    return series.subject


def pair_features(pool: Sequence[Fact], lead: Figure) -> Vectors:
    """What each two facts have in common. Shape: (facts, facts, features)."""

    def same(key: Callable[[Fact], object]) -> Vectors:
        numbers: dict[object, int] = {}
        own = np.array([numbers.setdefault(key(fact), len(numbers)) for fact in pool])
        return (own[:, None] == own).astype(np.float32)

    subjects = [fact.figure.indicator.series.subject for fact in pool]
    levels = np.array([fact.figure.sources[-1].value for fact in pool])
    same_subject = same(lambda fact: fact.figure.indicator.series.subject)
    is_close = np.abs(levels[:, None] - levels) <= _NEARLY_EQUAL * np.abs(levels)
    signs = np.sign([fact.figure.value * fact.figure.indicator.is_growth for fact in pool])
    found = [
        same(lambda fact: fact.figure),
        same(lambda fact: fact.figure.sources[-1]),
        same_subject,
        same(lambda fact: angle_of(fact, lead)),
        same(lambda fact: type(fact.detail)),
        same(lambda fact: (type(fact.detail), _breakdown(fact))),
        same(_breakdown) * (1 - same_subject),
        same(name_of),
        same(lambda fact: fact.figure.indicator.series.unit),
        # Two totals that differ by a detail, such as exports with and without ships.
        is_close * (1 - same_subject),
        signs[:, None] * signs < 0,
        np.array([[word_overlap(a, b) for b in subjects] for a in subjects]),
    ]
    return np.stack(found, axis=-1).astype(np.float32)


def _breakdown(fact: Fact) -> str:
    figure = fact.detail.parts[0] if isinstance(fact.detail, Shares) else fact.figure
    return figure.indicator.series.breakdown


def _in_outline(fact: Fact, outline: Outline) -> list[float]:
    """Whether the outline opens a paragraph on its figure, and whether it offers the fact."""
    return [
        any(section.nucleus.fact.figure == fact.figure for section in outline.sections),
        any(
            (each.fact.figure, type(each.fact.detail)) == (fact.figure, type(fact.detail))
            for section in outline.sections
            for each in section.facts
        ),
    ]


def _in_time(fact: Fact) -> list[float]:
    detail, figure, other = fact.detail, fact.figure, fact.other
    earlier = detail.since if isinstance(detail, History) else other or figure
    is_slowing = isinstance(detail, Extreme) and detail.direction * figure.value < 0
    size = abs(figure.value) + abs((other or figure).value)
    return [
        isinstance(detail, Change) and detail.basis is Basis.YEAR,
        isinstance(detail, Extreme) and detail.is_record,
        is_slowing and figure.indicator.is_growth,
        squashed(abs((figure.period.end - earlier.period.end).days) / 365 / 3),
        fact.is_remark,
        bool(other) and abs(fact.difference) < figure.indicator.negligible,
        squashed(10 * abs(fact.difference) / size) if size else 0,
        (other or figure).value * figure.value < 0,
    ]


def _among_others(fact: Fact) -> list[float]:
    detail = fact.detail
    among = len(detail.rests_on) if isinstance(detail, Shares) else getattr(detail, "among", 0)
    return [
        fact.is_offset,
        1 / getattr(detail, "place", math.inf),
        detail.place / among if isinstance(detail, Rank) else 0,
        squashed(among / 15),
        among == 2,
        isinstance(detail, PartMove) and detail.contribution is not None,
        bool(fact.other and fact.other.area.is_aggregate),
    ]
