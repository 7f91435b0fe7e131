import pytest

from core.errors import KinwordError
from core.tables.recipe import Recipe, with_siblings
from core.tables.table import Measure, Unit


@pytest.fixture
def areas(read):
    """The names that a column of these labels gets, in order, with a star on aggregates."""

    def named(heading, *labels):
        table = read("|".join([f"{heading};2020", *(f"{label};1" for label in labels)])).table
        return [area.name + "*" * area.is_aggregate for area in table.areas]

    return named


@pytest.fixture
def series(read):
    """The series under each heading of a monthly table."""

    def described(*headings, title="", value=5.5):
        rows = [title, ";".join(["month", *headings]), "2024M01" + f";{value}" * len(headings)]
        return read("|".join(rows)).table.series

    return described


def test_countries_and_aggregates_by_code(areas):
    assert areas("geo", "EL", "EA19", "UK", "NA", "EU28", "EU27_2020") == [
        "the EU*",
        "the 28-country EU*",
        "the euro area*",
        "Greece",
        "the United Kingdom",
        "Namibia",
    ]


def test_countries_and_aggregates_by_name(areas):
    names = areas("x", "Suomi", "Korea, Rep.", "High income", "South Africa", "World", "Kosovo*")
    assert names == [
        "the world*",
        "High income*",
        "Finland",
        "South Korea",
        "South Africa",
        "Kosovo",
    ]


def test_regions_are_not_taken_for_countries(areas):
    assert areas("state", "CA", "DE") == ["CA", "DE"]
    assert areas("region", "Lappi", "Åland", "Kainuu", "Finland") == [
        "Finland*",
        "Lappi",
        "Åland",
        "Kainuu",
    ]
    assert areas("geo", "FI1B", "FI", "FI19") == ["Finland*", "FI1B", "FI19"]
    assert areas("kommun", "0180 Stockholm", "00 Riket") == ["the whole country*", "Stockholm"]


def test_a_user_finds_an_area_by_any_of_its_names(read):
    table = read("geo,2020|EL,1|TR,2|EU27_2020,3").table
    for code, texts in {"EL": ("el", "GR", "grc", "Greece"), "TR": ("Turkey", "turkiye")}.items():
        assert {table.find_area(text).code for text in texts} == {code}
    assert table.find_area("EU").code == "EU27_2020"
    with pytest.raises(KinwordError, match="Did you mean Greece"):
        table.find_area("Greeece")


@pytest.mark.parametrize(
    ("codes", "subject", "measure"),
    [
        ("HICP2015,CP-HI00", "consumer prices", Measure.INDEX),
        ("HICP2025,TOTAL", "consumer prices", Measure.INDEX),
        ("RT1,CP-HI06", "health prices", Measure.PERIOD_GROWTH),
        ("RT12,CP-HIE", "energy prices", Measure.YEAR_GROWTH),
        ("RCH_A,CP0113", "fish and seafood prices", Measure.YEAR_GROWTH),
        ("I15,CP12", "prices of miscellaneous goods and services", Measure.INDEX),
        ("I25,CP12", "insurance and financial service prices", Measure.INDEX),
        ("I25,CP0999", "prices in COICOP group 0999", Measure.INDEX),
    ],
)
def test_eurostats_price_codes_old_and_new(read, codes, subject, measure):
    (one,) = read(f"unit,indic,geo\\time\t2026M01|{codes},FI\t101.5").table.series
    assert (one.subject, one.measure, one.is_price) == (subject, measure, True)
    assert one.is_total == (subject == "consumer prices")


