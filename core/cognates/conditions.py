"""Finding the environments that decide between the counterparts of one sound.

The result is a decision list. Each step takes the environment that Fisher's exact test ties most
closely to one counterpart, if the test passes a Bonferroni correction for all that were tried.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from core.lexicon.languages import language_name
from core.text.sounds import SoundClass, sound_of

# Judgements, not tuned.
_SIGNIFICANCE = 0.05
_MOST_CONDITIONS = 6


class Neighbour(StrEnum):
    """Each is the wording of a condition on that neighbour."""

    NEXT_VOWEL = "{language} has {sound} in the next syllable"
    FOLLOWING = "{language} has {sound} after it"
    PRECEDING = "{language} has {sound} before it"


class Condition(NamedTuple):
    """`sound` is a unit or, if `is_class`, the name of a natural class."""

    is_class: bool
    neighbour: Neighbour
    language: str
    sound: str

    def __str__(self) -> str:
        return self.neighbour.format(language=language_name(self.language), sound=self.sound)


Environment = tuple[tuple[Neighbour, str, str], ...]
"""A sound's neighbours, each as (which, language, unit)."""


@dataclass(frozen=True, slots=True)
class Branch:
    """In the cases with these numbers the rule is `counterpart`. No condition means elsewhere."""

    condition: Condition | None
    counterpart: str
    cases: list[int]


def decision_list(
    counterparts: Sequence[str], environments: Sequence[Environment], roots: Sequence[str]
) -> list[Branch]:
    """Case i has `counterparts[i]` in `environments[i]`. It falls in the first branch that fits.

    Derivatives repeat their root, so the tests count only the first case of each of `roots`.
    """
    witnesses = set({(roots[i], counterparts[i]): i for i in reversed(range(len(roots)))}.values())
    left = list(range(len(counterparts)))
    branches: list[Branch] = []
    while len(branches) < _MOST_CONDITIONS:
        cases = Counter((environments[i], counterparts[i]) for i in left if i in witnesses)
        split = _best_split(cases)
        if split is None:
            break
        inside = {i for i in left if split[0] in conditions_met(environments[i])}
        branches.append(Branch(*split, sorted(inside)))
        left = [i for i in left if i not in inside]
    rule = _commonest(Counter(counterparts[i] for i in left if i in witnesses))
    return [*branches, Branch(None, rule, left)]


@lru_cache(maxsize=1 << 15)
def conditions_met(environment: Environment) -> frozenset[Condition]:
    return frozenset(x for neighbour in environment for x in _conditions_on(*neighbour))


@lru_cache(maxsize=1 << 12)
def _conditions_on(neighbour: Neighbour, language: str, unit: str) -> list[Condition]:
    if not unit:
        return [Condition(True, neighbour, language, "no vowel")]
    classes = _natural_classes(unit[-1] if neighbour is Neighbour.PRECEDING else unit)
    itself = Condition(False, neighbour, language, unit)
    return [itself, *(Condition(True, neighbour, language, name) for name in classes)]


def _natural_classes(unit: str) -> Iterator[str]:
    sound = sound_of(unit)
    if sound.kind is SoundClass.VOWEL:
        height, backness, rounded = sound.position
        yield "an open vowel" if height >= 2 else "a close or mid vowel"
        yield "a front vowel" if backness < 1 else "a back vowel"
        yield "a rounded vowel" if rounded else "an unrounded vowel"
    elif sound.position:
        yield f"a {sound.kind}"


def _best_split(cases: Counter[tuple[Environment, str]]) -> tuple[Condition, str] | None:
    """Only a split is tried that has one counterpart as the rule inside, and another outside."""
    total: Counter[str] = Counter()
    inside: dict[Condition, Counter[str]] = defaultdict(Counter)
    for (environment, counterpart), count in cases.items():
        total[counterpart] += count
        for condition in conditions_met(environment):
            inside[condition][counterpart] += count
    tests = []
    for condition, counts in inside.items():
        rule, size = _commonest(counts), counts.total()
        if 2 * counts[rule] > size and size < total.total() and rule != _commonest(total - counts):
            p_value = _fisher(counts[rule], size, total[rule], total.total())
            tests.append((p_value, size > total.total() / 2, condition, rule))
    best = min(tests, default=None)
    tried = sum(counts.total() > 1 for counts in inside.values())
    return best[2:] if best and best[0] * max(tried, len(total)) < _SIGNIFICANCE else None


def _fisher(both: int, inside: int, having: int, total: int) -> float:
    """The chance that `both` or more of the cases `inside` are among those `having` an outcome."""
    whole = _log_choose(total, inside)
    tail = sum(
        math.exp(_log_choose(having, k) + _log_choose(total - having, inside - k) - whole)
        for k in range(both, min(inside, having) + 1)
    )
    # Rounded, so that two wordings of one split tie, and the plainer is taken.
    return float(f"{tail:.6e}")


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def _commonest(counts: Counter[str]) -> str:
    return min(counts, key=lambda counterpart: (-counts[counterpart], counterpart))
