"""Finding a table's total, so that it leads and is never told as one of its own parts."""

import pytest

from core.io.files import File
from core.tables.recipe import Recipe
from tests.tables.test_meaning import asked, jsonstat, story


def test_a_total_that_is_given_twice_is_no_part_of_itself(read):
    rows = "Fish,90.5,120.5|Cod,40.5,50.5|Salmon,30,45|Trout,20,25|Total,90.5,120.5"
    table = read(f"Exports|product,2021,2022|{rows}").table
    assert asked(table) == {"unit": "number"}
    text = story(Recipe(unit="tonnes").applied_to(table))
    assert "contribution to the latest rise came from salmon" in text and "fish" not in text


def test_one_period_is_enough_to_see_an_exact_sum(read):
    table = read("Visitors|site,2022|Park,1000|Lake,410|Hill,290|Cave,170|Mill,130").table
    assert (table.lead, table.doubts) == ("Park", ())


def test_a_first_index_that_is_the_weighted_mean_of_the_others_leads(read):
    rows = [(2000 + n, 100 + n * n % 7, 100 + 2 * n) for n in range(12)]
    lines = (f"{y},Works,{0.3 * a + 0.7 * b:.1f}|{y},Roads,{a}|{y},Houses,{b}" for y, a, b in rows)
    table = read("|".join(["Building cost index", "year,kind,value", *lines])).table
    assert (table.lead, table.doubts) == ("Works", ())


def test_the_widest_range_of_divisions_is_the_total(read):
    rows = "Food (10),5,6|Mining (05 to 09),7,9|Industry (05 to 35),6,8"
    table = read(f"Production index|Sector NACE Rev 2,2021,2022|{rows}").table
    assert table.lead == "Industry (05 to 35)" and "(" not in table.lead_series.subject


@pytest.mark.parametrize(
    ("declared", "is_summed"), [('ELIMINATION("home")=YES;', True), ("", False)]
)
def test_a_count_is_summed_where_the_file_allows_it(read, declared, is_summed):
    text = f"""CHARSET="ANSI";TITLE="Population";UNITS="persons";STUB="home";HEADING="year";
        VALUES("home")="town","countryside";VALUES("year")="2021","2022";{declared}
        DATA=700 750 300 290;"""
    table = read(File("t.px", text.replace(";", ";\n").encode())).table
    assert ("lead" not in asked(table)) == is_summed == ("1,040" in story(table))


def test_codes_that_only_number_the_ages_do_not_nest(read):
    labels = {"T": "total", "4": "0 to 4", "9": "5 to 9", "44": "40 to 44", "49": "45 to 49"}
    ages = {"category": {"index": list(labels), "label": labels}}
    values = [1000, 400, 100, 300, 200]
    file = jsonstat("Population", {"Population": "persons"}, values, years=["2022"], age=ages)
    assert "among the four categories" in story(read(file).table)


def test_a_country_above_its_counties_is_their_whole(read):
    rows = "Ireland,900,990|Cork Council,500,560|Mayo Council,400,430"
    table = read(f"Population|Administrative Counties,2021,2022|{rows}").table
    assert [area.name for area in table.areas if area.is_aggregate] == ["Ireland"]
