"""What all planners start from: each paragraph's theme, nucleus and candidate satellites."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.facts.fact import Change, Fact, History, Value, Versus, figure_id, series_key
from core.news.facts.finder import FactFinder
from core.news.facts.indicators import Basis, Figure
from core.news.facts.newsworthiness import CandidateFact, recency
from core.news.facts.scope import ReportScope, resolve_scope
from core.news.facts.topics import Topic

_CANDIDATES = 20
"""The most candidates from each of the core and expanded sets. It bounds the encoder's work."""
_ASIDES = 2
"""The most values of related topics in a paragraph. This and the four below are judgements."""
_MIN_NEWSWORTHINESS = 0.13
"""The threshold for a candidate. It is scaled down for a nucleus whose weight is under 1."""
_MIN_RECENCY = 0.1
"""The recency of a topic that lags by more than two periods."""
_MAX_CORRELATION = 0.85
"""A topic whose changes correlate above this with a chosen topic's is put off as redundant."""
_CORRELATION_PERIODS = 36
_Facts = Sequence[CandidateFact]


@dataclass(frozen=True, slots=True)
class Section:
    topic: Topic
    nucleus: CandidateFact
    background: tuple[CandidateFact, ...]
    """The change in the nucleus's figure, which no report goes without."""
    pinned: tuple[CandidateFact, ...]
    candidates: tuple[CandidateFact, ...]
    """The most newsworthy first."""


@dataclass(frozen=True, slots=True)
class Outline:
    brief: Brief
    scope: ReportScope
    sections: tuple[Section, ...]


def outline(finder: FactFinder, brief: Brief) -> Outline:
    """Choose the nuclei as in Soisalon-Soininen 2023, 6.4.1: the best core fact of a new theme."""
    scope = resolve_scope(finder, brief)
    builder = _SectionBuilder(finder, scope, brief)
    current = {topic: facts for topic in scope.topics if (facts := builder.current(topic))}
    if not current:
        raise KinwordError("Every fact has been dropped. Restore one, or choose other themes.")
    queue = _by_prominence({topic: candidates[0] for topic, candidates in current.items()})
    told = _paragraph_order(queue, scope, brief)
    untold = [topic for topic in queue if topic not in told]
    sections: list[Section] = []
    for topic in told:
        is_first_of_theme = all(each.topic.theme != topic.theme for each in sections)
        related = [current[t] for t in untold if is_first_of_theme and t.theme == topic.theme]
        sections.append(builder.section(topic, current[topic], related, above=sections))
    for topic in untold:
        placed = {candidate.fact.id for section in sections for candidate in section.pinned}
        if _may_hold(topic, brief.pinned - placed):
            section = builder.section(topic, current[topic], [], above=sections)
            sections += [section] if section.pinned else []
    return Outline(brief, scope, tuple(sections))


@dataclass(frozen=True, slots=True)
class _SectionBuilder:
    finder: FactFinder
    scope: ReportScope
    brief: Brief

    def current(self, topic: Topic) -> list[CandidateFact]:
        """The topic's core facts for its latest period, the best first."""
        scope = self.scope
        return self._scored(self.finder.core(topic, scope.focus, scope.topics[topic], scope.peers))

    def section(
        self, topic: Topic, current: _Facts, related: Sequence[_Facts], *, above: Sequence[Section]
    ) -> Section:
        """`related` are the current facts of the theme's topics that have no paragraph."""
        nucleus, focus = current[0], self.scope.focus
        lead = nucleus.fact.figure
        before = lead.period.shifted(-lead.indicator.step)
        earlier = self.finder.core(topic, focus, before, {})
        # Last month's change is superseded by this month's.
        own = [*(c.fact for c in current[1:]), *(f for f in earlier if f.other is None)]
        if above and self.brief.reference is None:
            # A reference country that nobody asked for is needed once at most.
            own = [fact.weighted(0.3) if _is_versus_country(fact) else fact for fact in own]
        core = self._scored([*_weighted_by_lead(lead, own), *self._asides(lead, related)])
        others = (f for at in (lead.period, before) for f in self.finder.expanded(topic, focus, at))
        expanded = self._scored(_weighted_by_lead(lead, _discount_repeated_areas(others, above)))
        capped = _best_first([*core[:_CANDIDATES], *_best_per_figure(expanded)[:_CANDIDATES]])
        threshold = _MIN_NEWSWORTHINESS * min(1, nucleus.fact.weight)
        return Section(
            topic,
            nucleus,
            background=tuple(c for c in core if _is_background(c.fact, lead))[:1],
            pinned=tuple(c for c in (nucleus, *core, *expanded) if self._is_pinned(c.fact)),
            candidates=tuple(c for c in capped if c.newsworthiness >= threshold),
        )

    def _asides(self, lead: Figure, related: Sequence[_Facts]) -> list[Fact]:
        """One plain value from each of the next best topics, over the lead's span if possible."""
        asides: list[Fact] = []
        for candidates in related:
            facts = (each.fact for each in candidates if each.fact.figure.period == lead.period)
            alike = (fact for fact in facts if fact.figure.indicator.kind is lead.indicator.kind)
            values = [fact for fact in alike if isinstance(fact.detail, Value)]
            values.sort(key=lambda fact: fact.figure.indicator.basis is not lead.indicator.basis)
            if values and (len(asides) < _ASIDES or self._is_pinned(values[0])):
                asides.append(values[0].weighted(0.8))
        return asides

    def _scored(self, facts: Iterable[Fact]) -> list[CandidateFact]:
        kept = [fact for fact in facts if not self._is_dropped(fact)]
        figures = {fact.figure for fact in kept}
        recencies = {figure: recency(figure, self.scope.period) for figure in figures}
        return _best_first(
            CandidateFact(fact, fact.figure.row == self.scope.focus, recencies[fact.figure])
            for fact in kept
        )

    def _is_pinned(self, fact: Fact) -> bool:
        return bool(self.brief.pinned) and fact.id in self.brief.pinned

    def _is_dropped(self, fact: Fact) -> bool:
        """Dropping a value drops every fact that would state it, or is computed from it."""
        if not self.brief.dropped:
            return False
        since = fact.detail.since if isinstance(fact.detail, History) else None
        figures = [figure for figure in (fact.figure, fact.other, since) if figure]
        stated = (figure_id(each) for figure in figures for each in (figure, *figure.sources))
        return not self.brief.dropped.isdisjoint([fact.id, *stated])


