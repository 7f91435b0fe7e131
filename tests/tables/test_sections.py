"""Rows, sheets and notes that say what the figures near them are."""

import pytest

from core.errors import KinwordError
from core.tables.choices import Question


def units(table):
    return {series.id.split(" | ")[0]: series.unit.name for series in table.series}


def subjects(table):
    return " ".join(series.subject for series in table.series).lower()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (",Tonnes,", ",Per cent,"),
        (",Tonnes,Tonnes", ",%,%"),
        ("Tonnes,,", "Per cent,,"),
        (",,Tonnes", ",,%"),
    ],
)
def test_a_row_of_units_holds_for_the_rows_below(read, first, second):
    reading = read(
        f"Waste||Indicator,2021,2022|{first}|Waste,810,790|{second}|Recycling rate,41,44"
    )
    assert units(reading.table) == {"Waste": "tonnes", "Recycling rate": "%"}
    assert not reading.problems


def test_text_over_the_figures_heads_the_rows_below(read):
    reading = read("Crop,2021,2022|,Organic,|Oats,5,6|Rye,2,3|,Conventional,|Oats,50,60|Peas,7,8")
    ids = {series.id for series in reading.table.series}
    assert ids == {"Organic,Oats", "Organic,Rye", "Conventional,Oats", "Conventional,Peas"}
    assert not reading.problems


def test_a_word_in_one_cell_is_no_heading(read):
    reading = read("area,2021,2022|Finland,unknown,|Sweden,5,6")
    assert "“unknown” is not a number" in str(reading.problems[0])


def test_a_label_may_end_in_a_multiplier(read):
    table = read(
        'Item,Data type,2021,2022|Sheep,"Trend-cycle (x 1,000)",5.1,6.2|Farms,Trend,7,8'
    ).table
    assert [series.unit.scale for series in table.series] == [1000, 1]


def test_a_category_and_a_unit_around_the_periods(read):
    table = read(
        "Average prices of dairy products||Type of product,Whole milk,,|Geography,2020,2021,2022|"
        ",Cents per litre,,|Canada,151.2,153.4,160.1"
    ).table
    assert "prices" in subjects(table) and "whole milk" in subjects(table)
    assert table.lead_series.unit.name == "cents per litre" and not table.doubts


def test_blocks_with_the_same_labels(read):
    table = read(
        "Back to contents|Fishing|Tonnes||Calendar year,2021,2022|"
        '"Catch (tonnes)1,2",30,33|Cod,10,12|Herring2,20,21|Farmed share (%),4,5||'
        "Number of boats,9,8|Cod,4,4|Herring,5,4||Notes:|1 Live weight.|2 With sprat."
    ).table
    assert table.title == "Fishing"
    assert units(table) == {
        "Catch (tonnes)": "tonnes",
        "Farmed share (%)": "%",
        "Number of boats": "",
    }
    assert "Catch (tonnes) | Herring" in {series.id for series in table.series}


def test_a_formula_is_no_reference_to_a_note(read):
    table = read("Gas,2021,2022|CO2,5,6|Methane2,1,2||Notes:|1 Revised.|2 From farms.").table
    assert {series.id for series in table.series} == {"CO2", "Methane"}


@pytest.mark.parametrize(
    ("name", "rows", "title"),
    [
        ("Index", [["Workbook"], ["TABLE 4. Median monthly rent"]], "Median monthly rent"),
        ("Cover", [["Median monthly rent"], ["Published in May"]], "Median monthly rent"),
        ("Contents", [["Mean rent", "T1"], ["Median rent", "T2"]], "Median rent"),
        ("Contents", [["T1"], ["Mean rent"], [], ["T2"], ["Median rent"]], "Median rent"),
        ("Contents", [["Mean rent"], ["T2"], ["Median rent"]], "book.xlsx, sheet T2"),
        ("Index", [["Table 1. Mean rent"], ["Table 2. Median rent"]], "book.xlsx, sheet T2"),
    ],
)
def test_a_title_on_a_front_page(read, workbook, name, rows, title):
    data = [["Year", "Rent"], [2021, 700], [2022, 720]]
    assert read(workbook({name: rows, "T2": data})).table.title == title


def test_spans_of_years_are_left_out_with_one_warning(read):
    reading = read(
        "Survey year,Measure,Region,Value|2015,Farms,North,80|2020,Farms,North,70|"
        "2015–20,Change,North,-10|2015,Farms,South,50|2020,Farms,South,55|2015–20,Change,South,5"
    )
    assert list(map(str, reading.table.periods)) == ["2015", "2020"]
    assert len(reading.problems) == 1 and "2015–20" in str(reading.problems[0])


def test_hundreds_beside_a_comma_make_it_thousands(figures):
    assert figures('area,2020,2021|A,870,"1,204"') == {"A 2020 870", "A 2021 1204"}


@pytest.mark.parametrize(
    "text",
    [
        'area,2020,2021|A,2,"1,204"',
        'area,year,farms,yield|A,2020,870,"1,204"',
        'area,2020,2021,2022|A,870,1500,"1,204"',
    ],
)
def test_a_comma_that_may_be_decimal_is_asked_about(read, text):
    with pytest.raises(Question, match="decimal mark"):
        read(text)


def test_a_footnote_that_is_a_status_is_a_flag(figures):
    assert figures(
        "area,year,value,Footnotes|A,2020,1,Estimate.|A,2021,2,Estimates exclude crews.|"
        "A,2022,3,By air.;Break in the time series."
    ) == {"A 2020 1 e", "A 2021 2", "A 2022 3 b"}


def test_a_unit_with_slashes_at_the_end_of_a_title(read):
    table = read("J-01: Antibiotics (doses/1000 people/day)||area;2021;2022|A;11.5;12.5").table
    assert table.title.endswith("Antibiotics")
    assert table.series[0].unit.name == "doses/1000 people/day"


def test_an_area_after_an_empty_row_heads_nothing(read):
    with pytest.raises(KinwordError, match="two values for Sweden"):
        read("area,2021,2022|Finland,1,2|Sweden,3,4||Norway,5,6|Sweden,7,8")
