"""What all planners start from: each paragraph's theme, nucleus and candidate satellites."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.facts.fact import Change, Fact, Value, Versus, figure_id, series_key
from core.news.facts.finder import Finder
from core.news.facts.indicators import Basis, Figure
from core.news.facts.newsworthiness import Candidate, recency
from core.news.facts.setting import Setting, settle
from core.news.facts.topics import Topic
from core.news.planners.nuclei import by_prominence, running_order

_CANDIDATES = 20
"""The most candidates from the core set, and again from the expanded set."""
_ASIDES = 2
_TRIVIA = 0.13
"""No planner is offered a fact that is less newsworthy than this, for a nucleus of full weight."""


@dataclass(frozen=True, slots=True)
class Section:
    topic: Topic
    nucleus: Candidate
    background: tuple[Candidate, ...]
    """The change in the nucleus's figure, which no report goes without."""
    pinned: tuple[Candidate, ...]
    candidates: tuple[Candidate, ...]
    """The most newsworthy first."""


@dataclass(frozen=True, slots=True)
class Outline:
    brief: Brief
    setting: Setting
    sections: tuple[Section, ...]


def outline(finder: Finder, brief: Brief) -> Outline:
    """Choose the nuclei as in Soisalon-Soininen 2023, 6.4.1: the best core fact of a new theme."""
    setting = settle(finder, brief)
    desk = _Desk(finder, setting, brief)
    current = {topic: facts for topic in setting.topics if (facts := desk.current(topic))}
    if not current:
        raise KinwordError("Every fact has been dropped. Restore one, or choose other themes.")
    queue = by_prominence({topic: candidates[0] for topic, candidates in current.items()})
    told = running_order(queue, setting, brief)
    untold = [topic for topic in queue if topic not in told]
    sections: list[Section] = []
    for topic in told:
        is_first_of_theme = all(each.topic.theme != topic.theme for each in sections)
        kin = [current[t] for t in untold if is_first_of_theme and t.theme == topic.theme]
        sections.append(desk.section(topic, current[topic], kin, above=sections))
    for topic in untold:
        placed = {candidate.fact.id for section in sections for candidate in section.pinned}
        if _may_hold(topic, brief.pinned - placed):
            section = desk.section(topic, current[topic], [], above=sections)
            sections += [section] if section.pinned else []
    return Outline(brief, setting, tuple(sections))


@dataclass(frozen=True, slots=True)
class _Desk:
    finder: Finder
    setting: Setting
    brief: Brief

    def current(self, topic: Topic) -> list[Candidate]:
        """The topic's core facts for its latest period, the best first."""
        setting = self.setting
        return self._scored(
            self.finder.core(topic, setting.focus, setting.topics[topic], setting.peers)
        )

    def section(
        self,
        topic: Topic,
        current: Sequence[Candidate],
        kin: Sequence[Sequence[Candidate]],
        *,
        above: Sequence[Section],
    ) -> Section:
        """`kin` are the current facts of the theme's topics that have no paragraph."""
        nucleus, focus = current[0], self.setting.focus
        lead = nucleus.fact.figure
        before = lead.period.shifted(-lead.indicator.step)
        earlier = self.finder.core(topic, focus, before, {})
        # Last month's change is superseded by this month's.
        own = [*(c.fact for c in current[1:]), *(f for f in earlier if f.other is None)]
        if above and self.brief.reference is None:
            # A reference country that nobody asked for is needed once at most.
            own = [fact.weighted(0.3) if _is_versus_country(fact) else fact for fact in own]
        core = self._scored([*_beside(lead, own), *self._asides(lead, kin)])
        others = (f for at in (lead.period, before) for f in self.finder.expanded(topic, focus, at))
        expanded = self._scored(_beside(lead, _with_fresh_faces(others, above)))
        capped = _best_first([*core[:_CANDIDATES], *_one_a_figure(expanded)[:_CANDIDATES]])
        least = _TRIVIA * min(1, nucleus.fact.weight)
        return Section(
            topic,
            nucleus,
            background=tuple(c for c in core if _is_background(c.fact, lead))[:1],
            pinned=tuple(c for c in (nucleus, *core, *expanded) if self._is_pinned(c.fact)),
            candidates=tuple(c for c in capped if c.newsworthiness >= least),
        )

    def _asides(self, lead: Figure, kin: Sequence[Sequence[Candidate]]) -> list[Fact]:
        """One bare value each from the next best topics, over the lead's span if possible."""
        asides: list[Fact] = []
        for candidates in kin:
            facts = (each.fact for each in candidates if each.fact.figure.period == lead.period)
            alike = (fact for fact in facts if fact.figure.indicator.kind is lead.indicator.kind)
            values = [fact for fact in alike if isinstance(fact.detail, Value)]
            values.sort(key=lambda fact: fact.figure.indicator.basis is not lead.indicator.basis)
            if values and (len(asides) < _ASIDES or self._is_pinned(values[0])):
                asides.append(values[0].weighted(0.8))
        return asides

    def _scored(self, facts: Iterable[Fact]) -> list[Candidate]:
        kept = [fact for fact in facts if not self._is_dropped(fact)]
        figures = {fact.figure for fact in kept}
        recencies = {figure: recency(figure, self.setting.period) for figure in figures}
        return _best_first(
            Candidate(fact, fact.figure.row == self.setting.focus, recencies[fact.figure])
            for fact in kept
        )

    def _is_pinned(self, fact: Fact) -> bool:
        return bool(self.brief.pinned) and fact.id in self.brief.pinned

    def _is_dropped(self, fact: Fact) -> bool:
        """Dropping a value drops every fact that would state it."""
        if not self.brief.dropped:
            return False
        stated = (figure_id(figure) for figure in (fact.figure, fact.other) if figure)
        return not self.brief.dropped.isdisjoint([fact.id, *stated])


def _best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.newsworthiness)


def _one_a_figure(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Another area gets one fact at most, so only its best is offered."""
    best: dict[Figure, Candidate] = {}
    for candidate in candidates:
        best.setdefault(candidate.fact.figure, candidate)
    return list(best.values())


def _may_hold(topic: Topic, ids: frozenset[str]) -> bool:
    keys = tuple(series_key(indicator.series.id) for indicator in topic.indicators) if ids else ()
    return any(fact_id.startswith(keys) for fact_id in ids)


def _beside(lead: Figure, facts: Iterable[Fact]) -> Iterator[Fact]:
    """A paragraph on the annual rise wants the aggregate's, and has less room for the monthly."""
    for fact in facts:
        if fact.figure.indicator is not lead.indicator:
            is_own = fact.figure.row == lead.row and fact.other is None
            yield fact.weighted(0.7 if is_own else 0.35)
        elif isinstance(fact.detail, Versus) and not _is_versus_country(fact):
            yield fact.weighted(1.5)
        else:
            yield fact


def _with_fresh_faces(facts: Iterable[Fact], above: Sequence[Section]) -> Iterator[Fact]:
    """The area that stands out in one paragraph should not be the example in all of them."""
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
