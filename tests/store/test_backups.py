import os
import signal
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.io.files import File
from core.progress import finish
from core.review.decisions import Decision
from db import snapshots
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword import backups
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
    assert "is not a backup" in kinword("backup", notes, status=1).err
    assert notes.read_text() == "mine"


def damage(store, where):
    """Overwrite the header or an unimportant table's page, from another process as a disk would."""
    with closing(sqlite3.connect(store.path)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'ratings'")
    offset = 0 if where == "header" else (page[0] - 1) * 4096
    script = f"f = open({str(store.path)!r}, 'rb+'); f.seek({offset}); f.write(b'x' * 4096)"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("where", ["page", "header"])
def test_a_damaged_store_replaces_no_backup_and_is_left_by_whoever_has_it_open(
    backup, store, home, kinword, where
):
    good = backup.read_bytes()
    damage(store, where)
    assert "is damaged" in kinword("backup", backup, status=1).err
    assert backup.read_bytes() == good
    assert "damaged-" in kinword("restore", backup).err
    with pytest.raises(KinwordError, match="restored"):
        decisions.record(store, [Decision(1, 4, Verdict.COGNATE, "A")])
    assert store.replaced()
    decisions.record(Store.open(home), [Decision(1, 4, Verdict.COGNATE, "A")])
    store.close()
    assert decided(home) == 2
    assert snapshots.is_sound(store.path)


def test_a_wrong_home_replaces_no_backup(backup, tmp_path, kinword, monkeypatch):
    good = backup.read_bytes()
    monkeypatch.setenv("KINWORD_HOME", str(tmp_path / "typo"))
    assert "no store in" in kinword("backup", backup, status=1).err
    assert not (tmp_path / "typo").exists()
    kinword("dictionaries")
    assert "not a backup of the store in" in kinword("backup", backup, status=1).err
    assert backup.read_bytes() == good


def test_a_backup_is_private_and_replaces_its_own_also_after_a_restore(backup, kinword):
    for _ in range(2):
        kinword("restore", backup)
        kinword("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0


def test_a_backup_writes_nothing_in_the_home_folder(backup, home):
    before = set(home.iterdir())
    finish(
        backups.write_backup(home, backup),
        lambda _: set(home.iterdir()) == before or pytest.fail("It wrote there"),
    )
    assert backup.stat().st_size


def test_every_decision_during_a_restore_is_kept_or_refused(backup, store, home):
    acknowledged, refused = [], []

    def decide(step):
        decision = Decision(1, 4, Verdict.COGNATE, f"Reviewer {step.fraction}")
        try:
            decisions.record(store, [decision])
            acknowledged.append(decision.author)
        except KinwordError:
            refused.append(decision.author)

    kept = finish(backups.restore_backup(home, backup), decide)
    finish(backups.restore_backup(home, kept))
    with closing(sqlite3.connect(store.path)) as connection:
        stored = {author for (author,) in connection.execute("SELECT author FROM decisions")}
    assert acknowledged
    assert refused
    assert stored == {"A", *acknowledged}


@pytest.mark.parametrize(
    ("moment", "number", "status", "message", "left"),
    [
        ("_unpack", signal.SIGTERM, 130, "The store is as it was", 2),
        ("copy_database", signal.SIGINT, 0, "is restored", 1),
    ],
)
def test_an_interrupted_restore_says_what_is_so(
    backup, home, kinword, monkeypatch, moment, number, status, message, left
):
    step = getattr(backups, moment)
    monkeypatch.setattr(
        backups, moment, lambda *a, **k: (step(*a, **k), os.kill(os.getpid(), number))
    )
    assert message in kinword("restore", backup, status=status).err
    assert decided(home) == left
    assert not list(home.rglob(".kinword-scratch*"))


def test_what_a_killed_backup_left_is_removed_by_the_next(backup, home, kinword, tmp_path):
    script = (
        "import os, sys; from pathlib import Path; from kinword.backups import write_backup\n"
        "for step in write_backup(*map(Path, sys.argv[1:])): step.fraction and os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, home, backup], check=True)
    assert list(tmp_path.glob(".kinword-scratch*"))
    kinword("backup", backup)
    assert not list(tmp_path.glob(".kinword-scratch*"))


def test_a_read_only_home_is_not_served(store, kinword, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_, **__: False)  # Permissions do not bind root.
    assert kinword("serve", status=1).err.count("is read-only") == 1


def test_a_store_whose_first_start_was_killed_can_be_restored(
    store, kinword, tmp_path, monkeypatch
):
    kinword("backup", tmp_path / "good.zip")
    (other := tmp_path / "other").mkdir()
    with closing(sqlite3.connect(other / "kinword.sqlite")) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
    monkeypatch.setenv("KINWORD_HOME", str(other))
    kinword("restore", tmp_path / "good.zip")
    kinword("backup", tmp_path / "good.zip")
