"""What a planner has learned, in plain words: how its plans differ from its earlier ones."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from statistics import fmean

from core.news.differences import is_implied
from core.news.facts.fact import Change, Fact, PartMove, Rank
from core.news.planners.plan import Plan
from core.news.planners.pool import Angle, angle_of

_NOTABLE = 0.25
"""The least difference worth a sentence, as a share of the stories or of a mean. A judgement."""
_MOST = 5
_KINDS: dict[str, Callable[[Fact], bool]] = {
    "records and streaks": lambda fact: fact.is_remark,
    "ranks among areas": lambda fact: isinstance(fact.detail, Rank) and fact.compares_areas,
    "what went against the total": lambda fact: fact.is_offset,
    "the period before": lambda f: isinstance(f.detail, Change) and f.detail.basis == "period",
    "a third part": lambda fact: isinstance(fact.detail, PartMove) and fact.detail.place > 2,
}
_ANGLES = {
    Angle.PARTS: "the total's parts",
    Angle.MEASURES: "other measures",
    Angle.ABROAD: "comparisons with other areas",
    Angle.CONTEXT: "the longer view",
}
_Test = Callable[[Plan], bool]


def what_changed(before: Sequence[Plan], after: Sequence[Plan]) -> list[str]:
    """A few sentences, each with its counts. The two planners have planned the same briefs."""
    found = list(_lengths(before, after))
    for more, fewer, test in _tests():
        then, now = (sum(map(test, plans)) for plans in (before, after))
        habit = more if now > then else fewer
        if habit and abs(now - then) >= max(2, _NOTABLE * len(after)):
            found.append(f"{habit}: in {now} of {len(after)} stories, where it was {then}.")
    return found[:_MOST]


def _lengths(before: Sequence[Plan], after: Sequence[Plan]) -> Iterator[str]:
    measures: list[tuple[str, str, str, Callable[[Plan], int]]] = [
        ("Longer stories", "Shorter stories", "facts", lambda plan: len(_facts(plan))),
        ("More paragraphs", "Fewer paragraphs", "a story", lambda plan: len(plan.paragraphs)),
    ]
    for more, fewer, unit, measure in measures:
        then, now = (fmean(map(measure, plans)) for plans in (before, after))
        if abs(now - then) >= _NOTABLE * min(now, then):
            yield f"{more if now > then else fewer}: {now:.1f} {unit}, where it was {then:.1f}."


def _tests() -> Iterator[tuple[str, str, _Test]]:
    """The words for more stories that pass a test and for fewer, and the test."""

    def has_angle(angle: Angle) -> _Test:
        return lambda plan: angle in _angles(plan)

    def has_kind(is_kind: Callable[[Fact], bool]) -> _Test:
        return lambda plan: any(map(is_kind, _facts(plan)))

    def in_order(*two: Angle) -> _Test:
        return lambda plan: tuple(angle for angle in _angles(plan) if angle in two) == two

    for angle, name in _ANGLES.items():
        yield f"Gives {name} more often", f"Gives {name} less often", has_angle(angle)
    for a, b in permutations(_ANGLES, 2):
        yield f"Puts {_ANGLES[a]} before {_ANGLES[b]}", "", in_order(a, b)
    yield "Leads with another figure than the table's main one", "", _has_other_lead
    for name, is_kind in _KINDS.items():
        yield f"Gives {name} more often", f"Gives {name} less often", has_kind(is_kind)


def _has_other_lead(plan: Plan) -> bool:
    return plan.paragraphs[0][0].fact.figure != plan.outline.lead


def _facts(plan: Plan) -> list[Fact]:
    facts = [choice.fact for choice in plan.choices.values()]
    return [fact for fact in facts if not is_implied(fact, facts)]


def _angles(plan: Plan) -> list[Angle]:
    return list(dict.fromkeys(angle_of(fact, plan.outline.lead) for fact in _facts(plan)))
