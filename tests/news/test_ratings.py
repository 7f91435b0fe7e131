import math

import pytest

from core.news.ratings import Answers, Rating, analyse


def ratings(**scores):
    return [
        Rating(f"rater {n}", "FI", planner, planner, Answers(score, 4, 8 - score))
        for planner, given in scores.items()
        for n, score in enumerate(given)
    ]


def test_too_few_ratings_are_summarised_but_not_tested():
    result = analyse(ratings(trivial=[1, 2, 6], neural=[7] * 5))[0]
    assert (result.kruskal_wallis_p, result.differences) == (None, ())
    summary = result.summaries["trivial"]
    assert (summary.count, summary.median, summary.mean) == (3, 2, 3)
    assert summary.deviation == pytest.approx(math.sqrt(7))


def test_a_clear_winner_is_found_for_each_statement():
    low = [1, 2, 2, 3, 3, 3]
    topical, coherent, useful = analyse(ratings(trivial=low, heuristic=low, neural=[7] * 6))
    # Mean ranks 6.5, 6.5 and 15.5 give H = 216/19 before ties; with 2 degrees, p = exp(-H/2).
    ties = 1 - (6 + 60 + 210 + 210) / (18**3 - 18)
    assert topical.kruskal_wallis_p == pytest.approx(math.exp(-216 / 19 / ties / 2))
    assert topical.pairwise_alpha == pytest.approx(0.05 / 3)
    assert {d.ahead for d in topical.differences if d.is_significant} == {"neural"}
    assert {d.behind for d in useful.differences if d.is_significant} == {"neural"}
    assert coherent.kruskal_wallis_p == 1


def test_a_pair_must_pass_the_corrected_level():
    given = ratings(trivial=[1, 2, 3, 4, 5], heuristic=[4, 5, 6, 7, 7], neural=[7] * 5)
    pairs = {(d.ahead, d.behind): d for d in analyse(given)[0].differences}
    assert 0.05 / 3 < pairs["heuristic", "trivial"].p < 0.05
    assert not pairs["heuristic", "trivial"].is_significant


def test_a_text_that_two_planners_share_is_not_tested_against_itself():
    own = ratings(trivial=[1] * 6, neural=[7] * 6)
    shared = [
        Rating(str(n), "EE", planner, "the same", Answers(4, 4, 4))
        for planner in ("trivial", "neural")
        for n in range(9)
    ]
    mixed, alone = analyse(own + shared)[0], analyse(own)[0]
    assert (mixed.kruskal_wallis_p, mixed.differences) == (
        alone.kruskal_wallis_p,
        alone.differences,
    )
    assert mixed.summaries["trivial"].count == 15
