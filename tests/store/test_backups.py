import sqlite3
import zipfile
from contextlib import closing

import pytest

from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.io.files import File
from core.review.decisions import Decision
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.lexicon.importing import import_files


@pytest.fixture
def backup(store, kinword, tmp_path):
    """A backup with one decision and a model. The store has a second decision since."""
    import_files(store, [File("a.tsv", b"word\nkala\nvesi\n")], "fin")
    import_files(store, [File("b.tsv", b"word\nkala\nvesi\n")], "est")
    fish, water = zip(words.words(store, "fin"), words.words(store, "est"), strict=True)
    decisions.record(store, [Decision(fish[0].id, fish[1].id, Verdict.COGNATE, "A")])
    kinword("train", "fin", "est", "--model", "ldsim")
    kinword("backup", tmp_path / "saved.zip")
    decisions.record(store, [Decision(water[0].id, water[1].id, Verdict.COGNATE, "A")])
    return tmp_path / "saved.zip"


def decided(home):
    return len(decisions.standing(Store.open(home)))


def test_a_restore_brings_back_decisions_and_models_and_can_be_taken_back(backup, home, kinword):
    kinword("restore", backup)
    assert decided(home) == 1
    assert kinword("rank", "fin", "est", "--model", "ldsim").rows[0]["word_b"] == "kala"
    kinword("restore", next((home / "backups").glob("before-restore-*")))
    assert decided(home) == 2


def test_whoever_had_the_store_open_cannot_write_old_ids_into_the_restored_one(
    backup, store, kinword
):
    kinword("restore", backup)
    assert store.replaced()
    with pytest.raises(KinwordError, match="restored"):
        decisions.record(store, [Decision(1, 4, Verdict.COGNATE, "A")])


def test_a_damaged_store_says_so_and_is_set_aside_by_a_restore(
    backup, store, tmp_path, kinword, monkeypatch
):
    other = tmp_path / "other"
    other.mkdir()
    (other / "kinword.sqlite").write_bytes(b"not a database" * 100)
    monkeypatch.setenv("KINWORD_HOME", str(other))
    assert "kinword restore" in kinword("words", "fin", status=1).err
    kinword("restore", backup)
    assert decided(other) == 1
    assert next(other.glob("backups/damaged-*/kinword.sqlite")).read_bytes().startswith(b"not a")


def test_a_truncated_backup_changes_nothing(backup, home, kinword):
    backup.write_bytes(backup.read_bytes()[:-200])
    assert "not a whole Kinword backup" in kinword("restore", backup, status=1).err
    assert decided(home) == 2


def test_a_backup_from_a_newer_release_changes_nothing(backup, home, kinword, tmp_path):
    with zipfile.ZipFile(backup) as archive:
        snapshot = archive.extract("kinword.sqlite", tmp_path)
    with closing(sqlite3.connect(snapshot)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with zipfile.ZipFile(backup, "w") as archive:
        archive.write(snapshot, "kinword.sqlite")
    assert "newer Kinword" in kinword("restore", backup, status=1).err
    assert decided(home) == 2


def test_a_backup_overwrites_no_other_kind_of_file(store, kinword, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert "not a Kinword backup" in kinword("backup", notes, status=1).err
    assert notes.read_text() == "mine"
