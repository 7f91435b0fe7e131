"""The ordering metrics, the search and the figures in a sentence."""

from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import kendalltau

from core.ordering.linker import best_order
from core.ordering.metrics import Accuracy, accuracy, kendall_tau
from core.ordering.network import figures_in


@given(st.integers(2, 8).flatmap(lambda count: st.permutations(range(count))))
def test_tau_agrees_with_scipy(order):
    assert kendall_tau(order) == pytest.approx(kendalltau(order, sorted(order)).statistic)


def test_positions_count_over_all_sentences():
    assert accuracy([[0, 1], [2, 1, 0]]) == Accuracy(tau=0, pmr=0.5, pacc=3 / 5)


@given(st.integers(2, 6), st.integers(0, 1000))
def test_the_search_finds_the_best_of_all_orders(count, seed):
    generator = np.random.default_rng(seed)
    before, links = (generator.normal(size=(size, size)) for size in (count, count + 1))

    def score(order):
        neighbours = sum(links[pair] for pair in pairwise([count, *order, count]))
        return neighbours + sum(before[pair] for pair in combinations(order, 2))

    assert best_order(before, links) == list(max(permutations(range(count)), key=score))


def test_years_are_told_from_other_numbers():
    assert figures_in("In 2012 it was 1,250.5, up 3 per cent by 2014.") == [2012, 2014, 1250.5, 3]
    assert np.isnan(figures_in("It rose.")).all()
