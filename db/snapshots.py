"""Copies of the SQLite file: taking one, checking it, and putting it in the live one's place."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from core.errors import KinwordError
from db.runs import State
from db.schema import bring_up_to_date, copy_database, known_versions, new_identity, stored_version
from db.store import runs_folder

_USER_VERSION, _APPLICATION_ID = slice(60, 64), slice(68, 72)


def is_sound(path: Path) -> bool:
    """Whether SQLite finds the file whole, with no row that refers to a missing one."""
    try:
        with closing(sqlite3.connect(path, timeout=60)) as connection:
            return (
                connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
                and connection.execute("PRAGMA foreign_key_check").fetchone() is None
            )
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return False


def take(live: Path, snapshot: Path) -> bool:
    """Copy the store, damaged pages included. Returns False if SQLite cannot read it at all."""
    try:
        copy_database(live, snapshot)
    except sqlite3.OperationalError:
        # On a full or read-only disk SQLite cannot make its index file. Then no program has the
        # store open, so a plain copy is consistent.
        index = Path(f"{live}-shm")
        if index.exists() and index.stat().st_size > 3:
            raise
        shutil.copyfile(live, snapshot)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{live}-wal", f"{snapshot}-wal")
    except sqlite3.DatabaseError:
        return False
    return True


def lineage(header: bytes) -> bytes:
    """From a file's header, the store's first identity, which its backups and restores share."""
    return header[_APPLICATION_ID] if any(header[_APPLICATION_ID]) else header[_USER_VERSION]


def run_files(snapshot: Path, home: Path) -> list[Path]:
    """Where in `home` the files of the snapshot's finished runs are."""
    with closing(sqlite3.connect(snapshot)) as connection:
        folder = runs_folder(home, connection.execute("PRAGMA user_version").fetchone()[0])
        runs = connection.execute("SELECT id, files FROM runs WHERE state = ?", (State.DONE.value,))
        return [folder / str(run) / name for run, files in runs for name in json.loads(files)]


def prepare(snapshot: Path, *, name: str) -> int:
    """Check a snapshot, migrate it and give it a new identity, which is returned."""
    if not is_sound(snapshot) or (version := stored_version(snapshot)) is None:
        raise KinwordError(f"{name} is damaged. Choose another backup.")
    if version not in known_versions():
        raise KinwordError(f"{name} was written by a newer Kinword. Upgrade Kinword to restore it.")
    bring_up_to_date(snapshot)
    with snapshot.open("rb") as stream:
        first_identity = int.from_bytes(lineage(stream.read(100)), signed=True)
    identity = new_identity()
    with closing(sqlite3.connect(snapshot)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(f"PRAGMA application_id = {first_identity}")
        connection.execute(f"PRAGMA user_version = {identity}")
    return identity


def keep_etymon_numbers(snapshot: Path, live: Path) -> None:
    """Reserve the numbers given since the snapshot, for the same words if it has them."""
    reserve = """
        INSERT INTO etymons
        SELECT number, (
            SELECT iif(count() = json_array_length(words), json_group_array(id), '[]')
            FROM main.lexemes JOIN live.lexemes USING (id, language, spelling)
            WHERE id IN (SELECT value FROM json_each(words))
        ), 1, is_hidden
        FROM live.etymons WHERE number NOT IN (SELECT number FROM main.etymons)
    """
    # A store that is damaged or older has no numbers to read.
    with closing(sqlite3.connect(snapshot)) as connection, suppress(sqlite3.DatabaseError):
        connection.execute("ATTACH ? AS live", (str(live),))
        with connection:
            connection.execute(reserve)