def _best_first(candidates: Iterable[CandidateFact]) -> list[CandidateFact]:
    return sorted(candidates, key=lambda candidate: -candidate.newsworthiness)


def _best_per_figure(candidates: _Facts) -> list[CandidateFact]:
    """Another area gets one fact at most, so only its best is offered."""
    best: dict[Figure, CandidateFact] = {}
    for candidate in candidates:
        best.setdefault(candidate.fact.figure, candidate)
    return list(best.values())


def _may_hold(topic: Topic, ids: frozenset[str]) -> bool:
    keys = tuple(series_key(indicator.series.id) for indicator in topic.indicators) if ids else ()
    return any(fact_id.startswith(keys) for fact_id in ids)


def _weighted_by_lead(lead: Figure, facts: Iterable[Fact]) -> Iterator[Fact]:
    """Boost the lead indicator's comparison with the aggregate, and discount other indicators."""
    for fact in facts:
        if fact.figure.indicator is not lead.indicator:
            is_own = fact.figure.row == lead.row and fact.other is None
            yield fact.weighted(0.7 if is_own else 0.35)
        elif isinstance(fact.detail, Versus) and not _is_versus_country(fact):
            yield fact.weighted(1.5)
        else:
            yield fact


def _discount_repeated_areas(facts: Iterable[Fact], above: Sequence[Section]) -> Iterator[Fact]:
    """Halve the weight of each area that was the best outside example in an earlier paragraph."""
    leaders = (next((c for c in each.candidates if not c.is_core), None) for each in above)
    seen = {leader.fact.figure.row for leader in leaders if leader}
    return (fact.weighted(0.5) if fact.figure.row in seen else fact for fact in facts)


def _is_versus_country(fact: Fact) -> bool:
    return isinstance(fact.detail, Versus) and not fact.detail.other.area.is_aggregate


def _is_background(fact: Fact, lead: Figure) -> bool:
    if isinstance(fact.detail, Change):
        return fact.figure == lead and fact.detail.basis is Basis.PERIOD
    is_its_growth = fact.figure.indicator.level is lead.indicator
    return is_its_growth and isinstance(fact.detail, Value) and fact.figure.period == lead.period


def _by_prominence(nuclei: Mapping[Topic, CandidateFact]) -> dict[Topic, CandidateFact]:
    """Topics by their nucleus's newsworthiness × prominence. Ties go to the larger figure."""

    def sort_key(topic: Topic) -> tuple[float, float]:
        nucleus = nuclei[topic]
        return nucleus.newsworthiness * topic.prominence, abs(nucleus.fact.figure.value)

    return {topic: nuclei[topic] for topic in sorted(nuclei, key=sort_key, reverse=True)}


def _paragraph_order(
    nuclei: Mapping[Topic, CandidateFact], scope: ReportScope, brief: Brief
) -> list[Topic]:
    """The topics that get a paragraph: a current one first, and the total first or second.

    A correlated topic, or a theme's second topic, is used only if nothing else is left.
    """
    current = (topic for topic in nuclei if scope.topics[topic] == scope.period)
    leads = (t for t in nuclei if t.is_headline and t.indicators[0].table.lead)
    told = [next(leads, None) or next(current, next(iter(nuclei)))]
    room = len(brief.themes) or brief.paragraphs
    recent = (topic for topic in nuclei if brief.themes or nuclei[topic].recency > _MIN_RECENCY)
    fresh = [topic for topic in recent if topic is not told[0]]
    total = next((topic for topic in (*told, *fresh) if topic.is_headline), None)
    for allows_correlated, allows_same_theme in ((False, False), (True, False), (False, True)):
        for topic in sorted(fresh, key=lambda each: each is not total):
            if len(told) >= room:
                return told
            if topic in told:
                continue
            figure, has_news = nuclei[topic].fact.figure, nuclei[topic].fact.outlierness > 0
            is_new = (allows_same_theme and has_news) or all(topic.theme != t.theme for t in told)
            is_wanted = is_new and (allows_correlated or not _is_correlated(figure, told))
            if topic is total or is_wanted:
                told.append(topic)
    return told


def _is_correlated(figure: Figure, told: list[Topic]) -> bool:
    own = _recent_changes(figure)
    others = (
        other
        for topic in told
        if topic.frequency is figure.period.frequency
        for other in topic.figures(figure.row, figure.period)
        if other.indicator.basis is figure.indicator.basis
    )
    return any(
        len(own) == len(moves) > 5
        and own.std() * moves.std() > 0
        and np.corrcoef(own, moves)[0, 1] > _MAX_CORRELATION
        for moves in map(_recent_changes, others)
    )


def _recent_changes(figure: Figure) -> NDArray[np.float64]:
    return np.diff(figure.indicator.values[figure.row, : figure.column + 1])[-_CORRELATION_PERIODS:]
