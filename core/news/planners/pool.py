"""The pool: the checked facts that a report may tell. Every planner and the editor choose from it.

A fact's key is `Fact.id`. Its `Angle` says what it does in a story, and is the same in any area.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from core.news.brief import Brief
from core.news.facts import context, elections, shares
from core.news.facts.fact import (
    Change,
    Expectation,
    Fact,
    History,
    Outlook,
    PartMove,
    Shares,
    SinceBaseline,
    Standalone,
    Value,
    VoteResult,
    figure_id,
)
from core.news.facts.finder import FactFinder
from core.news.facts.indicators import Figure
from core.news.facts.newsworthiness import CandidateFact, recency
from core.news.facts.parts import what_moved
from core.news.facts.scope import ReportScope
from core.news.facts.topics import Topic

Pool = Mapping[str, CandidateFact]
"""By key, in the order of `Angle`."""
Candidates = Sequence[CandidateFact]

_BREAKDOWNS, _MEASURES, _PARTS, _FOREMOST = 2, 5, 3, 3
"""How many breakdowns, other measures and parts the pool has, besides those of the outline."""
_SAYS_NO_VALUE = PartMove | Shares | SinceBaseline | Expectation | Outlook


class Angle(StrEnum):
    LEAD = "the main figure"
    PARTS = "its parts"
    MEASURES = "other measures"
    ABROAD = "other areas"
    CONTEXT = "the longer view"


def angle_of(fact: Fact, lead: Figure) -> Angle:
    series, main = fact.figure.indicator.series, lead.indicator.series
    if isinstance(fact.detail, Shares):
        return Angle.ABROAD if fact.detail.are_areas else Angle.PARTS
    if fact.compares_areas or fact.figure.row != lead.row:
        return Angle.ABROAD
    if isinstance(fact.detail, SinceBaseline | Outlook):
        return Angle.CONTEXT
    if series.subject == main.subject:
        return Angle.LEAD
    is_part = isinstance(fact.detail, PartMove | VoteResult) or _is_part(fact.figure, lead)
    return Angle.PARTS if is_part else Angle.MEASURES


@dataclass(frozen=True, slots=True)
class FactSource:
    """A brief's facts with their scores, less those that it drops."""

    finder: FactFinder
    scope: ReportScope
    brief: Brief

    def current(self, topic: Topic) -> list[CandidateFact]:
        """The topic's facts at home for its latest period, the best on its main figure first."""
        facts = self.finder.core(topic, self.scope.focus, self.scope.topics[topic])
        scored = best_first(self.scored(fact for fact in facts if not fact.compares_areas))
        main = topic.main_figure(each.fact.figure for each in scored) if scored else None
        return sorted(scored, key=lambda each: each.fact.figure != main)

    def asked_for(self, topic: Topic, lead: Figure) -> list[CandidateFact]:
        """The user's expected value and baseline, and the table's forecasts."""
        brief, scope = self.brief, self.scope
        facts = [] if brief.period else list(context.outlook(lead))
        if topic is (scope.lead or topic) and not (brief.themes and not scope.lead):
            facts += context.since_baseline(topic, lead)
            if brief.uses_expectation and not brief.period and lead.period == scope.asked:
                facts += context.expectation(topic, lead)
        return self.scored(reversed(facts))

    def longer_view(self, lead: Figure) -> list[CandidateFact]:
        topic = self.finder.topic_of.get(lead.indicator.series.id)
        return self.scored(
            [*context.longer_view(topic, lead), *context.peak(lead)] if topic else ()
        )

    def shares(self, lead: Figure) -> list[CandidateFact]:
        return self.scored(islice(shares.of_categories(lead, self.finder.topic_of), _BREAKDOWNS))

    def breakdowns(self, lead: Candidates) -> Iterator[list[CandidateFact]]:
        """What moved the main figure of these facts, for each breakdown, the best first."""
        change = main_change(lead)
        before = change.fact.other if change else None
        return map(self.scored, what_moved(lead[0].fact.figure, before, self.finder.topic_of))

    def pool(self, outlined: Candidates, current: Mapping[Topic, Candidates]) -> Pool:
        """`outlined` has the lead first, and `current` the most prominent topic."""
        lead = outlined[0].fact.figure
        own = next((facts for facts in current.values() if facts[0].fact.figure == lead), ())
        breakdowns = islice(self.breakdowns(own), _BREAKDOWNS) if own else ()
        more = [*own, *(each for moves in breakdowns for each in moves)]
        if isinstance(outlined[0].fact.detail, VoteResult):
            more += self.scored(elections.results(self.finder.parties, lead.row, lead.period))
        elif not self.brief.themes:
            more += self.shares(lead)
            more += _beside(lead, [facts for facts in current.values() if facts is not own], more)
        by_key: dict[str, CandidateFact] = {}
        for each in (*outlined, *more, *self.longer_view(lead)):
            by_key.setdefault(each.fact.id, each)
        angles = list(Angle)
        return dict(sorted(by_key.items(), key=lambda p: angles.index(angle_of(p[1].fact, lead))))

    def scored(self, facts: Iterable[Fact]) -> list[CandidateFact]:
        kept = [fact for fact in facts if not self._is_dropped(fact)]
        figures = {fact.figure for fact in kept}
        recencies = {figure: recency(figure, self.scope.period) for figure in figures}
        return [
            CandidateFact(fact, fact.figure.row == self.scope.focus, recencies[fact.figure])
            for fact in kept
        ]

    def _is_dropped(self, fact: Fact) -> bool:
        """Dropping a value drops every fact that would state it, or is computed from it."""
        if not self.brief.dropped:
            return False
        since = fact.detail.since if isinstance(fact.detail, History) else None
        last = fact.detail.last if isinstance(fact.detail, Outlook) else None
        figures = [figure for figure in (fact.figure, fact.other, since, last) if figure]
        stated = (figure_id(each) for figure in figures for each in (figure, *figure.cited))
        return not self.brief.dropped.isdisjoint([fact.id, *stated])


