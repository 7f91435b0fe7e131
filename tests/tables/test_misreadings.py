"""Tables that invite a fluent but misleading story."""

import json
from dataclasses import replace

import pytest

from core.io.files import File
from core.tables.reading import read_table
from core.tables.recipe import Recipe
from db import tables
from kinword.tables import editions
from tests.tables.test_meaning import asked, jsonstat, story

_YEARS = [str(year) for year in range(2008, 2023)]


def trade(flow, source):
    countries = ["Brazil", "Chile", "Japan", "Kenya", "Tuvalu"]
    values = [900_000, 990_000, 500_000, 510_000, 400_000, 380_000, 300_000, 390_000, 90, 9_000]
    flows = {"category": {"index": ["1"], "label": {"1": flow}}}
    file = jsonstat(
        "Foreign trade in goods", {"Value": "euros"}, values, way=flows, country=countries
    )
    return File("t.json", json.dumps(json.loads(file.data) | {"source": source}).encode())


@pytest.mark.parametrize(("flow", "where"), [("Exports", "to Brazil"), ("Imports", "from Brazil")])
def test_a_national_agencys_trade_is_with_partners_and_the_largest_leads(read, flow, where):
    text = story(read(trade(flow, "Statistics Estonia")).table)
    assert text.startswith(f"{flow} of goods {where} rise 10.0% in 2022")


def test_a_lone_numbered_category_stays_out_of_the_id_that_recipes_use(read):
    assert read(trade("Exports", "Statistics Estonia")).table.lead == "Value"


def test_an_international_bodys_countries_are_the_traders(read):
    assert "Exports of goods in Brazil" in story(read(trade("Exports", "World Bank")).table)


def test_an_amount_that_is_tiny_beside_the_others_gets_no_percentage_and_no_rank(read):
    table = read(trade("Exports", "Statistics Estonia")).table
    assert "%" not in story(table, "Tuvalu")
    text = story(table, "Kenya")
    assert "largest percentage rise among the four countries" in text and "Tuvalu" not in text
    assert "under 1% of the average area’s figure are not ranked" in text


def test_the_default_focus_is_never_the_outlier(read):
    rates = {"Holm": 5.1, "Nes": 5.3, "Vik": 39.5, "Eid": 4.9, "Os": 5.0, "Sund": 5.6}
    rows = "|".join(f"{town},2023,{rate}" for town, rate in rates.items())
    table = read(f"municipality,year,unemployment rate (%)|{rows}").table
    assert story(table).startswith("Unemployment rate in Holm")


def test_a_percentage_in_an_income_bracket_is_a_share_of_those_counted(read):
    measures = {"Gross income EUR 20 000 - 39 999 (per cent)": "per cent"}
    table = read(jsonstat("Households", measures, [31, 28])).table
    assert not table.doubts
    assert "The share of households with gross income of EUR 20,000 to 39,999 fell" in story(table)


def test_an_amount_in_per_cent_of_nothing_named_is_asked_about(read):
    table = read(jsonstat("Farms", {"Income from forestry": "per cent"}, [31, 28])).table
    assert "subject" in asked(table)


def test_a_record_of_growth_in_a_count_says_that_it_is_of_the_percentage(read):
    counts = [1000, 1001, *range(1200, 2400, 100), 2401]  # By 101, after many rises of 100.
    table = read(jsonstat("Boats", {"Number of boats": "boats"}, counts, years=_YEARS)).table
    assert "smallest percentage rise" in story(table) and "smallest rise" not in story(table)


def test_an_only_fall_is_not_the_largest(read):
    values = [*(100 + 3 * n + n % 2 for n in range(len(_YEARS) - 1)), 130]
    text = story(read(jsonstat("Rents", {"Rent index": "index"}, values, years=_YEARS)).table)
    assert " fell " in text and "largest" not in text


@pytest.mark.parametrize(
    "labels",
    [
        ("Index of Freight costs", "Annual change of freight costs"),
        ("Freight costs by route (2020=100). Monthly", "Annual change"),
        ("Index of Haulage charges", "Annual change of haulage charges"),
        ("Haulage charges", "Annual change"),
    ],
)
def test_an_index_and_its_published_rate_are_one_subject(read, labels):
    measures = dict(zip(labels, ("index", "per cent"), strict=True))
    table = read(jsonstat("Freight costs for ports", measures, [100.0, 104.0, 2.5, 4.0])).table
    assert len({series.subject for series in table.series}) == 1
    assert story(table).count("4.0%") == 2  # The headline and the first sentence.


def test_an_all_item_index_is_consumer_prices(read):
    file = jsonstat(
        "Consumer price index", {"Index": "index"}, [100, 103], coicop=["All-item index"]
    )
    assert read(file).table.lead_series.subject == "consumer prices"


@pytest.mark.parametrize(("total", "is_kept"), [("PPI total", False), ("Total", True)])
def test_a_titles_long_scope_is_dropped_only_if_the_table_has_the_whole(read, total, is_kept):
    title = "Producer price index. Peat cutting, sawmills, paper mills, fish farms and water works"
    file = jsonstat(title, {"Price index": "index"}, [100, 103, 100, 105], branch=[total, "Peat"])
    table = read(file).table
    assert "producer price" in table.lead_series.subject
    assert ("sawmills" in table.lead_series.subject) == is_kept


