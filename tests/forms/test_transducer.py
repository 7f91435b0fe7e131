"""Alignment, the transducer and the language model."""

from math import exp

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numba import njit

from core.forms.alignment import (
    LETTER_BY_LETTER,
    STEM_AND_ENDING,
    align_cognates,
    align_inflections,
)
from core.forms.language_model import LanguageModel
from core.forms.transducer import model
from core.forms.transducer.model import SourceWord, Transducer, training_progress
from core.forms.transducer.templates import PROJECTION
from tests.support.invented_forms import STEMS, cognate

WORDS = st.text("aäbkʹ кা", min_size=1, max_size=9)


@pytest.fixture(scope="module", params=[False, True], ids=["forward", "backward"])
def transducer(request):
    pairs = [(word, cognate(word)) for word in STEMS[:80]]
    sources = [SourceWord(word) for word, _ in pairs]
    alignments = align_cognates(pairs)
    return Transducer.train(sources, alignments, templates=PROJECTION, backward=request.param)


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=4))
def test_every_alignment_has_a_chunk_for_each_slot_and_loses_no_letter(pairs):
    for alignments in (align_cognates(pairs), align_inflections(pairs, LETTER_BY_LETTER)):
        assert [(len(cut), "".join(cut)) for cut in alignments] == [
            (len(a) + 2, b) for a, b in pairs
        ]


def test_particle_stem_change_and_ending_fall_apart():
    (cut,) = align_inflections([("lupa", "äb luvast")], STEM_AND_ENDING)
    assert cut == ["äb ", "l", "u", "v", "a", "st"]


def test_it_learns_sound_changes_and_its_probabilities_add_up(transducer):
    found = transducer.best([SourceWord(word) for word in STEMS[80:]], 4)
    assert [max(own, key=own.get) for own in found] == [cognate(word) for word in STEMS[80:]]
    assert all(0.5 < sum(map(exp, own.values())) <= 1.0001 for own in found)


def test_progress_warns_of_compiling_only_until_the_search_is_loaded(transducer, monkeypatch):
    transducer.best([SourceWord("kala")], 1)
    assert training_progress(0.0, "Learning").message == "Learning"
    monkeypatch.setattr(model, "search", njit(lambda: None))
    assert "compiling" in training_progress(0.0, "Learning").message


def test_a_letter_that_it_never_saw_is_copied(transducer):
    (found,) = transducer.best([SourceWord("ŧamo")], 4)
    assert max(found, key=found.get) == "ŧam"


def test_a_search_among_listed_words_finds_only_those(transducer):
    among = transducer.prefixes(["kõlo", "kõ", "vamm"])
    (found,) = transducer.best([SourceWord("kulo")], 4, among=among)
    assert found and set(found) <= {"kõlo", "kõ"}


def test_scoring_a_form_agrees_with_finding_it(transducer):
    (found,) = transducer.best([SourceWord("sumo")], 4)
    scores = transducer.score([SourceWord("sumo")], [["šõm", "xxx"]], known=[{}], floor=-20)
    assert scores == pytest.approx([found["šõm"], -20], abs=0.01)


def test_the_language_model_prefers_words_like_those_it_has_seen():
    likely, unlikely = LanguageModel(STEMS, order=3).scores(["kalo", "oakl"])
    assert 0 > likely > unlikely + 5
