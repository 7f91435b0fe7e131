import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cognates.alignment import align
from core.text.sounds import SoundClass, segments, sound_class, sound_of

WORDS = st.text("aáeõklǩʹ -ӯлО̄", max_size=12)


@given(WORDS, WORDS)
def test_an_alignment_keeps_both_words(a, b):
    columns = align(a, b)
    assert ("".join(x for x, _ in columns), "".join(y for _, y in columns)) == (a, b)
    assert ("", "") not in columns


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("guolli", "kueʹll", "g:k u:u o:e :ʹ ll:ll i:"),
        ("кӯлль", "kull", "к:k ӯ:u лл:ll ь:"),
        ("strand", "ranta", "s: t: r:r a:a n:n d:t :a"),
    ],
)
def test_like_sounds_are_aligned(a, b, expected):
    assert " ".join(map(":".join, align(a, b))) == expected


def test_a_doubled_letter_is_one_segment_and_a_letter_keeps_its_marks():
    assert segments("Aaттоо̄") == ["Aa", "тт", "о", "о̄"]


@pytest.mark.parametrize(
    ("letters", "kind"),
    [("áõӭᴇÄω", SoundClass.VOWEL), ("ǩǥӄk", SoundClass.VELAR), ("ʹь -", SoundClass.MARK)],
)
def test_letters_of_any_listed_alphabet_have_their_class(letters, kind):
    assert set(map(sound_class, letters)) == {kind}


def test_other_scripts_are_romanised():
    assert [sound_of(letter).name for letter in "მაक"] == ["m", "a", "k"]
