"""A subject keeps what narrows it, and each agency's way of writing a table is understood."""

import pytest

from core.io.files import File
from core.tables.table import Measure
from tests.tables.test_meaning import jsonstat, story


def lead(read, content, **options):
    table = read(content, **options).table
    assert not table.doubts
    return table.lead_series


@pytest.mark.parametrize(
    ("title", "measures", "subject"),
    [
        (
            "Registered unemployed 15-74 years by year",
            {"Unemployed persons": "persons"},
            "the number of registered unemployed people aged 15 to 74",
        ),
        ("Deaths by drowning by year", {"Deaths": "number"}, "the number of deaths by drowning"),
        ("", {"Inflation (CPIF)": "%"}, "inflation (CPIF)"),
        ("", {"Gross value added (GVA)": "euros"}, "gross value added"),
        (
            "Mean age of parents at the birth of their first child",
            {"Mothers": "years", "Fathers": "years"},
            "the mean age of parents at the birth of their first child in the category “Mothers”",
        ),
        (
            "RV1: MARRIAGES AND DIVORCES by Indicator",
            {"Marriages": "", "Divorces": ""},
            "the number of marriages",
        ),
        (
            "Turnover in hotels and restaurants",
            {"Turnover": "euros", "Enterprises": "number"},
            "turnover in hotels and restaurants",
        ),
        ("Energy balance", {"Exports": "ktoe"}, "exports of energy"),
    ],
)
def test_a_subject_says_what_the_title_and_label_together_say(read, title, measures, subject):
    assert lead(read, jsonstat(title, measures, [28, 29] * len(measures))).subject == subject


def test_a_list_of_units_is_no_measures_unit(read):
    text = "Farms|Unit: number; ha|indicator,2021,2022|Number of farms,700,720|Area [ha],90,95"
    assert [s.unit.name for s in read(text).table.series] == ["", "hectares"]


def test_the_whole_in_a_users_unit_stays_in_the_subject(read):
    one = lead(read, "year,XDEBT|2021,90.5|2022,91.5", subject="public debt", unit="% of GDP")
    assert one.subject == "public debt as a share of GDP"


def test_life_expectancy_leads_at_birth(read):
    ages = ["Less than 1 year", "65 years"]
    table = read(jsonstat("Life expectancy", {"Years": "years"}, [80, 81, 19, 20], age=ages)).table
    assert [s.subject for s in table.series] == ["life expectancy", "life expectancy at age 65"]


def test_a_percentage_of_what_is_counted_beside_it_is_their_share(read):
    measures = {"Internet users, thousands": "", "Percentage of internet users, %": ""}
    table = read(jsonstat("Internet", measures, [800, 820, 80, 82])).table
    assert table.series[1].subject == "the share of internet users"


def test_a_bare_figure_of_no_known_kind_is_not_told_beside_the_lead(read):
    text = "Data Series,2021,2022|Households,9000,9400|Flats,40.6,43.1"
    assert "lats" not in story(read(text).table)


def sdmx(headings, labels):
    rows = (f"X:Y(1.0),{labels},Peru,{year},{value}" for year, value in ((2021, 5.5), (2022, 6.5)))
    return "|".join([f"DATAFLOW,{headings},REF_AREA,TIME_PERIOD,OBS_VALUE", *rows])


def test_sdmx_categories_that_say_nothing_are_not_told(read):
    labels = "Unemployment rate,Not applicable,Calendar and seasonally adjusted"
    one = lead(read, sdmx("MEASURE,ACTIVITY,ADJUSTMENT", labels))
    assert (one.subject, one.note) == ("the unemployment rate", "seasonally and calendar adjusted")


@pytest.mark.parametrize(
    ("headings", "labels", "unit"),
    [
        ("UNIT_MEASURE", '"Deaths per 1,000 live births"', "per 1,000 live births"),
        ("UNIT", "Per hundred thousand inhabitants", "per 100,000 inhabitants"),
        ("UNIT,CURRENCY", "Kilowatt-hour,Euro", "euros per kilowatt-hour"),
    ],
)
def test_a_unit_is_never_the_subject(read, headings, labels, unit):
    one = lead(read, sdmx(f"INDICATOR,{headings}", f"Average burden,{labels}"))
    assert (one.subject, one.unit.name) == ("the average burden", unit)


