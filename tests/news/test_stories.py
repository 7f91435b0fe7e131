"""A report has the facts that a story needs, and no false news."""

import csv
import io
import re
import zipfile

import pytest

from core.errors import KinwordError
from core.tables.recipe import Recipe
from kinword.news.reports import PLANNERS
from tests.support import story_tables as tables
from tests.support.news_desk import body, planned, table_of
from tests.support.price_tables import prices


@pytest.fixture(params=PLANNERS)
def tell(request):
    def report(text, focus=None, *, name="table.csv", recipe=None, **options):
        table = table_of(text, name)
        table = Recipe(**recipe).given_for(table).applied_to(table) if recipe else table
        return planned(table, focus, request.param, **options).report

    return report


def test_an_election_gives_the_winner_its_share_and_its_change(tell):
    report = tell(tables.ELECTION, "Holm")
    assert report.headline.text == "Hill Party first in Holm in 2023, with 45.0% of the vote"
    assert report.prose[0].startswith(
        "The Hill Party won the most votes in Holm in 2023, with 45.0% of the vote, up 11.7 "
        "percentage points from 2019. The Harbour Party came second, with 40.0%, down 10 "
    )
    assert "2,700" not in body(report)


def test_a_tied_election_has_two_winners_and_other_parties_never_win(tell):
    text = body(tell(tables.ELECTION, "Vik"))
    assert text.startswith("The Harbour Party and the Hill Party won the most votes in Vik")
    assert "the Lake Party came third" in text.replace("The", "the")
    assert "ther parties" not in text


def test_no_percentage_is_given_on_a_tiny_base(tell):
    assert body(tell(tables.BIRTHS, "Holm")) == (
        "The number of births in Holm rose to 7 in 2023 from 2 in 2022."
    )
    report = tell(tables.BIRTHS, "Eid")
    assert "Holm" not in body(report)
    assert "Areas with a count under 50 to start from are not ranked." in report.notes


def test_a_tie_is_told_in_one_clause(tell):
    assert "up 10.0% in Vik and Nes" in body(tell(tables.BIRTHS, "Eid", recipe=_with("Vik", "Nes")))
    assert "Nes and Vik had the largest percentage rise, at 10.0%" in body(
        tell(tables.BIRTHS, "Sund")
    )
    assert "joint largest percentage rise among the five areas compared, level with Vik" in body(
        tell(tables.BIRTHS, "Nes")
    )


def _with(*areas):
    return {"compare_with": areas}


def test_a_town_is_compared_with_those_of_like_size(tell):
    report = tell(tables.BIRTHS, "Nes")
    assert [line.name for line in report.chart.lines] == ["Nes", "Vik"]
    assert any("closest in size" in note for note in report.notes)


def test_raw_counts_are_neither_ranked_nor_compared(tell):
    text = "municipality,year,number of fires\nHolm,2023,900\nNes,2023,300\nVik,2023,60\n"
    assert body(tell(text, "Holm")) == "The number of fires in Holm was 900 in 2023."


def test_the_rate_is_ranked_where_there_is_one(tell):
    text = body(tell(tables.FIRES, "Holm", name="fires.json"))
    assert "Holm had the lowest figure among the four areas" in text
    assert "highest" not in text


def test_a_region_without_its_city_is_ranked(tell):
    rows = {"Whole country": 104, "Nes": 106, "Vik": 101, "Eid": 103, "Fjord excluding Nes": 109}
    text = "".join(f"{area},2022,100\n{area},2023,{value}\n" for area, value in rows.items())
    told = body(tell("region,year,rent index\n" + text, "Nes"))
    assert "Nes had the second-largest rise among the four areas" in told


def test_what_comes_every_summer_is_no_streak_or_record(tell):
    report = tell(tables.GUESTS)
    assert "from a year earlier" in report.headline.text
    assert not any(words in body(report) for words in ("in a row", "highest", "largest monthly"))


def test_a_seasonal_rate_is_compared_with_a_year_earlier(tell):
    year = [7.0, 7.2, 7.1, 7.6, 10.1, 8.0, 6.5, 6.4, 6.8, 6.6, 6.7, 6.9]
    rates = [*year, *year, 7.0, 7.2, 7.1, 7.6, 9.6]
    report = tell(tables.monthly("unemployment rate (%)", rates))
    assert report.headline.text == "Unemployment rate at 9.6% in May, down from a year earlier"


