"""Which measure and which part lead, and when that is asked."""

import pytest

from core.io.files import File
from core.tables.choices import Question
from core.tables.recipe import Recipe
from tests.tables.test_meaning import asked, jsonstat, story

FISH = "Exports (tonnes)|product,2021,2022|Cod,30,35|Salmon,70,85"
HERDS = {"Herders": "persons", "Calves born": "calves", "Grazing subsidies": "euros"}


def test_with_no_total_the_largest_part_opens_the_report_by_name(read):
    table = read(FISH).table
    assert not table.doubts and story(table).startswith("Exports of salmon")
    assert story(Recipe(lead="Cod").applied_to(table)).startswith("Exports of cod")


def test_a_subject_chooses_the_part_that_it_names_and_is_never_dropped(read):
    named = read(FISH, subject="the cod catch").table
    assert (named.lead, named.lead_series.subject) == ("Cod", "the cod catch")
    whole = read(FISH, subject="shipments").table.lead_series.subject
    assert whole.startswith("shipments") and whole.endswith(("cod", "salmon"))


def test_one_of_many_averages_is_no_natural_opening(read):
    kinds = ("Flats", "Cabins", "Villas", "Lofts", "Studios")
    rows = (f"{kind},{500 + 37 * n},{520 + 41 * n}" for n, kind in enumerate(kinds))
    assert "lead" in asked(read("|".join(["Average rent (euros)", "kind,2021,2022", *rows])).table)


def test_a_part_of_two_breakdowns_is_asked_about(read):
    rows = "Cod,Fresh,3,4|Cod,Dried,5,7|Salmon,Fresh,20,26|Salmon,Dried,9,11"
    table = read(f"Exports (tonnes)|product,state of goods,2021,2022|{rows}").table
    assert asked(table) == {"lead": "Salmon,Fresh"}


@pytest.mark.parametrize(
    ("title", "name", "lead"),
    [
        ("Herders", "t.json", "Herders"),
        ("Subsidies for grazing", "t.json", "Grazing subsidies"),
        ("Reindeer husbandry", "calves-born.json", "Calves born"),
    ],
)
def test_the_title_or_the_files_name_chooses_the_measure(read, title, name, lead):
    file = jsonstat(title, HERDS, [90, 95, 700, 720, 5000, 5100])
    assert read(File(name, file.data)).table.lead == lead


def test_a_rent_of_zero_is_no_figure(read):
    table = read("Average rent (euros)|town,2020,2021,2022|Aby,600,0,640").table
    assert "640" in story(table) and "from 0" not in story(table)


def test_merged_header_rows_need_no_known_heading(read):
    header = "Geography,Canada,,,|Herd traits,Calves,,Bulls,|Breed,2021,2022,2021,2022"
    table = read(f"Herds|{header}|Highland,5,6,7,8|Jersey,1,2,3,4").table
    assert len(table.series) == 4


def test_periods_may_stand_among_words_and_a_lone_span_is_asked_about(read):
    table = read(jsonstat("Herders", {"Herders": ""}, [9, 8], years=["Census 2011", "Census 2016"]))
    assert [str(period) for period in table.table.periods] == ["2011", "2016"]
    file = jsonstat("Herders", {"Herders": ""}, [9], years=["survey 4b, 2009/13"])
    with pytest.raises(Question, match="Which period"):
        read(file)
    assert str(read(file, period="2013").table.periods[0]) == "2013"
