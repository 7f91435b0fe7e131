"""Which area a report opens on, and which it ranks and calls countries."""

from benchmarks.quality.check_reports import check
from kinword.news.reports import planner_named
from tests.support.news_desk import body, planned, table_of

COUNTRIES = [
    *("Albania", "Austria", "Belgium", "Brazil", "Chile", "Denmark", "Egypt", "Estonia", "Fiji"),
    *("Finland", "France", "Ghana", "Greece", "Iceland", "Italy", "Kenya", "Latvia", "Malta"),
    *("Nepal", "Norway", "Peru", "Spain"),
]


def rates(names, heading="country"):
    rows = (f"{name},{4 + n / 10:.1f},{5 + n / 5:.1f}" for n, name in enumerate(names))
    return table_of("\n".join(["Unemployment rate (%)", f"{heading},2021,2022", *rows]))


def aggregates(table):
    return [area.name for area in table.areas if area.is_aggregate]


def text(table, focus=None):
    return body(planned(table, focus).report)


def test_a_region_of_the_world_is_no_country():
    table = rates(["World", *COUNTRIES, "Melanesia", "Australia and New Zealand"])
    assert aggregates(table) == ["the world", "Melanesia", "Australia and New Zealand"]
    assert "among the 22 countries compared" in text(table)


def test_a_place_that_is_not_known_is_not_counted_as_a_country():
    assert "the 23 countries and areas compared" in text(rates(["World", *COUNTRIES, "Ruritania"]))


def test_a_number_tells_a_region_from_the_country_of_its_name():
    names = ["57,Micronesia", "583,Micronesia (F.S.)", "242,Fiji", "246,Finland", "578,Norway"]
    table = rates([*names, "152,Chile", "404,Kenya"], "country code,country")
    assert {area.code for area in table.areas if area.is_aggregate} == {"57"}
    assert table.find_area("583").country == "FM"


def test_areas_that_sum_the_others_are_not_ranked_among_them():
    sizes = {"Holm": 1410, "Nes": 9230, "Vik": 3170, "Eid": 2650, "Os": 4120, "Sund": 770}
    sizes |= {"Upland": 13810, "Lowland": 7540, "Ruritania": 21350}
    rows = (f"{name},{size},{2 * size}" for name, size in sizes.items())
    table = table_of("\n".join(["Population", "region,2021,2022", *rows]))
    assert aggregates(table) == ["Ruritania", "Upland", "Lowland"]


def test_a_regions_story_is_not_given_the_worlds_highest_country():
    told = text(rates(["World", "Africa", *COUNTRIES]), "Africa")
    assert "worldwide" in told and "Spain" not in told


def test_a_unions_story_says_that_the_countries_ranked_need_not_be_members():
    def notes(whole):
        return " ".join(planned(rates([whole, *COUNTRIES])).report.notes)

    assert "whether or not they are in the euro area" in notes("Euro area")
    assert "whether" not in notes("World")


def test_an_index_is_not_ranked_against_balances():
    rows = ["Finland,-8.1,-6.2", "Sweden,2.5,-1.4", "Norway,4.4,6.1", "Denmark,-3.3,1.2"]

    def told(last):
        lines = ["Consumer confidence", "country,2021,2022", *rows, last]
        return text(table_of("\n".join(lines)), "Finland")

    assert "Sweden" in told("Estonia,9.5,12.1")
    assert "Sweden" not in told("Estonia,99.5,102.1")


def test_the_eu_is_the_one_of_the_tables_last_year():
    def union(year):
        rows = f"geo,{year - 1},{year}\nEU27,7.1,7.2\nEU28,7.3,7.4\nFI,8,8.1\nSE,7,7.5"
        return table_of(f"Unemployment rate (%)\n{rows}").areas[0]

    assert [(union(year).code, union(year).name) for year in (2014, 2021)] == [
        ("EU28", "the EU"),
        ("EU27", "the EU"),
    ]


def test_many_countries_open_on_the_most_populous():
    assert planned(rates(COUNTRIES)).report.focus == "Brazil"


def test_the_world_leads_though_a_few_countries_are_two_years_ahead():
    rows = [f"{name},5.1,5.2,5.3,{'5.4' if name == 'Peru' else ''}" for name in COUNTRIES]
    lines = ["Unemployment rate (%)", "country,2019,2020,2021,2022", "World,6,6.1,,", *rows]
    assert planned(table_of("\n".join(lines))).report.focus == "World"


def test_a_code_for_a_group_is_named_or_passed_over():
    assert aggregates(rates([*COUNTRIES, "X01", "OAVG"])) == ["the world", "the OECD"]
    assert "X77" not in text(rates([*COUNTRIES, "X77"]))


def test_a_country_leads_its_totals_and_none_is_called_total():
    names = ["Otago", "Nelson", "Total South Island", "Waikato", "Total New Zealand"]
    assert aggregates(rates(names, "region")) == ["New Zealand", "South Island"]


def test_the_second_of_two_equal_parts_is_called_equal(tmp_path):
    path = tmp_path / "homes.csv"
    rows = "Total,600,830\nFlats,300,400\nCabins,200,300\nVillas,100,130"
    path.write_text(f"Number of dwellings\ntype,2021,2022\n{rows}")
    told = text(table_of(path.read_text()))
    assert told.count("joint largest") == 1 and "An equal contribution came from" in told
    for tally in check(path, [planner_named("heuristic")], periods=1).values():
        assert tally.errors == []
