"""Every model of the thesis, through the scorer interface."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cognates.baselines.examples import LabelledPairs
from core.cognates.baselines.string_metrics import FEATURES, Features
from core.cognates.models import DEFAULT, MODELS, scorer_class
from core.cognates.scorer import Label
from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.progress import finish
from tests.support.invented_languages import CYRILLIC, evidence, vocabulary

NAMES = [name for name in MODELS if name != DEFAULT]
NONE = np.empty(0, np.int32)


def rows(*numbers):
    return np.array(numbers, np.int32)


@cache
def trained(name):
    given = evidence(confirmed=60 if name in ("scnn-distinct", "scnn-xsym") else 0)
    return finish(scorer_class(name).train(given)), given.a, given.b


def recall_at_10(scorer, given, asked):
    found = finish(scorer.rank(given.a, given.b, top=10, rows_a=rows(*asked), rows_b=NONE))
    return np.sum(found.a == found.b) / len(asked)


@pytest.mark.parametrize(
    ("name", "a", "b", "expected"),
    [
        ("ldsim", "pöytä", "bord", 0),
        ("ldsim", "notte", "noche", 0.6),
        ("ncb", "huvittava", "huvitav", 0.75),
        ("pref", "Notte", "noche", 0.4),
        ("ncb", "a", "a", 0),
    ],
)
def test_string_metrics_on_the_thesis_examples(name, a, b, expected):
    scores = scorer_class(name)().score(
        vocabulary("a", [a]), vocabulary("b", [b]), rows(0), rows(0)
    )
    assert scores == pytest.approx([expected])


@given(*[st.lists(st.text("abč", min_size=1, max_size=6), min_size=1, max_size=4)] * 2)
def test_a_table_of_features_agrees_with_pairs_from_either_side(a, b):
    features, (i, j) = Features(a, b), np.indices((len(a), len(b)))
    for name in FEATURES:
        expected = features.of_pairs(name, i.ravel(), j.ravel()).reshape(i.shape)
        assert features.against_all(name, i[:, 0], from_a=True) == pytest.approx(expected)
        assert features.against_all(name, j[0], from_a=False) == pytest.approx(expected.T)


@pytest.mark.parametrize("name", NAMES)
def test_rank_gives_the_pairs_that_score_highest(name):
    scorer, a, b = trained(name)
    found = finish(scorer.rank(a, b, top=3, rows_a=rows(5), rows_b=rows(7)))
    assert scorer.score(a, b, found.a, found.b) == pytest.approx(found.probability, abs=1e-4)
    assert len(set(zip(found.a, found.b, strict=True))) == len(found.a) <= 6
    every = np.arange(len(a.words), dtype=np.int32)
    for asked, pairs in (
        (found.a == 5, (every * 0 + 5, every)),
        (found.b == 7, (every, every * 0 + 7)),
    ):
        best = np.sort(scorer.score(a, b, *pairs))[-3:]
        assert np.sort(found.probability[asked])[-3:] == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("name", NAMES)
def test_a_saved_model_scores_the_same_even_on_unknown_letters(name, tmp_path):
    scorer, _, b = trained(name)
    strange = vocabulary("aaa", ["кӯлль", "a" * 200, "kala"])
    scorer.save(tmp_path)
    before, after = (
        each.score(strange, b, rows(0, 1, 2), rows(0, 1, 2))
        for each in (scorer, scorer_class(name).load(tmp_path))
    )
    assert after.tolist() == before.tolist()
    assert all(0 <= score <= 1 for score in after)


@pytest.mark.parametrize("name", NAMES)
def test_cognates_rank_far_above_chance(name):
    assert recall_at_10(trained(name)[0], evidence(), range(60, 120)) > 0.35


@pytest.mark.parametrize("name", ["svm", "scnn"])
def test_nothing_asked_gives_nothing(name):
    scorer, a, b = trained(name)
    assert len(scorer.score(a, b, NONE, NONE)) == 0
    assert len(finish(scorer.rank(a, b, top=5, rows_a=NONE, rows_b=NONE)).a) == 0
    assert len(finish(scorer.rank(a, vocabulary("bbb", []), top=5)).a) == 0


@pytest.mark.parametrize("name", ["svm", "scnn"])
def test_decisions_make_cognates_likelier(name):
    given, unseen = evidence(confirmed=22), np.arange(60, 120, dtype=np.int32)
    tuned = finish(scorer_class(name).train(given))
    before, after = (s.score(given.a, given.b, unseen, unseen) for s in (trained(name)[0], tuned))
    wrong = tuned.score(given.a, given.b, unseen, unseen[::-1].copy())
    assert not np.allclose(before, after)
    assert np.median(after) > 5 * np.median(wrong)


def test_symbol_embeddings_find_cognates_across_scripts_without_labels():
    given = evidence(600, changes=CYRILLIC)
    scorer = finish(scorer_class("scnn-xsym").train(given))
    assert recall_at_10(scorer, given, range(100)) > 0.6


def test_examples_keep_rejections_and_draw_no_known_cognate():
    given = evidence(5, confirmed=3)
    rejected = Label(given.b.words[4], given.a.words[3], Verdict.UNRELATED)
    given = replace(given, labels=[*given.labels, rejected])
    examples = LabelledPairs.of_decisions(given, share=0.01, most=1000, seed=0)
    assert examples.pairs[3] == ("aaa", rejected.b.spelling, "bbb", rejected.a.spelling)
    assert examples.related.sum() == 3
    assert not set(examples.pairs[:3]) & set(examples.pairs[3:])


def test_separate_alphabets_need_decisions():
    with pytest.raises(KinwordError, match="Confirm 20 pairs"):
        finish(scorer_class("scnn-distinct").train(evidence()))


@pytest.mark.parametrize("name", ["svm", "scnn"])
def test_a_damaged_file_is_named(name, tmp_path):
    trained(name)[0].save(tmp_path)
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(KinwordError, match="missing or damaged"):
        scorer_class(name).load(tmp_path)