def test_the_limit_of_a_short_table_is_no_record(tell):
    text = body(tell(tables.monthly("vacancy rate (%)", [2.0, 2.1, 2.1] * 12 + [3.5])))
    assert "highest" not in text


def test_a_growing_population_sets_no_record(tell):
    years = "".join(f"{2000 + n},{50_000 + 300 * n}\n" for n in range(20))
    assert "highest" not in body(tell("year,population\n" + years))


def test_a_change_in_jobs_is_a_number(tell):
    report = tell(tables.JOBS)
    assert report.headline.text.startswith("Number of employees rises by 12,000 in August")
    assert "rose by 12,000 (1.5%) in August 2022 from July, to 821,000" in body(report)


def test_parts_that_sum_to_the_total_say_what_moved_it(tell):
    report = tell(tables.EXPORTS)
    assert "rose by 100 million euros (10.0%)" in report.prose[0]
    assert report.prose[1].startswith(
        "By sector, the largest contribution to the latest rise came from timber, up 90 million "
        "euros to 590 million euros. The second-largest came from fish, up 40 million euros to 340"
    )
    assert "The largest offset came from metals, down 40 million euros to 150" in report.prose[1]


def test_weights_outrank_the_size_of_a_move(tell):
    moved = tell(tables.WEIGHTED, name="prices.json").prose[1].lower()
    assert "came from food, up 5.0%, which added about 3.5 percentage points" in moved
    assert "second-largest came from fuel, up 20.0%, which added about 1 percentage point" in moved


def test_parts_that_outweigh_their_whole_have_no_contribution(tell):
    table = tables.jsonstat(
        "Producer price index",
        {
            "market": ["Total", "Exports", "Home"],
            "contents": ["Producer price index", "Weights"],
            "time": ["2022", "2023"],
        },
        [100, 89, 1000, 1000, 100, 84, 1000, 1000, 100, 104, 1000, 1000],
        ["index", "per mille"],
    )
    text = " ".join(tell(table, name="prices.json").prose).lower()
    assert "exports" in text
    assert "percentage point" not in text


def test_a_trading_partner_is_named_whenever_the_trade_is(tell):
    years = [str(year) for year in range(2012, 2025)]
    values = [base + 70 * n for base in (3000, 900) for n in range(len(years))]
    dimensions = {"partner": ["Sweden", "Kenya"], "contents": ["Exports"], "time": years}
    table = tables.jsonstat("Exports, by partner", dimensions, values, ["million euros"])
    text = " ".join(tell(table, "Kenya", name="trade.json").prose).lower()
    assert text.startswith("exports to kenya rose")
    assert "exports rose" not in text


def test_without_weights_no_contribution_is_claimed(tell):
    report = tell(tables.INFLATION, "EE", name="prices.tsv")
    assert "according to Eurostat’s harmonised index of consumer prices" in report.prose[0]
    assert report.prose[1] == (
        "The latest rise came as the annual rate for energy prices rose from 3.0% to "
        "19.0%. By contrast, the annual rate for clothing and footwear prices fell from 3.0% to "
        "-1.0%."
    )
    assert "contribution" not in body(report)
    assert any("do not establish how much each part contributed" in n for n in report.notes)


def test_a_country_is_compared_with_its_neighbours_in_the_text_and_the_chart(tell):
    report = tell(tables.INFLATION, "EE", name="prices.tsv")
    assert "Latvia" in report.prose[-1]
    assert "Türkiye" not in body(report)
    assert [line.name for line in report.chart.lines] == ["Estonia", "Latvia"]


def test_an_area_that_would_flatten_the_chart_is_only_in_the_text(tell):
    report = tell(tables.INFLATION, "EE", name="prices.tsv", recipe=_with("TR", "PT"))
    assert "70.0% in Türkiye" in body(report)
    assert [line.name for line in report.chart.lines] == ["Estonia", "Portugal"]


def test_the_total_leads_and_other_areas_come_once_at_the_end(tell):
    for area in ("FI", "SE", "NL", "EL"):
        report = tell(prices(), area, name="prices.tsv")
        assert report.headline.text.startswith("Annual inflation")
        *home, abroad = ({c.area for s in each for c in s.cells} for each in report.paragraphs)
        assert all(areas == {area} for areas in home)
        assert "EU27_2020" in abroad


def test_the_last_actual_period_leads_and_forecasts_are_in_the_future_tense(tell):
    report = tell(tables.OUTLOOK, "Estonia")
    assert report.headline.text == "Unemployment rate in Estonia rises to 6.4% in 2023"
    assert "is forecast to rise to 7.5% in 2024, with 7.0% forecast in 2025" in body(report)


