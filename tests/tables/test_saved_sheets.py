"""Scales, shares, dates and remarks as people and agencies save them."""

import io
import zipfile

import pytest

from core.io.files import File
from core.tables.choices import Question


def test_per_cent_cells_of_an_ods_file(figures):
    def row(*cells):
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    def text(word):
        paragraph = f"<text:p>{word}</text:p>"
        return f'<table:table-cell office:value-type="string">{paragraph}</table:table-cell>'

    share = (
        '<table:table-cell table:number-columns-repeated="2" '
        'office:value-type="percentage" office:value="0.073"/>'
    )
    rows = row(text("town"), text(2020), text(2021)) + row(text("Kemi"), share)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f'<a><table:table table:name="A &amp; B">{rows}</table:table></a>'
        )
    assert figures(File("t.ods", stream.getvalue())) == {"Kemi 2020 7.3", "Kemi 2021 7.3"}


def test_shares_under_one_get_a_question_unless_the_unit_is_given(figures):
    text = "Share of commuters|town,2020|Kemi,0.07|Oulu,0.345"
    with pytest.raises(Question, match=r"34\.5% or 0\.345%"):
        figures(text)
    assert figures(text, shares="fraction") == {"Kemi 2020 7", "Oulu 2020 34.5"}
    assert figures(text, shares="per-cent") == figures(text.replace("commuters", "commuters (%)"))


@pytest.mark.parametrize(
    ("title", "footnote", "unit"),
    [
        ("Wages (€000)", "", ("euros", 10**3)),
        ("Wages ($'000s)", "", ("dollars", 10**3)),
        ("Debt (trillion yen)", "", ("yen", 10**12)),
        ("Passengers", "Note: Figures are in thousands.", ("", 10**3)),
        ("Turnover", "Amounts in millions of euros", ("euros", 10**6)),
    ],
)
def test_scales_in_titles_and_footnotes(read, title, footnote, unit):
    (series,) = read(f"{title}|town,2020,2021|Kemi,41,42|Oulu,43,44||{footnote}").table.series
    assert (series.unit.name, series.unit.scale) == unit


def test_a_spreadsheets_day_numbers_are_dates(figures):
    assert figures("date,visits|44927,1|44958,2") == {"2023-01 1", "2023-02 2"}


def test_a_value_with_its_interval(figures):
    text = "town,year,value|Kemi,2020,7.5 [7.1-7.9]|Kemi,2021,-1 (-2 to 3)|Kemi,2022,4 ± 1"
    assert figures(text) == {"Kemi 2020 7.5", "Kemi 2021 -1", "Kemi 2022 4"}


def test_comment_lines_above_the_header(read):
    table = read('# Ferries|# All "routes","both ways|#|town,"2020, trips"|Kemi,5').table
    assert (table.title, [str(o.period) for o in table]) == ("Ferries", ["2020"])


def test_names_that_only_look_like_marks_or_groups(read):
    table = read("area,2020|EU (27),9|EU (28),10|Ida-Viru,1|Harju (1),2").table
    assert [(area.name, area.is_aggregate) for area in table.areas] == [
        ("the EU", True),
        ("the 28-country EU", True),
        ("Ida-Viru", False),
        ("Harju", False),
    ]


def test_what_is_not_read_is_named(kinword, workbook, tmp_path):
    rows = [
        ["town", "year", "value", "comment"],
        ["Kemi", 2020, 1, "new"],
        ["Kemi", 2021, "#REF! ", ""],
    ]
    path = tmp_path / "book.xlsx"
    path.write_bytes(workbook({"Data": rows, "About": [["Collected by hand"]]}).data)
    said = kinword("table", path).err
    assert "sheet About: It is not read" in said
    assert "“#REF!” is not a number" in said
    assert "Columns not used: comment" in said


def test_the_imfs_text_under_a_workbooks_name(figures):
    text = "Country\tScale\tCountry/Series-specific Notes\t2020\nChad\tBillions\tSee a note\t3.5\n"
    assert figures(File("weo.xls", text.encode("utf-16-le"))) == {"Chad 2020 3.5"}


def test_error_cells_of_a_workbook_are_named(read, workbook):
    (problem,) = read(workbook({"A": [["town", 2020, 2021], ["Kemi", 1, "#DIV/0!"]]})).problems
    assert "C2 (#DIV/0!)" in str(problem)


def test_a_legacy_encoding_gets_a_question(read):
    file = File("t.csv", "town;2020\nРуза;1\nКлин;2\n".encode("cp1251"))
    with pytest.raises(Question) as asked:
        read(file)
    assert "Руза" in asked.value.answers["windows-1251"]
    assert read(file, encoding="windows-1251").table.areas[0].name == "Руза"


def test_eurostats_heading_after_a_spreadsheet_tidied_it(figures):
    assert figures("Unit,Geo\\Time Period\t2020|RT1,FI\t1") == {"FI 2020 1"}
