"""A plan: paragraphs of facts from the pool, as a planner or an editor has arranged them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import prod
from typing import Protocol

from core.errors import KinwordError
from core.news.facts.fact import Expectation, Fact, SinceBaseline, Standalone, Value
from core.news.facts.newsworthiness import CandidateFact
from core.news.planners.outline import Outline, Section
from core.news.planners.pool import premise, tells

_MIN_FACTS = 3
_MIN_SCORE = 0.2
_MIN_SHARE_OF_NUCLEUS = 0.2
"""The stopping rule: from the thesis (6.4.1), with `_MIN_SCORE` from its author's program."""
_RUNNERS_UP = 3

Story = tuple[tuple[str, ...], ...]
"""A plan as it is stored: paragraphs of facts' keys."""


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


Scoring = Callable[[CandidateFact, Sequence[CandidateFact]], Choice]
"""Scores a candidate as the next after those chosen so far, of which the first is the nucleus."""


class Planner(Protocol):
    @property
    def name(self) -> str: ...

    def scoring(self, candidates: Sequence[CandidateFact]) -> Scoring:
        """How to score one paragraph's candidates, which come the most newsworthy first."""


@dataclass(frozen=True, slots=True)
class Plan:
    planner: str
    outline: Outline
    paragraphs: tuple[tuple[Choice, ...], ...]

    @property
    def keys(self) -> Story:
        return tuple(tuple(choice.fact.id for choice in each) for each in self.paragraphs)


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


def plan(outline: Outline, planner: Planner) -> Plan:
    """Add satellites until a paragraph is full or none is good enough (the thesis's 6.4.1)."""
    paragraphs = (_fill(section, planner, outline.brief.length) for section in outline.sections)
    return Plan(planner.name, outline, tuple(paragraphs))


def repeats(candidate: CandidateFact, told: Fact) -> bool:
    """Whether the candidate would say again what a fact of the same paragraph has said."""
    fact = candidate.fact
    if isinstance(fact.detail, Standalone) or isinstance(told.detail, Standalone):
        return fact == told
    if fact.figure == told.figure:
        is_said = isinstance(fact.detail, Value) or fact.detail == told.detail
        return is_said or (fact.is_remark and told.is_remark) or not candidate.is_core
    if fact.figure == told.other or (fact.other and fact.other in (told.figure, told.other)):
        return True
    if candidate.is_core:
        # One superlative is enough for a subject.
        subjects = {each.figure.indicator.series.subject for each in (fact, told)}
        return fact.is_remark and told.is_remark and len(subjects) == 1
    return fact.figure.row in (told.figure.row, (told.other or told.figure).row)


def _fill(section: Section, planner: Planner, length: int) -> tuple[Choice, ...]:
    chosen = [Choice(section.nucleus, FactRole.NUCLEUS)]
    for candidate in section.pinned:
        if _is_new(candidate, chosen):
            chosen.append(Choice(candidate, FactRole.PINNED))
    for candidate in section.background:
        is_asked_for = isinstance(candidate.fact.detail, Expectation | SinceBaseline)
        if _is_new(candidate, chosen) and (len(chosen) < length or is_asked_for):
            chosen.append(Choice(candidate, FactRole.BACKGROUND))
    length = min(length, section.most or length)
    candidates = [candidate for candidate in section.candidates if _is_new(candidate, chosen)]
    score = planner.scoring(candidates)
    threshold = max(_MIN_SCORE, _MIN_SHARE_OF_NUCLEUS * chosen[0].score)
    while candidates and len(chosen) < length:
        so_far = [choice.candidate for choice in chosen]
        best, *rest = sorted((score(c, so_far) for c in candidates), key=lambda c: -c.score)
        if best.score == 0 or (len(chosen) >= _MIN_FACTS and best.score < threshold):
            break
        chosen.append(replace(best, runners_up=tuple(rest[:_RUNNERS_UP])))
        candidates = [candidate for candidate in candidates if not repeats(candidate, best.fact)]
    return tuple(chosen)


def _is_new(candidate: CandidateFact, chosen: Sequence[Choice]) -> bool:
    return not any(repeats(candidate, choice.fact) for choice in chosen)