def test_indent_marks_are_dropped_and_the_country_comes_before_a_nameless_total(read):
    breakdowns = {"region": ["Total", "The whole country"], "kind": ["Total", "¬ Chimney fires"]}
    values = [900, 990, 300, 390, 800, 880, 200, 280]
    table = read(
        jsonstat("Fires", {"Fires reported (average)": "fires"}, values, **breakdowns)
    ).table
    assert story(table).startswith("Average fires reported nationwide rise ")
    assert not any("¬" in series.subject + series.part for series in table.series)


def test_the_closing_stock_leads_before_the_opening_one(read):
    measures = {f"Population at the {end} of the year": "persons" for end in ("beginning", "end")}
    table = read(jsonstat("Population", measures, [500, 520, 520, 530])).table
    assert table.lead_series.subject == "the population"


@pytest.mark.parametrize(("title", "warns"), [("Hotel nights", False), ("Municipal debt", True)])
def test_a_table_stored_under_older_wording_knows_its_next_edition(store, title, warns):
    file = File("t.csv", b"Hotel nights\ntown,2023\nOulu,1\n")
    table = read_table(file).table
    older = replace(table, lead="", series=(replace(table.series[0], subject="hotel nights"),))
    stored = editions.save(store, editions.TableEdition(file), older)
    stored = replace(stored, settings=tables.ImportSettings(stored.settings.origin))
    newer = read_table(File("t.csv", f"{title}\ntown,2024\nOulu,2\n".encode())).table
    assert bool(editions.mismatch(store, stored, newer)) == warns


def test_projected_figures_are_never_told_as_past(read):
    table = read("statistic,2019,2020|Projected births,500,480").table
    assert not table.doubts and "is forecast to be 500" in story(table)


def test_a_scale_in_every_label_is_kept(read):
    table = read("Population|group,2021,2022|Town (i 1000),50,52|Coast (i 1000),20,21").table
    assert {series.unit.scale for series in table.series} == {1000}


def test_a_final_figure_is_not_called_provisional_beside_one_that_is(read):
    table = read("Unemployment rate|geo,2021,2022|AT,5.0,5.2|IT,9.0,8.1 p|CH,4.4,4.1").table
    text = story(Recipe(compare_with=("IT", "CH")).applied_to(table), "AT")
    assert text.count("provisional") == 1 and "Figures for Italy in 2022 are provisional" in text


def test_the_users_subject_reaches_the_text_but_is_not_credited_as_a_title(read):
    table = read("statistic,2021,2022|Registered live births,500,480", subject="live births").table
    assert story(table).startswith("Live births") and "From the table “table.csv”" in story(table)


def test_a_files_name_is_proposed_for_a_table_that_names_nothing(read):
    table = read("year,value|2021,5|2022,6", name="XY_LibraryLoans_2022.csv").table
    assert asked(table) == {"subject": "library loans"}


def test_a_placeholder_label_gives_way_to_the_name_in_its_unit(read):
    file = jsonstat("Sex by age", {"Segment_1": "All foreign students"}, [500, 520])
    assert read(file).table.lead_series.subject == "the number of foreign students"


@pytest.mark.parametrize(
    ("periods", "last"),
    [
        ("Sep-Nov 2020,Oct-Dec 2020,Nov-Jan 2021", "the three months to January 2021"),
        ("Apr-Jun 2020,Jul-Sep 2020,Oct-Dec 2020", "the fourth quarter of 2020"),
        ("2020 - 1,2020 - 2,2020 - 3,2020 - 4,2021 - 1", "the first quarter of 2021"),
    ],
)
def test_rolling_and_numbered_quarters_are_not_taken_for_months(read, periods, last):
    rows = (f"{period},{5 + number}.5" for number, period in enumerate(periods.split(",")))
    assert last in story(read("|".join(["period,Unemployment rate", *rows])).table)


@pytest.mark.parametrize("chosen", ["Seasonally adjusted", "Not seasonally adjusted"])
def test_only_the_adjustment_that_was_chosen_is_told(read, chosen):
    rows = "Seasonally adjusted,100,110|Not seasonally adjusted,100,130"
    table = read(f"Qzx index|adjustment,2022-01,2022-02|{rows}").table
    answered = Recipe(lead=chosen, subject="output").applied_to(table)
    assert [series.id for series in answered.series if not series.is_variant] == [chosen]


def test_subjects_made_by_older_rules_do_not_refuse_an_edition(store):
    file = File("t.csv", b"Overnight stays\ntown,2023\nOulu,1\n")
    table = read_table(file).table
    stored = editions.save(store, editions.TableEdition(file), table)
    subjects = {series.id: "stays (overnight)" for series in table.series}
    older = replace(stored, settings=replace(stored.settings, subjects=subjects))
    assert not editions.mismatch(store, older, table)
