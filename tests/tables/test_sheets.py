import io
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import KinwordError
from core.io.files import File
from core.tables.choices import Question
from core.tables.listing import observation_rows
from core.tables.reading import read_table

CLEAN = {"Finland 2022 1.5", "Finland 2023 2", "Sweden 2022 3", "Sweden 2023 -4.25"}


@pytest.mark.parametrize(
    "text",
    [
        "country,year,value|Finland,2022,1.5|Finland,2023,2|Sweden,2022,3|Sweden,2023,-4.25",
        "Value,YEAR,Country|1.5,2022,Finland|2,2023,FINLAND|3,2022,Sweden|−4.25,2023,Sweden",
        "country,2023,2022|Finland,2,1.5|Sweden,-4.25,3",
        "year,Finland,Sweden|2022,1.5,3|2023,2,-4.25",
        ",2022,2023|Finland,1.5,2|Sweden,3,-4.25",
        "Maa;2022;2023|Finland;1,5;2||Sweden;3;-4,25",
        "Rents, by country, by year, in all|country,2022,2023|Finland,1.5,2|Sweden,3,(4.25)",
        "Rents;;|;;|country;2022;2023|Finland;1,5;2|Sweden;3;-4,25||Updated: 2024;;|1) Note;;",
        "country,2022,2023,Change %|Finland,1.5,2,33|Sweden,3,-4.25,|Source:,Eurostat,,",
        "country,Rent 2022,Rent 2023|Finland,1.5,2|Sweden,3,-4.25",
        "country,year,value|Finland,2022,1.5|,2023,2|Sweden,2022,3|,2023,-4.25",
        ",name,code,year,x|0,Finland,FIN,2022,1.5|1,Finland,FIN,2023,2|2,Sweden,SWE,2022,3"
        "|3,Sweden,SWE,2023,-4.25",
        "continent,country,year,value,note|Europe,Finland,2022,1.5,|Europe,Finland,2023,2,new"
        "|Europe,Sweden,2022,3,|Europe,Sweden,2023,-4.25,|Europe,Sweden,2023,-4.25,",
    ],
)
def test_any_ordinary_layout_gives_the_same_figures(figures, text):
    assert figures(text) == CLEAN


def test_windows_1252_with_a_quoted_separator(figures):
    text = 'Väestö\r\n\r\nalue;2023\r\n"Kittilä; Sodankylä";1 234,5\r\n'
    assert figures(File("t.csv", text.encode("cp1252"))) == {"Kittilä; Sodankylä 2023 1234.5"}


def test_values_that_look_like_years_stay_values(figures):
    expected = {"Espoo 2022 1950", "Espoo 2023 2010"}
    assert figures("city,year,rent|Espoo,2022,1950|Espoo,2023,2010") == expected
    assert figures("city,2022,2023|Espoo,1950,2010") == expected


def test_missing_marks_are_never_zero(figures):
    assert figures("area,2019,2020,2021,2022,2023,2024|A,..,-,:,n/a,,0") == {"A 2024 0"}


def test_na_is_namibia_among_areas_and_missing_among_values(figures):
    assert figures("geo,year,x|NA,2020,NA|NA,2021,NA|NA,2022,5") == {"NA 2022 5"}


def test_flags_come_from_cells_columns_and_starred_periods(figures):
    assert figures("geo,2023,,2024*,|FI,1,b,2 u,") == {"FI 2023 1 b", "FI 2024 2 up"}
    assert figures("geo,year,value,status|FI,2023,1,provisional") == {"FI 2023 1 p"}
    assert figures("geo,2023|FI,1*|* Preliminary") == {"FI 2023 1 p"}


def test_two_header_rows_with_merged_cells(read):
    table = read(";2022;;2023;|;Men;Women;Men;Women|Finland;1;2;3;4").table
    assert ("Finland", "2023", "Women", "4", "") in list(observation_rows(table))


@pytest.mark.parametrize(
    "text",
    [
        "year,month,value|2023,1,5|2023,2,6",
        "year,month,value|2023,tammikuu,5|2023,helmikuu,6",
        "year,Jan,Feb|2023,5,6",
        "date,value|2023-01-31,5|2023-02-28,6",
    ],
)
def test_months_however_they_are_split_or_dated(figures, text):
    assert figures(text) == {"2023-01 5", "2023-02 6"}


def test_years_quarters_and_months_are_separate_series(read):
    table = read("geo,time,value|FI,2020,1|FI,2020-Q1,2|FI,2020M01,3").table
    assert {s.id: s.frequency for s in table.series} == {
        "value (year)": "year",
        "value (quarter)": "quarter",
        "value (month)": "month",
    }


def test_an_observation_knows_its_cell(read):
    table = read("Title||area,2022,2023|A,1,2|B,3,4").table
    assert {o.value: o.place for o in table}[4] == "row 5, column 3"


