from core.io.files import File
from core.tables.reading import read_table
from kinword.tables import editions
from kinword.tables.actions import (
    BringBackTable,
    CorrectTable,
    KeepTable,
    RefreshTable,
    RemoveTable,
    RestoreVersion,
)
from tests.support.scenario import Scenario, uploaders

JOBS = b"Unemployment rate\ngeo,2022,2023\nEU,6,6.1\nSE,7.5,7.7\nFI,6.8,7.2\nNO,3,4\n"


def jobs_table(store):
    editions.list_tables(store)
    file = File("jobs.csv", JOBS)
    return editions.save(store, editions.TableEdition(file), read_table(file).table)


def kept(store):
    return f"tables?table={jobs_table(store).id}"


def contents(store):
    return [(t.id, t.latest.digest) for t in editions.list_tables(store) if not t.is_removed]


def upload(page, uploader, label):
    newer = {"name": "new.csv", "mimeType": "text/csv", "buffer": JOBS + b"DK,4,5\n"}
    uploaders(page, uploader).set_input_files(newer)
    return page.get_by_role("button", name=label)


def renamed(page):
    page.get_by_role("textbox", name="Title").fill("Jobs")
    return page.get_by_role("button", name="Save the recipe")


SCENARIOS = [
    Scenario(
        KeepTable,
        kept,
        lambda page: upload(page, "CSV, TSV", "Keep this table"),
        contents,
        RemoveTable,
    ),
    Scenario(
        RefreshTable,
        kept,
        lambda page: upload(page, "A newer edition", "Keep as a new"),
        contents,
        RestoreVersion,
    ),
    Scenario(CorrectTable, kept, renamed, contents, RestoreVersion),
    Scenario(
        RemoveTable,
        kept,
        lambda page: page.get_by_role("button", name="Remove the table"),
        contents,
        BringBackTable,
    ),
]
