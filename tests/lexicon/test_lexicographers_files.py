"""Word lists and folders as lexicographers keep them, not as Kinword's guide describes them."""

import io
import zipfile

import pytest

from core.errors import KinwordError
from core.io.files import File
from core.lexicon.formats.source import UnknownLanguageError
from core.lexicon.formats.table import UnknownColumnsError
from core.lexicon.languages import language_code
from core.lexicon.reading import read_dictionary


def read(text, language="sme", encoding="utf-8"):
    return read_dictionary([File("words.csv", text.encode(encoding, "replace"))], language)


@pytest.mark.parametrize(
    "header",
    [
        "North Sami;Finnish",
        "sme;fin",
        "Davvisámegiella;Suomi",
        "Hakusana;Suomeksi",
        "Word (sme);Meaning (Finnish)",
        "My list;2024\nUppslagsord;Finska",
    ],
)
def test_columns_may_be_headed_by_their_languages(header):
    (entry,) = read(f"{header}\nguolli;kala").entries
    assert entry.headword == "guolli"
    assert [(gloss.text, gloss.language) for gloss in entry.glosses] == [("kala", "fin")]


def test_which_of_two_languages_is_wanted_is_asked():
    with pytest.raises(UnknownLanguageError):
        read("North Sami;Finnish\nguolli;kala", language=None)


def test_other_languages_of_a_concept_list_are_not_glosses():
    (entry,) = read("Concept,North Sami,Skolt Sami\nfish,guolli,kueʹll", "sms").entries
    assert (entry.headword, [gloss.text for gloss in entry.glosses]) == ("kueʹll", ["fish"])


@pytest.mark.parametrize(
    "text",
    [
        "guolli\nčáhci\nsátni\nmánná",
        "guolli\tkala\nbuorre beaivi\thei\nterm\tmerkitys\nmánná\tlapsi",
        "sátni\tword\nguolli\tfish",
        "Entry,Dialect form\n1,guolli\n2,beana",
    ],
)
def test_an_entry_that_looks_like_a_header_costs_no_rows(text):
    with pytest.raises(UnknownColumnsError):
        read(text)


def test_a_column_that_may_hold_the_glosses_is_named():
    causes = [problem.cause for problem in read("word,rendering\nguolli,fish").problems]
    assert causes == ["Not read: column rendering.", "No gloss was found."]


@pytest.mark.parametrize("marks", [("¹", "²"), (" (1)", " (2)"), (" I", " II"), ("1", "2")])
def test_homonym_numbers_in_the_headword(marks):
    entries = read(f"word\nkuusi{marks[0]}\nkuusi{marks[1]}\nm²\nCO2", "fin").entries
    expected = [("kuusi", 1), ("kuusi", 2), ("m²", 0), ("CO2", 0)]
    assert [(entry.headword, entry.homonym) for entry in entries] == expected


def test_letters_that_excel_lost_make_no_words():
    reading = read("word\nčáhci\ngiđđa\nmánná\ngii?", encoding="cp1252")
    assert [entry.headword for entry in reading.entries] == ["mánná", "gii?"]
    assert "CSV UTF-8" in reading.problems[0].remedy


@pytest.mark.parametrize("name", ["sme-NO", "se_NO", "pohjoissaame", "nordsamisk"])
def test_a_language_by_tag_or_local_name(name):
    assert language_code(name) == "sme"


def test_a_zipped_working_folder():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("work/nouns.csv", "word\nguolli")
        archive.writestr("../verbs.csv", "word\nmannat")
        archive.writestr("work/notes.txt", "Ask about the verbs.")
        archive.writestr("work/build.xml", "<project/>")
        for litter in ("work/~$nouns.xlsx", "work/Thumbs.db", "__MACOSX/work/._nouns.csv"):
            archive.writestr(litter, b"\0")
    reading = read_dictionary([File("work.zip", stream.getvalue())], "sme")
    assert [source.name for source in reading.sources] == ["nouns.csv", "verbs.csv"]
    assert reading.ignored == ["work/notes.txt", "work/build.xml"]


def test_deep_xml_is_refused():
    with pytest.raises(KinwordError, match="256 levels of nesting"):
        read_dictionary([File("a.xml", b"<r>" * 300 + b"</r>" * 300)], "sme")
