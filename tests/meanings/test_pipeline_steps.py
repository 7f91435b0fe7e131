"""Each step of the pipeline, on made-up vectors whose right answer is known."""

import numpy as np
import pytest
from scipy.stats import ortho_group

from core.lexicon.entries import Gloss, Word
from core.meanings import reduction
from core.meanings.adaptation import adapt, adapted
from core.meanings.baselines.alignment import align, align_languages, csls
from core.meanings.baselines.fine_tuning import fine_tune
from core.meanings.baselines.raunak import raunak
from core.meanings.bridges import gloss_vocabulary
from core.meanings.pipeline import SpaceSources, build_space
from core.meanings.recipe import DEFAULT, Step
from core.meanings.senses import Term, embed_senses, term
from core.meanings.smoothing import smoothed
from core.meanings.space import Space
from core.progress import finish
from core.text.vectors import NamedVectors, unit


def cloud(count, width, seed=0):
    return unit(np.random.default_rng(seed).normal(size=(count, width)))


def word(language, headword, *glosses):
    return Word(0, language, headword, headword, glosses=tuple(Gloss(*g) for g in glosses))


def matched(a, b):
    return ((a @ b.T).argmax(axis=1) == np.arange(len(a))).mean()


def pair_texts(*words):
    glossary = gloss_vocabulary(words)
    return {tuple(glossary.terms[row].text for row in pair) for pair in glossary.pairs}


def test_a_term_has_no_case_or_aside_unless_the_aside_is_all():
    assert term("  Pilveto\u0308n (sää)", "fin") == Term("pilvetön", "fin")
    assert term("(particle)").text == "(particle)"


def test_senses_stay_apart_or_share_one_centroid():
    words = [word("x", "a"), word("x", "kuusi", ("six", "", 0), ("fir", "", 1), ("spruce", "", 1))]

    def place(terms):
        return np.eye(len(terms), dtype=np.float32)

    apart, together = embed_senses(words, place), embed_senses(words, place, apart=False)
    assert apart.offsets.tolist() == [0, 0, 2]
    assert apart.vectors == pytest.approx(unit(np.array([[1.0, 0, 0], [0, 1, 1]])))
    assert together.vectors == pytest.approx(unit(np.ones((1, 3))))


def test_raunak_is_pca_between_two_removals_of_the_dominant_directions():
    vectors = (cloud(4000, 100) * np.geomspace(8, 1, 100)).astype(np.float32)
    vectors -= vectors.mean(axis=0)

    def directions(data, count):
        return np.linalg.svd(data, full_matrices=False)[2][:count].T

    def without_top(data):
        return data - data @ directions(data, 7) @ directions(data, 7).T

    expected = unit(without_top(without_top(vectors) @ directions(without_top(vectors), 70)))[:20]
    found = raunak(vectors, 70)(vectors[:20])
    assert found @ found.T == pytest.approx(expected @ expected.T, abs=0.01)


def test_whitening_removes_what_all_vectors_share_and_keeps_zeros():
    vectors = unit(cloud(3000, 16) + 1)
    projection = reduction.whitening(vectors, 8)
    assert abs((projection(vectors) @ projection(vectors[:50]).T).mean()) < 0.05
    assert not projection(np.zeros((1, 16), np.float32)).any()


def test_csls_passes_over_a_hub():
    similarities = np.full((12, 13), 0.1, np.float32) + 0.5 * np.eye(12, 13, dtype=np.float32)
    similarities[:, 12] = 0.65
    assert csls(similarities).argmax(axis=1).tolist() == list(range(12))


def test_refinement_finds_the_rotation_from_too_few_seeds():
    source = cloud(300, 12)
    target = source @ ortho_group.rvs(12, random_state=0).astype(np.float32)
    seeds = np.column_stack([np.arange(8)] * 2)
    assert matched(source @ finish(align(source, target, seeds, refinements=0)), target) < 0.9
    assert matched(source @ finish(align(source, target, seeds, refinements=20)), target) == 1


def test_languages_are_aligned_through_a_third():
    turned = [cloud(40, 6) @ ortho_group.rvs(6, random_state=seed) for seed in range(3)]
    pairs = np.array([(row + start, row + start + 40) for row in range(20) for start in (0, 40)])
    languages = ["a"] * 40 + ["b"] * 40 + ["c"] * 40
    turns = finish(align_languages(np.vstack(turned), languages, pairs, refinements=0))
    assert matched(turned[0] @ turns["a"], turned[2] @ turns["c"]) == 1


