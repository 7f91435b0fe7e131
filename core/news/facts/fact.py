"""A fact: one true statement about one figure. The thesis calls it a message."""

from dataclasses import dataclass
from hashlib import blake2s

import numpy as np

from core.news.facts.indicators import PRECISION, Basis, Figure


@dataclass(frozen=True, slots=True)
class Value:
    """The figure itself. Every other fact states it too."""


@dataclass(frozen=True, slots=True)
class Change:
    """The figure beside an earlier one of the same area."""

    other: Figure
    basis: Basis


@dataclass(frozen=True, slots=True)
class Versus:
    """The figure beside that of the aggregate, or of a neighbouring or like area."""

    other: Figure


@dataclass(frozen=True, slots=True)
class Rank:
    """`direction` is 1 if `place` counts from the highest, and -1 if from the lowest."""

    place: int
    among: int
    direction: int
    tied: tuple[Figure, ...] = ()
    """The other areas in the same place."""
    other_series: tuple[Figure, ...] = ()
    """In a table of one area, the other parts of its whole, which it is ranked against."""


@dataclass(frozen=True, slots=True)
class Extreme:
    """The highest (1) or lowest (-1) value since `since` or, if `is_record`, in all the data."""

    direction: int
    since: Figure
    is_record: bool


@dataclass(frozen=True, slots=True)
class Streak:
    """`length` rises (1) or falls (-1) in a row. `since` is the first figure that shows it."""

    direction: int
    since: Figure
    length: int


@dataclass(frozen=True, slots=True)
class Turn:
    """The first rise (1) or fall (-1) after the one in `since`."""

    direction: int
    since: Figure


@dataclass(frozen=True, slots=True)
class PartMove:
    """How a part moved while `whole` rose (1) or fell (-1). Growth has no earlier figure."""

    whole: Figure
    direction: int
    other: Figure | None
    contribution: float | None
    """In the whole's unit or in percentage points. None if the table does not show it."""
    is_weighted: bool
    is_offset: bool
    """It moved against the whole."""
    place: int
    is_joint: bool
    rests_on: tuple[Figure, ...]
    among: int
    """How many parts its breakdown has."""


@dataclass(frozen=True, slots=True)
class Shares:
    """The shares of `whole` that some of its categories or areas have, the largest first."""

    whole: Figure
    parts: tuple[Figure, ...]
    rests_on: tuple[Figure, ...]

    @property
    def are_areas(self) -> bool:
        return self.parts[0].row != self.whole.row


@dataclass(frozen=True, slots=True)
class VoteResult:
    """A party's place by its share of the vote, and its share at the election before."""

    place: int
    tied: tuple[Figure, ...]
    other: Figure | None
    rests_on: tuple[Figure, ...]


@dataclass(frozen=True, slots=True)
class SinceBaseline:
    """The figure beside that of the user's baseline period."""

    other: Figure
    growth: float | None
    """In per cent, where that makes sense."""


@dataclass(frozen=True, slots=True)
class LongerView(SinceBaseline):
    """The figure beside that of five or ten years before."""

    years: int


@dataclass(frozen=True, slots=True)
class Peak(SinceBaseline):
    """The figure beside the highest that the area has had. Its data begin with `since`."""

    since: Figure


@dataclass(frozen=True, slots=True)
class Expectation:
    """The figure beside the value that the user says was expected."""

    value: float


@dataclass(frozen=True, slots=True)
class Outlook:
    """The forecast for the period after the figure's, and the last forecast if that is another."""

    other: Figure
    last: Figure | None


History = Extreme | Streak | Turn
Standalone = PartMove | Shares | VoteResult | SinceBaseline | Expectation | Outlook
"""The facts that have a sentence of their own."""
Detail = Value | Change | Versus | Rank | History | Standalone


@dataclass(frozen=True, slots=True)
class Fact:
    """`weight` is the editorial weight: how much this kind of fact matters, whatever its size."""

    figure: Figure
    detail: Detail
    outlierness: float
    weight: float

    def weighted(self, factor: float) -> "Fact":
        return Fact(self.figure, self.detail, self.outlierness, self.weight * factor)

    @property
    def id(self) -> str:
        """The same in every run, and in every version of the table."""
        match self.detail:
            case Value():
                return figure_id(self.figure)
            case Change(basis=basis):
                aspect = basis.value
            case Versus(other):
                aspect = _digest(other.area.code)
            case Shares(parts=parts) as shares:
                breakdown = "" if shares.are_areas else parts[0].indicator.series.breakdown
                aspect = f"shares{_digest(breakdown)}"
            case _:
                aspect = type(self.detail).__name__.lower()
        return f"{figure_id(self.figure)}-{aspect}"

    @property
    def other(self) -> Figure | None:
        """The second figure that a change or a comparison states."""
        other: Figure | None = getattr(self.detail, "other", None)
        return other

    @property
    def compares_areas(self) -> bool:
        is_rank = isinstance(self.detail, Rank) and not self.detail.other_series
        return is_rank or isinstance(self.detail, Versus)

    @property
    def is_remark(self) -> bool:
        """Whether it is a superlative that follows its figure: ", the highest since May"."""
        return isinstance(self.detail, History | Rank) and not self.compares_areas

    @property
    def is_offset(self) -> bool:
        return isinstance(self.detail, PartMove) and self.detail.is_offset

    @property
    def difference(self) -> float:
        return round(self.figure.value - (self.other or self.figure).value, PRECISION)

    @property
    def support(self) -> list[Figure]:
        """Every figure needed to verify the fact, its own first."""
        figure = self.figure
        match self.detail:
            case Peak(since=since):
                return [figure.at(column) for column in range(figure.column, since.column - 1, -1)]
            case Shares(whole, _, rests_on):
                return [figure, whole, *rests_on]
            case Change(other) | Versus(other) | SinceBaseline(other):
                return [figure, other]
            case Outlook(other, last):
                return [figure, other, *filter(None, [last])]
            case PartMove(rests_on=rests_on) | VoteResult(rests_on=rests_on):
                return [figure, *rests_on]
            case Rank(other_series=other_series) if other_series:
                return [figure, *other_series]
            case Rank():
                values = figure.indicator.ranked[:, figure.column]
                rows = np.argsort(-values, kind="stable")[: self.detail.among]
                return [figure, *(figure.of(int(row)) for row in rows if row != figure.row)]
            case Extreme(since=since) | Streak(since=since) | Turn(since=since):
                # The earlier move of a turn in a rate or a level is itself a difference.
                is_difference = isinstance(self.detail, Turn) and not figure.indicator.is_growth
                columns = range(figure.column, since.column - is_difference - 1, -1)
                return [figure.at(column) for column in columns]
        return [figure]


def series_key(series_id: str) -> str:
    """The prefix of the ids of all facts about a series."""
    return _digest(series_id)


def figure_id(figure: Figure) -> str:
    indicator = figure.indicator
    place = f"{indicator.basis} {figure.area.code} {figure.period.ordinal}"
    return series_key(indicator.series.id) + _digest(place)


def _digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=4).hexdigest()
