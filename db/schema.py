"""Bringing a store's tables up to this release, after a backup."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL, NullPool, create_engine

from core.errors import KinwordError
from core.io.files import written_aside

MIGRATIONS = Path(__file__).parent / "migrations"


def known_versions() -> list[str]:
    """Oldest first. Files are named after their revision, so a start need not load Alembic."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def stored_version(path: Path) -> str | None:
    """The version of the store at `path`, or None if it has no tables yet."""
    with closing(sqlite3.connect(path, timeout=60)) as connection:
        tables = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'")
        if tables.fetchone() is None:
            return None
        return str(connection.execute("SELECT version_num FROM alembic_version").fetchone()[0])


def bring_up_to_date(path: Path) -> None:
    versions = known_versions()
    if stored_version(path) == versions[-1]:
        return
    with FileLock(path.with_name("migration.lock")):
        version = stored_version(path)
        if version == versions[-1]:
            return
        if version is not None:
            if version not in versions:
                raise KinwordError(
                    f"{path} was written by a newer Kinword. Upgrade Kinword to open it."
                )
            with written_aside(path.parent / "backups" / f"version-{version}.sqlite") as draft:
                copy_database(path, draft)
        _migrate(path, is_new=version is None)


def new_identity() -> int:
    """A number that tells stores apart. It is kept in SQLite's `user_version`."""
    return 1 + secrets.randbelow(2**31 - 1)


def copy_database(source: Path, target: Path) -> None:
    """Copy a consistent snapshot, in one transaction, while either file may be in use."""
    with (
        closing(sqlite3.connect(source, timeout=60)) as reader,
        closing(sqlite3.connect(target, timeout=60)) as writer,
    ):
        reader.backup(writer)


def _migrate(path: Path, *, is_new: bool) -> None:
    """Apply all pending migrations in one transaction, so that a crash leaves the old version."""
    from alembic import command
    from alembic.config import Config

    engine = create_engine(
        URL.create("sqlite", database=str(path)), isolation_level="AUTOCOMMIT", poolclass=NullPool
    )
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA busy_timeout = 60000")
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
        if is_new:
            connection.exec_driver_sql(f"PRAGMA user_version = {new_identity()}")
        connection.exec_driver_sql("COMMIT")
