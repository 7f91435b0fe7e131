"""How far reviewers agree with each other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations

from core.cognates.verdicts import Verdict
from core.review.decisions import Decision, in_force

Tally = Mapping[tuple[Verdict, Verdict], int]


@dataclass(frozen=True, slots=True)
class Agreement:
    """Two reviewers on the pairs that both decided."""

    first: str
    second: str
    pairs: int
    agreed: int
    kappa: float | None


def agreements(logs: Iterable[list[Decision]]) -> list[Agreement]:
    """From each pair's log. Rulings are left out, as they are made in sight of the others."""
    tallies: dict[tuple[str, str], Counter[tuple[Verdict, Verdict]]] = defaultdict(Counter)
    for log in logs:
        if len(log) > 1:
            own = in_force(decision for decision in log if not decision.settles)
            sure = sorted((d.author, d.verdict) for d in own if d.verdict and d.verdict.sure)
            for (first, said), (second, replied) in combinations(sure, 2):
                tallies[first, second][said, replied] += 1
    return [
        Agreement(*authors, tally.total(), _agreed(tally), cohens_kappa(tally))
        for authors, tally in sorted(tallies.items())
    ]


def cohens_kappa(tally: Tally) -> float | None:
    """Agreement beyond chance (Cohen 1960). It is undefined if both only ever said one thing."""
    total = sum(tally.values())
    by_chance = sum(m * n for (a, _), m in tally.items() for (_, b), n in tally.items() if a is b)
    if by_chance == total**2:
        return None
    return (_agreed(tally) * total - by_chance) / (total**2 - by_chance)


def _agreed(tally: Tally) -> int:
    return sum(count for (a, b), count in tally.items() if a is b)
