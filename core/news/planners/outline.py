"""What planners start from: the pool, and for the thesis's planners a section for each paragraph.

The sections follow an agency's order: the lead, what moved it, other themes, and other areas last.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.facts import elections, shares
from core.news.facts.fact import Extreme, Fact, History, PartMove, Value, Versus, series_key
from core.news.facts.finder import FactFinder
from core.news.facts.indicators import Figure
from core.news.facts.newsworthiness import CandidateFact
from core.news.facts.peers import Peers, peers_of
from core.news.facts.scope import ReportScope, resolve_scope
from core.news.facts.suspects import is_copy, is_suspect
from core.news.facts.topics import Topic
from core.news.planners.pool import Candidates, FactSource, Pool, best_first, main_change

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
_PLACES = 3
"""How many of an election's first places every plan gives."""
_DRIVERS, _PARAGRAPHS = 2, 3


@dataclass(frozen=True, slots=True)
class Section:
    topic: Topic
    nucleus: CandidateFact
    background: tuple[CandidateFact, ...]
    """What every plan gives with the nucleus, such as the change in its figure."""
    pinned: tuple[CandidateFact, ...]
    candidates: tuple[CandidateFact, ...]
    """The most newsworthy first."""
    most: int | None = None
    """The most facts, where the brief's length would stack superlatives."""

    @property
    def facts(self) -> tuple[CandidateFact, ...]:
        return self.nucleus, *self.background, *self.pinned, *self.candidates


@dataclass(frozen=True, slots=True)
class Outline:
    brief: Brief
    scope: ReportScope
    sections: tuple[Section, ...]
    peers: Peers
    pool: Pool
    """Every fact that a plan may tell, those of the sections among them."""

    @property
    def lead(self) -> Figure:
        """The table's main figure, with which the thesis's planners lead."""
        return self.sections[0].nucleus.fact.figure


def outline(finder: FactFinder, brief: Brief) -> Outline:
    scope = resolve_scope(finder, brief)
    builder = _SectionBuilder(finder, scope, brief)
    election = builder.election()
    # Each party is a topic, but the result has told them all.
    topics = (t for t in scope.topics if not (election and t.indicators[0].series.is_votes))
    if scope.lead and not (brief.themes or brief.pinned or brief.dropped):
        topics = (t for t in topics if t is scope.lead or t.is_near(scope.lead))
    current = _by_prominence({t: facts for t in topics if (facts := builder.current(t))})
    if not current and not election:
        raise KinwordError("Every fact has been dropped. Restore one, or choose other themes.")
    lead = election.topic if election else _first_topic(current, scope)
    if not (election or brief.themes):
        current = _with_news(current, lead, brief)
    room = len(brief.themes) or brief.paragraphs or _PARAGRAPHS
    has_room = not (election or brief.themes) and min(room, brief.length) > 1
    moved = builder.parts(current[lead], current) if has_room else None
    abroad, peers = builder.abroad(lead, (election.nucleus if election else current[lead][0]).fact)
    is_apart = bool(abroad) and not brief.themes and room > 1 + bool(moved)
    told = [lead, *(builder.topics_in(moved) if moved else ()), *([abroad.topic] if abroad else ())]
    untold = {t: facts for t, facts in current.items() if t not in told}
    if scope.lead and not brief.themes:
        untold = {t: facts for t, facts in untold.items() if _goes_with(t, lead, bool(moved))}
    others = _other_topics(untold, told, room - 1 - bool(moved) - is_apart, brief)
    asides = {topic: facts for topic, facts in untold.items() if topic not in others}

    def section(topic: Topic) -> Section:
        alike = [] if moved and topic is lead else [t for t in asides if t.theme == topic.theme]
        return builder.section(topic, current[topic], [asides.pop(other) for other in alike])

    first = election or builder.with_context(section(lead), has_parts=bool(moved))
    sections = [_joined(first, abroad) if abroad and not is_apart else first]
    sections += [*filter(None, [moved]), *map(section, others)]
    last = [abroad] if abroad and is_apart else []
    sections += builder.for_pins({t: current[t] for t in current if t is not lead}, sections + last)
    sections += last
    pool = builder.pool([each for section in sections for each in section.facts], current)
    return Outline(brief, scope, tuple(sections), peers, pool)