def best_first(candidates: Iterable[CandidateFact]) -> list[CandidateFact]:
    return sorted(candidates, key=lambda candidate: -candidate.newsworthiness)


def main_change(current: Candidates) -> CandidateFact | None:
    """The main figure's change on the period before or, if that is seasonal, on the year."""
    own = (each for each in current if each.fact.figure == current[0].fact.figure)
    changes = {c.fact.detail.other.column: c for c in own if isinstance(c.fact.detail, Change)}
    return changes[max(changes)] if changes else None


def premise(fact: Fact, pool: Pool) -> CandidateFact | None:
    """What a reader must have been told first: the move that a part explains, or what was expected.

    A `Value` is told by any fact about its figure.
    """
    if isinstance(fact.detail, Expectation):
        return pool.get(figure_id(fact.figure))
    if not isinstance(part := fact.detail, PartMove):
        return None
    if part.whole.indicator.is_growth or not part.other:
        return pool.get(figure_id(part.whole))
    changes = (c for c in pool.values() if isinstance(c.fact.detail, Change))
    own = (c for c in changes if c.fact.figure == part.whole)
    return next((c for c in own if c.fact.other and c.fact.other.period == part.other.period), None)


def tells(told: Fact, fact: Fact) -> bool:
    if isinstance(fact.detail, Value) and not isinstance(told.detail, _SAYS_NO_VALUE):
        return told.figure == fact.figure
    return told.id == fact.id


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


def _beside(lead: Figure, topics: Sequence[Candidates], told: Candidates) -> list[CandidateFact]:
    """The main figures of the leading measures and parts, and the milestones of what moved."""
    movers = {each.fact.figure.indicator.series.subject for each in told}
    recent = [facts for facts in topics if facts[0].fact.figure.period == lead.period]
    parts = [facts for facts in recent if _is_part(facts[0].fact.figure, lead)]
    measures = [facts for facts in recent if not _is_part(facts[0].fact.figure, lead)]
    moved = [facts for facts in parts if facts[0].fact.figure.indicator.series.subject in movers]
    chosen = [*measures[:_MEASURES], *parts[:_PARTS], *_foremost(measures)]
    chosen += [] if lead.indicator.series.is_sum else _foremost(parts)  # A sum has its shares.
    found = [c for facts in chosen for c in _on_main_figure(facts)]
    return found + [c for facts in moved for c in _on_main_figure(facts) if c.fact.is_remark]


def _foremost(topics: Sequence[Candidates]) -> list[Candidates]:
    """Those that the publisher lists first, which are its main ones, however they moved."""
    if not topics:
        return []
    places = {s.id: n for n, s in enumerate(topics[0][0].fact.figure.indicator.table.series)}
    return sorted(topics, key=lambda t: places[t[0].fact.figure.indicator.series.id])[:_FOREMOST]


def _on_main_figure(facts: Candidates) -> Iterator[CandidateFact]:
    """With the milestones of its level, which are told in the same sentence."""
    main = facts[0].fact.figure
    for each in facts:
        if each.fact.figure == main or (each.fact.figure in main.sources and each.fact.is_remark):
            yield each


def _is_part(figure: Figure, lead: Figure) -> bool:
    """The lead's whole may be published as an index and as growth, each with parts of its own."""
    whole = figure.indicator.table.series_by_id(figure.indicator.series.whole)
    return bool(whole and whole.subject == lead.indicator.series.subject)
