"""Paradigm files, however they were saved."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import KinwordError
from core.forms.reading import read_paradigms, read_training_paradigms
from core.io.files import File

CLEAN = [("kala", "kalan", {"N", "GEN", "SG"}), ("kala", "kalat", {"N", "NOM", "PL"})]


def read(text):
    return read_paradigms(File("forms.txt", text.encode()))


def found(reading):
    return [(line.lemma, line.form, line.tags) for line in reading.lines]


@pytest.mark.parametrize(
    "text",
    [
        "kala\tkalan\tN;GEN;SG\n\nkala\tkalat\tN;NOM;PL\n",
        "\ufeffkala\tkalan \tsg; gen; n\r\nkala\tkalat\tN;PL;NOM;\r\n",
        "kala\tN;GEN;SG\tkalan\nkala\tN;NOM;PL\tkalat\n",
        "kala,kalan,N;GEN;SG\nkala,kalat,N;NOM;PL\n",
        'kala;kalan;"N;GEN;SG"\nkala;kalat;"N;NOM;PL"\n',
        "kala;kalan;N;GEN;SG\nkala;kalat;N;NOM;PL\n",
        "kala\tkalan\tN;GEN;SG\tkala|n\nkala\tkalat\tN;NOM;PL\tkala|t\n",
        "My nouns\nTags\tLemma\tForm\nN;GEN;SG\tkala\tkalan\nN;NOM;PL\tkala\tkalat\n",
        "lemma;form;tags\nkala;kalan;N;GEN;SG\nkala;kalat;N;NOM;PL\n",
        "Lemma,gloss,N;GEN;SG,N;NOM;PL\nkala,fish,kalan,kalat\n",
        "kala\tkalan\tN+Sg+Gen\nkala\tkalat\tN+Pl+Nom\n",
        "N;GEN;SG\tkalan\tkala\nN;NOM;PL\tkalat\tkala\n",
        "N;GEN;SG\tkala\tkalan\nN;NOM;PL\tkala\tkalat\n",
    ],
)
def test_every_layout_gives_the_same_forms(text):
    reading = read(text)
    assert (found(reading), reading.problems) == (CLEAN, [])


@pytest.mark.parametrize(
    "row",
    [
        "kala\t\tN;SG",
        "kala\t_\tN;SG",
        "kala\t?\tN;SG",
        "kala\tN;SG",
        "N;SG\t\tkala",
        "kala\t*kala\tN;SG",
    ],
)
def test_a_form_may_be_missing(row):
    assert found(read(row)) == [("kala", "", {"N", "SG"})]


def test_exported_predictions_are_not_read_as_known_forms():
    text = "lemma\tform\ttags\tstatus\na\tan\tN;GEN\tknown\na\tat\tN;PL\tdoubtful\n"
    assert [line.form for line in read(text).lines] == ["an", ""]


def test_bad_rows_are_reported_by_number_and_the_rest_is_read():
    text = f"kala\tkalan\tN;GEN\nkala\tkalat\n\tx\tN;SG\n{'a' * 201}\tb\tN\nkala\t\tN;PL\n"
    reading = read_training_paradigms(File("forms.tsv", text.encode()))
    problems = reading.problems
    assert [problem.place[-5:] for problem in problems] == ["row 2", "row 3", "row 4", "row 5"]
    assert len(reading.lines) == 1


def test_columns_in_an_unknown_order_are_refused_and_not_split_at_the_tags():
    with pytest.raises(KinwordError, match="no rows of paradigms"):
        read("N;PL;GEN\tkalojen\tkala\n")


@given(st.text('ab;,\t\n"N ', max_size=40))
def test_any_text_gives_lines_with_lemma_and_tags_or_a_message(text):
    try:
        assert all(line.lemma and line.tags for line in read(text).lines)
    except KinwordError as error:
        assert "forms.txt" in str(error)


@pytest.mark.parametrize("headings", ["Sg.Gen,Pl.Nom", "Genitive singular,Nominative plural"])
def test_columns_may_be_headed_as_in_a_grammar_and_the_unread_ones_are_named(headings):
    reading = read(f"Lemma,{headings},Oblique\nkala,kalan,kalat,kalo\n")
    assert found(reading) == [(lemma, form, tags - {"N"}) for lemma, form, tags in CLEAN]
    assert [problem.cause for problem in reading.problems] == ['The column "Oblique" was not read.']


@pytest.mark.parametrize("text", ["\tN;SG;GEN\n\tN;PL;GEN\n", "Lemma,One,Many\nkala,kala,kalat\n"])
def test_tags_are_not_taken_for_words_nor_words_for_tags(text):
    with pytest.raises(KinwordError, match="no rows of paradigms"):
        read(text)


def test_features_in_brackets_stay_together():
    lines = read("a\tb\tV;ERG(2,SG);ABS(3;PL)\na\tc\tV;ERG(3,SG);ABS(2,PL)\n").lines
    assert lines[0].tags == {"V", "ERG(2,SG)", "ABS(3,PL)"} != lines[1].tags


def test_a_bad_row_does_not_make_semicolons_the_separator():
    reading = read('lemma,form,tags\nkala,"ka;lan",N;GEN;SG\nkala,kalat,N;NOM;PL\n')
    assert (found(reading), len(reading.problems)) == (CLEAN[1:], 1)
