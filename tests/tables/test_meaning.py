"""What a table is understood to mean, and what is asked where that is in doubt."""

import json
from dataclasses import replace
from datetime import date
from itertools import product

import pytest

from core.io.files import File
from core.tables.choices import ReadingChoices
from core.tables.cube import Category
from core.tables.labels.areas import name_areas
from core.tables.listing import observation_rows
from core.tables.reading import read_table
from core.tables.recipe import proposed_answers
from core.tables.table import Measure, Unit
from tests.support.news_desk import planned


def jsonstat(title, measures, values, *, years=("2021", "2022"), updated="", **breakdowns):
    """`measures` maps a label to its unit. The years vary fastest, and then the measures."""
    dimensions = {
        name: labels if isinstance(labels, dict) else {"category": {"index": labels}}
        for name, labels in breakdowns.items()
    }
    units = {label: {"base": unit} for label, unit in measures.items()}
    dimensions["contents"] = {"category": {"index": list(measures), "unit": units}}
    dimensions["time"] = {"category": {"index": list(years)}}
    document = {
        "label": title,
        "updated": updated,
        "id": list(dimensions),
        "size": [len(each["category"]["index"]) for each in dimensions.values()],
        "role": {"time": ["time"], "metric": ["contents"]},
        "dimension": dimensions,
        "value": values,
    }
    return File("t.json", json.dumps(document).encode())


def story(table, focus=None):
    report = planned(table, focus).report
    return " ".join([report.headline.text, *report.prose, *report.footer])


def asked(table):
    return {doubt.key: doubt.proposed for doubt in table.doubts}


def test_a_declared_unit_beats_a_word_in_the_label(read):
    table = read(jsonstat("Herders", {"Workforce growth": "persons"}, [90, 320])).table
    assert (table.lead_series.unit, table.lead_series.is_change) == (Unit("people"), True)
    assert not table.doubts
    assert "320 people" in story(table) and "%" not in story(table)


@pytest.mark.parametrize(
    ("label", "declared", "unit"),
    [
        ("Income (NOK 1 000)", "NOK 1 000", Unit("Norwegian kroner", 1000)),
        ("Fish price (NOK)", "NOK per kilo", Unit("Norwegian kroner per kilo")),
        ("Weight", "tonnes", Unit("tonnes")),
        ("Debt ratio", "RATIOS", Unit()),
    ],
)
def test_units_are_read_whole(read, label, declared, unit):
    table = read(jsonstat("Fish exports", {label: declared}, [50, 60])).table
    assert (table.lead_series.unit, table.doubts) == (unit, ())
    assert not table.lead_series.is_auxiliary


@pytest.mark.parametrize(
    ("declared", "values"),
    [("per cent or number", [40, 41]), ("per cent", [640, 700]), ("XQ_7", [5, 6])],
)
def test_a_unit_that_the_figures_or_words_do_not_bear_out_is_asked_for(read, declared, values):
    assert "unit" in asked(read(jsonstat("Survey", {"Daily walkers": declared}, values)).table)


def test_a_percentage_of_an_amount_may_be_growth(read):
    table = read(jsonstat("Key figures", {"Boat prices": "per cent"}, [7.5, 1.5])).table
    assert asked(table) == {"unit": "% change on the year"}
    assert "oat prices rose 1.5%" in story(proposed_answers(table).applied_to(table))


def test_an_abolished_town_has_no_figures_after_its_end(read):
    rows = "town,2019,2020,2021|Aby,50,51,52|Oby (-2019),9,0,0|Nyby (2020-),0,20,21"
    table = read("Population|" + rows).table
    assert [(a.name, a.is_abolished) for a in table.areas] == [
        ("Aby", False),
        ("Oby (-2019)", True),
        ("Nyby", False),
    ]
    known = table.grid(table.lead_series).observations >= 0
    assert known.tolist() == [[True] * 3, [True, False, False], [False, True, True]]
    assert "Oby" not in story(table, "Aby")


def test_a_dated_table_of_forecasts_leads_with_its_last_actual_period(read):
    years, rate = ("2019", "2020", "2021", "2022"), {"Unemployment rate": "per cent"}
    file = jsonstat("Forecasts", rate, [4.0, 4.5, 4.2, 3.1], years=years, updated="2021-04-01")
    table = read(file).table
    assert (str(table.last_actual), table.doubts) == ("2020", ())
    assert [o.flags for o in table] == ["", "", "f", "f"]
    assert planned(table).report.period == "2020"


