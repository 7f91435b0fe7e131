"""The two planners that need no model (Soisalon-Soininen 2023, 6.4.2)."""

from collections.abc import Sequence

from core.news.facts.newsworthiness import Candidate
from core.news.planners.plan import Choice, Scoring


class Trivial:
    """Takes the most newsworthy facts of the theme, whatever came before."""

    name = "trivial"

    def scoring(self, candidates: Sequence[Candidate]) -> Scoring:
        return lambda candidate, _chosen: Choice(candidate)


class Heuristic:
    """Prefers facts of the same area and period, and returns to the focus area soon.

    After Leppänen and Toivonen, without their hierarchy of labels.
    """

    name = "heuristic"

    def scoring(self, candidates: Sequence[Candidate]) -> Scoring:
        return _in_context


def _in_context(candidate: Candidate, chosen: Sequence[Candidate]) -> Choice:
    similarity = (_similarity(candidate, chosen[0]) + _similarity(candidate, chosen[-1])) / 2
    backwards = enumerate([candidate, *reversed(chosen)])
    steps_from_core = next(steps for steps, each in backwards if each.is_core)
    return Choice(candidate, similarity=similarity, penalty=1 / (steps_from_core + 1))


def _similarity(a: Candidate, b: Candidate) -> float:
    same_area = a.fact.figure.row == b.fact.figure.row
    same_period = a.fact.figure.period == b.fact.figure.period
    if same_area:
        return 3.0 if same_period else 2.0
    return 1.5 if same_period else 0.0
