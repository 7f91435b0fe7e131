from dataclasses import replace

import numpy as np
import pytest

from core.cognates.ranker import Ranker, matcher
from core.cognates.ranker.learning import LabelledRows, RankerSettings, shipped_weights, trusted
from core.cognates.scorer import Label
from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.lexicon.entries import Origin
from core.lexicon.languages import language_name
from core.meanings.senses import SenseVectors
from core.progress import finish
from core.text.vectors import unit
from tests.support.ranker_languages import (
    CYRILLIC,
    MILD,
    STRANGE,
    relatives,
    roots,
    share_right,
    table,
    trained,
    verdicts,
    vocabulary,
)

UNTRAINED = {"self_training_rounds": 0, "clusters": False}


def test_it_adapts_to_two_word_lists_with_no_labels():
    a, b = relatives(MILD, 1100)
    before, after = (share_right(trained(a, b, settings=s), a, b) for s in (UNTRAINED, {}))
    assert after > max(before, 0.95)


def test_it_works_across_scripts():
    a, b = relatives(CYRILLIC)
    assert share_right(trained(a, b), a, b) > 0.95


def test_confirmed_pairs_teach_correspondences_that_carry_over_to_other_words():
    a, b = relatives(STRANGE)
    parent = trained(a, b)
    child = trained(a, b, verdicts(a, b, range(100)), parent=parent)
    assert share_right(parent, a, b, slice(100, None)) < 0.2
    assert share_right(child, a, b, slice(100, None)) > 0.8


def test_glosses_teach_correspondences_that_carry_over_to_words_without_any():
    a, b = relatives(STRANGE, glossed=True)
    a = replace(a, words=[*a.words[:200], *(replace(w, glosses=()) for w in a.words[200:])])
    assert share_right(trained(a, b), a, b, slice(200, None)) > 0.7


def test_close_senses_choose_between_homonyms():
    a, b = (vocabulary(code, ["kuusi", "kuusi", *roots(100)]) for code in "ab")
    senses = SenseVectors(unit(np.random.default_rng(0).normal(size=(102, 16))), np.arange(103))
    a, b = replace(a, meanings=senses), replace(b, meanings=senses)
    found = table(trained(a, b), a, b)
    assert min(found[0, 0], found[1, 1]) > max(found[0, 1], found[1, 0])


def test_pairs_confirmed_with_a_third_language_help():
    a, b = relatives(STRANGE)
    c = vocabulary("c", roots(300, seed=5))
    labels = verdicts(a, c, range(40)) + verdicts(b, c, range(40))
    alone, helped = (np.diag(table(trained(a, b, x, [c]), a, b))[:40] for x in ([], labels))
    assert np.all(helped > alone)


def test_a_language_in_between_joins_two_that_are_far_apart():
    first, second = str.maketrans("ptka", "bdgo"), str.maketrans("ptkaie", "vrjuöo")
    a, c = relatives(first)
    b = vocabulary("c", [spelling.translate(second) for spelling in roots(300)])
    alone, helped = (np.diag(table(trained(a, b, others=x), a, b)) for x in ([], [c]))
    assert np.median(helped) > np.median(alone)


def test_a_handful_of_wrong_verdicts_leaves_the_ranking_as_it_was():
    a, b = relatives(MILD)
    parent = trained(a, b)
    wrong = [Label(a.words[row], b.words[row + 1], Verdict.COGNATE) for row in range(5)]
    child = trained(a, b, wrong + verdicts(a, b, range(5, 10), Verdict.UNRELATED), parent=parent)
    others = slice(10, None)
    assert share_right(child, a, b, others) >= share_right(parent, a, b, others) - 0.02


def test_rejections_alone_lower_the_rejected_pairs():
    a, b = relatives(MILD)
    parent = trained(a, b)
    child = trained(a, b, verdicts(a, b, range(20), Verdict.UNRELATED), parent=parent)
    assert np.all(np.diag(table(child, a, b))[:20] < np.diag(table(parent, a, b))[:20])