def terms(language, texts):
    return [Term(text, language) for text in texts.split()]


@pytest.fixture
def corrections():
    bridge = terms("nob", "fisk suppe melk kone") + terms("fin", "kala keitto maito vaimo")
    pairs = np.tile([(row, row + 4) for row in range(4)], (3, 1))
    return finish(adapt(bridge, cloud(8, 64), pairs))


@pytest.mark.parametrize(("norwegian", "finnish"), [("nob", "fin"), ("nor", ""), ("", "")])
def test_what_is_learnt_of_words_carries_over_to_their_compounds(corrections, norwegian, finnish):
    compounds = terms(norwegian, "fiskesuppe melkekone") + terms(finnish, "kalakeitto maitovaimo")
    found = adapted(compounds, 0.01 * cloud(4, 64, seed=1), corrections)
    assert matched(found[:2], found[2:]) == 1


def test_what_is_learnt_of_a_word_leaves_its_false_friend_alone(corrections):
    assert adapted(terms("fin", "kone"), cloud(1, 64), corrections) == pytest.approx(cloud(1, 64))


def test_fine_tuning_draws_together_words_with_the_same_contexts():
    vectors = cloud(7, 32)
    tuned = unit(finish(fine_tune(vectors, [[0, 2], [1, 2], [3, 5], [4, 5]] * 300)))
    assert tuned[0] @ tuned[1] > vectors[0] @ vectors[1] + 0.3
    assert tuned[6] == pytest.approx(vectors[6])


def test_bridges_come_from_headwords_and_from_glosses_of_one_sense():
    assert pair_texts(word("fin", "Kala", ("fisk", "nob"))) == {("kala", "fisk")}
    assert pair_texts(word("sme", "guolli", ("fisk", "nob"), ("torsk", "nob"))) == set()
    two_dictionaries = word("sme", "guolli", ("fisk", "nob", 0), ("kala", "fin", 1))
    assert pair_texts(two_dictionaries) == {("kala", "fisk")}
    two_senses = word("sms", "x", ("kuusi", "fin", 0), ("six", "eng", 0), ("fir", "eng", 1))
    assert pair_texts(two_senses) == {("six", "kuusi")}


def test_a_small_language_is_a_bridge_for_the_words_that_glosses_use():
    north = [word("sme", "guolli", ("fisk", "nob")), word("sme", "beana", ("hund", "nob"))]
    assert pair_texts(*north, word("smj", "guolle", ("guolli", "sme"))) == {("guolli", "fisk")}


def test_a_space_with_every_step_is_the_same_after_saving(tmp_path):
    names = [f"w{number}" for number in range(30)]
    tables = {
        "fin": NamedVectors(names, cloud(30, 12)),
        "nob": NamedVectors(names, cloud(30, 8, seed=1)),
    }
    words = [word("myv", name, (name, "fin"), (name, "nob")) for name in names[:20]]
    material = SpaceSources(
        gloss_vocabulary(words), {"myv": words}, tables, {"myv": [names[:9]] * 5}
    )
    recipe = DEFAULT | frozenset(Step) - {Step.NETWORK}
    space = finish(build_space(material, None, recipe, has_encoder=False))
    space.save(tmp_path / "space")
    asked = [*words, word("myv", "new", ("w25", "nob")), word("myv", "odd", ("unread", "nob"))]
    before, after = (one.senses(asked, None) for one in (space, Space.load(tmp_path / "space")))
    assert after.offsets.tolist() == [*range(22), 21]
    assert after.vectors == pytest.approx(before.vectors, abs=0.01)


def test_smoothing_moves_a_misread_gloss_towards_its_compounds():
    terms = [Term(text, "fin") for text in ("suvanto", "jokisuvanto", "suvantopaikka", "hammas")]
    vectors = np.eye(4, 512, dtype=np.float32)[[0, 1, 1, 2]]
    moved = smoothed(terms, vectors, [])
    assert moved[0] @ moved[1] > 0.6 > 0.1 > moved[0] @ moved[3]
