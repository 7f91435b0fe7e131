"""Backups: one zip file with a snapshot of the SQLite file and the runs' files."""

import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from core.errors import KinwordError
from core.io.files import DAMAGED_ARCHIVE
from core.io.outputs import OutputKind, head
from core.progress import Progress, Steps, within
from db import snapshots
from db.schema import copy_database, stored_version
from db.store import STORE_FILE, faults_explained, runs_folder, writes_refused

REPLACING = Progress(0.9, "Restoring")
"""A restore's last step. Until it has been reported, the store is unchanged."""

_RUNS = "runs"
_BACKUPS = "backups"
_SCRATCH = ".kinword-scratch-"
_BEFORE_RESTORE = "before-restore"
_NOT_A_BACKUP = "{name} is not a whole Kinword backup. Choose a file that `kinword backup` wrote."


class DamagedStoreError(KinwordError):
    """The store fails SQLite's checks or has no tables, so a backup of it could not be restored."""


@dataclass(frozen=True, slots=True)
class SavedBackup:
    """A backup in the store's own folder."""

    path: Path
    made: datetime
    megabytes: float

    @property
    def title(self) -> str:
        is_automatic = self.path.name.startswith(_BEFORE_RESTORE)
        kind = "The store before a restore" if is_automatic else "Backup"
        return f"{kind}, {self.made:%Y-%m-%d %H:%M:%S}"


def saved_backups(home: Path) -> list[SavedBackup]:
    """Newest first."""
    facts = {path: path.stat() for path in (home / _BACKUPS).glob("[!.]*.zip")}
    saved = (
        SavedBackup(path, datetime.fromtimestamp(stat.st_mtime), stat.st_size / 1e6)
        for path, stat in facts.items()
    )
    return sorted(saved, key=lambda backup: backup.made, reverse=True)


def dated_path(home: Path, purpose: str) -> Path:
    """A new file's name in the store's own folder of backups."""
    return home / _BACKUPS / f"{purpose}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.zip"


def write_backup(home: Path, path: Path) -> Steps[Path]:
    """Back up the store in `home`, which may be in use, and write nothing there.

    Once the backup is checked, it replaces an earlier one of the same store, but no other file.
    """
    live, path = home / STORE_FILE, path.resolve()
    no_store = f"There is no store in {home}. Check KINWORD_HOME."
    if not live.is_file():
        raise KinwordError(no_store)
    if path.exists() and not path.is_file():
        raise KinwordError(f"{path} is a folder or a device. Give the name of a file to write.")
    with _scratch(path.parent) as scratch:
        snapshot, draft = scratch / STORE_FILE, scratch / "backup.zip"
        yield Progress(0.0, "Copying the store")
        with faults_explained(path):
            if not snapshots.take(live, snapshot) or not snapshots.is_sound(snapshot):
                raise DamagedStoreError(
                    f"{live} is damaged, so no backup was written or replaced. "
                    "Bring back an earlier one with `kinword restore`."
                )
        if stored_version(snapshot) is None:
            raise DamagedStoreError(no_store)
        own = snapshots.lineage(head(snapshot))
        OutputKind(
            f"a backup of the store in {home}",
            lambda earlier: snapshots.lineage(head(earlier, STORE_FILE)) == own,
        ).refuse_other(path)
        yield from _pack(snapshot, snapshots.run_files(snapshot, home), home, draft)
        yield Progress(0.9, "Checking the backup")
        _check(draft)
        draft.replace(path)
    return path


def restore_backup(home: Path, backup: Path | BinaryIO) -> Steps[Path | None]:
    """Replace the store, even a damaged one, and return where its previous contents were kept.

    Others' writes are refused from before that copy is taken, so none falls between the two.
    """
    live, name = home / STORE_FILE, Path(backup.name).name
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _scratch(home) as staged, faults_explained(live):
        yield Progress(0.0, "Checking the backup")
        _unpack(backup, staged, name=name)
        identity = snapshots.prepare(staged / STORE_FILE, name=name)
        with writes_refused(home):
            kept = None
            if live.exists() and live.stat().st_size:
                with suppress(DamagedStoreError):
                    saving = write_backup(home, dated_path(home, _BEFORE_RESTORE))
                    kept = yield from within(0.4, 0.9, saving)
                snapshots.keep_etymon_numbers(staged / STORE_FILE, live)
            yield REPLACING
            if kept is None and live.exists():
                kept = _set_aside_damaged(home)
            _put_in_place(staged, home, runs_folder(home, identity))
    return kept


def clear_leftovers(*folders: Path) -> None:
    """Remove the scratch folders that killed backups and restores have left in these."""
    for lock in [lock for folder in folders for lock in folder.glob(f"{_SCRATCH}*/lock")]:
        with suppress(Timeout, OSError):
            with FileLock(lock, timeout=0):
                pass
            shutil.rmtree(lock.parent)


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    clear_leftovers(folder, folder / _BACKUPS)
    with (
        tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=folder) as scratch,
        FileLock(Path(scratch, "lock")),
    ):
        yield Path(scratch)


def _pack(snapshot: Path, run_files: list[Path], home: Path, draft: Path) -> Steps[None]:
    draft.touch(mode=0o600)
    with zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
        yield Progress(0.2, "Packing the store")
        archive.write(snapshot, STORE_FILE, zipfile.ZIP_DEFLATED, compresslevel=1)
        for done, file in enumerate(run_files):
            yield Progress(0.6 + 0.3 * done / len(run_files), "Packing the models")
            _identity, *inside = file.relative_to(home / _RUNS).parts
            with suppress(FileNotFoundError):  # Pruned meanwhile.
                archive.write(file, "/".join((_RUNS, *inside)))


def _check(draft: Path) -> None:
    with draft.open("rb+") as stream:
        os.fsync(stream.fileno())
        if zipfile.ZipFile(stream).testzip() is not None:
            raise KinwordError("The backup did not read back as it was written. Check the disk.")


def _set_aside_damaged(home: Path) -> Path:
    """A file that SQLite can still open stays in place, since the app may have it open."""
    folder = dated_path(home, "damaged").with_suffix("")
    folder.mkdir(parents=True)
    if not snapshots.take(home / STORE_FILE, folder / STORE_FILE):
        for part in sorted(home.glob(f"{STORE_FILE}*"), reverse=True):
            part.replace(folder / part.name)
    if (home / _RUNS).exists():
        (home / _RUNS).rename(folder / _RUNS)
    return folder


def _put_in_place(staged: Path, home: Path, restored_runs: Path) -> None:
    restored_runs.parent.mkdir(exist_ok=True)
    (staged / _RUNS).mkdir(exist_ok=True)
    (staged / _RUNS).rename(restored_runs)
    # One transaction, so other processes, and a crash, see the old store or the new one.
    copy_database(staged / STORE_FILE, home / STORE_FILE)
    for folder in restored_runs.parent.iterdir():
        if folder != restored_runs:
            shutil.rmtree(folder, ignore_errors=True)


def _unpack(backup: Path | BinaryIO, folder: Path, *, name: str) -> None:
    try:
        with zipfile.ZipFile(backup) as archive:
            archive.getinfo(STORE_FILE)
            size = sum(member.file_size for member in archive.infolist())
            if size > shutil.disk_usage(folder).free / 2:
                raise KinwordError(f"The disk has no room to unpack {name}. Free some space.")
            archive.extractall(folder)  # ZipFile drops ".." and roots from members' names.
    except DAMAGED_ARCHIVE as error:
        raise KinwordError(_NOT_A_BACKUP.format(name=name)) from error
