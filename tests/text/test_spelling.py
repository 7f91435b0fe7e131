import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import KinwordError
from core.lexicon.languages import language_code, language_name, tag_language
from core.lexicon.parts_of_speech import pos_tag
from core.text.spelling import letters, search_key, stray_letters, unify

spellings = st.text("aeokláäõčǩđŋʹ´'’ -оаксӣљ\u0304\u0301", max_size=12)


@pytest.mark.parametrize("typed", ["kueʹll", "kue´ll", "kue'll", "kue’ll", "kuẹʹll", " kueʼll "])
def test_look_alike_marks_are_one(typed):
    assert unify(typed, "sms") == "kueʹll"
    assert search_key(typed) == "kuell"


def test_marks_that_tell_words_apart_stay():
    assert unify("lett", "sms") != unify("leʹtt", "sms")
    assert unify("ẹja", "yor") == "ẹja"


@pytest.mark.parametrize(("word", "key"), [("Áhkku", "ahkku"), ("jiõŋŋ", "jionn"), ("ӆа̄", "ла")])
def test_search_needs_no_special_letters(word, key):
    assert search_key(word) == key


def test_a_letter_is_a_grapheme():
    assert letters("о̄ллт") == ["о̄", "л", "л", "т"]


def test_a_letter_from_the_other_alphabet_is_found_and_unified():
    assert stray_letters("guоlli") == ["о"]
    assert unify("guоlli") == "guolli"
    assert unify("кывбöр") == "кывбӧр"
    assert stray_letters("DVD-диск") == stray_letters("rьbakka") == []


@given(spellings)
def test_unifying_is_stable_and_blind_to_composition(text):
    assert unify(unify(text)) == unify(text) == unify(unicodedata.normalize("NFD", text))


@given(spellings)
def test_letters_make_up_the_spelling(text):
    assert "".join(letters(text)) == text


@pytest.mark.parametrize("text", ["est", "ekk", "et", "EST", "Estonian"])
def test_language_aliases(text):
    assert language_code(text) == "est"


def test_any_language_works():
    assert language_code("North Saami") == "sme"
    assert language_name(language_code("Tasha Tujia")) == "Tasha Tujia"
    assert language_code("../x") == "x"
    assert tag_language("en-US") == "eng"
    with pytest.raises(KinwordError, match="not a language code"):
        language_code("??")


@pytest.mark.parametrize(
    ("label", "tag"),
    [("A ", "ADJ"), ("v.tr", "VERB"), ("сущ.", "NOUN"), ("Proper noun", "PROPN"), ("xxx", "")],
)
def test_parts_of_speech(label, tag):
    assert pos_tag(label) == tag
