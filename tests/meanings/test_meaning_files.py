"""Treebanks, plain sentences and vector files."""

import io
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import KinwordError
from core.io.files import File
from core.meanings.treebanks import Token, read_sentences, read_treebank, running_sentences
from core.meanings.word2vec import read_vectors, vector_lines
from core.text.vectors import unit

TREEBANK = """\
# sent_id = 1
# text = In dieđe.
1-2\tIndieđe\t_\t_\t_\t_\t_\t_\t_\t_
1\tIn\tii\tAUX\t_\tPolarity=Neg\t2\taux\t_\t_
2\tdieđe\tdiehtit\tVERB\t_\t_\t0\troot\t_\t_
2.1\tdan\tdat\tPRON\t_\t_\t_\t_\t_\t_

1\tBuorre\t_\t_\t_\t_\t0\troot\t_\t_
"""


def vectors_in(text):
    return read_vectors("v.vec", io.BytesIO(text if isinstance(text, bytes) else text.encode()))


@pytest.mark.parametrize(
    "data",
    [
        TREEBANK.encode(),
        TREEBANK.replace("\n", "\r\n").encode("utf-8-sig"),
        TREEBANK.replace("\n", "\r").encode(),
        TREEBANK.replace("\n\n", "\n").encode("utf-16"),
        TREEBANK.replace("\n", "\n\n").encode(),
    ],
)
def test_a_treebank_is_read_however_it_was_saved_or_named(data):
    first, second = read_sentences(File("notes.txt", data))
    assert (first.id, first.text) == ("1", "In dieđe.")
    assert first.tokens == (Token("In", "ii", "AUX", True), Token("dieđe", "diehtit", "VERB"))
    assert (second.text, second.tokens) == ("Buorre", (Token("Buorre"),))


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("\tVERB\t_", " VERB _", "line 5: CoNLL-U has 10 columns, but this line has 8"),
        ("2\tdieđe", "two\tdieđe", 'line 5: "two" is not'),
        (TREEBANK, "# only a comment", "has no sentences"),
    ],
)
def test_a_malformed_treebank_is_refused_with_the_line(right, wrong, message):
    with pytest.raises(KinwordError, match=message):
        read_sentences(File("a.conllu", TREEBANK.replace(right, wrong).encode()))


def test_plain_text_is_a_sentence_a_line_and_marks_stay_in_their_words():
    first, second = read_sentences(File("a.txt", "Tät lij kue´ll.\n\n # 1 leʹtt\n".encode()))
    assert [token.form for token in first.tokens] == ["Tät", "lij", "kue´ll", "."]
    assert [token.form for token in second.tokens if token.is_word] == ["leʹtt"]


def test_running_text_is_cut_where_a_sentence_ends():
    found = running_sentences("Чизэ лембе. «Паро!» Он 3. päev\nuus")
    assert [one.text for one in found] == ["Чизэ лембе.", "«Паро!»", "Он 3. päev", "uus"]


@pytest.mark.parametrize("header", ["", "4 2\n", "\ufeff4 2\r\n"])
def test_vector_files_lose_compound_marks_and_parts_of_speech(header):
    table = vectors_in(header + "kala#keitto 3 4 \nпечь_NOUN 1 0\n\nпечь_VERB\t0\t1\nNew_York 0 -2")
    assert table.names == ["kalakeitto", "печь", "new york"]
    assert table.vectors == pytest.approx(np.array([[0.6, 0.8], [0.707, 0.707], [0, -1]]), abs=1e-3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 3\na 1 2 3\nb 1 2\n", "line 3: a word and 3 numbers were expected"),
        ("a 1 2\nb 1 nan\n", "line 2: not all are numbers"),
        ("a 0,5 2\n", "line 1: not all are numbers"),
        (b"1 2\na \xff\xfe\x00", "line 2: this is not text"),
        ("5 99999999\n", "line 1: a vector has 2 to 1,024 numbers"),
        ("a" * 100_000, "line 1: the line is too long"),
        ("7 300\n", "has no vectors"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_vector_file_is_refused_with_the_line(text, message):
    with pytest.raises(KinwordError, match=message):
        vectors_in(text)


@given(
    st.lists(st.from_regex(r"[a-zčŋ]{1,5}( [a-z]{1,3})?", fullmatch=True), min_size=1, unique=True)
)
def test_exported_vectors_can_be_read_back(names):
    vectors = unit(np.random.default_rng(0).normal(size=(len(names), 4)))
    table = vectors_in("".join(vector_lines(names, vectors)))
    assert table.names == names
    assert table.vectors == pytest.approx(vectors, abs=1e-3)


@given(st.text("12.-#=_ \t\n\rae"))
def test_any_text_is_read_or_refused_with_a_message(text):
    with suppress(KinwordError):
        assert all(sentence.tokens for sentence in read_treebank("a", text))
    with suppress(KinwordError):
        assert np.isfinite(vectors_in(text).vectors).all()


def test_a_final_apostrophe_is_a_letter_unless_it_closes_a_quotation():
    [sentence] = running_sentences("Sur' kel’, 'kala'.")
    assert [token.form for token in sentence.tokens if token.is_word] == ["Sur'", "kel’", "kala"]
