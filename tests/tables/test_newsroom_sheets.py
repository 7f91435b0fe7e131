"""Tables as newsrooms and agencies lay them out for people rather than for programs."""

import io

import pytest
import xlsxwriter

from core.io.files import File
from core.tables.choices import Question
from core.tables.listing import observation_rows


def aggregates(reading):
    return {area.code for area in reading.table.areas if area.is_aggregate}


def test_footnote_marks_belong_to_no_period_name_or_value(read, figures):
    marked = figures("geo,2021 (1),2022¹,2023 [note 2]|FI,1²,2 (1),3†")
    assert marked == figures("geo,2021,2022,2023|FI,1,2,3")
    areas = read("country,year,x|Finland¹,2020,1|Finland,2021,2|Sweden 1),2021,3").table.areas
    assert [(a.code, a.name) for a in areas] == [("Finland", "Finland"), ("Sweden 1)", "Sweden")]


def test_a_letter_after_a_period_is_its_flag(figures):
    assert figures("geo,2023e,2024 (f)|FI,1,2") == {"FI 2023 1 e", "FI 2024 2 f"}


def test_a_cell_shown_in_per_cent_is_read_as_shown(read):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        book.add_worksheet("Notes").write(0, 0, "About")
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Year", "Built in", "Custom", "Literal"])
        sheet.write(1, 0, 2024)
        for column, shown in enumerate((10, "0.0 %", '0.0"%"'), start=1):
            sheet.write(1, column, 0.068, book.add_format({"num_format": shown}))
    table = read(File("book.xlsx", stream.getvalue())).table
    assert [(o.value, o.series.unit.name) for o in table] == [(6.8, "%"), (6.8, "%"), (0.068, "")]


def test_a_workbook_is_known_by_its_content(figures, workbook):
    book = workbook({"A": [["geo", 2024], ["FI", 5]]})
    assert figures(File("data.csv", book.data)) == {"FI 2024 5"}
    assert figures(File("data.xls", b"geo\t2024\nFI\t5")) == {"FI 2024 5"}


def test_tables_below_one_another_are_a_question(read, figures):
    text = "Jobs|Country,2022,2023|Finland,7,8||Prices|Country,2020,2021|Norway,5,6"
    with pytest.raises(Question) as asked:
        read(text)
    assert asked.value.answers == {"2": "Jobs", "6": "Prices"}
    assert figures(text, header_row=2) == {"Finland 2022 7", "Finland 2023 8"}
    assert figures(text, header_row=6) == {"Norway 2020 5", "Norway 2021 6"}
    assert read(text, header_row=6).table.title == "Prices"


@pytest.mark.parametrize(
    "text",
    [
        "City,2022|Espoo,1950||City,2022|Oulu,1800",
        "City,2022|Espoo,1950||Oulu,1800|Kemi,:",
        "Rents|Source:,Us||,2022|Espoo,1950|Oulu,1800",
        "City,2022|South,|Espoo,1950|North,|Oulu,1800",
    ],
)
def test_gaps_and_repeated_headers_make_no_second_table(figures, text):
    assert figures(text) == {"Espoo 2022 1950", "Oulu 2022 1800"}


@pytest.mark.parametrize(
    "text",
    [
        ",2022,2023|Men,,|Finland,1,2|Women,,|Finland,3,4",
        "Country,Men,,Women,|,2022,2023,2022,2023|Finland,1,2,3,4",
        "Country,Year,Status,Value|Finland,2022,Women,3|Finland,2023,Women,4|Finland,2023,Others,1",
    ],
)
def test_sections_merged_headings_and_statuses_tell_series_apart(read, text):
    assert ("Finland", "2023", "Women", "4", "") in list(observation_rows(read(text).table))


def test_a_flag_and_its_description_make_one_series(read):
    text = "geo,year,value,Flag Codes,Flags|FI,2020,1,,|FI,2021,2,E,Estimated value"
    assert [(o.series.id, o.flags) for o in read(text).table] == [("value", ""), ("value", "e")]


def test_columns_of_figures_that_are_left_out_are_named(read):
    (problem,) = read("country,2022,2023,Change|Finland,1,2,100").problems
    assert "Change" in problem.cause


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("Vuosi;Kk;Pv;x|2024;1;2;5", "2024-01-02"),
        ("Vuosi;Viikko;x|2024;13;5", "2024-W13"),
        ("Year;Quarter;x|2024;III;5", "2024-Q3"),
        ("Month;2024|January;5|Total;5", "2024-01"),
        ("time;x|2024 II kvartal;5", "2024-Q2"),
        ("time;x|Q3 24;5", "2024-Q3"),
        ("time;x|Quarter 1 (Jan to Mar) 2024;5", "2024-Q1"),
        ("time;x|Mid-2022;5 kr", "2022"),
    ],
)
def test_more_ways_to_write_a_period(figures, text, period):
    assert figures(text) == {f"{period} 5"}


@pytest.mark.parametrize(
    ("wider", "town"),
    [
        (("KOKO MAA", "MK19 Lappi"), "KU148 Inari"),
        (("0 Hele landet", "F-56 Finnmark"), "K-5610 Karasjok"),
        (("Hele landet", "Region Hovedstaden"), "København"),
    ],
)
def test_regions_are_not_ranked_among_their_municipalities(read, wider, town):
    assert aggregates(read(f",2024|{wider[0]},9|{wider[1]},5|{town},1")) == set(wider)


def test_regions_alone_are_ranked(read):
    assert not aggregates(read("alue,2024|MK01 Uusimaa,9|MK19 Lappi,5|Tuntematon,1"))


@pytest.mark.parametrize(
    "text",
    [
        "Kommunenummer;Kommunenavn;År;Folketall|1515;Herøy;2024;1|1818;Herøy;2024;2|5610;Alta;2024;3",
        "Code;Municipality;2024|1515;Herøy;1|1818;Herøy;2|5610;Alta;3",
        "Code;Name;Geography;2024|1515;Herøy;Town;1|1818;Dønna;Town;2|5610;Alta;City;3",
    ],
)
def test_a_code_names_its_area_and_is_no_figure(figures, text):
    assert figures(text) == {"1515 2024 1", "1818 2024 2", "5610 2024 3"}


def test_amounts_in_several_currencies_are_not_compared(read):
    (series,) = read("country,2024|Finland,€5|UK,£5").table.series
    assert not series.compares_across_areas


def test_pxwebs_joined_headings_are_named_by_their_parts(read):
    text = "Kuukausi;Yhteensä Työttömyysaste, %;Naiset Työttömyysaste, %|2024M01;8.3;7.4"
    subjects = [series.subject for series in read(text).table.series]
    assert subjects == ["the unemployment rate", "the unemployment rate among women"]
