"""Filling an outline with satellites. Planners differ only in how they score them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol

from core.news.facts.fact import Fact, History, Value
from core.news.facts.newsworthiness import Candidate
from core.news.planners.outline import Outline, Section

_FEWEST_FACTS = 3
_LEAST_SCORE = 0.2
_LEAST_SHARE_OF_NUCLEUS = 0.2
_RUNNERS_UP = 3


class Role(StrEnum):
    NUCLEUS = "nucleus"
    BACKGROUND = "background"
    PINNED = "pinned"
    SATELLITE = "satellite"


@dataclass(frozen=True, slots=True)
class Choice:
    """A candidate with a planner's factors. A factor is None if the planner has no such thing."""

    candidate: Candidate
    role: Role = Role.SATELLITE
    similarity: float | None = None
    penalty: float | None = None
    neural_weight: float | None = None
    runners_up: "tuple[Choice, ...]" = ()

    @property
    def fact(self) -> Fact:
        return self.candidate.fact

    @property
    def score(self) -> float:
        score = self.candidate.newsworthiness
        for factor in (self.similarity, self.penalty, self.neural_weight):
            score *= 1 if factor is None else factor
        return score


Scoring = Callable[[Candidate, Sequence[Candidate]], Choice]
"""Scores a candidate as the next after those chosen so far, of which the first is the nucleus."""


class Planner(Protocol):
    @property
    def name(self) -> str: ...

    def scoring(self, candidates: Sequence[Candidate]) -> Scoring:
        """How to score one paragraph's candidates, which come the most newsworthy first."""


@dataclass(frozen=True, slots=True)
class Plan:
    planner: str
    outline: Outline
    paragraphs: tuple[tuple[Choice, ...], ...]
    """One for each of the outline's sections, its nucleus first."""


def plan(outline: Outline, planner: Planner) -> Plan:
    """Add satellites until a paragraph is full or none is good enough (the thesis's 6.4.1)."""
    paragraphs = (_fill(section, planner, outline.brief.length) for section in outline.sections)
    return Plan(planner.name, outline, tuple(paragraphs))


def repeats(candidate: Candidate, told: Fact) -> bool:
    """Whether the candidate would say again what a fact of the same paragraph has said."""
    fact = candidate.fact
    if fact.figure == told.figure:
        both_history = isinstance(fact.detail, History) and isinstance(told.detail, History)
        is_said = isinstance(fact.detail, Value) or fact.detail == told.detail
        return is_said or both_history or not candidate.is_core
    if fact.figure == told.other or (fact.other and fact.other in (told.figure, told.other)):
        return True
    if candidate.is_core:
        # Last month's place or record, after this month's, is the same news again.
        is_same_series = fact.figure.indicator is told.figure.indicator
        return (
            is_same_series
            and fact.figure.row == told.figure.row
            and (type(fact.detail) is type(told.detail))
        )
    return fact.figure.row in (told.figure.row, (told.other or told.figure).row)


def _fill(section: Section, planner: Planner, length: int) -> tuple[Choice, ...]:
    chosen = [Choice(section.nucleus, Role.NUCLEUS)]
    for role, given in ((Role.PINNED, section.pinned), (Role.BACKGROUND, section.background)):
        for candidate in given:
            if _is_new(candidate, chosen) and (role is Role.PINNED or len(chosen) < length):
                chosen.append(Choice(candidate, role))
    candidates = [candidate for candidate in section.candidates if _is_new(candidate, chosen)]
    score = planner.scoring(candidates)
    least = max(_LEAST_SCORE, _LEAST_SHARE_OF_NUCLEUS * chosen[0].score)
    while candidates and len(chosen) < length:
        so_far = [choice.candidate for choice in chosen]
        best, *rest = sorted((score(c, so_far) for c in candidates), key=lambda c: -c.score)
        if best.score == 0 or (len(chosen) >= _FEWEST_FACTS and best.score < least):
            break
        chosen.append(replace(best, runners_up=tuple(rest[:_RUNNERS_UP])))
        candidates = [candidate for candidate in candidates if not repeats(candidate, best.fact)]
    return tuple(chosen)


def _is_new(candidate: Candidate, chosen: Sequence[Choice]) -> bool:
    return not any(repeats(candidate, choice.fact) for choice in chosen)