@pytest.mark.parametrize("verdict", [Verdict.COGNATE, Verdict.UNRELATED])
def test_a_decision_carries_over_to_derivatives_and_is_named(verdict):
    spellings = ["tuote", "tuotanto", *roots(100)]
    a, b = vocabulary("a", spellings), vocabulary("b", [x.translate(MILD) for x in spellings])
    parent = trained(a, b)
    child = trained(a, b, verdicts(a, b, [0], verdict), parent=parent)
    [reason] = [r for r in child.explain(a, b, [1], [1])[0] if r.text.startswith("tuote ~ düodi")]
    assert (reason.contribution > 0) == verdict.related
    assert not [r for r in child.explain(a, b, [0], [0])[0] if r.text == reason.text]
    assert (table(child, a, b)[1, 1] > table(parent, a, b)[1, 1]) == verdict.related


def test_a_confirmed_loan_is_no_rival_of_its_doublet():
    spellings = roots(200)
    a = vocabulary("a", ["salmi", *spellings])
    b = vocabulary("b", ["salmi", "sålmi", *(x.translate(MILD) for x in spellings)])
    as_loan, as_cognate = (
        table(trained(a, b, verdicts(a, b, [0], verdict)), a, b)[0, 1]
        for verdict in (Verdict.LOAN, Verdict.COGNATE)
    )
    assert as_loan > as_cognate


def test_every_other_language_is_evidence_and_is_named():
    a, b = relatives(MILD, 200)
    spellings = roots(200)
    others = [vocabulary("c", spellings[:100]), vocabulary("d", spellings[100:])]
    model = trained(a, b, others=others)
    for row, code in ((7, "c"), (107, "d")):
        texts = [reason.text for reason in model.explain(a, b, [row], [row])[0]]
        assert f"Both match {language_name(code)} {spellings[row]}" in texts


def test_starter_words_are_no_evidence():
    a, b = relatives(MILD, 100)
    c = vocabulary("c", roots(100))
    c = replace(c, words=[replace(word, origin=Origin.STARTER) for word in c.words])
    assert np.array_equal(table(trained(a, b, others=[c]), a, b), table(trained(a, b), a, b))


def test_a_shared_gloss_cannot_carry_impossible_sounds():
    a, b = relatives(MILD, glossed=True)
    b = replace(b, words=[replace(b.words[0], spelling="ǯuõhčč"), *b.words[1:]])
    found = np.diag(table(trained(a, b), a, b))
    assert found[0] < 0.3 < 0.9 < np.median(found)


def test_fine_tuning_over_kept_candidates_finds_what_a_search_finds(monkeypatch, tmp_path):
    monkeypatch.setattr(matcher, "_ROOTS", 50)
    a, b = relatives(MILD, glossed=True)
    parent = trained(a, b)
    finish(parent.rank(a, b, top=20))
    parent.save(tmp_path)
    edited = replace(a, words=a.words[5:])
    child = trained(edited, b, verdicts(a, b, range(5, 30)), parent=Ranker.load(tmp_path))
    found, best = finish(child.rank(edited, b, top=20)), table(child, edited, b).argmax(axis=1)
    assert len(child.adaptation.kept_a.keys) == len(a.words)
    assert set(enumerate(best.tolist())) <= set(zip(found.a, found.b, strict=True))


def test_a_verdict_that_is_undone_leaves_no_trace():
    a, b = relatives(MILD)
    first = trained(a, b)
    misled = trained(a, b, verdicts(a, b, range(50), Verdict.UNRELATED), parent=first)
    assert np.array_equal(table(trained(a, b, parent=misled), a, b), table(first, a, b))


def test_a_parent_of_other_words_is_not_built_on():
    a, b = relatives(MILD)
    child = trained(a, b, parent=trained(*relatives(STRANGE, 100)))
    assert np.array_equal(table(child, a, b), table(trained(a, b), a, b))


def test_a_language_without_words_gets_a_message():
    with pytest.raises(KinwordError, match="Import a dictionary"):
        trained(vocabulary("a", ["kala"]), vocabulary("b", []))


def test_the_more_pairs_are_confirmed_the_less_of_self_training_is_kept():
    adapted = trained(*relatives(MILD, 1100)).adaptation.parameters

    def kept(confirmed):
        labelled = LabelledRows(np.zeros((confirmed, 2), np.int32))
        weights = trusted(adapted, labelled, RankerSettings()).weights
        return np.abs(weights - shipped_weights()).sum()

    assert kept(0) > kept(10) > kept(200) == kept(5000) > kept(0) / 2