@dataclass(frozen=True, slots=True)
class _SectionBuilder(FactSource):
    def section(self, topic: Topic, current: Candidates, related: Sequence[Candidates]) -> Section:
        """`related` are the current facts of the theme's topics that have no paragraph."""
        nucleus = current[0]
        lead = nucleus.fact.figure
        own = _weighted_by_lead(lead, (each.fact for each in current[1:]))
        core = best_first(self.scored([*own, *self._asides(lead, related)]))
        change = main_change(current)
        return self._section(topic, nucleus, [change] if change else [], core)

    def with_context(self, section: Section, *, has_parts: bool) -> Section:
        """Add what the user asked for. Offer the longer view and shares if no parts follow."""
        topic, lead = section.topic, section.nucleus.fact.figure
        added = self.asked_for(topic, lead)
        longer = [] if has_parts else [*self.longer_view(lead), *self.shares(lead)[:1]]
        pins = (each for each in (*added, *longer) if self._is_pinned(each.fact))
        return replace(
            section,
            background=(*section.background, *added),
            pinned=(*section.pinned, *pins),
            candidates=tuple(best_first([*section.candidates, *longer])),
        )

    def parts(self, lead: Candidates, current: Mapping[Topic, Candidates]) -> Section | None:
        """What moved the lead. The satellites are milestones of other parts that moved with it."""
        figure, topic_of = lead[0].fact.figure, self.finder.topic_of
        moved = next(self.breakdowns(lead), [])
        if not moved or not isinstance(first := moved[0].fact.detail, PartMove) or first.is_offset:
            return None
        moved = [*moved[:_DRIVERS], *(each for each in moved[_DRIVERS:] if each.fact.is_offset)]
        told = {each.fact.figure.indicator.series.id for each in moved}
        parts = figure.indicator.table.parts_of(figure.indicator.series)
        breakdown = moved[0].fact.figure.indicator.series.breakdown
        others = (
            topic_of.get(s.id) for s in parts if s.id not in told and s.breakdown == breakdown
        )
        facts = (each for topic in others if topic for each in current.get(topic, ()))
        milestones = [each for each in facts if _is_milestone_with(each.fact, first)]
        topic = topic_of[moved[0].fact.figure.indicator.series.id]
        best = best_first([*milestones, *self.shares(figure)[:1]])[:_CANDIDATES]
        return self._section(topic, moved[0], moved[1:], best, most=len(moved) + 1)

    def topics_in(self, section: Section) -> Iterator[Topic]:
        """Those that the section tells, or may tell."""
        for each in (section.nucleus, *section.background, *section.candidates):
            yield self.finder.topic_of[each.fact.figure.indicator.series.id]

    def election(self) -> Section | None:
        parties, scope = self.finder.parties, self.scope
        if self.brief.themes:
            return None
        places = self.scored(elections.results(parties, scope.focus, scope.period))
        if not places:
            return None
        topic = next(each for each in parties if places[0].fact.figure.indicator in each.indicators)
        section = self._section(topic, places[0], places[1:_PLACES], places[_PLACES:])
        # A later place that is news brings those above it along, so that none is skipped.
        wanted = [places.index(each) for each in section.candidates]
        last = max([_PLACES - 1, *(place for place in wanted if place < self.brief.length)])
        return replace(section, background=tuple(places[1 : last + 1]), candidates=())

    def abroad(self, topic: Topic, nucleus: Fact) -> tuple[Section | None, Peers]:
        """The lead beside other areas' figures. For a count, its rate if the table gives one."""
        lead = nucleus.figure
        rate = self.finder.topic_of.get(lead.indicator.series.rate)
        if rate and not self.finder.parties and (rates := rate.figures(lead.row, lead.period)):
            topic, lead = rate, next((f for f in rates if not f.indicator.basis), rates[0])
        peers = peers_of(lead, self.scope.chosen)
        facts = self.finder.core(topic, lead.row, lead.period, peers.compared)
        own = [fact for fact in facts if fact.compares_areas and fact.figure == lead]
        compared = self.scored(fact for fact in own if isinstance(fact.detail, Versus))
        ranks = self.scored(fact for fact in own if not isinstance(fact.detail, Versus))
        expanded = _best_per_figure(self.scored(self.finder.expanded(lead, peers.further)))
        sizes = [] if self.finder.parties else self.scored(shares.of_areas(nucleus.figure))
        if not (found := [*compared, *ranks, *expanded, *sizes]):
            return None, peers
        rest = best_first(each for each in (*ranks, *expanded, *sizes) if each is not found[0])
        return self._section(topic, found[0], compared[1:], rest), peers

    def for_pins(
        self, current: Mapping[Topic, Candidates], above: Sequence[Section]
    ) -> list[Section]:
        """A paragraph for each topic with a pinned fact that no other paragraph holds."""
        lacking = self.brief.pinned - {c.fact.id for section in above for c in section.pinned}
        sections = (self.section(t, current[t], []) for t in current if _may_hold(t, lacking))
        return [each for each in sections if any(c.fact.id in lacking for c in each.pinned)]

    def _section(
        self,
        topic: Topic,
        nucleus: CandidateFact,
        background: Candidates,
        rest: Candidates,
        most: int | None = None,
    ) -> Section:
        threshold = _MIN_NEWSWORTHINESS * min(1, nucleus.fact.weight)
        pinned = dict.fromkeys(c for c in (nucleus, *background, *rest) if self._is_pinned(c.fact))
        candidates = tuple(c for c in rest[:_CANDIDATES] if c.newsworthiness >= threshold)
        return Section(topic, nucleus, tuple(background), tuple(pinned), candidates, most)

    def _asides(self, lead: Figure, related: Sequence[Candidates]) -> list[Fact]:
        """One plain value from each of the next best topics, over the lead's span if possible."""
        asides: list[Fact] = []
        for candidates in related:
            facts = (each.fact for each in candidates if each.fact.figure.period == lead.period)
            alike = (fact for fact in facts if fact.figure.indicator.kind is lead.indicator.kind)
            values = [
                fact for fact in alike if isinstance(fact.detail, Value) and not fact.figure.is_tiny
            ]
            values.sort(key=lambda fact: fact.figure.indicator.basis is not lead.indicator.basis)
            if values and (len(asides) < _ASIDES or self._is_pinned(values[0])):
                asides.append(values[0].weighted(0.8))
        return asides

    def _is_pinned(self, fact: Fact) -> bool:
        return bool(self.brief.pinned) and fact.id in self.brief.pinned