def eurostat(names, codes):
    return f"{names},geo\\TIME_PERIOD\t2021\t2022|{codes},FI\t60.5\t62.5|{codes},SE\t40.5\t41.5"


def test_a_sector_of_the_national_accounts_is_no_industry(read):
    assert "textile" not in story(read(eurostat("unit,sector,na_item", "PC_GDP,S13,GD")).table)
    assert "textile" not in story(read(eurostat("unit,sector,na_item", "PC_GDP,S14,GD")).table)


def test_a_data_sets_code_names_it_unless_an_unknown_code_narrows_it(read):
    name = "estat_nrg_ind_ren.tsv"
    one = lead(read, eurostat("nrg_bal,unit", "REN,PC"), name=name)
    assert one.subject == "the share of energy from renewable sources"
    assert read(eurostat("nrg_bal,unit", "REN_X,PC"), name=name).table.doubts


def test_a_column_of_series_keys_tells_no_series_apart(read):
    rows = (
        f"{code}.{n}.A,{country},{name} (% of GDP),Units,3.5,3.6"
        for code, country in (("PER", "Peru"), ("CHL", "Chile"))
        for n, name in enumerate(("Investment", "Saving"))
    )
    table = read("|".join(["SERIES_CODE,COUNTRY,INDICATOR,SCALE,2021,2022", *rows])).table
    assert [s.measure for s in table.series] == [Measure.PERCENTAGE] * 2
    assert not table.doubts


def test_countries_are_found_in_the_keys_of_headings(read):
    headings = ",".join(f"Loans (QSA.Q.N.{code}.W0.S1M)" for code in ("AT", "BE", "FI"))
    table = read(f"DATE,{headings}|2021,1,2,3|2022,2,3,4").table
    assert [area.name for area in table.areas] == ["Austria", "Belgium", "Finland"]


def test_a_place_on_a_workbooks_first_page_is_named(read, workbook):
    data = [["Year", "Unemployment rate (%)"], [2021, 4.5], [2022, 4.2]]
    book = workbook({"Index": [["Table 6. Labour force by Sex, Tasmania - Trend"]], "Data": data})
    assert "in Tasmania" in story(read(book).table)


def test_rows_that_name_the_sexes_and_the_periods_are_headings(figures):
    text = (
        ",Employed,Employed|,No. ('000),No. ('000)|Sex,Male,Female|Year / Moving period,,"
        "|12/2024 - 2/2025,18.5,19.5|1/2025 - 3/2025,18.6,19.6"
    )
    assert len(figures(text)) == 4


def test_a_countrys_name_settles_the_encoding(read):
    data = "country,year,population\nCôte d'Ivoire,2022,28\nGhana,2022,33".encode("cp1252")
    assert read(File("t.csv", data)).table.areas[0].country == "CI"


def test_a_date_of_publication_before_every_period_marks_no_forecast(read):
    file = jsonstat("Injuries", {"Persons injured": ""}, [110, 90], updated="2018-03-19")
    assert "forecast" not in story(read(file).table)
    assert not read(file).table.doubts


def test_one_early_series_does_not_take_the_lead(read):
    rows = [
        "Population,9000,9100,",
        *(f"{x},5,6," for x in ("Cars", "Jobs", "Cases")),
        "Vans,1,2,3",
    ]
    assert lead(read, "|".join(["indicator,2020,2021,2022", *rows])).subject == "the population"


def test_the_aggregate_is_the_focus_though_one_country_has_a_later_figure(read):
    text = "Unemployment rate|geo,2021,2022,2023|EU,6.2,6.1,|SE,7.5,7.7,|IE,4.5,4.4,4.3"
    assert story(read(text).table).startswith("Unemployment rate in the EU")


def test_a_small_figure_with_no_unit_is_not_little_changed_by_two_per_cent(read):
    assert "rose" in story(read("year,Total fertility rate|2021,1.60|2022,1.63").table)
