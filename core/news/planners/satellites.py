"""Filling an outline's sections with satellites, as the thesis's planners do (its 6.4.1)."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from core.news.facts.fact import Expectation, SinceBaseline
from core.news.facts.newsworthiness import CandidateFact
from core.news.planners.outline import Outline, Section
from core.news.planners.plan import Choice, FactRole, Plan
from core.news.planners.pool import repeats

_MIN_FACTS = 3
_MIN_SCORE = 0.2
_MIN_SHARE_OF_NUCLEUS = 0.2
"""The stopping rule: from the thesis (6.4.1), with `_MIN_SCORE` from its author's program."""
_RUNNERS_UP = 3

Scoring = Callable[[CandidateFact, Sequence[CandidateFact]], Choice]
"""Scores a candidate as the next after those chosen so far, of which the first is the nucleus."""


@dataclass(frozen=True)
class SatellitePlanner(ABC):
    """These planners differ only in how they score satellites."""

    name: str

    @abstractmethod
    def scoring(self, candidates: Sequence[CandidateFact]) -> Scoring:
        """How to score one paragraph's candidates, which come the most newsworthy first."""

    def plan(self, outline: Outline) -> Plan:
        """A paragraph for each section: satellites until it is full or none is good enough."""
        paragraphs = (_fill(section, self, outline.brief.length) for section in outline.sections)
        return Plan(self.name, outline, tuple(paragraphs))


def _fill(section: Section, planner: SatellitePlanner, length: int) -> tuple[Choice, ...]:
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
