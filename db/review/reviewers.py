"""Renamings. All work keeps the name that signed it, and is read through these."""

from sqlalchemy import func, select, update
from sqlalchemy.orm import Mapped, mapped_column

from core.review.names import ReviewerNames
from db.base import Base
from db.cache import cached
from db.review.rows import DecisionRow
from db.store import Store


class RenamingRow(Base):
    __tablename__ = "renamings"

    id: Mapped[int] = mapped_column(primary_key=True)
    former: Mapped[str]
    name: Mapped[str]
    is_undone: Mapped[bool] = mapped_column(default=False)


def rename(store: Store, former: str, name: str) -> int:
    with store.writing() as session:
        session.add(row := RenamingRow(former=former, name=name))
    return row.id


def undo_renaming(store: Store, renaming_id: int) -> None:
    with store.writing() as session:
        session.execute(update(RenamingRow).filter_by(id=renaming_id).values(is_undone=True))


def renamings(store: Store) -> tuple[tuple[str, str], ...]:
    """Each former name with the new one, oldest first."""
    query = select(RenamingRow.former, RenamingRow.name).where(~RenamingRow.is_undone)
    with store.reading() as session:
        return tuple((old, new) for old, new in session.execute(query.order_by(RenamingRow.id)))


def _revision(store: Store) -> object:
    with store.reading() as session:
        return session.scalar(select(func.max(DecisionRow.id))), renamings(store)


@cached(revision=_revision)
def names(store: Store) -> ReviewerNames:
    query = select(DecisionRow.author).group_by("author").order_by(func.min(DecisionRow.id))
    with store.reading() as session:
        return ReviewerNames.of(session.scalars(query), renamings(store))
