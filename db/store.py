"""The store: one SQLite file in WAL mode, and a folder of files for each run."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from core.errors import KinwordError
from db.cache import Cache
from db.schema import bring_up_to_date

STORE_FILE = "kinword.sqlite"
_LOCK_WAIT_SECONDS = 60
_RESTORE_LOCK = "restore.lock"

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
        self.engine = _engine(self.path, max_overflow=-1)
        self._watcher = _engine(self.path, pool_size=1, max_overflow=0)
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", _begin)
        self._writer = self.engine.execution_options(begin="BEGIN IMMEDIATE")
        with self.reading() as session:
            self.identity = _identity(session)
        self._inode = self.path.stat().st_ino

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
        self._leave_old_file()
        with (
            faults_explained(self.path),
            Session(self._writer, expire_on_commit=False) as session,
            session.begin(),
        ):
            identity = _identity(session)  # This takes the write lock, so it comes first.
            if _is_being_restored(self.home):
                raise KinwordError("A backup is being restored. Do this again afterwards.")
            if identity != self.identity or self._is_set_aside():
                raise KinwordError("A backup has been restored meanwhile. Do this again.")
            yield session

    def version(self, *_: object) -> tuple[object, ...]:
        """Changes with every commit of any process. It is a revision for `@cached` queries.

        Asking takes a twentieth of a query's time. SQLite counts for each connection, hence one.
        """
        with faults_explained(self.path), closing(self._watcher.raw_connection()) as watcher:
            count = watcher.cursor().execute("PRAGMA data_version").fetchall()
            return watcher.dbapi_connection, *count

    def replaced(self) -> bool:
        """Whether a backup has been restored since this object was opened."""
        return self._is_set_aside() or self.current_identity() != self.identity

    def current_identity(self) -> int:
        """The identity of the store that is in `home` now."""
        self._leave_old_file()
        with self.reading() as session:
            return _identity(session)

    def run_folder(self, run_id: int) -> Path:
        return runs_folder(self.home, self.identity) / str(run_id)

    def close(self) -> None:
        self.engine.dispose()
        self._watcher.dispose()

    def _leave_old_file(self) -> None:
        if self._is_set_aside():
            self.close()

    def _is_set_aside(self) -> bool:
        """Whether another file now has this store's path, as when a damaged one was restored."""
        try:
            return self.path.stat().st_ino != self._inode
        except FileNotFoundError as error:
            raise KinwordError(
                f"{self.path} has gone. Put it back, or restore a backup."
            ) from error


@contextmanager
def writes_refused(home: Path) -> Iterator[None]:
    """Within the block, every `Store` on `home` refuses to write, in whatever process it is."""
    try:
        lock = FileLock(home / _RESTORE_LOCK, timeout=1).acquire()
    except Timeout as error:
        raise KinwordError("Another backup is being restored. Wait until it has ended.") from error
    with lock:
        if (home / STORE_FILE).exists():
            _await_writers(home / STORE_FILE)
        yield


def _await_writers(path: Path) -> None:
    with closing(sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS)) as connection:
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            return  # Nobody can be writing to a file that is too damaged to open.


def _is_being_restored(home: Path) -> bool:
    path = home / _RESTORE_LOCK
    if not path.exists():
        return False
    with suppress(Timeout), FileLock(path, timeout=0):
        return False
    return True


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


def _engine(path: Path, **pool: int) -> Engine:
    url = URL.create("sqlite", database=str(path))
    return create_engine(url, connect_args={"timeout": _LOCK_WAIT_SECONDS}, **pool)


def _identity(session: Session) -> int:
    return int(session.connection().exec_driver_sql("PRAGMA user_version").scalar_one())


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _begin(connection: Connection) -> None:
    # A writer takes the lock at once. SQLite fails a later upgrade instead of letting it wait.
    connection.exec_driver_sql(connection.get_execution_options().get("begin", "BEGIN"))
