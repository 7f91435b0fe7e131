"""How much a fact matters to one report."""

from dataclasses import dataclass

from core.news.facts.fact import Fact
from core.news.facts.indicators import Figure
from core.tables.periods import Period

_ORDINARY = 0.25
"""The interest of a figure that is no outlier at all. An outlier adds less than 1."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A fact as it stands to one report. The core set is about the focus area."""

    fact: Fact
    is_core: bool
    recency: float

    @property
    def newsworthiness(self) -> float:
        """Outlierness saturates, so that one runaway country does not take over every report."""
        interest = _ORDINARY + self.fact.outlierness / (1 + self.fact.outlierness)
        return interest * self.fact.weight * self.recency


def recency(figure: Figure, reported: Period) -> float:
    """1 / (age + 1)², where age counts the series' own periods that have ended since."""
    now = Period.containing(reported.end, figure.period.frequency)
    ended = now.ordinal - (now.end > reported.end)
    return 1 / (max(0, ended - figure.period.ordinal) / figure.indicator.step + 1) ** 2
