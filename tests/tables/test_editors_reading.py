"""What an editor who has the table open would object to in a report."""

import pytest

from core.tables.labels.measures import declared_measurement
from core.tables.recipe import Recipe, proposed_answers
from tests.support.news_desk import planned
from tests.tables.test_meaning import asked, jsonstat, story


def subjects(table):
    return {series.subject for series in table.series}


def test_hours_that_a_file_gives_in_euros_are_left_out_or_asked_about(read):
    measures = {"Weekly earnings": "Euro", "Average paid hours": "Euro"}
    table = read(jsonstat("Earnings", measures, [700, 720, 35.5, 38.5])).table
    assert "hours" not in story(table)
    assert asked(Recipe(lead="Average paid hours").applied_to(table)) == {"unit": "hours"}


def test_a_titles_denominator_is_only_for_the_measures_that_are_rates(read):
    measures = {"Drownings (Number)": "", "Drowning rate": ""}
    file = jsonstat("Drownings and rates per 100,000 people", measures, [140, 150, 2.5, 2.7])
    assert [s.unit.name for s in read(file).table.series] == ["", "per 100,000 people"]


def test_a_titles_per_capita_holds_for_the_measures_that_it_names(read):
    measures = {"Income from work": "euros", "Households": "number"}
    table = read(jsonstat("Labour income per capita", measures, [9, 10, 800, 900])).table
    assert subjects(table) == {"income from work per capita", "the number of households"}


@pytest.mark.parametrize(
    ("label", "subject"),
    [
        ("GDP per capita, PPP (current international $)", "GDP per capita (PPP) at current prices"),
        ("GDP (PPP), constant 2017 international $", "real GDP (PPP)"),
        ("Jobseekers on calculation date (number)", "jobseekers"),
    ],
)
def test_a_subject_keeps_what_narrows_it_and_no_more(read, label, subject):
    table = read(f'year,"{label}"|2021,900|2022,950').table
    assert (table.lead_series.subject, table.doubts) == (subject, ())


@pytest.mark.parametrize(
    ("unit", "name"),
    [
        ("Megawatt", "megawatts"),
        ("Gigawatt-hour", "gigawatt-hours"),
        ("kg per hectare", "kg per hectare"),
        ("1 000 tonnes CO2-equivalents, AR5", "tonnes of CO2 equivalent"),
    ],
)
def test_a_declared_unit_is_worded_to_follow_a_number(unit, name):
    assert declared_measurement(unit).unit == name


def test_the_newborn_are_boys_and_girls_and_the_age_is_not_theirs(read):
    breakdowns = {"sex": ["men", "women"], "age": ["20-29", "30-39"]}
    file = jsonstat("Births", {"Births": "number"}, [*range(50, 58)], **breakdowns)
    table = read(file).table
    assert "the number of male births among people aged 20 to 29" in subjects(table)
    assert {"boys", "girls"} <= {series.part for series in table.series}
    assert not any(" men" in f" {series.part} {series.subject}" for series in table.series)


@pytest.mark.parametrize(
    ("columns", "are_areas"),
    [
        ("Alberta,Manitoba,Canada,Ontario,Quebec", True),
        ("Beef,Pork,Turkey,Chicken,Lamb", False),
    ],
)
def test_a_country_may_stand_anywhere_among_the_columns_of_its_regions(read, columns, are_areas):
    table = read(f"year,{columns}|2021,1,2,3,4,5|2022,2,3,4,5,6").table
    assert len(table.areas) == (5 if are_areas else 1)


def test_a_column_of_notes_is_no_breakdown(read):
    rows = "country,year,note_indicator.label,births|Peru,2021,Old,5|Peru,2022,New,6"
    assert len(read(f"{rows}|Chile,2021,New,7|Chile,2022,New,8").table.series) == 1


def test_a_classification_by_source_is_no_note(read):
    source = {"label": "source (activity)", "category": {"index": ["5"], "label": {"5": "Ships"}}}
    table = read(jsonstat("Emissions", {"Emissions": "tonnes"}, [5, 6], Kilde=source)).table
    assert "ships" in table.lead_series.subject and table.lead == "Emissions"


def test_an_area_is_named_without_its_number(read):
    table = read('region,year,thefts|"1 ,North Region",2021,5|"2 ,West Region",2021,6').table
    assert [area.name for area in table.areas] == ["North Region", "West Region"]


def test_several_categories_are_left_to_the_first_sentence(read):
    breakdowns = {"home": ["With a garden", "With a sauna"], "lease": ["By month", "By year"]}
    table = read(jsonstat("Rent", {"Average rent": "euros"}, [*range(50, 58)], **breakdowns)).table
    report = planned(proposed_answers(table).applied_to(table), None).report
    assert report.headline.text.startswith("Average rent in one category rises")
    assert "“With a garden” and “By month”" in report.prose[0]


def test_a_status_is_not_what_rises(read):
    states = ["Economically inactive", "In employment"]
    file = jsonstat("Survey", {"Labour market status": "number"}, [5, 6, 70, 80], activities=states)
    assert subjects(read(file).table) == {
        "the number of people who are economically inactive",
        "the number of people in employment",
    }


def test_a_distribution_leads_on_its_largest_share_and_not_on_its_base(read):
    brackets = {f"Income {n}00 - {n}99": "per cent" for n in range(1, 6)}
    values = [900, 950, 10, 10, 20, 15, 30, 25, 20, 20, 20, 30]
    file = jsonstat("Households", {"Number of households": "number"} | brackets, values)
    assert read(file).table.lead == "Income 500 - 599"


def test_a_report_on_exports_tells_the_imports(read):
    flows = ["Total imports", "Total exports", "Exports of ships", "Exports of fish", "Balance"]
    values = [900, 901, 1000, 1100, 50, 5, 70, 190, 100, 199]
    table = read(jsonstat("Foreign trade", dict.fromkeys(flows, "euros"), values)).table
    assert "Total imports rose" in planned(table, None).report.prose[0]


def test_a_rate_that_is_padded_with_zeros_is_not_rounded(read):
    assert "2.25%" in story(read("year,Policy rate (%)|2021,2.0000|2022,2.2500").table)


@pytest.mark.parametrize(
    ("title", "measures", "subject"),
    [
        ("Youth unemployment", {"Unemployment rate": "per cent"}, "youth unemployment"),
        ("Immigrant population", {"Population": "persons"}, "the immigrant population"),
        ("Turnover in retail trade", {"Turnover": "euros"}, "turnover in retail trade"),
        ("Excess deaths", {"Deaths": "number", "Excess": "number"}, "the number of deaths"),
        (
            "Hotels. Guest nights",
            {"Guest nights": "number"},
            "the number of guest nights among hotels",
        ),
        ("Exports of cod, fresh", {"Price": "EUR/kg"}, "the price of exports of cod (fresh)"),
    ],
)
def test_a_title_narrows_the_measures_that_have_only_some_of_its_words(
    read, title, measures, subject
):
    table = read(jsonstat(title, measures, [14, 15] * len(measures))).table
    assert table.series[0].subject == subject
