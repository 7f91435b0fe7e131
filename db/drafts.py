"""Reports that journalists have saved."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, delete, select
from sqlalchemy.orm import Mapped, mapped_column

from core.errors import KinwordError
from core.news.report import Report
from db.base import Base, now
from db.store import Store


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


@dataclass(frozen=True, slots=True)
class Draft:
    id: int
    version_id: int
    author: str
    saved_at: datetime
    headline: str
    planner: str


def save(store: Store, version_id: int, author: str, report: Report) -> int:
    """The draft's id. Saving the same report again gives the same draft."""
    saved = asdict(report)
    own = {"version_id": version_id, "author": author, "headline": report.headline.text}
    with store.writing() as session:
        for row in session.scalars(select(DraftRow).filter_by(**own)):
            if Report.from_dict(row.report) == report:
                return row.id
        row = DraftRow(**own, planner=report.planner, report=saved)
        session.add(row)
        session.flush()
        return row.id


def of_versions(store: Store, version_ids: Collection[int]) -> list[Draft]:
    """The newest first."""
    query = select(
        DraftRow.id,
        DraftRow.version_id,
        DraftRow.author,
        DraftRow.saved_at,
        DraftRow.headline,
        DraftRow.planner,
    )
    query = query.where(DraftRow.version_id.in_(version_ids)).order_by(DraftRow.id.desc())
    with store.reading() as session:
        return [Draft(*row) for row in session.execute(query)]


def report(store: Store, draft_id: int) -> Report:
    with store.reading() as session:
        row = session.get(DraftRow, draft_id)
        if row is None:
            raise KinwordError("That draft has been deleted. Choose another.")
        return Report.from_dict(row.report)


def remove(store: Store, draft_id: int) -> None:
    with store.writing() as session:
        session.execute(delete(DraftRow).where(DraftRow.id == draft_id))
