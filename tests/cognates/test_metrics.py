import numpy as np
import pytest

from core.cognates.metrics import average_precision, calibration, mean_recall_at, recall_at


@pytest.mark.parametrize(("k", "expected"), [(1, 0), (2, 1 / 4), (4, 3 / 4), (9, 1)])
def test_a_tie_counts_at_its_expected_value(k, expected):
    assert recall_at(k, [0.9, 0.5, 0.5, 0.5, 0.5, 0.1], [0.5]) == pytest.approx(expected)


def test_recall_is_over_a_words_own_cognates_and_misses_those_not_listed():
    words = [([0.9, 0.2], [0.9, -np.inf]), ([0.7], [0.7])]
    assert mean_recall_at(10, words) == pytest.approx(0.75)


def test_average_precision_takes_ties_together_and_is_zero_without_related_pairs():
    assert average_precision([True, True, False], [0.9, 0.5, 0.5]) == pytest.approx(5 / 6)
    assert average_precision([False, False], [0.9, 0.5]) == 0


def test_calibration_leaves_out_empty_bins():
    bins = calibration([True, False, True], [1.0, 0.9, 0.3], bins=4)
    assert [(b.predicted, b.observed, b.count) for b in bins] == [(0.3, 1, 1), (0.95, 0.5, 2)]
