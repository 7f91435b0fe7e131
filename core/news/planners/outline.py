"""What all planners start from: each paragraph's theme, nucleus and candidate satellites."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.facts.fact import Change, Fact, Value, figure_id, series_key
from core.news.facts.finder import Finder
from core.news.facts.indicators import Basis
from core.news.facts.newsworthiness import Candidate, recency
from core.news.facts.setting import Setting, settle
from core.news.facts.topics import Topic
from core.news.planners.nuclei import by_prominence, running_order

_CANDIDATES = 20
"""The most candidates from the core set, and again from the expanded set."""
_ASIDES = 2
_TRIVIA = 0.13
"""No planner is offered a fact that is less newsworthy than this."""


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
    current = {}
    for topic, period in setting.topics.items():
        facts = finder.core(topic, setting.focus, period, setting.peers)
        if candidates := _scored(facts, setting, brief):
            current[topic] = candidates
    if not current:
        raise KinwordError("Every fact has been dropped. Restore one, or choose other themes.")
    queue = by_prominence({topic: candidates[0] for topic, candidates in current.items()})
    told = running_order(queue, setting, brief)
    untold = {topic: current[topic] for topic in queue if topic not in told}
    sections: list[Section] = []
    for topic in told:
        kin = [each for each in untold if each.theme == topic.theme]
        asides = _asides(current[topic][0], [untold.pop(each) for each in kin], brief)
        sections.append(
            _section(finder, topic, [*current[topic], *asides], sections, setting, brief)
        )
    pinned_so_far = {candidate.fact.id for section in sections for candidate in section.pinned}
    for topic in queue:
        if topic not in told and _may_hold(topic, brief.pinned - pinned_so_far):
            section = _section(finder, topic, current[topic], sections, setting, brief)
            sections += [section] if section.pinned else []
    return Outline(brief, setting, tuple(sections))


def _scored(facts: Iterable[Fact], setting: Setting, brief: Brief) -> list[Candidate]:
    kept = [fact for fact in facts if not (brief.dropped and _is_dropped(fact, brief.dropped))]
    ages = {figure: recency(figure, setting.period) for figure in {fact.figure for fact in kept}}
    candidates = (Candidate(f, f.figure.row == setting.focus, ages[f.figure]) for f in kept)
    return _best_first(candidates)


def _best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.newsworthiness)


def _is_dropped(fact: Fact, dropped: frozenset[str]) -> bool:
    """Dropping a value drops every fact that would state it."""
    stated = (figure_id(figure) for figure in (fact.figure, fact.other) if figure)
    return not dropped.isdisjoint([fact.id, *stated])


def _may_hold(topic: Topic, ids: frozenset[str]) -> bool:
    keys = tuple(series_key(indicator.series.id) for indicator in topic.indicators) if ids else ()
    return any(fact_id.startswith(keys) for fact_id in ids)


def _asides(nucleus: Candidate, kin: Sequence[list[Candidate]], brief: Brief) -> list[Candidate]:
    """One bare value each from the theme's next best topics, of the nucleus's kind if possible."""
    own = nucleus.fact.figure
    asides = []
    for candidates in kin:
        values = [c for c in candidates if isinstance(c.fact.detail, Value)]
        values = [c for c in values if c.fact.figure.period == own.period]
        values.sort(key=lambda c: c.fact.figure.indicator.basis is not own.indicator.basis)
        if values and (
            len(asides) < _ASIDES or (brief.pinned and values[0].fact.id in brief.pinned)
        ):
            fact = values[0].fact
            asides.append(replace(values[0], fact=replace(fact, weight=0.8 * fact.weight)))
    return asides


def _section(
    finder: Finder,
    topic: Topic,
    current: Sequence[Candidate],
    above: Sequence[Section],
    setting: Setting,
    brief: Brief,
) -> Section:
    nucleus, period = current[0], setting.topics[topic]
    before = period.shifted(-nucleus.fact.figure.indicator.step)
    earlier = finder.core(topic, setting.focus, before, ())
    core = _best_first([*current[1:], *_scored(_lasting(earlier), setting, brief)])
    others = (f for when in (period, before) for f in finder.expanded(topic, setting.focus, when))
    expanded = _scored(_with_fresh_faces(others, above), setting, brief)
    pinned = [c for c in (nucleus, *core, *expanded) if brief.pinned and c.fact.id in brief.pinned]
    capped = _best_first([*core[:_CANDIDATES], *expanded[:_CANDIDATES]])
    return Section(
        topic,
        nucleus,
        background=tuple(c for c in core if _is_background(c.fact, nucleus.fact)),
        pinned=tuple(pinned),
        candidates=tuple(c for c in capped if c.newsworthiness >= _TRIVIA),
    )


def _with_fresh_faces(facts: Iterable[Fact], above: Sequence[Section]) -> Iterator[Fact]:
    """The area that stands out in one paragraph should not be the example in all of them."""
    leaders = (next((c for c in each.candidates if not c.is_core), None) for each in above)
    seen = {leader.fact.figure.row for leader in leaders if leader}
    return (replace(f, weight=f.weight / 2) if f.figure.row in seen else f for f in facts)


def _lasting(facts: Iterable[Fact]) -> Iterator[Fact]:
    """Last month's change is superseded by this month's."""
    return (fact for fact in facts if not isinstance(fact.detail, Change))


def _is_background(fact: Fact, nucleus: Fact) -> bool:
    is_change = isinstance(fact.detail, Change) and fact.detail.basis is Basis.PERIOD
    return is_change and fact.figure == nucleus.figure
