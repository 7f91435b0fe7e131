"""Reports that journalists have saved."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from db.models.base import Base, now


class DraftRow(Base):
    """`report` is kept whole, with its cells, so that it reads the same after any later release."""

    __tablename__ = "drafts"
    # An id may be in a link that was sent to a colleague, so it is never used twice.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    version_id: Mapped[int] = mapped_column(
        ForeignKey("table_versions.id", ondelete="CASCADE"), index=True
    )
    author: Mapped[str]
    saved_at: Mapped[datetime] = mapped_column(default=now)
    headline: Mapped[str]
    planner: Mapped[str]
    report: Mapped[dict[str, Any]] = mapped_column(JSON)
