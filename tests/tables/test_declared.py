"""What agencies declare about a table beside its figures, and the totals that they leave out."""

import pytest

from core.tables.dates import parse_period
from core.tables.listing import observation_rows
from core.tables.parquet import from_parquet, to_parquet
from core.tables.recipe import Recipe
from tests.tables.test_meaning import asked, jsonstat, story


def px(read, variable, labels, data, more=""):
    listed = ",".join(f'"{label}"' for label in labels)
    text = (
        f'TITLE="Births";UNITS="number";|STUB="{variable}";HEADING="year";{more}'
        f'VALUES("{variable}")={listed};VALUES("year")="2021","2022";DATA={data};'
    )
    return read(text, name="births.px").table


def test_a_declared_hierarchy_gives_the_total_and_its_parts(read):
    links = 'HIERARCHIES("ward")="Fell","Fell":"Coast","Fell":"Inland","Coast":"Isles";'
    table = px(read, "ward", ["Isles", "Coast", "Inland", "Fell"], "1 2 4 5 6 7 10 12", links)
    assert table.lead == "Fell" and not table.doubts
    assert [part.id for part in table.parts_of(table.lead_series)] == ["Coast", "Inland"]


def test_a_mandatory_footnote_is_stored_and_reaches_the_report(read):
    table = px(read, "ward", ["Total"], "90 95", 'NOTEX="Home births#are left out.";')
    assert "notes: Home births are left out." in story(from_parquet(to_parquet(table)))


@pytest.mark.parametrize(
    ("whole", "more"), [("1000 1200", ""), ("990 1200", 'ELIMINATION("region")="Realm";')]
)
def test_an_area_that_is_declared_or_seen_to_be_the_whole_leads_unranked(read, whole, more):
    towns = ["Askby", "Bruvik", "Realm", "Dalsund", "Ekby"]
    table = px(read, "region", towns, f"100 150 200 250 {whole} 300 350 400 450", more)
    assert [area.name for area in table.areas if area.is_aggregate] == ["Realm"]
    assert story(table).startswith("Number of births in Realm rises")


def test_regions_among_towns_are_found_by_their_codes_and_sums(read):
    rows = [f"T0{n},Town {n},100,110" for n in range(8)]
    rows += ["R1,Uplands,400,440", "R2,Shore,400,440", "X,Realm,800,880"]
    table = read("|".join(["Births", "area code,area,2021,2022", *rows])).table
    assert {a.name for a in table.areas if a.is_aggregate} == {"Uplands", "Shore", "Realm"}
    assert story(table).startswith("Number of births in Realm")


def test_a_plural_that_is_declared_a_number_is_counted(read):
    table = read(jsonstat("", {"Reindeer herds 31.12": "number"}, [900, 950])).table
    assert table.lead_series.subject == "the number of reindeer herds"


@pytest.mark.parametrize(
    ("title", "label", "subject"),
    [
        ("Newly registered vehicles", "Vans", "the number of vans among newly registered vehicles"),
        ("Holiday cabins", "Average price", "the average price of holiday cabins"),
        ("Sales of firewood", "Sales", "sales of firewood"),
        ("Hotel capacity", "Number of hotels", "the number of hotels"),
    ],
)
def test_a_measure_keeps_the_scope_of_the_title(read, title, label, subject):
    table = read(jsonstat(title, {label: "" if label == "Sales" else "number"}, [900, 950])).table
    assert table.lead_series.subject == subject


def test_the_scale_in_a_users_unit_is_not_said_twice(read):
    table = read(jsonstat("Emissions", {"Emissions": ""}, [900, 950])).table
    assert "950,000 tonnes of CO2" in story(Recipe(unit="1 000 tonnes of CO2").applied_to(table))


@pytest.mark.parametrize("subject", ["the population", "the population aged 16 or over"])
def test_a_users_subject_keeps_one_article(read, subject):
    assert read("year,value|2021,900|2022,950", subject=subject).table.series[0].subject == subject


def test_computed_inflation_is_compared_as_it_is_printed(read):
    table = read("Consumer prices|year,index|2020,100|2021,102.16|2022,104.43").table
    assert story(table).startswith("Inflation unchanged at 2.2% in 2022")


def towns(read, title, last="200"):
    rows = [f"{3100 + n},Town {n},100,{110 if n else last}" for n in range(20)]
    return read("|".join([title, "municipality code,municipality,2021,2022", *rows])).table


def test_the_counts_of_many_towns_are_summed_but_not_printed(read):
    table = towns(read, "Births")
    assert "in all areas combined rose by 290 (14.5%)" in story(table)
    assert "Totals are summed" in story(table)
    assert len(list(observation_rows(table))) == 40
    assert len(table.cells_behind(len(table.observations) - 1)) == 20
    assert "births in Norway rose" in story(Recipe(country="Norway").applied_to(table))


def test_no_sum_is_made_of_averages_or_with_a_town_missing(read):
    assert "combined" not in story(towns(read, "Average rent"))
    assert "combined" not in story(towns(read, "Births", last=".."))


def test_the_measure_that_the_title_names_leads_without_its_number(read):
    measures = {"D5 Loans to consumers": "%", "A1 Consumer confidence indicator": "%"}
    measures["B2 Savings ratio"] = "%"
    table = read(jsonstat("Consumer confidence", measures, [20, 21, -3, -5, 30, 31])).table
    assert table.lead_series.subject == "the consumer confidence indicator"
    assert asked(table) == {"unit": "balance points"}


def test_a_thousand_inside_a_foreign_label_is_no_scale(read):
    table = read(jsonstat("", {"Varkaudet 1 000 asukasta kohden": ""}, [14.2, 15.1])).table
    assert table.lead_series.unit.scale == 1


def test_rows_with_their_own_units_are_measures(read):
    table = read(
        "Data Series,2021,2022|Total Catch (Tonnes),900,950|Fishing Boats (Number),70,72"
    ).table
    assert [series.subject for series in table.series] == ["total catch", "fishing boats"]


def test_fixed_rows_and_numbered_footnotes_around_a_header(read):
    table = read(
        '"Exports (x 1,000,000) 1 2"'
        "|Table: 12-10-0001-01||Geography,Canada,,"
        "|Products 2,2020,2021,2022|,Dollars,,|Total 2,10,20,30||Footnotes:|1,Goods.|2,Revised."
    ).table
    assert story(table).startswith("Exports in Canada rise 50.0% in 2022")
    assert len(table.periods) == 3 and "30 million dollars" in story(table)


def test_time_series_under_rows_of_keys_beside_a_list_of_contents(read, workbook):
    quarters = ["2021-03-01", "2021-06-01", "2021-09-01", "2021-12-01", "2022-03-01"]
    keys = [["Series Type", *["Trend"] * 3], ["No. Obs", 5, 5, 5], ["Series ID", "A", "B", "C"]]
    rows = [[day, 100 + n, 500 + n, 90] for n, day in enumerate(quarters)]
    data = [["", "Births ; Sydney ;", "Births ; Australia ;", "Births ; Perth ;"], *keys, *rows]
    index = [["Item", "Date", "Count"], ["Births", "2021-03-01", 5]]
    table = read(workbook({"Index": index, "Data1": data})).table
    assert "births in Australia" in story(table) and str(table.periods[-1]) == "2022-Q1"


def test_a_quarter_in_roman_numerals():
    assert [str(parse_period(text)) for text in ("2005TI", "2005TIV")] == ["2005-Q1", "2005-Q4"]