@pytest.mark.parametrize(
    ("heading", "subject", "measure", "unit"),
    [
        ("unemployment_rate", "the unemployment rate", Measure.PERCENTAGE, Unit("%")),
        ("Työttömyysaste, %", "the unemployment rate", Measure.PERCENTAGE, Unit("%")),
        ("Youth unemployment (%)", "youth unemployment", Measure.PERCENTAGE, Unit("%")),
        ("Unemployed (1000 persons)", "the number of unemployed people", "level", Unit("", 1000)),
        (
            "Inflation, consumer prices (annual %)",
            "consumer prices",
            Measure.YEAR_GROWTH,
            Unit("%"),
        ),
        ("House price index (2015=100)", "house prices", Measure.INDEX, Unit("2015=100")),
        ("Exports (EUR million)", "exports", Measure.LEVEL, Unit("euros", 10**6)),
        ("Exports (% of GDP)", "exports as a share of GDP", Measure.PERCENTAGE, Unit("%")),
        ("GDP (constant LCU)", "real GDP", Measure.NATIONAL_CURRENCY, Unit()),
        ("Birth rate", "the birth rate", Measure.LEVEL, Unit()),
        ("Crimes per 100 000 people", "crimes", Measure.LEVEL, Unit("per 100,000 people")),
        ("visitors", "the number of visitors", Measure.LEVEL, Unit()),
        ("Poromäärä", "the figure for “Poromäärä”", Measure.LEVEL, Unit()),
        ("value", "the figure", Measure.LEVEL, Unit()),
    ],
)
def test_a_heading_gives_subject_measure_and_unit(series, heading, subject, measure, unit):
    (one,) = series(heading)
    assert (one.subject, one.measure, one.unit) == (subject, measure, unit)


def test_a_change_is_growth_only_if_it_is_relative(series):
    (relative,) = series("Population, annual change (%)")
    (absolute,) = series("Population, annual change", value=120)
    assert (relative.subject, relative.measure) == ("the population", Measure.YEAR_GROWTH)
    assert (absolute.subject, absolute.measure) == ("the annual change in the population", "level")


def test_a_title_says_what_the_columns_are_parts_of(series):
    found = series("Total", "Men", title="Unemployment rate by sex, %")
    assert [(one.subject, one.is_total) for one in found] == [
        ("the unemployment rate", True),
        ("the unemployment rate among men", False),
    ]
    found = series("Food", "Pets", title="Consumer prices, monthly change")
    assert [one.subject for one in found] == ["food prices", "prices of pets"]
    assert {one.measure for one in found} == {Measure.PERIOD_GROWTH}


def test_the_adjusted_series_is_preferred(read):
    rows = "|".join(f"{adjustment},Y_LT25,PC_ACT,F,FI\t9.1" for adjustment in ("NSA", "SA"))
    found = read(f"s_adj,age,unit,sex,geo\\time\t2024M01|{rows}").table.series
    assert {one.subject for one in found} == {"the unemployment rate among women under 25"}
    assert {one.note: one.is_variant for one in found} == {
        "not seasonally adjusted": True,
        "seasonally adjusted": False,
    }


def test_amounts_in_each_countrys_own_currency_do_not_compare(read):
    (wage,) = read("country,year,currency,wage|FI,2020,EUR,3500|SE,2020,SEK,35000").table.series
    assert not wage.compares_across_areas


def test_an_aggregate_shows_whether_a_level_is_a_sum(read):
    found = read("area,year,a,b|X,2020,4,4|Y,2020,6,6|Total,2020,10,5").table.series
    assert [one.is_sum for one in found] == [True, False]


def test_corrections_add_up_and_keep_unit_and_measure_consistent(read):
    table = read("area,2020|X,1|Y,2").table
    first = Recipe(series={"value": {"subject": "turnout"}, "gone": {"unit": "kg"}})
    later = Recipe("Votes", series={"value": {"unit": "%"}}, areas={"Y": {"is_aggregate": True}})
    corrected = first.then(later).applied_to(table)
    (one,) = corrected.series
    assert (corrected.title, one.subject, one.measure) == ("Votes", "turnout", Measure.PERCENTAGE)
    assert [area.is_aggregate for area in corrected.areas] == [False, True]


def test_a_new_subject_goes_to_every_measure_of_the_same_thing(read):
    table = read(
        "unit,indic,geo\\time\t2021M01|I15,CP00,FI\t105|RT1,CP00,FI\t1|RT1,CP06,FI\t2"
    ).table
    changes = with_siblings(table, {"I15,CP00": {"subject": "the cost of living"}})
    corrected = Recipe(series=changes).applied_to(table)
    assert [(one.subject, one.is_plural) for one in corrected.series] == [
        *[("the cost of living", False)] * 2,
        ("health prices", True),
    ]
