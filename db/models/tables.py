"""Statistics tables. A version never changes, so that a draft can always show its own numbers."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from db.models.base import Base, now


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
