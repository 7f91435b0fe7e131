"""How far reviewers agree with each other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations

from core.cognates.verdicts import Verdict
from core.review.decisions import Decision, in_force

VerdictCounts = Mapping[tuple[Verdict, Verdict], int]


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
    by_authors: dict[tuple[str, str], Counter[tuple[Verdict, Verdict]]] = defaultdict(Counter)
    for log in logs:
        if len(log) > 1:
            own = in_force(decision for decision in log if not decision.settles)
            sure = sorted((d.author, d.verdict) for d in own if d.verdict and d.verdict.sure)
            for (first, verdict), (second, other) in combinations(sure, 2):
                by_authors[first, second][verdict, other] += 1
    found = []
    for authors, counts in sorted(by_authors.items()):
        agreed = sum(count for (a, b), count in counts.items() if a is b)
        found.append(Agreement(*authors, counts.total(), agreed, cohens_kappa(counts)))
    return found


def cohens_kappa(counts: VerdictCounts) -> float | None:
    """Cohen (1960), from counts of verdict pairs. None if both only ever gave one verdict."""
    if len({verdict for pair in counts for verdict in pair}) == 1:
        return None
    from sklearn.metrics import cohen_kappa_score  # Slow to import.

    return float(cohen_kappa_score(*zip(*counts, strict=True), sample_weight=list(counts.values())))