def _best_per_figure(candidates: Candidates) -> list[CandidateFact]:
    """Another area gets one fact at most, so only its best is offered."""
    best = {each.fact.figure: each for each in reversed(best_first(candidates))}
    return [each for each in candidates if best[each.fact.figure] is each]


def _may_hold(topic: Topic, ids: frozenset[str]) -> bool:
    keys = tuple(series_key(indicator.series.id) for indicator in topic.indicators) if ids else ()
    return any(fact_id.startswith(keys) for fact_id in ids)


def _weighted_by_lead(lead: Figure, facts: Iterable[Fact]) -> Iterator[Fact]:
    """Discount the topic's other indicators."""
    return (f if f.figure.indicator is lead.indicator else f.weighted(0.7) for f in facts)


def _is_milestone_with(fact: Fact, driver: PartMove) -> bool:
    """Whether it is a part's high, streak or turn in the direction and measure of the whole's."""
    own, whole = fact.figure, driver.whole
    is_alike = own.indicator.basis is whole.indicator.basis and own.period == whole.period
    if not (is_alike and isinstance(fact.detail, History)):
        return False
    is_with = not whole.indicator.is_growth or own.value * driver.direction > 0
    is_move = whole.indicator.is_inflation and not isinstance(fact.detail, Extreme)
    return is_with and not is_move and fact.detail.direction == driver.direction


