"""Checking a copy of the SQLite file before it takes the place of the live one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from core.errors import KinwordError
from db.schema import bring_up_to_date, known_versions, new_identity, stored_version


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


def prepare(snapshot: Path, *, name: str) -> int:
    """Check a snapshot, migrate it and give it a new identity, which is returned."""
    if not is_sound(snapshot) or (version := stored_version(snapshot)) is None:
        raise KinwordError(f"{name} is damaged. Choose another backup.")
    if version not in known_versions():
        raise KinwordError(f"{name} was written by a newer Kinword. Upgrade Kinword to restore it.")
    bring_up_to_date(snapshot)
    identity = new_identity()
    with closing(sqlite3.connect(snapshot)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(f"PRAGMA user_version = {identity}")
    return identity