def test_a_report_on_a_forecast_has_no_past_tense_and_no_rank(tell):
    report = tell(tables.OUTLOOK, "Estonia", period=table_of(tables.OUTLOOK).periods[-1])
    assert report.headline.text == "Unemployment rate in Estonia forecast to fall to 7.0% in 2025"
    assert all("is forecast to" in sentence.text for sentence in report.sentences)
    assert not {"was", "fell", "had"} & set(body(report).split())


def test_slower_growth_is_still_a_rise(tell):
    report = tell("year,house prices (% change on the year)\n2022,7.0\n2023,1.5\n")
    assert report.headline.text == "House prices rise 1.5% in 2023"


def test_the_users_baseline_and_expected_value_are_told(tell):
    recipe = {"baseline": "2021-03", "expected": "815000"}
    text = body(tell(tables.JOBS, recipe=recipe, length=1))
    assert "was above the 815,000 that had been expected" in text
    assert re.search("Compared with March 2021, the number( of .*| in August)? was up 2.5%", text)


def test_a_baseline_before_a_break_gets_a_note_and_no_comparison(tell):
    text = "year,vacancy rate (%),flag\n2020,2.0,\n2021,3.1,b\n2022,3.3,\n"
    report = tell(text, recipe={"baseline": "2020"})
    assert "2020" not in body(report)
    assert any("no comparable figure for 2020" in note for note in report.notes)


def test_one_story_has_one_frequency(tell):
    text = "period,vacancy rate (%)\n2022,2.0\n2023,2.5\n2023-11,2.7\n2023-12,2.6\n"
    assert len(tell(text).paragraphs) == 1


TOWNS = "municipality,year,residents\n" + "".join(
    f"{town},2022,{before}\n{town},2023,{now}\n"
    for town, before, now in [
        *((f"Town {letter}", 5000, 4980 + 10 * n) for n, letter in enumerate("ABCDEFGHI")),
        ("Merged", 5000, 9000),
        ("Islet", 12, 15),
        ("Late", 700, ""),
        ("Gone (-2019)", 0, 0),
    ]
)


def test_an_abolished_town_gets_no_story(tell):
    with pytest.raises(KinwordError, match="no longer exists"):
        tell(TOWNS, "Gone (-2019)")


def test_local_versions_come_with_a_sheet_that_marks_the_doubtful(kinword, tmp_path):
    (tmp_path / "towns.csv").write_text(TOWNS)
    said = kinword("report", tmp_path / "towns.csv", "--all", tmp_path / "all.zip").err
    assert "Headlines to check: 3 of 12. Areas without a report: 1." in said
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        rows = list(csv.DictReader(io.StringIO(archive.read("headlines.csv").decode("utf-8-sig"))))
        for row in (row for row in rows if row["folder"]):
            assert archive.read(f"{row['folder']}/report.txt").decode().startswith(row["headline"])
    checks = {row["area"].split(" (")[0]: row["check"] for row in rows[:4]}
    assert "far larger" in checks["Merged"]
    assert "under 50" in checks["Islet"]
    assert "latest figure is for 2022" in checks["Late"]
    assert "no longer exists" in checks["Gone"]
    assert not any(row["check"] for row in rows[4:])


def test_an_expected_value_reaches_only_its_own_area(kinword, tmp_path):
    (tmp_path / "births.csv").write_text(tables.BIRTHS)
    options = "--focus", "Nes", "--expected", "520", "--all", tmp_path / "all.zip"
    kinword("report", tmp_path / "births.csv", *options)
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        told = [name for name in archive.namelist() if b"expected" in archive.read(name)]
    assert told == ["Nes-2023/report.txt"]


def test_a_slight_change_in_a_population_is_still_a_number(tell):
    report = tell("year,residents\n2022,2400000\n2023,2400810\n")
    assert "rose by 810 in 2023 from 2022, to 2.4 million" in body(report)


def test_no_figure_is_told_twice(tell):
    rows = (
        f"{sex},{age},2023,{people * share}\n"
        for sex, share in (("Total", 3), ("Men", 1), ("Women", 2))
        for age, people in (("Total", 600), ("0-17", 100), ("18-64", 300), ("65+", 200))
    )
    sentences = list(tell("sex,age,year,residents\n" + "".join(rows)).sentences)
    first_cells = [sentence.cells[0] for sentence in sentences if "%" not in sentence.text]
    assert len(first_cells) == len(set(first_cells))
    assert len(sentences) > 1
