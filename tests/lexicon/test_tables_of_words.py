import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import KinwordError
from core.io.files import File
from core.lexicon.entries import gloss_text
from core.lexicon.formats.source import Options
from core.lexicon.reading import read_dictionary


def read(text, language="sme", **options):
    return read_dictionary([File("words.csv", text.encode())], language, Options(**options))


def pairs(reading):
    return [(entry.headword, gloss_text(entry.glosses)) for entry in reading.entries]


@pytest.mark.parametrize(
    "text",
    [
        "word\tgloss\nguolli\tfish, pike\nčáhci\twater\n",
        '\ufeffWord,Gloss\r\nguolli ,"fish, pike"\r\n\r\nčáhci,water',
        "My words, 2024\n\nMeaning;Lemma\nfish, pike;guolli\n;\nwater;čáhci\n",
        "word\tgloss\nguolli\tfish, pike\nword\tgloss\nčáhci\twater\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert pairs(read(text)) == [("guolli", "fish, pike"), ("čáhci", "water")]


def test_words_that_look_like_other_things_stay_words():
    words = ["NA", "nan", "null", "007", "TRUE", "-laš", "*kala", "buorre beaivi", "word", "form"]
    reading = read("word\tgloss\n" + "".join(f"{word}\t=1+1\n" for word in words))
    assert pairs(reading) == [(word, "=1+1") for word in words]


def test_a_bad_row_is_reported_and_the_rest_are_read():
    reading = read(f"word\tgloss\n???\tx\nguоlli\n\tno word\n{'a' * 201}\njohka\triver\n")
    assert pairs(reading) == [("guоlli", ""), ("johka", "river")]
    assert [(problem.place[-5:], problem.skipped) for problem in reading.problems] == [
        ("row 2", True),
        ("row 3", False),
        ("row 4", True),
        ("row 5", True),
    ]
    assert "cyrillic small letter o" in reading.problems[1].cause


def test_a_column_for_each_gloss_language():
    (entry,) = read("word\tEnglish\tgloss_fin\tnote\nguolli\tfish\tkala\tcommon\n").entries
    assert [(g.text, g.language) for g in entry.glosses] == [("fish", "eng"), ("kala", "fin")]


def test_columns_can_be_given_their_roles():
    with pytest.raises(KinwordError, match="--column 1=word"):
        read("guolli\tfish\nhápmi\tform\n")
    by_number = read("guolli\tfish\nhápmi\tform\n", columns={"1": "word", "2": "gloss"})
    assert pairs(by_number) == [("guolli", "fish"), ("hápmi", "form")]
    by_heading = read("x;y\nfish;guolli\n", columns={"y": "word", "x": "gloss"})
    assert pairs(by_heading) == [("guolli", "fish")]


def test_two_columns_of_one_name_are_not_guessed_between():
    with pytest.raises(KinwordError, match="two columns"):
        read("word\tword\nguolli\tkala\n")


def test_a_table_needs_a_language():
    with pytest.raises(KinwordError, match="--lang"):
        read("word\nguolli\n", language=None)


def test_a_workbook_is_read_from_every_sheet():
    workbook = openpyxl.Workbook()
    for sheet, word in ((workbook.active, "guolli"), (workbook.create_sheet(), "007")):
        sheet.append(["word", "homonym"])
        sheet.append([word, 2])
    stream = io.BytesIO()
    workbook.save(stream)
    entries = read_dictionary([File("words.xlsx", stream.getvalue())], "sme").entries
    assert [(entry.headword, entry.homonym) for entry in entries] == [("guolli", 2), ("007", 2)]


def test_edictor_with_comments_loans_and_transcriptions():
    reading = read(
        "# A list\nID\tDOCULECT\tCONCEPT\tTOKENS\tCOGID\n"
        "1\tGerman\thand\th a n t\t4\n#\n2\tUpper_Town\thand\th æ n d\t-4\n3\tGerman\tx\tk\t0\n",
        language=None,
    )
    assert [(e.language, e.headword, e.cognate_set, e.borrowed) for e in reading.entries] == [
        ("deu", "hant", "4", False),
        ("upper_town", "hænd", "4", True),
        ("deu", "k", "", False),
    ]
    assert all(entry.transcribed for entry in reading.entries)
    assert [problem.cause for problem in reading.problems] == ["Not read: column ID (3)."]


def test_sets_numbered_anew_for_each_concept_stay_apart():
    text = "doculect\tconcept\tform\tcogid\nfin\tfish\tkala\t1\nfin\teye\tsilmä\t1\n"
    assert len({entry.cognate_set for entry in read(text, language=None).entries}) == 2


@given(
    st.lists(st.from_regex(r'[a-zčʹ][a-zá",;]{0,6}', fullmatch=True), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
)
def test_what_a_spreadsheet_writes_is_read_back(words, separator):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([["word", "pos"], *([w, "N"] for w in words)])
    assert [entry.headword for entry in read(stream.getvalue()).entries] == words
