"""What no plan of the neural planner may do, whatever its weights, and what each must tell."""

from collections.abc import Iterator, Sequence

from core.news.facts.fact import (
    Expectation,
    Fact,
    LongerView,
    Outlook,
    PartMove,
    Peak,
    Rank,
    SinceBaseline,
    Standalone,
    Value,
    Versus,
    VoteResult,
    figure_id,
)
from core.news.facts.newsworthiness import CandidateFact
from core.news.facts.topics import sibling_key
from core.news.planners.outline import Outline
from core.news.planners.pool import Pool, angle_of, premise, repeats
from core.news.report import Story


def can_lead(fact: Fact, outline: Outline) -> bool:
    """A headline is on the focus area's latest figures."""
    lead, figure = outline.lead, fact.figure
    if isinstance(outline.sections[0].nucleus.fact.detail, VoteResult):
        return fact == outline.sections[0].nucleus.fact
    is_plain = not (isinstance(fact.detail, Standalone) or fact.compares_areas)
    return is_plain and (figure.row, figure.period) == (lead.row, lead.period)


def comes_after(fact: Fact, pool: Pool) -> CandidateFact | None:
    """The fact that must be told first: the part, party or peer ahead of it, or its own figure."""
    if isinstance(fact.detail, PartMove | VoteResult):
        alike = sorted((c for c in pool.values() if _are_ranked_together(c.fact, fact)), key=_place)
        ahead = alike[: [each.fact for each in alike].index(fact)]
        return (ahead[0] if fact.is_offset else ahead[-1]) if ahead else premise(fact, pool)
    if isinstance(fact.detail, Versus):
        peers = [c for c in pool.values() if isinstance(c.fact.detail, Versus)]
        place = [each.fact for each in peers].index(fact)
        return peers[place - 1] if place else None
    if _is_bare_category(fact) and fact.figure != next(iter(pool.values())).fact.figure:
        larger = (c for c in pool.values() if _is_larger_sibling(c.fact, fact))
        return min(larger, key=lambda each: each.fact.figure.value, default=None)
    is_on_growth = fact.figure.indicator.is_growth and not fact.compares_areas
    if is_on_growth and not isinstance(fact.detail, Value | Standalone):
        return pool.get(figure_id(fact.figure))
    return premise(fact, pool)


def is_in_place(fact: Fact, opening: Sequence[Fact], last: Fact, pool: Pool) -> bool:
    """Parts explain the move that the story opened with, and those of a breakdown stay together."""
    if not isinstance(fact.detail, PartMove):
        return True
    move = premise(fact, pool)
    if not (move and move.fact in opening and opening[0].figure == fact.detail.whole):
        return False
    if comes_after(fact, pool) is move:
        # After the longer view, "the rise" would be taken for that of five years.
        return not isinstance(last.detail, LongerView | Peak)
    return _are_ranked_together(last, fact) and not last.is_offset


def clashes(candidate: CandidateFact, told: Fact) -> bool:
    """Whether it would repeat a fact, anywhere in the story. A part is told once."""
    pair = candidate.fact, told
    if any(isinstance(fact.detail, PartMove) for fact in pair):
        return len({fact.figure.indicator.series.subject for fact in pair}) == 1
    return repeats(candidate, told)


def asked_for(outline: Outline) -> Iterator[Fact]:
    """The user's pins, expected value, baseline, areas and themes, and the table's forecasts."""
    brief, chosen = outline.brief, outline.scope.chosen or ()
    nuclei = [section.nucleus for section in outline.sections] if brief.themes else []
    for key, each in outline.pool.items():
        detail = each.fact.detail
        is_chosen = isinstance(detail, Versus) and detail.other.row in chosen
        is_named = type(detail) in (Expectation, SinceBaseline, Outlook)
        if key in brief.pinned or each in nuclei or is_chosen or is_named:
            yield each.fact


def with_asked_for(story: Story, outline: Outline) -> Story:
    """What is missing joins the last paragraph on its subject and angle, or else starts one."""
    paragraphs = [[outline.pool[key].fact for key in keys] for keys in story]
    for fact in asked_for(outline):
        if not any(fact in paragraph for paragraph in paragraphs):
            _paragraph_for(fact, paragraphs, outline).append(fact)
    return tuple(tuple(fact.id for fact in paragraph) for paragraph in paragraphs)


def most_paragraphs(outline: Outline) -> float:
    return len(outline.brief.themes) or outline.brief.paragraphs or float("inf")


def _paragraph_for(fact: Fact, paragraphs: list[list[Fact]], outline: Outline) -> list[Fact]:
    def topic(each: Fact) -> tuple[object, ...]:
        series = each.figure.indicator.series
        return angle_of(each, outline.lead), series.whole or series.subject

    alike: Sequence[list[Fact]] = [p for p in paragraphs if topic(fact) in map(topic, p)]
    if not alike and len(paragraphs) < most_paragraphs(outline):
        paragraphs.append([])
    return (alike or paragraphs)[-1]


def _is_bare_category(fact: Fact) -> bool:
    """With no earlier figure, categories read as a ranking, so none may be skipped."""
    is_first = not fact.figure.column and not fact.figure.indicator.is_growth
    is_plain = isinstance(fact.detail, Value | Rank) and not fact.compares_areas
    return is_first and is_plain and bool(fact.figure.indicator.series.whole)


def _is_larger_sibling(other: Fact, fact: Fact) -> bool:
    one, another = (sibling_key(each.figure.indicator.series) for each in (other, fact))
    is_alike = one == another and other.figure.row == fact.figure.row
    return is_alike and isinstance(other.detail, Value) and other.figure.value > fact.figure.value


def _are_ranked_together(a: Fact, b: Fact) -> bool:
    breakdowns = {fact.figure.indicator.series.breakdown for fact in (a, b)}
    return type(a.detail) is type(b.detail) and len(breakdowns) == 1


def _place(candidate: CandidateFact) -> tuple[bool, int]:
    return candidate.fact.is_offset, getattr(candidate.fact.detail, "place", 0)