def test_bad_cells_are_named_and_the_rest_is_read(read):
    reading = read("area,year,x|A,2020,1|A,2021,about 2|A,soon,3|A,2022,4,5|A,2023,6|A,2024,7")
    assert [o.value for o in reading.table] == [1, 6, 7]
    assert sorted(problem.place for problem in reading.problems) == [
        "table.csv, row 3, column 3",
        "table.csv, row 4, column 3",
        "table.csv, row 5",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("word,gloss|kala,fish", "no numbers"),
        ("Finland,2020,5|Finland,2021,6", "no header row"),
        ("area,year,value|A,2020,:", "no values"),
        ("area,year,value|A,2020,5|A,2020,6", r"two values for A, 2020.*row 2.*row 3"),
        ("area,year,value|A,2020,1,5|B,2020,2,5", "row 2: It has more cells"),
        ("area,date,value|A,soon,5", "“soon” under date"),
        ("<html><table>", "web page"),
    ],
)
def test_an_unreadable_table_names_the_cause(read, text, cause):
    with pytest.raises(KinwordError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "choice", "answer", "expected"),
    [
        ('area,2020|A,"1,234"', "decimal", "point", "A 2020 1234"),
        ("area;2020|A;1,234", "decimal", "comma", "A 2020 1.234"),
        ("area;2020|A;1.234", "decimal", "comma", "A 2020 1234"),
        ("date,value|03/04/2024,5", "dates", "day-first", "2024-04-03 5"),
        ("date,value|03/04/2024,5", "dates", "month-first", "2024-03-04 5"),
        ("country,value|Finland,5", "period", "2024-Q2", "Finland 2024-Q2 5"),
        ("country,city,year,x|A,C,2020,1|A,D,2020,:|B,C,2020,:", "area_column", "city", "C 2020 1"),
    ],
)
def test_a_doubt_is_one_question_with_an_answer(read, figures, text, choice, answer, expected):
    with pytest.raises(Question) as asked:
        read(text)
    assert asked.value.choice == choice
    assert figures(text, **{choice: answer}) == {expected}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("area;2020;2021|A;1,234;0,5", "A 2020 1.234"),
        ('area,2020,2021|A,"1,234",0.5', "A 2020 1234"),
        ("area;2020;2021|A;1.234;1.000.000", "A 2020 1234"),
        ("area,2020|A,1.234", "A 2020 1.234"),
        ("date,value|03/04/2024,5|13/04/2024,6", "2024-04-03 5"),
        ("date,value|01/02/2023,5|01/03/2024,6", "2023-02 5"),
    ],
)
def test_the_rest_of_the_file_settles_a_doubt(figures, text, expected):
    assert expected in figures(text)


def test_choices_overrule_the_reader(figures):
    text = "site,opened,year,a,b|X,1990,2020,1,2"
    chosen = figures(text, area_column="site", period_column="opened", value_columns=("b",))
    assert chosen == {"X 1990 2"}
    assert figures("age,0,1|2020,5,6", header_row=1, period_column="age") == {"2020 5", "2020 6"}


def test_a_workbook_with_dates_and_a_sheet_of_notes(figures, workbook):
    rows = [
        ["Date", "Finland", "Sweden"],
        [date(2024, 1, 1), 1.234, 2],
        [date(2024, 4, 1), 3, None],
    ]
    book = workbook({"About": [["Read me"], ["Made by", "us"]], "Data": rows})
    assert figures(book) == {"Finland 2024-Q1 1.234", "Sweden 2024-Q1 2", "Finland 2024-Q2 3"}


def test_sheets_that_are_alike_form_one_table(figures, workbook):
    book = workbook(
        {str(year): [["country", "value"], ["FI", year - 2020]] for year in (2022, 2023)}
    )
    assert figures(book) == {"FI 2022 2", "FI 2023 3"}


def test_sheets_that_differ_are_a_question(read, figures, workbook):
    book = workbook({"A": [["city", 2020], ["Oulu", 1]], "B": [["year", "x"], [2021, 2.5]]})
    with pytest.raises(Question) as asked:
        read(book)
    assert list(asked.value.answers) == ["A", "B"]
    assert figures(book, sheet="B") == {"2021 2.5"}


def test_a_zip_with_files_of_metadata(figures):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("Metadata.csv", "Code,Region\nFIN,Europe\n")
        archive.writestr("Data.csv", "Country,2020\nFinland,5\n")
    assert figures(File("all.zip", stream.getvalue())) == {"Finland 2020 5"}


@given(
    st.lists(st.integers(-(10**9), 10**9).map(lambda n: n / 100), min_size=6, max_size=6),
    st.sampled_from([(",", "."), (";", ","), ("\t", ","), ("\t", ".")]),
    st.booleans(),
)
def test_numbers_survive_any_separator_and_direction(values, marks, transposed):
    separator, decimal = marks
    cells = [f"{value:.2f}".replace(".", decimal) for value in values]
    rows = [["", "2021", "2022", "2023"], ["Finland", *cells[:3]], ["Norway", *cells[3:]]]
    text = "\n".join(map(separator.join, zip(*rows, strict=True) if transposed else rows))
    assert [o.value for o in read_table(File("t.csv", text.encode())).table] == values


CELLS = ["", "FI", "year", "value", "2020", "2020M01", "1,5", "7 p", ":", "a\\b", "OBS_VALUE", "*"]


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=5))
def test_any_grid_gives_a_table_or_a_message(rows):
    try:
        table = read_table(File("t.csv", "\n".join(map(";".join, rows)).encode())).table
    except KinwordError as error:
        assert "t.csv" in str(error)
    else:
        assert len(table.observations) > 0