def _joined(first: Section, abroad: Section) -> Section:
    """One paragraph, where the brief leaves no room for two."""
    is_required = isinstance(abroad.nucleus.fact.detail, Versus)
    required = (abroad.nucleus, *abroad.background) if is_required else ()
    optional = chain(first.candidates, abroad.candidates, () if is_required else [abroad.nucleus])
    return replace(
        first,
        background=(*first.background, *required),
        pinned=(*first.pinned, *abroad.pinned),
        candidates=tuple(best_first(optional)),
    )


def _by_prominence(current: Mapping[Topic, Candidates]) -> dict[Topic, Candidates]:
    """Topics by their nucleus's newsworthiness × prominence. Ties go to the larger figure."""

    def sort_key(topic: Topic) -> tuple[float, float]:
        nucleus = current[topic][0]
        return nucleus.newsworthiness * topic.prominence, abs(nucleus.fact.figure.value)

    return {topic: current[topic] for topic in sorted(current, key=sort_key, reverse=True)}


def _with_news(
    current: Mapping[Topic, Candidates], lead: Topic, brief: Brief
) -> dict[Topic, Candidates]:
    """Less the topics that would mislead beside the lead, unless the user has pinned one."""

    def is_kept(topic: Topic) -> bool:
        figure, main = (current[each][0].fact.figure for each in (topic, lead))
        is_asked_for = topic is lead or _may_hold(topic, brief.pinned)
        return is_asked_for or not (is_suspect(figure) or is_copy(figure, main))

    return {topic: facts for topic, facts in current.items() if is_kept(topic)}


def _goes_with(topic: Topic, lead: Topic, has_told_parts: bool) -> bool:
    """A story goes on with other measures, and with the lead's parts if it has not told them."""
    is_part = any(each.series.whole for each in topic.indicators)
    return topic.is_near(lead) and not (is_part and has_told_parts)


def _first_topic(nuclei: Mapping[Topic, Candidates], scope: ReportScope) -> Topic:
    """The table's lead or, without one, the best current topic."""
    if scope.lead and scope.lead in nuclei:
        return scope.lead
    current = (topic for topic in nuclei if scope.topics[topic] == scope.period)
    return next(current, next(iter(nuclei)))


def _other_topics(
    current: Mapping[Topic, Candidates], told: Sequence[Topic], room: int, brief: Brief
) -> list[Topic]:
    """Further topics, as in Soisalon-Soininen 2023, 6.4.1: the best core fact of a new theme.

    A correlated topic, or a theme's second topic, is used only if nothing else is left.
    """
    chosen, nuclei = list(told), {topic: facts[0] for topic, facts in current.items()}
    recent = [topic for topic in nuclei if brief.themes or _is_worth_a_paragraph(nuclei[topic])]
    for allows_correlated, allows_same_theme in ((False, False), (True, False), (False, True)):
        for topic in recent:
            if len(chosen) - len(told) >= room:
                break
            figure, has_news = nuclei[topic].fact.figure, nuclei[topic].fact.outlierness > 0
            is_new = (allows_same_theme and has_news) or all(topic.theme != t.theme for t in chosen)
            is_wanted = is_new and topic not in chosen
            if is_wanted and (allows_correlated or not _is_correlated(figure, chosen)):
                chosen.append(topic)
    return chosen[len(told) :]


def _is_worth_a_paragraph(nucleus: CandidateFact) -> bool:
    """It is recent, and not a level that has stayed at nothing."""
    figure = nucleus.fact.figure
    last_two = figure.indicator.values[figure.row, : figure.column + 1][-2:]
    return nucleus.recency > _MIN_RECENCY and bool(figure.indicator.in_per_cent or last_two.any())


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
