import random

import numpy as np
import pytest

from core.cognates.ranker import Ranker
from core.cognates.transfer import lattice
from core.cognates.transfer.features import WordFeatures
from core.cognates.transfer.model import shipped_network
from core.progress import finish
from tests.support.ranker_languages import MILD, relatives, table, trained, vocabulary

SHIFT = str.maketrans("ptkslm", "mslktp")


def made_words(count, seed):
    rng = random.Random(seed)
    syllables = [c + v for c in "ptkslmnrvj" for v in "aeiou"]
    words = {"".join(rng.choices(syllables, k=rng.randint(2, 3))) for _ in range(2 * count)}
    return rng.sample(sorted(words), count)


def recall(log_odds, rows):
    return np.mean(log_odds[rows].argmax(axis=1) == rows)


def test_expected_counts_are_the_gradient_of_the_log_totals():
    rng = np.random.default_rng(0)
    a = np.array([0, 3, 7]), np.arange(7), rng.uniform(0.2, 1.5, (7, 4))
    b = np.array([0, 5, 6]), np.array([0, 1, 2, 1, 0, 2]), rng.uniform(0.2, 1.5, (6, 4))
    table, rows = rng.uniform(0.2, 2, (7, 3)), np.indices((2, 2)).reshape(2, -1)
    weights = np.array([1, -0.5, 2, 0.3])
    counts = lattice.expected_counts(*rows, weights, a, b, table)
    for array, found in zip((table, a[2], b[2]), counts, strict=True):
        for cell in np.ndindex(array.shape):
            totals = []
            for step in (0.01, -0.02, 0.01):
                array[cell] *= np.exp(step)
                totals.append(weights @ lattice.log_totals(*rows, a, b, table))
            assert found[cell] == pytest.approx((totals[0] - totals[1]) / 0.02, abs=1e-3)


def test_the_second_pass_learns_a_regular_change_without_labels():
    words = made_words(200, 0)
    changed = [word.translate(str.maketrans("kasu", "mire")) for word in words]
    first, second = shipped_network().predict(*map(WordFeatures.of, (words, changed)))
    rows = np.arange(200)
    assert recall(second, rows) > recall(first, rows) + 0.03


def test_decisions_teach_changes_that_it_could_not_guess():
    words = made_words(200, 0)
    lists = [WordFeatures.of(side) for side in (words, [w.translate(SHIFT) for w in words])]
    decided = np.full((200, 200), np.nan, np.float32)
    decided[range(100), range(100)] = 1
    before, after = (shipped_network().predict(*lists, d)[1] for d in (None, decided))
    undecided = np.arange(100, 200)
    assert recall(after, undecided) > recall(before, undecided) + 0.15


def test_any_spelling_gets_finite_log_odds():
    odd = ["1", "-", "ʹ", "水", "한국어", "ка́мень", "a" * 90, "ab" * 90, "x y-z", "İ", "🙂", "ŋa⁵⁵"]
    words = WordFeatures.of(odd + made_words(50, 0))
    assert np.isfinite(shipped_network().predict(words, words)[1]).all()


@pytest.fixture(scope="module")
def short_lists():
    words = made_words(120, 0)
    changed = [word.translate(str.maketrans("pa", "fo")) for word in words[:60]]
    a, b = vocabulary("a", words), vocabulary("b", changed + made_words(60, 1))
    return trained(a, b), a, b


def test_short_lists_are_ranked_by_the_network_as_they_are_scored(short_lists, tmp_path):
    model, a, b = short_lists
    scores = table(model, a, b)
    assert np.array_equal(scores, model.all_pairs.probabilities)
    assert recall(scores, np.arange(60)) > 0.9
    model.save(tmp_path)
    found = finish(Ranker.load(tmp_path).rank(a, b, top=3))
    assert np.array_equal(found.probability, scores[found.a, found.b])
    assert min(np.bincount(found.a).min(), np.bincount(found.b).min()) >= 3


def test_glossed_lists_are_left_to_the_ranker():
    assert not trained(*relatives(MILD, 100, glossed=True)).all_pairs
