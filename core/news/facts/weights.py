"""A newsroom's sense of which kinds of figure matter, whatever their numbers."""

from collections.abc import Sequence

from core.news.facts.fact import Extreme, Fact, Rank, Value, Versus
from core.news.facts.indicators import Basis, Figure, Indicator, Kind
from core.tables.flags import Flag


def is_size(indicator: Indicator) -> bool:
    """That a large country has a large total is no news."""
    return not indicator.in_per_cent and indicator.series.is_sum


def of_figure(figure: Figure) -> float:
    indicator = figure.indicator
    weight = 0.5 if Flag.LOW_RELIABILITY in figure.flags else 1.0
    if is_size(indicator) or indicator.kind is Kind.INDEX:
        return 0.4 * weight
    if indicator.is_growth and indicator.basis is Basis.PERIOD:
        is_short = indicator.step < indicator.series.frequency.per_year
        weight *= (0.35 if _is_seasonal(figure) else 0.7) if is_short else 1.0
    # A rate says more than the head count behind it.
    return weight * (0.8 if indicator.level and indicator.series.is_sum else 1.0)


def _is_seasonal(figure: Figure) -> bool:
    """Whether much the same move came a year earlier, as with the January sales."""
    column = figure.indicator.base_column(figure.column, Basis.YEAR)
    if column is None or abs(figure.value) < 1:
        return False
    return figure.at(column).value / figure.value > 0.5


def is_upstaged(figure: Figure, siblings: Sequence[Figure]) -> bool:
    """A level is news mostly for its growth, and consumer prices for inflation."""
    others = (each.indicator for each in siblings if each != figure)
    return any(other.level is figure.indicator or other.is_inflation for other in others)


def is_told_by_growth(fact: Fact, siblings: Sequence[Figure]) -> bool:
    """Whether a growth rate of the same subject says this of a level or an index, and better."""
    indicator = fact.figure.indicator
    if indicator.in_per_cent:
        return False
    growths = [figure.indicator for figure in siblings if figure.indicator.basis]
    match fact.detail:
        case Value() if indicator.kind is Kind.LEVEL:
            return any(growth.level is indicator for growth in growths)
        case Rank() | Versus():
            return bool(growths) and is_size(indicator)
        case Extreme():
            return False
    return bool(growths)
