import csv
import gzip
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from core.errors import KinwordError
from core.io import limits
from core.io.files import File
from core.io.sheets import read_records, read_sheets

COLUMNS = {"word": ["headword"], "gloss": []}
CELLS = st.text("aáčʹо̄7 ,;|\"'=*", min_size=1, max_size=8).map(str.strip).filter(bool)


def read(data, name="words.csv"):
    records = read_records(File(name, data), COLUMNS, required=["word"])
    return [(record.values["word"], record.values["gloss"]) for record in records]


@given(
    st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_way_of_saving_gives_the_same_rows(rows, separator, line_end, encoding):
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=separator, lineterminator=line_end)
    writer.writerows([["My words"], [], ["Headword", "GLOSS"], *rows, ["", ""]])
    assert read(stream.getvalue().encode(encoding)) == rows


@given(st.binary(max_size=200), st.sampled_from(["a.csv", "a.xlsx", "a.zip", "a.tsv.gz"]))
def test_any_bytes_are_read_or_refused_by_name(data, name):
    try:
        for file in File(name, data).unpacked():
            assert all(any(row.cells) for sheet in read_sheets(file) for row in sheet.rows)
    except KinwordError as error:
        assert name.removesuffix(".gz") in str(error)


def test_utf_8_is_never_taken_for_another_encoding():
    assert read("word,gloss\nÅland,−4.1\nguоlli,???".encode())[0] == ("Åland", "−4.1")


def test_windows_1252():
    assert read("word;gloss\nsää;väder\n".encode("cp1252")) == [("sää", "väder")]


def test_a_quotation_mark_in_a_typed_tsv_swallows_no_rows():
    assert read(b'word\tgloss\na\t"x\nb\ty"\n') == [("a", '"x'), ("b", 'y"')]


def test_an_unclosed_quotation_mark_in_a_csv_names_its_row():
    with pytest.raises(KinwordError, match="row 3"):
        read(b'word,gloss\na,x\nb,"y\nc,z\n')


def test_a_workbook_keeps_words_that_look_like_other_things():
    workbook, stream = Workbook(), io.BytesIO()
    for row in (["word", "gloss"], ["007", 7], ["NA", True]):
        workbook.active.append(row)
    workbook.save(stream)
    assert read(stream.getvalue(), "words.xlsx") == [("007", "7"), ("NA", "TRUE")]


def test_packed_files_are_refused_past_the_unpacked_limit(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", "a" * 10_001)
    for file in (File("a.zip", stream.getvalue()), File("a.gz", gzip.compress(b"a" * 10_001))):
        with pytest.raises(KinwordError, match="limit"):
            file.unpacked()


def test_a_file_is_read_in_the_encoding_that_it_is_given_even_from_an_archive():
    packed = File("a.csv.gz", gzip.compress("čáhci".encode("iso-8859-10")), "iso-8859-10")
    assert packed.unpacked()[0].text() == "čáhci"


def test_a_row_shifted_by_a_separator_is_not_cut_short():
    with pytest.raises(KinwordError, match="row 2 has more cells"):
        read(b"word,gloss\nguolli,fish, pike")


def test_a_stray_quotation_mark_stops_nothing():
    assert read(b'word,gloss\na,"x" (y)\nb,z') == [("a", "x (y)"), ("b", "z")]


def test_a_far_off_cell_is_refused_before_the_sheet_is_filled():
    workbook, stream = Workbook(), io.BytesIO()
    workbook.active["A1"], workbook.active["ZZ100000"] = "word", "stray"
    workbook.save(stream)
    with pytest.raises(KinwordError, match="stray cell"):
        read(stream.getvalue(), "words.xlsx")


def test_repeats_in_ods_count_only_where_they_hold_something():
    def ods(last_cell):
        word = (
            '<table:table-cell office:value-type="string"><text:p>word</text:p></table:table-cell>'
        )
        rows = (
            f"<table:table-row>{word}</table:table-row>"
            '<table:table-row table:number-rows-repeated="1000000">'
            f'<table:table-cell table:number-columns-repeated="90" {last_cell}/></table:table-row>'
        )
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            archive.writestr("META-INF/manifest.xml", "<manifest/>")
            archive.writestr(
                "content.xml", f'<a><table:table table:name="S">{rows}</table:table></a>'
            )
        return File("a.ods", stream.getvalue())

    assert read_sheets(ods(""))[0].rows == [(1, ["word"])]
    with pytest.raises(KinwordError, match="20,000,000 cells"):
        read_sheets(ods('office:value-type="float" office:value="1"'))


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"[" * 10_000, "nesting"), (b'["\\ud800"]', "not valid"), (b"[\n,", "line 2")],
)
def test_faulty_json(data, cause):
    with pytest.raises(KinwordError, match=cause):
        File("a.json", data).json()
