"""What reports say about ordinary tables."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.news.wording.language import language, rounded
from tests.support.news_desk import body, planned, table_of

RATES = "country,period,unemployment rate (%),flag\n"


def rates(**areas):
    """Monthly rates from January 2024, each a value with any flag after a space."""
    rows = (
        f"{area},{2024 + month // 12}-{month % 12 + 1:02},{value},{flag}\n"
        for area, cells in areas.items()
        for month, cell in enumerate(cells)
        for value, _, flag in [str(cell).partition(" ")]
    )
    return table_of(RATES + "".join(rows))


def test_the_standard_of_an_agency_alert():
    rows = {"FI": "-0.3\t2.4", "TR": "0.5\t2.8", "SE": "0.1\t0.2", "EE": "0.2\t0.1", "DK": "0\t0.3"}
    text = "unit,indic,geo\\time\t2020M02\t2020M03\n"
    text += "".join(f"RT1,CP-HI06,{area}\t{values}\n" for area, values in rows.items())
    report = planned(table_of(text, "prices.tsv"), "FI").report
    assert report.headline.text == "Health prices in Finland rise 2.4% in March"
    assert report.prose[0].startswith(
        "Health prices in Finland rose 2.4% in March 2020 from February, after a fall of 0.3% in "
        "February, according to Eurostat"
    )
    assert report.prose[1].startswith(
        "Compared with February, health prices in March were up 0.2% in Sweden and up 0.1% in "
        "Estonia. Finland had the second-largest monthly rise among the five countries compared."
    )
    lead, _, ranked, *_ = report.sentences
    assert {cell.area for cell in ranked.cells} == set(rows)
    assert ("FI", "2020-02", -0.3) in {(c.area, c.period, c.value) for c in lead.cells}


@pytest.mark.parametrize(
    ("now", "words"),
    [
        ("6.0", "up 1 percentage point from January"),
        ("3.0", "down 2 percentage points from January"),
        ("5.04", "was little changed in February 2024 from January, at 5.04%"),
        ("5.0", "was unchanged in February 2024 from January, at 5.0%"),
    ],
)
def test_a_rate_changes_in_percentage_points(now, words):
    assert words in body(planned(rates(FI=["5.0", now])).report)


def test_ties_are_joint_and_aggregates_are_compared_but_not_ranked():
    table = rates(FI=[6.5], SE=[7], NO=[6.5], DK=[3], EU27_2020=[8])
    text = body(planned(table, "FI").report)
    assert (
        "the joint second-highest rate among the four countries compared, level with Norway" in text
    )
    alone = body(planned(table, "FI", reference="").report)
    assert "1.5 percentage points below the 8.0% recorded in the EU" in alone
    assert "among" not in next(planned(table, "EU27_2020").report.sentences).text


@pytest.mark.parametrize(("flag", "word"), [("p", "provisional"), ("e", "estimate")])
def test_a_figure_that_is_not_final_is_marked(flag, word):
    report = planned(rates(FI=[5.1, f"5.5 {flag}"])).report
    assert word in report.headline.text
    assert word in next(report.sentences).text


def test_another_areas_provisional_figure_is_marked():
    report = planned(rates(FI=[5.1], EU27_2020=["6.2 p"]), "FI").report
    assert "provisional" in list(report.sentences)[-1].text
    assert report.notes == ("Figures for the EU in January 2024 are provisional.",)


def test_no_change_is_claimed_across_a_break():
    report = planned(rates(FI=[4, 4.1, 4.2, 4.3, 4.4, "7.5 b"])).report
    assert body(report) == "The unemployment rate in Finland was 7.5% in June 2024."
    assert "break" in report.notes[0]


def test_no_growth_is_computed_across_a_break():
    table = table_of("country,year,population,flag\nFI,2022,5000000,\nFI,2023,5600000,b\n")
    assert body(planned(table).report) == "The population in Finland was 5.6 million in 2023."


def test_a_lagging_country_is_reported_and_compared_in_its_own_latest_month():
    table = rates(FI=[5, 6.1, ":"], SE=[4, 4, 9], NO=[3, 3, 9], DK=[2, 2, 9])
    report = planned(table, "FI").report
    assert "February 2024" in body(report)
    assert "the highest rate among the four countries" in body(report)
    assert all(cell.period < "2024-03" for s in report.sentences for cell in s.cells)
    assert "not available for March 2024" in report.notes[0]


@pytest.mark.parametrize(
    ("history", "words"),
    [
        ([9, 8, 5, 5.2, 5.1, 5.3, 5.2, 5.1, 7.5], "the highest rate since February"),
        ([9, 5, 5.1, 5.2, 5.3], "the third monthly rise in a row"),
        ([9, 8.5, 8.6, 8.7, 8.8, 8.9, 9, 9.1, 8.9], "the first fall since February"),
        ([5] * 130 + [4], "the lowest rate in data going back to January 2024"),
    ],
)
def test_milestones(history, words):
    report = planned(rates(FI=history)).report
    assert words in body(report)


@pytest.mark.parametrize("heading", ["price index (2015=100)", "wages (national currency)"])
def test_index_levels_and_national_currencies_are_not_compared_across_countries(heading):
    rows = "FI,2023,120\nSE,2023,126\nNO,2023,130\nUS,2023,140\nEU27_2020,2023,125\n"
    for planner in ("trivial", "heuristic", "neural"):
        report = planned(table_of(f"country,year,{heading}\n{rows}"), "FI", planner).report
        assert {cell.area for s in report.sentences for cell in s.cells} == {"FI"}


def test_a_total_is_not_compared_with_the_aggregate_that_holds_it():
    table = table_of("country,year,population\nFI,2023,5600000\nEU27_2020,2023,449000000\n")
    assert "EU" not in body(planned(table, "FI").report)


def test_a_level_grows_in_per_cent_but_a_balance_does_not():
    people = table_of("town,year,population\nOulu,2022,200000\nOulu,2023,204000\n")
    assert "rose by 4,000 (2.0%) in 2023 from 2022, to 204,000" in body(planned(people).report)
    balance = table_of("year,trade balance (million euros)\n2022,-500\n2023,1200\n")
    assert "to 1.2 billion euros in 2023 from -500 million in 2022" in body(planned(balance).report)


def test_frequencies_are_never_compared():
    table = table_of("period,sales\n2022,1200\n2023,1500\n2024-Q1,400\n2024-03,100\n2024-04,110\n")
    for sentence in planned(table).report.sentences:
        assert len({cell.series for cell in sentence.cells}) == 1


def test_equal_values_are_not_ranked():
    text = body(planned(rates(FI=[5.5], SE=[5.5], NO=[5.5], DK=[5.5]), "FI").report)
    assert text.endswith("in January was 5.5% in Sweden, Norway and Denmark.")


def test_categories_are_compared_where_there_are_no_areas():
    table = table_of("fruit,year,sales\nApples,2023,40\nPears,2023,90\nPlums,2023,15\n")
    lead = next(planned(table).report.sentences)
    assert "90 in 2023, the highest figure among the three categories compared" in lead.text
    assert len(lead.cells) == 3


def test_a_gap_in_points_is_given_only_if_the_rounded_rates_show_it():
    text = body(planned(rates(FI=["5.1449"], EU27_2020=["4.9551"]), "FI").report)
    assert text.endswith("the unemployment rate in January was 5.0% in the EU.")


def test_numbers_ordinals_and_articles():
    english = language()
    assert [english.ordinal(n) for n in (2, 11, 21, 112, 1003)] == [
        "second",
        "11th",
        "21st",
        "112th",
        "1,003rd",
    ]
    assert [english.number(v, 1) for v in (0.25, 2.35, -0.04)] == ["0.3", "2.4", "0.0"]
    assert [english.article(w) for w in ("annual", "11-year", "10-year")] == ["an", "an", "a"]


@given(st.floats(-1e15, 1e15), st.integers(0, 6))
def test_rounding_is_never_off_by_more_than_half_a_digit(value, decimals):
    slack = 1e-9 + abs(value) * 1e-15
    assert abs(float(rounded(value, decimals)) - value) <= 0.5 / 10**decimals + slack


@given(
    st.sampled_from(["unemployment rate (%)", "GDP growth (annual %)", "population", "index"]),
    st.dictionaries(
        st.tuples(st.sampled_from(["FI", "SE", "NO", "World"]), st.integers(2010, 2020)),
        st.sampled_from([0, 0.04, -1, 1, 2.5, 1500, 7e9]),
        min_size=1,
    ),
    st.sampled_from(["trivial", "heuristic", "neural"]),
)
def test_any_table_gives_whole_sentences_that_cite_its_cells(heading, values, planner):
    rows = "".join(f"{area},{year},{value}\n" for (area, year), value in values.items())
    table = table_of(f"country,year,{heading}\n{rows}")
    report = planned(table, next(iter(values))[0], planner).report
    for sentence in report.sentences:
        assert sentence.text[0].isupper() and sentence.text.endswith(".")
        assert not {"nan", "inf", "{"} & set(sentence.text.replace("%", " ").split())
        assert sentence.cells
        assert all(values[cell.area, int(cell.period)] == cell.value for cell in sentence.cells)


def test_published_growth_is_not_computed_a_second_time():
    text = "unit,coicop,geo\\time\t2015\t2020\t2021\t2022\n"
    text += "INX_A_AVG,CP06,FI\t100\t104\t106\t111.3\nRCH_A_AVG,CP06,FI\t1\t0.5\t1.9\t5.0\n"
    assert body(planned(table_of(text, "prices.tsv")).report).count("5.0%") == 1


def test_one_month_of_each_year_is_a_yearly_series():
    rows = (f"{2015 + n}-01,{people}\n" for n, people in enumerate([9000, 9500, 9400, 9300, 9100]))
    text = body(planned(table_of("period,population\n" + "".join(rows))).report)
    assert "fell by 200 (2.2%) in January 2019 from January 2018" in text
    assert "the third annual fall in a row" in text


def test_forecasts_are_reported_only_on_request():
    table = rates(FI=[5.1, 5.3, "6.1 f"])
    assert planned(table).report.period == "2024-02"
    assert "forecast" in body(planned(table, period=table.find_period("2024-03")).report)
