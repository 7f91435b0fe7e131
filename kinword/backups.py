"""Backups: one zip file with a snapshot of the SQLite file and the runs' files."""

import shutil
import tempfile
import zipfile
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from core.errors import KinwordError
from core.io.files import written_aside
from core.progress import Progress, Steps, within
from db import runs, snapshots
from db.runs import State
from db.schema import copy_database
from db.store import STORE_FILE, Store, faults_explained, runs_folder

_RUNS = "runs"
_NOT_A_BACKUP = "{name} is not a whole Kinword backup. Choose a file that `kinword backup` wrote."


def dated_path(home: Path, purpose: str) -> Path:
    """A new file's name in the store's own folder of backups."""
    return home / "backups" / f"{purpose}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.zip"


def write_backup(store: Store, path: Path) -> Steps[Path]:
    """Nobody waits for it. It replaces an earlier backup at `path`, but no other file."""
    if path.exists() and not _is_backup(path):
        raise KinwordError(f"{path} exists and is not a Kinword backup. Choose another name.")
    with (
        tempfile.TemporaryDirectory(dir=store.home) as scratch,
        written_aside(path) as draft,
        zipfile.ZipFile(draft, "w") as archive,
    ):
        yield Progress(0.0, "Copying the store")
        snapshot = Path(scratch) / STORE_FILE
        with faults_explained(store.path):
            copy_database(store.path, snapshot)
        yield Progress(0.2, "Packing the store")
        archive.write(snapshot, STORE_FILE, zipfile.ZIP_DEFLATED, compresslevel=1)
        finished = runs.history(store, states=[State.DONE])
        for done, run in enumerate(finished):
            yield Progress(0.6 + 0.4 * done / len(finished), "Packing the models")
            for name in run.files:
                with suppress(FileNotFoundError):  # Pruned meanwhile.
                    archive.write(store.run_folder(run.id) / name, f"{_RUNS}/{run.id}/{name}")
    return path


def restore_backup(home: Path, backup: Path | BinaryIO) -> Steps[Path | None]:
    """Replace the store, even a damaged one, and return where its previous contents were kept."""
    live, name = home / STORE_FILE, Path(backup.name).name
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home) as scratch, faults_explained(live):
        staged = Path(scratch)
        yield Progress(0.0, "Checking the backup")
        _unpack(backup, staged, name=name)
        identity = snapshots.prepare(staged / STORE_FILE, name=name)
        kept = yield from within(0.4, 0.9, _keep_current(home))
        yield Progress(0.9, "Restoring")
        restored_runs = runs_folder(home, identity)
        restored_runs.parent.mkdir(exist_ok=True)
        (staged / _RUNS).mkdir(exist_ok=True)
        (staged / _RUNS).rename(restored_runs)
        # One transaction, so other processes, and a crash, see the old store or the new one.
        copy_database(staged / STORE_FILE, live)
    for folder in restored_runs.parent.iterdir():
        if folder != restored_runs:
            shutil.rmtree(folder, ignore_errors=True)
    return kept


def _keep_current(home: Path) -> Steps[Path | None]:
    live = home / STORE_FILE
    if not live.exists():
        return None
    if snapshots.is_sound(live):
        store = Store.open(home)
        try:
            return (yield from write_backup(store, dated_path(home, "before-restore")))
        finally:
            store.close()
    folder = dated_path(home, "damaged").with_suffix("")
    folder.mkdir(parents=True)
    for part in (*home.glob(f"{STORE_FILE}*"), *home.glob(_RUNS)):
        part.rename(folder / part.name)
    return folder


def _unpack(backup: Path | BinaryIO, folder: Path, *, name: str) -> None:
    try:
        with zipfile.ZipFile(backup) as archive:
            archive.getinfo(STORE_FILE)
            size = sum(member.file_size for member in archive.infolist())
            if size > shutil.disk_usage(folder).free / 2:
                raise KinwordError(f"The disk has no room to unpack {name}. Free some space.")
            archive.extractall(folder)  # ZipFile drops ".." and roots from members' names.
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError) as error:
        raise KinwordError(_NOT_A_BACKUP.format(name=name)) from error


def _is_backup(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return STORE_FILE in archive.namelist()