def test_a_column_gives_each_rows_last_actual_period(read, figures):
    rows = "country,2020,2021,Estimates Start After|Chile,1,2,2020|Peru,3,4,2021"
    assert figures(rows) == {"Chile 2020 1", "Chile 2021 2 f", "Peru 2020 3", "Peru 2021 4"}
    assert not read(rows).problems


def test_an_unmarked_future_period_is_asked_about(read):
    last = date.today().year - 1
    table = read(f"year,visitors|{last},10|{last + 1},20").table
    assert asked(table) == {"last_actual": str(last)}
    assert [o.flags for o in proposed_answers(table).applied_to(table)] == ["", "f"]


def test_no_proposal_tells_a_projection_as_past(read):
    last = date.today().year - 1
    rows = f"year,visitors|{last},10|{last + 1},20|{last + 2},30"
    table = read(rows).table
    assert asked(proposed_answers(table).applied_to(table)) == {"last_actual": ""}
    assert asked(read(rows, name="projections.csv").table) == {"last_actual": str(last - 1)}


def test_the_widest_group_leads(read):
    groups = product(("Men", "Total"), ("20-29 years", "20-64 years"))
    rows = [f"{sex},{age},{9.5 - n},{19.5 - 4 * n}" for n, (sex, age) in enumerate(groups)]
    table = read("|".join(["Unemployment rate (%)", "sex,age,2021,2022", *rows])).table
    assert (table.lead, table.doubts) == ("Total | 20-64 years", ())
    assert story(table).startswith("Unemployment rate among people aged 20 to 64")


def test_a_total_is_found_by_the_figures_and_keeps_its_name(read):
    table = read("Exports (tonnes)|product,2021,2022|Cod,30,35|Fish,100,120|Salmon,70,85").table
    assert (table.lead_series.subject, table.doubts) == ("exports of fish", ())
    assert [(s.part, s.adds_up) for s in table.parts_of(table.lead_series)] == [
        ("cod", True),
        ("salmon", True),
    ]


def test_a_declared_total_and_hierarchy_are_followed(read):
    kinds = {
        "extension": {"eliminationValueCode": "Fleet"},
        "category": {
            "index": ["Vans", "Fleet", "Road", "Cars"],
            "child": {"Road": ["Vans", "Cars"]},
        },
    }
    values = [1, 2, 20, 30, 5, 7, 4, 5]
    table = read(jsonstat("Vehicles", {"Vehicles": "vehicles"}, values, kind=kinds)).table
    assert table.lead_series.subject == "the number of vehicles"
    wholes = {s.part: (s.whole.partition(",")[0], s.adds_up) for s in table.series if s.whole}
    assert wholes == {"vans": ("Road", True), "cars": ("Road", True), "road": ("Fleet", False)}


def test_age_groups_without_a_gap_are_summed(read):
    rows = "Population|age,2021,2022|0-17 years,200,210|{}-64 years,500,520|65+,300,320"
    table = read(rows.format(18)).table
    assert table.lead_series.subject == "the population"
    assert table.grid(table.lead_series).values.tolist() == [[1000, 1050]]
    assert len(list(observation_rows(table))) == 6
    report = planned(table).report
    assert {210, 520, 320} <= {cell.value for cell in report.headline.cells}
    assert "summed" in report.source_line
    assert not any(series.terms for series in read(rows.format(25)).table.series)


def test_what_may_be_a_rate_or_an_average_is_never_summed(read):
    assert len(read("Medellön|sex,2022|Men,9000|Women,2000").table.series) == 2
    table = read("Unemployment rate (%)|sex,2022|Men,5.5|Women,4.5").table
    assert len(table.series) == 2 and table.lead_series.subject.endswith("among men")


def test_the_largest_party_leads_and_spoilt_ballots_are_no_party(read):
    rows = "Votes|party,2019,2023|Sea Party,30,20|Hill Party,40,60|Others,5,6|Invalid,90,90"
    table = read(rows).table
    assert (table.lead_series.part, table.doubts) == ("the Hill Party", ())
    assert [series.is_votes for series in table.series] == [True, True, True, False]


