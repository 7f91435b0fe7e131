import shutil

from core.progress import finish
from db.lexicon import dictionaries
from kinword.backups import dated_path, saved_backups, write_backup
from kinword.backups.actions import MakeBackup, RestoreBackup
from tests.support.scenario import Scenario
from tests.support.workbench import Workbench


def changed_since_a_backup(store):
    shutil.rmtree(store.home / "backups")
    finish(write_backup(store.home, dated_path(store.home, "kinword")))
    Workbench(store).load(["fin"])
    return "backup"


def restore_button(page):
    page.get_by_role("button", name="Restore").click()
    return page.get_by_role("button", name="Restore this backup")


SCENARIOS = [
    Scenario(
        MakeBackup,
        lambda store: "backup",
        lambda page: page.get_by_role("button", name="Make a backup"),
        lambda store: len(saved_backups(store.home)),
    ),
    Scenario(
        RestoreBackup,
        changed_since_a_backup,
        restore_button,
        lambda store: len(dictionaries.listings(store)),
        undone_by=RestoreBackup,
    ),
]
