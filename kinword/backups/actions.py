"""Making and restoring backups from the page."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from core.progress import Steps
from db.store import Store
from kinword.actions import Action, Receipt
from kinword.backups import dated_path, restore_backup, saved_backups, write_backup


@dataclass(frozen=True)
class MakeBackup(Action):
    @property
    def target(self) -> Hashable:
        return "store"

    def revision(self, store: Store) -> Hashable:
        return next((backup.path for backup in saved_backups(store.home)), None)

    def what_changed(self, store: Store) -> str:
        return "Another backup has been made meanwhile, and is now in the list."

    def apply(self, store: Store, author: str) -> Steps[Receipt]:
        yield from write_backup(store.home, dated_path(store.home, "kinword"))
        return Receipt("The backup is made and checked. Download it to keep a copy elsewhere.")


@dataclass(frozen=True)
class RestoreBackup(Action):
    backup: Path | BinaryIO
    title: str

    removes = True
    replaces_store = True

    @property
    def target(self) -> Hashable:
        return "store"

    def revision(self, store: Store) -> Hashable:
        return store.current_identity()

    def what_changed(self, store: Store) -> str:
        return "Another backup has been restored meanwhile."

    def apply(self, store: Store, author: str) -> Steps[Receipt]:
        kept = yield from restore_backup(store.home, self.backup)
        if kept and kept.is_file():
            return Receipt(
                f"Restored: {self.title}. What it replaced is in the list of backups.",
                undo=RestoreBackup(kept, "the store as it was before the restore"),
            )
        return Receipt(f"Restored: {self.title}. The damaged store is on the server, in {kept}.")