def test_a_count_knows_its_rate_and_a_sample_size_never_leads(read):
    measures = {"Respondents": "persons", "Fires": "fires", "Fires per 1 000 homes": "per 1000"}
    table = read(jsonstat("Fires", measures, [900, 950, 40, 50, 2.5, 3.5])).table
    sample, count, rate = table.series
    assert (count.is_sum, count.rate, rate.is_sum) == (True, rate.id, False)
    assert sample.is_auxiliary and sample.is_variant


def test_a_price_index_knows_its_name_parts_and_weights(read):
    measures = {"Consumer price index": "index", "Weights": "per mille"}
    values = [100.0, 104.0, 1000, 1000, 100.0, 110.0, 150, 160]
    table = read(jsonstat("Consumer price index", measures, values, coicop=["CP00", "CP01"])).table
    (food,) = table.parts_of(table.lead_series)
    assert table.lead_series.statistic == "the consumer price index"
    assert table.grid(table.series_by_id(food.weight)).values.tolist() == [[150, 160]]


def test_index_weights_are_not_told_as_prices(read):
    measures = {"Consumer price index (weights)": "weights"}
    table = read(jsonstat("Consumer price index", measures, [150.0, 120.0], coicop=["CP01"])).table
    assert table.lead_series.is_auxiliary and story(table).startswith("Index weight of food")


def test_a_region_less_a_town_is_no_aggregate(read):
    rows = "region,2022|Whole country,1|Aby,2|Westmark excluding Aby,3|Whole country excl. Aby,4"
    ranked = [area.name for area in read(rows).table.areas if not area.is_aggregate]
    assert ranked == ["Aby", "Westmark excluding Aby"]


def test_columns_of_change_are_about_the_one_named_column(read):
    header = "month,Wage index,Change on previous year's month|,2015=100,in (%)"
    table = read(header + "|2022-01,120.0,2.0|2022-02,121.0,2.5").table
    assert {(s.subject, s.measure) for s in table.series} == {
        ("the wage index", Measure.INDEX),
        ("the wage index", Measure.YEAR_GROWTH),
    }


def test_a_column_of_counts_does_not_borrow_the_name_of_a_price(read):
    table = read("year,Number,Ticket price (EUR)|2021,900,12|2022,300,13").table
    assert table.lead_series.unit.name == "euros"
    assert "300" not in story(table)


def test_a_label_in_another_language_is_asked_for_and_a_code_column_is_no_figure(read):
    table = read("namn,kommunnr,år,olyckor|Aby,7001,2022,30|Oby,7002,2022,8").table
    assert [area.name for area in table.areas] == ["Aby", "Oby"]
    assert [doubt.key for doubt in table.doubts] == ["subject"]
    assert "olyckor" in table.doubts[0].question


def test_the_finest_frequency_leads_with_its_source(read):
    rows = '"Title","Jobless rate: %"|"CDID","AAAA"|"2021","5.0"|"2021 Q4","4.8"'
    table = read(rows + '|"2021 NOV","4.7"|"2021 DEC","4.6"').table
    assert table.lead_series.frequency == "month"
    assert table.source == "Office for National Statistics"


def test_a_units_symbol_is_kept_where_its_label_is_only_the_scale(read):
    file = jsonstat("Output", {"Output": "?"}, [410, 430])
    unit = json.dumps({"symbol": "$", "label": "million", "multiplier": 6}).encode()
    table = read(replace(file, data=file.data.replace(b'{"base": "?"}', unit))).table
    assert table.lead_series.unit == Unit("dollars", 1_000_000)


def test_the_users_unit_does_not_scale_a_series_that_declares_its_own():
    units = {"Output": "million dollars", "Output per capita": "dollars"}
    file = jsonstat("Output", units, [410, 430, 51_000, 52_000])
    table = read_table(file, ReadingChoices(unit="million dollars")).table
    assert [series.unit.scale for series in table.series] == [1_000_000, 1]


def test_a_unions_label_outweighs_its_code():
    named = name_areas([Category("EU15", "Euro area (15 countries)")], None, set())
    assert [area.name for area in named.values()] == ["the euro area"]
