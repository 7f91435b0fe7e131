"""Cognate pairs from parallel text and from word lists."""

import random

import pytest

from core.errors import KinwordError
from core.forms.parallel import extract_pairs, matching_words, words_in
from core.progress import finish

LEXICON = {"kalla": "kall", "summa": "šõmm", "rokko": "rokk", "metsa": "vuopp", "on": "an"}
LEXICON |= {"2024a": "2024a", "linux": "linux", "lappu": "lapp"}


def bitext():
    """The second language has the opposite word order."""
    sentences = [random.Random(n).sample(sorted(LEXICON), 3) for n in range(80)]
    return [" ".join(s) for s in sentences], [
        " ".join(map(LEXICON.get, s[::-1])) for s in sentences
    ]


def test_pairs_are_aligned_and_filtered_as_in_the_paper():
    pairs = finish(extract_pairs(*bitext(), foreign={"linux"}))
    assert {pair[:2] for pair in pairs} == {
        (word, LEXICON[word]) for word in ("kalla", "summa", "rokko", "lappu")
    }
    assert [pair.times for pair in pairs] == sorted((pair.times for pair in pairs), reverse=True)


def test_untranslated_stretches_are_left_out():
    assert finish(extract_pairs(["open this file"], ["open this file"])) == []


def test_texts_of_unequal_length_get_a_message():
    with pytest.raises(KinwordError, match="have 2 and 1 lines"):
        finish(extract_pairs(["a", "b"], ["a"]))


def test_words_match_across_scripts_and_only_once():
    assert matching_words(["kudo", "kudos", "vede"], ["кудо", "мода"]) == [("kudo", "кудо")]


def test_a_final_apostrophe_is_a_letter_unless_it_closes_a_quotation():
    assert words_in("Sur' kel’, 'kala' da nor'.") == ["surʹ", "kelʹ", "kala", "da", "norʹ"]
