"""The tables of etymons and sources. No row is deleted, so no number is used twice.

The rows of one save share its uid, which is also the batch of its decisions.
"""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from db.base import Base, now


class EtymonRow(Base):
    """See `EtymonRecord`. `revision` is the table's when this row or its versions last changed."""

    __tablename__ = "etymons"

    number: Mapped[int] = mapped_column(primary_key=True)
    words: Mapped[list[int]] = mapped_column(JSON)
    revision: Mapped[int] = mapped_column(index=True)
    is_hidden: Mapped[bool] = mapped_column(server_default=false())


class EtymonVersionRow(Base):
    """An etymon as it was saved. The latest that is not undone holds.

    `is_aligned` says that the content has a hand alignment.
    """

    __tablename__ = "etymon_versions"

    id: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(ForeignKey("etymons.number"), index=True)
    save: Mapped[str] = mapped_column(index=True)
    author: Mapped[str]
    time: Mapped[datetime] = mapped_column(default=now)
    content: Mapped[dict[str, Any]] = mapped_column(JSON)
    is_aligned: Mapped[bool] = mapped_column(index=True)
    is_undone: Mapped[bool] = mapped_column(default=False)


class SourceRow(Base):
    """A key's latest row that is not undone holds. One without a `kind` removes the source."""

    __tablename__ = "sources"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str]
    save: Mapped[str] = mapped_column(index=True)
    kind: Mapped[str]
    fields: Mapped[dict[str, str]] = mapped_column(JSON)
    is_undone: Mapped[bool] = mapped_column(default=False)
