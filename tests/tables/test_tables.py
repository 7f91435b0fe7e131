import gzip
import sqlite3

import pytest

from core.errors import KinwordError
from core.io.files import File
from core.progress import finish
from core.tables.choices import ReadingChoices
from core.tables.listing import observation_rows
from core.tables.reading import read_table
from core.tables.recipe import Recipe
from kinword import catalogue
from kinword.actions import perform
from kinword.tables import editions
from kinword.tables.actions import RefreshTable, RemoveTable, RestoreVersion
from kinword.tables.editions import TableEdition
from pages.widgets.shared.text import with_commands


def keep(store, edition, into=None):
    return editions.save(store, edition, read_table(edition.file, edition.choices).table, into=into)


def latest(store, stored):
    return editions.load_version(store, stored.version_id)


def test_an_empty_store_starts_on_gapminder(store):
    (stored,) = editions.list_tables(store)
    table = latest(store, stored)
    assert [s.subject for s in table.series] == [
        "life expectancy",
        "the population",
        "GDP per capita",
    ]
    assert table.find_area("FIN").name == "Finland"
    assert editions.list_tables(store) == [stored]


def test_a_table_comes_back_as_it_was_read(store):
    file = File("t.csv", b"geo,2020-Q1,2020-Q2\nEU,1.25 p,: c\nFI,2,3\n")
    read, stored = read_table(file).table, keep(store, TableEdition(file))
    loaded = latest(store, stored)
    assert (loaded.areas, loaded.periods, loaded.series) == (read.areas, read.periods, read.series)
    assert list(observation_rows(loaded)) == list(observation_rows(read))
    assert loaded.observation(0).place == "row 2, column 2"
    assert loaded is latest(store, stored)


def test_a_refresh_keeps_answers_names_and_the_old_version(store):
    edition = TableEdition(
        File("t.csv", b"town;2023\nOulu;1,234\n"), choices=ReadingChoices(decimal="comma")
    )
    first = keep(store, edition)
    named = editions.correct(store, first.id, Recipe(series={"value": {"subject": "the rent"}}))
    newer = File("new.csv", b"town;2023;2024\nOulu;1,235;1,300\n")
    last = keep(store, editions.next_edition(named, newer), into=first.id)
    assert [(o.series.subject, o.value) for o in latest(store, last)] == [
        ("the rent", 1.235),
        ("the rent", 1.3),
    ]
    assert [o.value for o in latest(store, first)] == [1.234]
    assert [version.number for version in editions.versions(store, first.id)] == [3, 2, 1]


def test_the_same_content_is_no_new_version(store):
    edition = TableEdition(File("t.csv", b"town,2023\nOulu,1\n"))
    first = keep(store, edition)
    again = editions.next_edition(first, File("copy.csv", edition.file.data))
    assert keep(store, again, into=first.id).version_id == first.version_id


def test_a_replaced_edition_comes_back_with_its_choices(store):
    edition = TableEdition(
        File("t.csv", b"town;2023\nOulu;1,234\n"), choices=ReadingChoices(decimal="comma")
    )
    first = keep(store, edition)
    refreshed = perform(
        store, RefreshTable(first.id, TableEdition(File("u.csv", b"town,2024\nKemi,5\n")))
    )
    perform(store, refreshed.undo)
    (stored,) = editions.list_tables(store)
    assert (stored.latest.digest, stored.settings) == (first.latest.digest, first.settings)


def test_going_back_to_a_version_is_a_new_version_and_can_be_undone(store):
    first = keep(store, TableEdition(File("t.csv", b"town,2023\nOulu,1\n")))
    for value in b"23":
        keep(store, TableEdition(File("t.csv", b"town,2023\nOulu,%c\n" % value)), into=first.id)

    def state():
        (stored,) = editions.list_tables(store)
        return stored.latest.number, latest(store, stored).observation(0).value

    receipt = perform(store, RestoreVersion(first.id, first.version_id))
    assert state() == (4, 1)
    assert not perform(store, RestoreVersion(first.id, first.version_id)).changed
    perform(store, receipt.undo)
    assert state() == (5, 3)


def test_the_last_table_stays_listed_when_it_is_removed(store):
    (example,) = editions.list_tables(store)
    assert example.title in perform(store, RemoveTable(example.id), "Aino").message
    assert [(t.id, t.removed_by) for t in editions.list_tables(store)] == [(example.id, "Aino")]


@pytest.mark.parametrize(
    ("newer", "doubt"),
    [
        ("Hotel nights\ntown,2024\nOulu,2\n", ""),
        ("Municipal debt\ntown,2024\nOulu,2\n", "It measures municipal debt"),
        ("Hotel nights (thousands)\ntown,2024\nOulu,2\n", "It gives"),
        ("Hotel nights\ntown,2024\nKemi,2\n", "It has none of the table's areas"),
    ],
)
def test_a_refresh_with_another_table_is_noticed_after_a_renaming(store, newer, doubt):
    first = keep(store, TableEdition(File("t.csv", b"Hotel nights\ntown,2023\nOulu,1\n")))
    named = editions.correct(store, first.id, Recipe(series={"value": {"subject": "stays"}}))
    found = editions.mismatch(store, named, read_table(File("t.csv", newer.encode())).table)
    assert found.startswith(doubt) if doubt else not found


def test_a_damaged_table_gives_a_message(store):
    damaged = keep(store, TableEdition(File("t.csv", b"town,2023\nOulu,1\n")))
    with sqlite3.connect(store.path) as connection:
        connection.execute("UPDATE table_versions SET parquet = substr(parquet, 1, 99)")
    connection.close()
    with pytest.raises(KinwordError, match="damaged"):
        latest(store, damaged)


def test_fetching_from_the_catalogue_twice_keeps_one_table(store, tmp_path):
    path = tmp_path / "cphi.gz"
    path.write_bytes(gzip.compress(b"unit,indic,geo\\time\t2021M02 \nRT1,CP-HI06,FI\t0.4 \n"))
    (data_set,) = catalogue.data_sets("table")
    for _ in range(2):
        finish(editions.install(store, data_set, [path]))
    (stored,) = editions.list_tables(store)
    assert (stored.title, stored.latest.number) == (data_set.title, 1)


def test_the_command_prints_the_table(kinword, tmp_path):
    path = tmp_path / "t.tsv"
    path.write_text("unit,geo\\time\t2020M05 \t2020M04 \nRT1,NA\t7.1 bu\t: \nRT1,FI\tten\t2\n")
    result = kinword("table", path)
    assert result.rows == [
        {"area": "NA", "period": "2020-05", "series": "RT1", "value": "7.1", "flags": "bu"},
        {"area": "FI", "period": "2020-04", "series": "RT1", "value": "2", "flags": ""},
    ]
    assert "t.tsv, row 3, column 2: “ten” is not a number" in result.err


def test_the_command_names_the_option_that_answers_a_question(kinword, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("town;2023\nOulu;1,234\n")
    assert "--decimal point or --decimal comma" in kinword("table", path, status=1).err
    assert kinword("table", path, "--decimal", "point").rows[0]["value"] == "1234"
    naming = "--subject", "the average rent", "--unit", "euros"
    (row,) = kinword("table", path, "--decimal", "point", "--series", *naming).rows
    assert (row["subject"], row["unit"]) == ("the average rent", "euros")


def test_a_command_in_a_message_is_code_and_other_backticks_stay_text():
    shown = with_commands("No `*x*`. Run `kinword fetch iecor`.")
    assert shown == r"No \`\*x\*\`\. Run `kinword fetch iecor`\."
