"""The store: one SQLite file in WAL mode, and a folder of files for each run."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from core.errors import KinwordError
from db.cache import Cache
from db.schema import bring_up_to_date

STORE_FILE = "kinword.sqlite"
_LOCK_WAIT_SECONDS = 60

_DAMAGED = "{path} is damaged. Bring back a backup with `kinword restore`."
_FAULTS = {
    sqlite3.SQLITE_FULL: "The disk that holds {path} is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "{path} cannot be written. Check that its disk has free space.",
    sqlite3.SQLITE_BUSY: "{path} is held by another program. Close it and try again.",
    sqlite3.SQLITE_READONLY: "{path} is read-only. Check its permissions.",
    sqlite3.SQLITE_CANTOPEN: "{path} cannot be opened. Check its permissions.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class Store:
    """Threads may share a store. Each transaction takes a connection of its own.

    A restore gives the file a new `identity`, and objects opened before it refuse to write. So
    nothing in `cache`, and nothing that is keyed by `identity`, outlives a restore.
    """

    def __init__(self, home: Path) -> None:
        self.home = home
        self.path = home / STORE_FILE
        self.cache = Cache()
        self.engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            connect_args={"timeout": _LOCK_WAIT_SECONDS},
            max_overflow=-1,
        )
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", _begin)
        self._writer = self.engine.execution_options(begin="BEGIN IMMEDIATE")
        with self.reading() as session:
            self.identity = _identity(session)

    @classmethod
    def open(cls, home: Path) -> "Store":
        """Create the store, or back it up and migrate it if an older release wrote it."""
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise KinwordError(
                f"{home} cannot be created: {error.strerror}. Set KINWORD_HOME to another folder."
            ) from error
        with faults_explained(home / STORE_FILE):
            bring_up_to_date(home / STORE_FILE)
        return cls(home)

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One consistent view of the store. It never waits for a writer."""
        with faults_explained(self.path), Session(self.engine) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, on disk when the block ends. Keep it short: other writers wait."""
        with (
            faults_explained(self.path),
            Session(self._writer, expire_on_commit=False) as session,
            session.begin(),
        ):
            if _identity(session) != self.identity:
                raise KinwordError("A backup has been restored meanwhile. Do this again.")
            yield session

    def replaced(self) -> bool:
        """Whether a backup has been restored since this object was opened."""
        with self.reading() as session:
            return _identity(session) != self.identity

    def run_folder(self, run_id: int) -> Path:
        return runs_folder(self.home, self.identity) / str(run_id)

    def close(self) -> None:
        self.engine.dispose()


def runs_folder(home: Path, identity: int) -> Path:
    return home / "runs" / str(identity)


@contextmanager
def faults_explained(path: Path) -> Iterator[None]:
    """Turn the SQLite errors that an operator can mend into messages."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        message = _FAULTS.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
        if message is None:
            raise
        raise KinwordError(message.format(path=path)) from error


def _identity(session: Session) -> int:
    return int(session.connection().exec_driver_sql("PRAGMA user_version").scalar_one())


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _begin(connection: Connection) -> None:
    # A writer takes the lock at once. SQLite fails a later upgrade instead of letting it wait.
    connection.exec_driver_sql(connection.get_execution_options().get("begin", "BEGIN"))
