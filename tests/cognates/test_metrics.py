import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from core.cognates.metrics import average_precision, calibration, mean_recall_at, recall_at

SCORED = st.lists(st.tuples(st.booleans(), st.integers(0, 5)), min_size=1, max_size=30)


@pytest.mark.parametrize(("k", "expected"), [(1, 0), (2, 1 / 4), (4, 3 / 4), (9, 1)])
def test_a_tie_counts_at_its_expected_value(k, expected):
    assert recall_at(k, [0.9, 0.5, 0.5, 0.5, 0.5, 0.1], [0.5]) == pytest.approx(expected)


def test_recall_is_over_a_words_own_cognates_and_misses_those_not_listed():
    words = [([0.9, 0.2], [0.9, -np.inf]), ([0.7], [0.7])]
    assert mean_recall_at(10, words) == pytest.approx(0.75)


@given(SCORED.filter(lambda pairs: any(related for related, _ in pairs)))
def test_average_precision_agrees_with_scikit_learn(pairs):
    related, scores = zip(*pairs, strict=True)
    expected = average_precision_score(related, scores)
    assert average_precision(related, scores) == pytest.approx(expected)


def test_calibration_leaves_out_empty_bins():
    bins = calibration([True, False, True], [1.0, 0.9, 0.3], bins=4)
    assert [(b.predicted, b.observed, b.count) for b in bins] == [(0.3, 1, 1), (0.95, 0.5, 2)]
