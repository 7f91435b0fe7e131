"""A label that was misread becomes a question, and a proposed answer is right or absent."""

import pytest

from core.tables.table import Measure
from tests.tables.test_meaning import asked, jsonstat, story


def subjects(table):
    return [series.subject for series in table.series]


@pytest.mark.parametrize(
    ("label", "unit", "proposed"),
    [
        ("Unemployment rate", "persons", "%"),
        ("Vacancy rate", "thousands", "%"),
        ("Dependency ratio", "households", ""),
    ],
)
def test_a_rate_in_a_counts_unit_is_asked_about(read, label, unit, proposed):
    assert asked(read(jsonstat("", {label: unit}, [6.2, 6.4])).table) == {"unit": proposed}


@pytest.mark.parametrize(
    ("label", "unit"),
    [("Wage rate", "euros"), ("Crime rate", "offences per 1,000 people"), ("Sex ratio", "number")],
)
def test_a_rate_may_have_a_unit_that_counts_nothing(read, label, unit):
    assert not read(jsonstat("", {label: unit}, [16.2, 16.4])).table.doubts


def test_a_counted_rate_that_does_not_lead_is_left_out(read):
    measures = {"Herders": "persons", "Retirement rate": "persons"}
    table = read(jsonstat("Herders", measures, [900, 950, 3.1, 3.4])).table
    assert "950" in story(table) and "3.4" not in story(table)


@pytest.mark.parametrize(
    ("title", "labels", "expected"),
    [
        (
            "Median weekly pay, Ruritania",
            ["Gross pay", "Number of jobs with pay"],
            ["median weekly gross pay", "the number of jobs with pay"],
        ),
        ("Average pay", ["Basic pay", "Median pay"], ["basic pay", "the median pay"]),
        ("Monthly sales", ["Retail sales", "Online sales"], ["retail sales", "online sales"]),
        (
            "Spending per pupil",
            ["Current spending", "Capital spending"],
            ["current spending per pupil", "capital spending per pupil"],
        ),
        (
            "Spending per year",
            ["Current spending", "Capital spending"],
            ["current spending", "capital spending"],
        ),
    ],
)
def test_an_amount_carries_the_words_that_make_it_an_average(read, title, labels, expected):
    table = read(jsonstat(title, dict.fromkeys(labels, "euros"), [510, 520, 410, 430])).table
    assert subjects(table) == expected


@pytest.mark.parametrize(
    ("code", "values", "proposed"),
    [
        ("LEVY_PC_GDP", (2.4, 2.5), "%"),
        ("LEVY_RT", (2.4, 2.5), ""),
    ],
)
def test_figures_with_decimals_are_not_proposed_as_a_count(read, code, values, proposed):
    rows = "|".join(f"{code},{2021 + n},{value}" for n, value in enumerate(values))
    assert asked(read(f"indicator,year,value|{rows}").table)["unit"] == proposed


def test_a_balance_is_not_offered_as_a_count(read):
    table = read(jsonstat("", {"Confidence balance": "per cent"}, [-12, 104])).table
    assert asked(table) == {"unit": "balance points"}
    assert "number" not in dict(table.doubts[0].options)


@pytest.mark.parametrize(("gas", "proposed"), [("Soot (kt dry)", "kt dry"), ("Soot", "")])
def test_a_remark_in_place_of_a_unit_is_not_proposed(read, gas, proposed):
    table = read(jsonstat("Emissions", {"Emissions": "Unit depends on the gas"}, [5, 6], gas=[gas]))
    assert asked(table.table)["unit"] == proposed


def test_birth_is_the_age_of_plain_life_expectancy(read):
    measures, ages = {"Life expectancy": "years"}, ["Birth", "65 years"]
    table = read(jsonstat("Life expectancy by age", measures, [80, 81, 19, 20], age=ages)).table
    assert subjects(table) == ["life expectancy", "life expectancy at age 65"]


def test_an_abbreviated_adjustment_is_a_note(read):
    lead = read(jsonstat("", {"Land price indices, s.a.": "index"}, [98, 99])).table.lead_series
    assert (lead.subject, lead.note) == ("land prices", "seasonally adjusted")
    assert lead.measure is Measure.INDEX


def test_a_title_makes_nothing_real_where_the_labels_say_what_is(read):
    text = "year,Real land prices (index),Price-rent ratio|2021,98,14.2|2022,99,14.6"
    assert subjects(read(text, subject="real land prices").table)[1] == "the price-rent ratio"


@pytest.mark.parametrize(
    ("areas", "subject"),
    [
        ("local government areas", "the population"),
        ("rural areas", "the population for rural areas"),
    ],
)
def test_a_title_that_names_the_dimension_of_areas_keeps_it_out_of_the_subject(
    read, areas, subject
):
    text = f"Population for {areas}|region,2021,2022|Holm,900,950|Nes,400,410"
    assert read(text).table.lead_series.subject == subject
