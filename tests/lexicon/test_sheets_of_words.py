"""Comparative spreadsheets, workbooks of several sheets, and the questions that an import asks."""

import io

import openpyxl
import pytest

from core.errors import KinwordError
from core.io.files import File
from core.lexicon.entries import gloss_text
from core.lexicon.formats.source import Options
from core.lexicon.reading import read_dictionary
from kinword.lexicon.lookup import listed_words


def read(text, language="vep", **options):
    return read_dictionary([File("a.csv", text.encode())], language, Options(**options))


def read_book(sheets, language="vep", **options):
    workbook, stream = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows.split("\n"):
            sheet.append(row.split(","))
    workbook.save(stream)
    return read_dictionary([File("a.xlsx", stream.getvalue())], language, Options(**options))


def pairs(reading):
    return [f"{entry.headword}={gloss_text(entry.glosses)}" for entry in reading.entries]


def notes(reading):
    return " ".join(note.cause for note in reading.notes)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("No,Word,Votic,Veps\n1,tree,puu,pu", "vep"),
        ("Meaning,Votic,,Veps,\n,IPA,Spelling,IPA,Spelling\ntree,puː,puu,pʊ,pu", "vep"),
        ("Meaning,Votic,,Oyat,\n,Spelling,IPA,Spelling,IPA\ntree,puu,puː,pu,pʊ", "Oyat"),
    ],
)
def test_a_comparative_list_gives_the_languages_own_column(text, language):
    reading = read(text, language)
    assert pairs(reading) == ["pu=tree"]
    assert "column Votic" in notes(reading)


def test_word_beside_the_languages_name_is_asked_about():
    with pytest.raises(KinwordError, match="Word and Veps"):
        read("Word,Veps\ntree,pu")
    assert pairs(read("Word,Veps\ntree,pu", columns={"Veps": "word", "1": "gloss"})) == ["pu=tree"]


def test_a_sheet_for_each_language():
    book = {"Votic": "word,gloss\npuu,tree", "Veps": "word,gloss\npu,tree"}
    assert (pairs(read_book(book)), notes(read_book(book))) == (
        ["pu=tree"],
        "Not read: sheet Votic.",
    )
    assert [entry.language for entry in read_book(book, None).entries] == ["vot", "vep"]


def test_roles_go_by_sheet_and_a_sheet_can_be_left_out():
    book = {"A": "word,x,y\npu,tree,1", "B": "word,y,x\neläda,2,live", "Log": "word,x\nchecked,me"}
    with pytest.raises(KinwordError, match="depending on the sheet"):
        read_book(book, columns={"2": "gloss"})
    reading = read_book(book, columns={"A!2": "gloss", "B!3": "gloss"}, left_out=("Log",))
    assert pairs(reading) == ["pu=tree", "eläda=live"]
    assert "sheet Log" in notes(reading)


def test_unknown_headings_under_a_title_are_no_words():
    text, columns = "Words of Oyat\n\nHeard,Sense\npu,tree\nkivi,stone", {"1": "word", "2": "gloss"}
    reading = read(text, columns=columns)
    assert pairs(reading) == ["pu=tree", "kivi=stone"]
    assert 'row 3 "Heard, Sense"' in notes(reading)
    assert pairs(read(text, columns=columns, header_rows={"": 4})) == ["kivi=stone"]


def test_several_forms_in_a_cell():
    cells = "a, b", "c / d", "e~f", "g; h (rare)", "no, not so", "pu, -n"
    reading = read("concept\tVeps\n" + "".join(f"x\t{cell}\n" for cell in cells))
    assert [entry.headword for entry in reading.entries] == [*"abcdefgh", "no, not so", "pu, -n"]


@pytest.mark.parametrize("missing", ["NA", "n/a", "NaN", "NULL", "0.0"])
def test_a_missing_set_id_makes_no_set(missing):
    reading = read(f"language,word,cogid\nvep,pu,{missing}\nvot,tuli,{missing}", None)
    assert not reading.sources[0].has_judgements


@pytest.mark.parametrize("footer", ["Yhteensä,2", "Total: 2", "\nSource: field notes"])
def test_a_footer_is_listed_as_skipped(footer):
    reading = read(f"word,gloss\npu,tree\nsumma,sum\n{footer}")
    assert pairs(reading) == ["pu=tree", "summa=sum"]
    assert "under the table" in reading.problems[0].cause


def test_lingpy_blocks_of_any_length():
    block = "<dst>\n" + "a\t0.1\n" * 50 + "</dst>\n"
    reading = read(f"@author: A\n{block}ID\tTAXA\tCONCEPT\tIPA\n1\tvep\ttree\tpu\n{block}")
    assert (pairs(reading), reading.entries[0].place) == (["pu=tree"], "a.csv, row 55")


@pytest.mark.parametrize(
    ("word", "encoding"), [("čáhci", "iso-8859-10"), ("кулль", "windows-1251")]
)
def test_an_old_encoding_is_asked_for(kinword, tmp_path, word, encoding):
    path = tmp_path / "old.csv"
    path.write_bytes(f"word\n{word}\n".encode(encoding))
    with pytest.raises(KinwordError, match=f"--encoding {encoding}: {word}"):
        read_dictionary([File.read(path)], "sme")
    kinword("import", path, "--lang", "sme", "--encoding", encoding)
    assert word in kinword("words", "sme").out


def test_other_commands_that_read_words_ask_for_the_encoding_too(kinword, tmp_path, load):
    load("čáhci", language="sme")
    load("vesi", name="other.tsv")
    path = tmp_path / "old.csv"
    rows = "lang_a,word_a,lang_b,word_b,verdict\nsme,čáhci,fin,vesi,cognate\n"
    path.write_bytes(rows.encode("iso-8859-10"))
    assert "--encoding iso-8859-10" in kinword("labels", path, status=1).err
    assert "not an encoding" in kinword("labels", path, "--encoding", "sami", status=1).err
    assert "old.csv, row" not in kinword("labels", path, "--encoding", "iso-8859-10").err


def test_copies_in_one_import_are_asked_about(kinword, tmp_path):
    (tmp_path / "new.csv").write_text("word\npu\nkivi\nlumi\n")
    (tmp_path / "old.csv").write_text("word\npu\nkivi\nlummi\n")
    command = "import", tmp_path / "new.csv", tmp_path / "old.csv", "--lang", "vep"
    assert "two copies" in kinword(*command, status=1).err
    kinword(*command, "--leave-out", "old.csv")
    assert "lummi" not in kinword("words", "vep").out


@pytest.mark.parametrize(
    "text", ["Käsi\nPUU", '"käsi"\n"puu"', "käsi\thand\npuu\ttree", "gloss;word\nhand;käsi\nx;puu"]
)
def test_a_list_of_wanted_words_as_people_save_it(store, load, text):
    load("käsi", "puu", "kivi")
    found, unknown = listed_words(store, "fin", File("wanted.txt", text.encode()))
    assert ([word.headword for word in found], unknown) == (["käsi", "puu"], [])


def test_a_list_with_no_known_word_is_refused(store, load):
    load("käsi")
    with pytest.raises(KinwordError, match=r"No word of wanted\.txt is known"):
        listed_words(store, "fin", File("wanted.txt", b"hand"))
