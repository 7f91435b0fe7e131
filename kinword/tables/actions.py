"""Keeping, correcting, removing and bringing back statistics tables from a page."""

from collections.abc import Hashable
from dataclasses import dataclass

from core.progress import Progress, Steps
from core.tables.reading import read_table
from core.tables.recipe import Recipe
from db import tables
from db.store import Store
from db.tables import StoredTable
from kinword.actions import Action, Receipt
from kinword.tables import editions
from kinword.tables.editions import TableEdition


@dataclass(frozen=True)
class TableAction(Action):
    """A change to a stored table."""

    table_id: int

    @property
    def target(self) -> Hashable:
        return "table", self.table_id

    def revision(self, store: Store) -> Hashable:
        stored = tables.table(store, self.table_id)
        return stored.version_id, stored.is_removed

    def what_changed(self, store: Store) -> str:
        stored = tables.table(store, self.table_id)
        if stored.is_removed:
            return removal_notice(stored)
        latest = f"version {stored.latest.number} ({stored.latest.note})"
        return f"“{stored.title}” has been changed or brought back, and is now at {latest}."


@dataclass(frozen=True)
class RemoveTable(TableAction):
    removes = True

    def apply(self, store: Store, author: str) -> Receipt:
        title = tables.kept_table(store, self.table_id).title
        tables.set_removed(store, self.table_id, author)
        return Receipt(f"Removed “{title}”, with its drafts.", BringBackTable(self.table_id))


@dataclass(frozen=True)
class BringBackTable(TableAction):
    def apply(self, store: Store, author: str) -> Receipt:
        tables.set_removed(store, self.table_id, None)
        title = tables.table(store, self.table_id).title
        return Receipt(f"“{title}” is back, with its drafts.", RemoveTable(self.table_id))


@dataclass(frozen=True)
class CorrectTable(TableAction):
    recipe: Recipe

    def apply(self, store: Store, author: str) -> Receipt:
        before = tables.kept_table(store, self.table_id)
        editions.correct(store, self.table_id, self.recipe)
        return _new_version(store, before, "Saved the recipe, which later editions keep.")


@dataclass(frozen=True)
class RestoreVersion(TableAction):
    version_id: int

    def apply(self, store: Store, author: str) -> Receipt:
        before = tables.kept_table(store, self.table_id)
        tables.restore_version(store, self.version_id)
        number = tables.version(store, self.version_id).number
        return _new_version(store, before, f"Went back to version {number}.")


@dataclass(frozen=True)
class RefreshTable(TableAction):
    edition: TableEdition

    def apply(self, store: Store, author: str) -> Steps[Receipt]:
        before, file = tables.kept_table(store, self.table_id), self.edition.file
        yield Progress(0.0, f"Reading {file.name}")
        table = read_table(file, self.edition.choices).table
        yield Progress(0.8, "Storing the table")
        editions.save(store, self.edition, table, into=self.table_id)
        return _new_version(store, before, f"Kept {file.name}.")


@dataclass(frozen=True)
class KeepTable(Action):
    """Keep a file as a new table."""

    edition: TableEdition

    @property
    def target(self) -> Hashable:
        return "table file", self.edition.file.name

    def revision(self, store: Store) -> Hashable:
        name = self.edition.file.name
        return tuple(stored.id for stored in tables.tables(store) if stored.latest.note == name)

    def what_changed(self, store: Store) -> str:
        return f"A table from {self.edition.file.name} has been kept or changed meanwhile."

    def apply(self, store: Store, author: str) -> Steps[Receipt]:
        yield Progress(0.0, f"Reading {self.edition.file.name}")
        table = read_table(self.edition.file, self.edition.choices).table
        yield Progress(0.8, "Storing the table")
        kept = editions.save(store, self.edition, table)
        return Receipt(f"Kept {kept.title}.", RemoveTable(kept.id), created=kept.id)


def removal_notice(stored: StoredTable) -> str:
    by = f" by {stored.removed_by}" if stored.removed_by else ""
    return f"“{stored.title}” has been removed{by}."


def _new_version(store: Store, before: StoredTable, done: str) -> Receipt:
    after = tables.table(store, before.id)
    if after.version_id == before.version_id:
        message = f"“{after.title}” is like this already. Nothing was changed."
        return Receipt(message, changed=False, created=after.id)
    message = f"{done} “{after.title}” is now at version {after.latest.number}."
    return Receipt(message, RestoreVersion(before.id, before.version_id), created=after.id)
