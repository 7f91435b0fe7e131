"""Readers' ratings of reports, and whether the planners differ in them.

The statements, the scale and the tests are those of Soisalon-Soininen 2023, section 6.4.4.
"""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

STATEMENTS = {
    "topical": "The text corresponds to the heading.",
    "coherent": "The text is coherent.",
    "useful": "The text contains useful information.",
}
SCALE = range(1, 8)
ALPHA = 0.05
MIN_RATINGS = 5
"""For each planner. Below this, the Kruskal-Wallis statistic is too far from chi-squared."""


@dataclass(frozen=True, slots=True)
class Answers:
    """Agreement with each statement, from 1 (none) to 7 (complete)."""

    topical: int
    coherent: int
    useful: int


@dataclass(frozen=True, slots=True)
class Rating:
    rater: str
    area: str
    planner: str
    text: str
    answers: Answers


@dataclass(frozen=True, slots=True)
class RatingSummary:
    count: int
    median: float
    mean: float
    deviation: float | None


@dataclass(frozen=True, slots=True)
class PairwiseTest:
    """A two-sided Mann-Whitney U test. `ahead` is the planner whose ratings tend to be higher."""

    ahead: str
    behind: str
    p: float
    is_significant: bool


@dataclass(frozen=True, slots=True)
class StatementResult:
    """For one statement. Only planners with enough ratings are tested, and it takes two."""

    statement: str
    summaries: Mapping[str, RatingSummary]
    kruskal_wallis_p: float | None
    differences: tuple[PairwiseTest, ...]

    @property
    def pairwise_alpha(self) -> float:
        """The Bonferroni-corrected level."""
        return ALPHA / max(1, len(self.differences))


def analyse(ratings: Sequence[Rating]) -> list[StatementResult]:
    return [_result(statement, ratings) for statement in STATEMENTS]


def _result(statement: str, ratings: Sequence[Rating]) -> StatementResult:
    planners = list(dict.fromkeys(rating.planner for rating in ratings))
    samples = {
        p: [getattr(r.answers, statement) for r in ratings if r.planner == p] for p in planners
    }
    summaries = {planner: _summary(sample) for planner, sample in samples.items()}
    enough = [planner for planner in planners if len(samples[planner]) >= MIN_RATINGS]
    tested = _differing(statement, ratings, enough)
    if len(tested) < 2 or min(map(len, tested.values())) < MIN_RATINGS:
        return StatementResult(statement, summaries, None, ())
    from scipy.stats import kruskal

    overall = float(kruskal(*tested.values()).pvalue) if _vary(*tested.values()) else 1.0
    pairs = list(combinations(sorted(tested), 2))
    # A pair only counts once the planners are known to differ at all.
    alpha = ALPHA / len(pairs) if overall < ALPHA else 0.0
    differences = tuple(_mann_whitney(p, _differing(statement, ratings, p), alpha) for p in pairs)
    return StatementResult(statement, summaries, overall, differences)


def _differing(
    statement: str, ratings: Sequence[Rating], planners: Sequence[str]
) -> dict[str, list[int]]:
    """Each planner's answers, without the texts that all of them wrote alike."""
    own = {p: [rating for rating in ratings if rating.planner == p] for p in planners}
    texts = [{rating.text for rating in each} for each in own.values()]
    shared = set.intersection(*texts) if texts else set()
    return {
        planner: [getattr(r.answers, statement) for r in each if r.text not in shared]
        for planner, each in own.items()
    }


def _summary(sample: Sequence[int]) -> RatingSummary:
    deviation = statistics.stdev(sample) if len(sample) > 1 else None
    return RatingSummary(len(sample), statistics.median(sample), statistics.mean(sample), deviation)


def _mann_whitney(
    pair: tuple[str, str], samples: Mapping[str, list[int]], alpha: float
) -> PairwiseTest:
    from scipy.stats import mannwhitneyu

    first, second = (samples[planner] for planner in pair)
    if not (first and second and _vary(first, second)):
        return PairwiseTest(*pair, 1.0, False)
    test = mannwhitneyu(first, second, alternative="two-sided")
    ahead, behind = pair if 2 * test.statistic >= len(first) * len(second) else pair[::-1]
    return PairwiseTest(ahead, behind, float(test.pvalue), bool(test.pvalue < alpha))


def _vary(*samples: Sequence[int]) -> bool:
    return len({answer for sample in samples for answer in sample}) > 1
