"""Finding a table's total, so that it leads and is never told as one of its own parts."""

import pytest
from babel import Locale

from core.io.files import File
from core.tables.labels.areas import country_of
from core.tables.recipe import Recipe
from tests.tables.test_meaning import asked, jsonstat, story


def test_a_total_that_is_given_twice_is_no_part_of_itself(read):
    rows = "Fish,90.5,120.5|Cod,40.5,50.5|Salmon,30,45|Trout,20,25|Total,90.5,120.5"
    table = read(f"Exports|product,2021,2022|{rows}").table
    assert asked(table) == {"unit": ""}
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
    ("values", "declared", "subject"),
    [
        ('"urban","rural"', "", "the population"),
        ('"owners","others"', "YES", "the population"),
        ('"owners","lodgers"', "YES", "the population in the listed categories combined"),
        ('"owners","lodgers"', "NO", "the population in the category “Owners”"),
    ],
)
def test_a_sum_is_the_whole_only_if_its_categories_show_it(read, values, declared, subject):
    text = f"""CHARSET="ANSI";TITLE="Population";UNITS="persons";STUB="home";HEADING="year";
        VALUES("home")={values};VALUES("year")="2021","2022";ELIMINATION("home")={declared};
        DATA=700 750 300 290;"""
    table = read(File("t.px", text.replace(";", ";\n").encode())).table
    assert (table.lead_series.subject, table.doubts) == (subject, ())
    assert ("1,040" in story(table)) == (declared != "NO")


@pytest.mark.parametrize(("last", "is_summed"), [("Other boats", True), ("Barges", False)])
def test_a_classification_that_ends_in_all_others_is_summed(read, last, is_summed):
    labels = dict(zip("12345", ("Ferries", "Tugs", "Yachts", "Canoes", last), strict=True))
    kinds = {"category": {"index": list(labels), "label": labels}}
    file = jsonstat("Boats", {"Boats": "boats"}, [31, 20, 45, 70, 9], years=["2022"], kind=kinds)
    assert bool(read(file).table.lead_series.terms) == is_summed


def test_a_total_in_an_unknown_language_is_found_by_its_code_and_place(read):
    labels = {"00": "Jumla", "01": "Chakula", "02": "Nguo", "03": "Nyumba"}
    groups = {"category": {"index": list(labels), "label": labels}}
    values = [104, 108, 101, 111, 106, 103, 107, 109]
    table = read(jsonstat("Price index", {"Index": "index"}, values, kundi=groups)).table
    assert table.lead == "00,Index" and "lead" not in asked(table)


def test_trade_with_nearly_every_country_is_summed(read):
    codes = [code for code in Locale("en").territories if code.isalpha() and country_of(code)]
    rows = (f"{code},{n},{n + 1}" for n, code in enumerate(codes[:200]))
    table = read("|".join(["Exports (tonnes)", "partner country,2021,2022", *rows])).table
    assert "to all countries combined" in story(Recipe(country="Iceland").applied_to(table))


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


def test_a_country_before_many_columns_is_their_whole(read):
    table = read("Population|year,Canada,Alberta,Manitoba,Ontario,Quebec|2022,90,10,5,45,25").table
    assert [area.name for area in table.areas if area.is_aggregate] == ["Canada"]
