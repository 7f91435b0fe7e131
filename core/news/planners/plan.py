"""A plan: paragraphs of facts from the pool, as a planner or an editor has arranged them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from math import prod
from typing import Protocol

from core.errors import KinwordError
from core.news.facts.fact import Fact
from core.news.facts.newsworthiness import CandidateFact
from core.news.planners.outline import Outline
from core.news.planners.pool import premise, tells
from core.news.report import Story


class FactRole(StrEnum):
    NUCLEUS = "nucleus"
    BACKGROUND = "background"
    PINNED = "pinned"
    SATELLITE = "satellite"


@dataclass(frozen=True, slots=True)
class Choice:
    """A candidate with a planner's score factors. Those that the planner does not use are None."""

    candidate: CandidateFact
    role: FactRole = FactRole.SATELLITE
    similarity: float | None = None
    penalty: float | None = None
    neural_weight: float | None = None
    runners_up: "tuple[Choice, ...]" = ()

    @property
    def fact(self) -> Fact:
        return self.candidate.fact

    @property
    def score(self) -> float:
        factors = (self.candidate.newsworthiness, self.similarity, self.penalty, self.neural_weight)
        return prod(factor for factor in factors if factor is not None)


@dataclass(frozen=True, slots=True)
class Plan:
    planner: str
    outline: Outline
    paragraphs: tuple[tuple[Choice, ...], ...]
    probabilities: Mapping[str, float] = field(default_factory=dict)
    """By key, if a network made the plan: each fact's chance of coming next, at its best."""

    @property
    def choices(self) -> dict[str, Choice]:
        """By key, in the order chosen."""
        return {choice.fact.id: choice for each in self.paragraphs for choice in each}

    @property
    def keys(self) -> Story:
        return tuple(tuple(choice.fact.id for choice in each) for each in self.paragraphs)


class Planner(Protocol):
    @property
    def name(self) -> str: ...

    def plan(self, outline: Outline) -> Plan: ...


def arranged(outline: Outline, story: Story, planner: str) -> Plan:
    """The plan that tells these facts, each once. Keys that the pool lacks are left out.

    A fact that needs another before it, as a part needs its total's move, brings that along.
    """
    told: list[Fact] = []
    paragraphs = []
    for keys in story:
        paragraph: list[Choice] = []
        for candidate in filter(None, map(outline.pool.get, keys)):
            needed = premise(candidate.fact, outline.pool)
            if needed and not any(tells(fact, needed.fact) for fact in told):
                paragraph.append(Choice(needed, FactRole.BACKGROUND))
                told.append(needed.fact)
            if candidate.fact not in told:
                is_pinned = candidate.fact.id in outline.brief.pinned
                role = FactRole.PINNED if is_pinned else FactRole.SATELLITE
                paragraph.append(Choice(candidate, role if paragraph else FactRole.NUCLEUS))
                told.append(candidate.fact)
        paragraphs.append(tuple(paragraph))
    if not told:
        raise KinwordError("The draft has no facts left. Add one.")
    return Plan(planner, outline, tuple(filter(None, paragraphs)))
