"""Answers reach the text, are kept, and apply to the next edition."""

import pytest

from core.io.files import File
from core.tables.reading import read_table
from core.tables.recipe import Recipe
from core.tables.recipe_text import read_recipe
from kinword.tables import editions
from kinword.tables.editions import TableEdition

CODED = "DATE,QX7\n2022-01-01,3.1\n2022-02-01,3.4\n"
FISH = "Exports (tonnes)\nproduct,2021,2022\nCod,30,35\nSalmon,70,85\n"
BARE = FISH.replace(" (tonnes)", "")


@pytest.fixture
def written(tmp_path):
    def write(text, name="t.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def test_the_command_asks_in_place_of_a_story(kinword, written):
    result = kinword("report", written(BARE), status=1)
    assert not result.out and "Proposed: --unit number" in result.err
    assert "no unit" in kinword("report", written(BARE), "--lead", "Cod", status=1).err
    assert "Exports of salmon" in kinword("report", written(BARE), "--accept").out
    assert len(kinword("table", written(BARE)).rows) == 4


def test_all_questions_come_at_once_and_accept_makes_up_no_answer(kinword, written):
    path = written("date,value\n2022-01-01,3.1\n2022-02-01,3.4\n")
    assert {"--subject", "--unit"} <= set(kinword("report", path, status=1).err.split())
    assert "cannot guess. Give --subject" in kinword("report", path, "--accept", status=1).err


def test_the_users_subject_unit_and_country_reach_the_text(kinword, written):
    words = "--subject", "the vacancy rate", "--unit", "%", "--country", "Iceland"
    text = kinword("report", written(CODED), *words).out
    assert "vacancy rate in Iceland" in text and "3.4%" in text and "QX7" not in text


def test_the_users_unit_beats_the_files(kinword, written):
    path = written("Skuld per invånare\nEnhet: kr\n\nkommun,2021,2022\nAby,500,600\n")
    words = "--subject", "debt per resident", "--unit", "Icelandic crowns"
    assert "600 Icelandic crowns" in kinword("report", path, *words).out


def test_a_name_for_the_lead_is_not_given_to_its_siblings(kinword, written):
    rows = kinword(
        "table", written(FISH), "--series", "--lead", "Cod", "--subject", "cod sales"
    ).rows
    assert [(row["subject"], row["use"]) for row in rows] == [
        ("cod sales", "lead"),
        ("exports of salmon", "detail"),
    ]


def test_a_saved_recipe_applies_to_the_next_edition(kinword, written, tmp_path):
    recipe = tmp_path / "recipe.toml"
    kinword("report", written(CODED), "--save-recipe", recipe, status=1)
    assert "# subject = " in recipe.read_text("utf-8")
    words = "--subject", 'the "gap" rate', "--unit", "%", "--source", "Aino's office"
    kinword("report", written(CODED), *words, "--save-recipe", recipe)
    text = kinword("report", written(CODED + "2022-03-01,3.9\n"), "--recipe", recipe).out
    assert 'The "gap" rate' in text and "3.9%" in text and "Aino's office" in text


def test_a_recipe_replaces_no_other_file(kinword, written):
    path = written(FISH)
    assert "left alone" in kinword("table", path, "--save-recipe", path, status=1).err
    assert path.read_text("utf-8") == FISH


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("subjekt = 'x'", "“subjekt” is none of"),
        ("subject = ", "is not a recipe"),
        ("[series.Cod]\nscale = 7", "is not a recipe"),
        ("baseline = 'spring'", "is not a period"),
        ("compare_with = ['Atlantis']", "Atlantis"),
        ("lead = 'Tuna'", "no series “Tuna”"),
    ],
)
def test_a_faulty_recipe_gets_a_message(kinword, written, line, message):
    recipe = written(line, "recipe.toml")
    assert message in kinword("report", written(FISH), "--recipe", recipe, status=1).err


def test_a_handwritten_recipe_sets_the_comparisons(read):
    lines = b"compare_with = ['Sweden']\nbaseline = 2020\nexpected = 2.5\nlast_actual = 2021"
    recipe, _ = read_recipe(File("r.toml", lines))
    table = recipe.applied_to(read("geo,2020,2021,2022|FI,1,2,3|SE,4,5,6").table)
    assert (table.compare_with, str(table.baseline), table.expected) == (("SE",), "2020", 2.5)
    assert str(table.last_actual) == "2021"


def test_answers_about_one_edition_are_not_taken_for_the_next(read):
    first = read("year,visitors|2020,1|2021,2").table
    recipe = Recipe(last_actual="2020", expected="3").given_for(first)
    later = recipe.applied_to(read("year,visitors|2020,1|2021,2|2022,3").table)
    assert later.expected is None
    assert [(doubt.key, doubt.proposed) for doubt in later.doubts] == [("last_actual", "2021")]


def test_a_stored_table_keeps_its_answers_through_a_new_lead_and_a_refresh(store):
    def keep(edition, into=None):
        return editions.save(store, edition, read_table(edition.file).table, into=into)

    stored = keep(TableEdition(File("t.csv", FISH.encode())))
    editions.correct(store, stored.id, Recipe(lead="Cod", subject="cod sales"))
    stored = editions.correct(store, stored.id, Recipe(lead="Salmon"))
    newer = File("t.csv", FISH.replace("2022", "2023").encode())
    stored = keep(editions.next_edition(stored, newer), stored.id)
    table = editions.load_version(store, stored.version_id)
    assert (table.lead, table.doubts) == ("Salmon", ())
    assert [series.subject for series in table.series] == ["cod sales", "exports of salmon"]
    recipe, _ = read_recipe(File("r.toml", editions.recipe_file(store, stored).encode()))
    assert recipe.applied_to(read_table(newer).table).series == table.series


def test_a_subject_for_the_whole_table_is_not_given_to_one_part(read):
    table = read("crime,year,brott|Fraud,2022,50|Arson,2022,9", subject="reported crimes").table
    assert table.lead_series.subject == "reported crimes for fraud"


def test_a_doubtful_series_is_left_out_once_it_no_longer_leads(read):
    table = read("year,Wages (%),Rents (%)|2022,3.5,2.5").table
    answered = Recipe(lead="Rents (%)", unit="% change on the year").applied_to(table)
    assert [series.is_variant for series in answered.series] == [True, False]


def test_a_recipe_file_gives_a_stored_table_its_words_and_names_the_choices_left(store):
    file = File("rents.csv", b"year,value\n2021,700\n2022,720\n")
    stored = editions.save(store, editions.TableEdition(file), read_table(file).table)
    text = b'unit = "euros"\n[reading]\nsubject = "the rent"\ndecimal = "comma"\n'
    recipe, unused = editions.recipe_in(File("recipe.toml", text), stored)
    lead = editions.load_version(store, editions.correct(store, stored.id, recipe).version_id)
    assert (lead.lead_series.subject, lead.lead_series.unit.name) == ("the rent", "euros")
    assert unused == ["decimal"]
