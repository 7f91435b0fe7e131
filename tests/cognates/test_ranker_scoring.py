from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cognates.ranker import Ranker
from core.cognates.ranker.alignment_kernels import PAIRED_FEATURES, UNPAIRED_FEATURES
from core.cognates.ranker.feature_hashing import encode
from core.lexicon.entries import Gloss
from core.progress import finish
from tests.support.ranker_languages import MILD, relatives, table, trained, vocabulary

NO_ROWS = np.empty(0, np.int32)
SPELLINGS = st.lists(st.text("aáeklkʹ -ӯлО̄", min_size=1, max_size=40), min_size=1, max_size=6)


@pytest.fixture(scope="module")
def ranked():
    a, b = relatives(MILD, 700, glossed=True)
    return trained(a, b), a, b


def test_rank_lists_each_pair_once_with_the_probability_that_score_gives(ranked):
    model, a, b = ranked
    found = finish(model.rank(a, b, top=5))
    assert len(set(zip(found.a.tolist(), found.b.tolist(), strict=True))) == len(found.a)
    assert min(np.bincount(found.a).min(), np.bincount(found.b).min()) >= 5
    assert model.score(a, b, found.a, found.b) == pytest.approx(found.probability, rel=1e-4)


def test_the_shortlist_keeps_what_scoring_every_pair_finds(ranked):
    model, a, b = ranked
    best = np.argsort(-table(model, a, b), axis=1)[:, :3]
    found = finish(model.rank(a, b, top=10, rows_b=NO_ROWS))
    kept = [np.isin(best[row], found.b[found.a == row]) for row in range(len(best))]
    assert np.mean(kept) > 0.99


def test_only_the_rows_asked_for_are_ranked(ranked):
    model, a, b = ranked
    found = finish(model.rank(a, b, top=3, rows_a=NO_ROWS, rows_b=np.array([9, 4], np.int32)))
    assert sorted(found.b) == [4, 4, 4, 9, 9, 9]
    assert not len(finish(model.rank(a, b, top=3, rows_a=NO_ROWS, rows_b=NO_ROWS)).a)


def test_a_saved_model_scores_the_same(ranked, tmp_path):
    model, a, b = ranked
    expected = table(model, a, b)
    model.save(tmp_path)
    assert np.array_equal(table(Ranker.load(tmp_path), a, b), expected)


def test_new_words_are_ranked_and_old_pairs_keep_their_probabilities():
    a, b = relatives(MILD)
    fewer = replace(a, words=a.words[10:])
    model = trained(fewer, b)
    before, after = table(model, fewer, b), table(model, a, b)
    assert after[10:] == pytest.approx(before, rel=1e-4)
    assert after[:10].argmax(axis=1).tolist() == list(range(10))


def test_an_explanation_has_the_alignment_and_the_reasons(ranked):
    model, a, b = ranked
    right, wrong = model.align(a, b, [(a.words[3].spelling, b.words[n].spelling) for n in (3, 4)])
    assert "".join(column.b for column in wrong) == b.words[4].spelling
    assert [column.a.translate(MILD) for column in right] == [c.b for c in right]
    wrong, right = model.explain(a, b, [3, 3], [4, 3])
    assert not any(reason.text.startswith("Both mean") for reason in wrong)
    assert "Both mean “meaning 3”" in [r.text for r in right if r.contribution > 0]
    assert model.explain(a, b, [3], [3]) == [right]


def test_the_skolt_mark_is_a_letter():
    a, b = vocabulary("a", ["lett", "leʹtt"]), vocabulary("b", ["lett", "leʹtt"])
    assert table(trained(a, b), a, b).argmax(axis=1).tolist() == [0, 1]


@given(SPELLINGS, SPELLINGS)
def test_any_spellings_are_ranked_and_explained(first, second):
    a, b = vocabulary("a", first), vocabulary("b", second)
    model = trained(a, b, settings={"self_training_rounds": 1, "fine_tuning_rounds": 0})
    found = finish(model.rank(a, b, top=10))
    [columns] = model.align(a, b, [(first[0], second[0])])
    assert len(model.explain(a, b, [0], [0])) == 1
    assert len(found.a) == len(first) * len(second)
    assert np.all((found.probability >= 0) & (found.probability < 1))
    assert ("".join(c.a for c in columns), "".join(c.b for c in columns)) == (first[0], second[0])


def test_a_word_is_encoded_alike_whatever_words_stand_beside_it():
    spellings = ["akka", "", "", "ab" * 20, "\u0304a", "a"]
    together = encode(spellings, 0)
    assert np.diff(together.starts).tolist() == [4, 1, 1, 33, 3, 2]
    alone = [encode([spelling], 0).paired[:-1] for spelling in spellings]
    inside = np.delete(together.paired, together.starts[1:] - 1, axis=0)
    assert np.array_equal(inside, np.concatenate(alone))


def test_the_kernels_read_as_many_features_as_there_are():
    spellings = encode(["kala"], 0)
    assert spellings.paired.shape[1] == PAIRED_FEATURES
    assert spellings.unpaired.shape[1] == UNPAIRED_FEATURES


def test_a_gloss_that_is_the_other_word_is_not_called_shared():
    a, b = relatives(MILD, glossed=True)
    x, y = a.words[0], b.words[0]
    a = replace(a, words=[replace(x, glosses=(Gloss(y.spelling, "b"),)), *a.words[1:]])
    reasons = trained(a, b).explain(a, b, [0], [0])[0]
    assert f"{x.headword} is glossed “{y.headword}”" in [reason.text for reason in reasons]
