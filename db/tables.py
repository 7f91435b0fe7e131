"""Statistics tables. A version never changes, so that a draft can always show its own numbers."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint, func, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.errors import KinwordError
from db.base import Base, now
from db.store import Store


class TableRow(Base):
    """What a refresh needs to read the next edition in the same way."""

    __tablename__ = "stat_tables"
    # Ids are in links that colleagues send each other, so none is used twice.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    origin: Mapped[str]
    address: Mapped[str] = mapped_column(default="")
    choices: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    corrections: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    subjects: Mapped[dict[str, str] | None] = mapped_column(JSON)
    removed_by: Mapped[str | None]


class VersionRow(Base):
    __tablename__ = "table_versions"
    __table_args__ = (UniqueConstraint("table_id", "number"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    table_id: Mapped[int] = mapped_column(ForeignKey("stat_tables.id", ondelete="CASCADE"))
    number: Mapped[int]
    title: Mapped[str]
    note: Mapped[str]
    observations: Mapped[int]
    last_period: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
    digest: Mapped[str]
    parquet: Mapped[bytes] = mapped_column(deferred=True)
    settings: Mapped[dict[str, Any] | None] = mapped_column(JSON, deferred=True)
    """The table's settings when this version was replaced, for going back to it."""


_GONE = "That table is no longer in the store. Choose another one."


class TableOrigin(StrEnum):
    UPLOAD = "upload"
    CATALOGUE = "catalogue"
    EUROSTAT = "eurostat"
    EXAMPLE = "example"


@dataclass(frozen=True, slots=True)
class ImportSettings:
    """How a table was got and read. `address` is its name in the catalogue, or Eurostat's query."""

    origin: TableOrigin
    address: str = ""
    choices: Mapping[str, Any] = field(default_factory=dict)
    corrections: Mapping[str, Any] = field(default_factory=dict)
    subjects: Mapping[str, str] = field(default_factory=dict)
    """What the file itself called each series, by id. Under "", the version of the naming rules."""


@dataclass(frozen=True, slots=True)
class VersionContent:
    """A version to be stored. `note` says where it came from."""

    title: str
    note: str
    observations: int
    last_period: str
    parquet: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Version:
    id: int
    table_id: int
    number: int
    title: str
    note: str
    observations: int
    last_period: str
    created_at: datetime
    digest: str


@dataclass(frozen=True, slots=True)
class StoredTable:
    id: int
    settings: ImportSettings
    latest: Version
    removed_by: str | None = None
    """None unless it has been removed. The name is empty if the user gave none."""

    @property
    def is_removed(self) -> bool:
        return self.removed_by is not None

    @property
    def title(self) -> str:
        return self.latest.title

    @property
    def version_id(self) -> int:
        return self.latest.id


def tables(store: Store) -> list[StoredTable]:
    """The one that changed last comes first. Those that were removed come after all others."""
    newest = select(func.max(VersionRow.id)).group_by(VersionRow.table_id)
    query = select(TableRow, VersionRow).join(VersionRow).where(VersionRow.id.in_(newest))
    with store.reading() as session:
        rows = session.execute(
            query.order_by(TableRow.removed_by.is_not(None), VersionRow.id.desc())
        )
        return [_stored(table, version) for table, version in rows]


def table(store: Store, table_id: int) -> StoredTable:
    if found := next((stored for stored in tables(store) if stored.id == table_id), None):
        return found
    raise KinwordError(_GONE)


def kept_table(store: Store, table_id: int) -> StoredTable:
    """As `table`, but a removed one is refused."""
    stored = table(store, table_id)
    if stored.is_removed:
        raise KinwordError(f"“{stored.title}” has been removed. Bring it back first.")
    return stored


def versions(store: Store, table_id: int) -> list[Version]:
    """The newest comes first."""
    query = select(VersionRow).filter_by(table_id=table_id).order_by(VersionRow.id.desc())
    with store.reading() as session:
        return [_version(row) for row in session.scalars(query)]


def version(store: Store, version_id: int) -> Version:
    with store.reading() as session:
        return _version(_version_row(session, version_id))


def parquet(store: Store, version_id: int) -> bytes:
    with store.reading() as session:
        return _version_row(session, version_id).parquet


def add_version(
    store: Store,
    table_id: int | None,
    settings: ImportSettings,
    content: VersionContent,
    *,
    only_first: bool = False,
) -> int:
    """The table's id, which is new if none is given. A repeat of the latest version is not added.

    With `only_first`, a store that has a table by now is left as it is.
    """
    with store.writing() as session:
        if only_first and (existing := session.scalar(select(TableRow.id).limit(1))):
            return existing
        row = TableRow() if table_id is None else session.get(TableRow, table_id)
        if row is None:
            raise KinwordError(_GONE)
        query = select(VersionRow).filter_by(table_id=table_id).order_by(VersionRow.id.desc())
        if latest := session.scalar(query.limit(1)):
            latest.settings = asdict(_settings(row))
        row.subjects = dict(settings.subjects)
        row.origin, row.address = settings.origin, settings.address
        row.choices, row.corrections = dict(settings.choices), dict(settings.corrections)
        session.add(row)
        session.flush()
        digest = hashlib.sha256(content.parquet).hexdigest()
        if latest is None or latest.digest != digest:
            place = {"table_id": row.id, "number": latest.number + 1 if latest else 1}
            session.add(VersionRow(**place, digest=digest, **asdict(content)))
        return row.id


def restore_version(store: Store, version_id: int) -> None:
    """Add a copy of an earlier version as the latest, with the settings that it had."""
    with store.reading() as session:
        row = _version_row(session, version_id)
        note = f"Version {row.number} again"
        content = VersionContent(row.title, note, row.observations, row.last_period, row.parquet)
        table_id, saved = row.table_id, row.settings
    current = kept_table(store, table_id).settings
    add_version(store, table_id, ImportSettings(**saved) if saved else current, content)


def set_removed(store: Store, table_id: int, by: str | None) -> None:
    """Set the table aside with its versions and drafts or, given None, bring it back."""
    with store.writing() as session:
        session.execute(update(TableRow).filter_by(id=table_id).values(removed_by=by))


def _version_row(session: Session, version_id: int) -> VersionRow:
    if row := session.get(VersionRow, version_id):
        return row
    raise KinwordError(_GONE)


def _version(row: VersionRow) -> Version:
    return Version(*(getattr(row, column.name) for column in fields(Version)))


def _settings(row: TableRow) -> ImportSettings:
    subjects = row.subjects or {}
    return ImportSettings(
        TableOrigin(row.origin), row.address, row.choices, row.corrections, subjects
    )


def _stored(row: TableRow, latest: VersionRow) -> StoredTable:
    return StoredTable(row.id, _settings(row), _version(latest), row.removed_by)
