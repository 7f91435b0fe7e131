"""Storing etymons, their decisions and sources in one transaction, and taking that back."""

from collections.abc import Hashable, Sequence
from dataclasses import asdict, replace

from sqlalchemy import exists, func, insert, select, update
from sqlalchemy.orm import Session, aliased

from core.errors import KinwordError
from core.etymology.numbering import EtymonRecord
from core.etymology.sources import Source
from core.review.decisions import Decision
from db.cache import cached
from db.etymology import records
from db.etymology.rows import EtymonRow, EtymonVersionRow, SourceRow
from db.review.decisions import append, undoing
from db.review.rows import DecisionRow
from db.store import Store


def write_save(
    store: Store,
    uid: str,
    revision: int,
    decisions: Sequence[Decision],
    saved: Sequence[EtymonRecord],
    sources: Sequence[Source],
) -> bool:
    """Returns False, and stores nothing, if the records have changed or the uid is saved."""
    with store.writing() as session:
        if records.revision(session) != revision or _has_save(session, uid):
            return False
        append(session.connection(), [replace(decision, batch=uid) for decision in decisions])
        if saved:
            records.write_versions(session, saved, uid)
        if sources:
            session.execute(insert(SourceRow), [{"save": uid, **asdict(s)} for s in sources])
    return True


def is_saved(store: Store, uid: str) -> bool:
    """Also if the save has been undone since."""
    with store.reading() as session:
        return _has_save(session, uid)


def undo_save(store: Store, uid: str) -> None:
    """Repeating it does nothing. It is refused while a later save builds on this one."""
    version, later = EtymonVersionRow, aliased(EtymonVersionRow)
    numbers = select(version.number).filter_by(save=uid, is_undone=False)
    overtaken = numbers.join(later, (later.number == version.number) & (later.id > version.id))
    with store.writing() as session:
        if number := session.scalar(overtaken.where(~later.is_undone, later.save != uid)):
            raise KinwordError(f"Etymon {number} has been saved again since. Edit it instead.")
        changed = update(EtymonRow).where(EtymonRow.number.in_(numbers))
        session.execute(changed.values(revision=records.revision(session) + 1))
        for table in (version, SourceRow):
            session.execute(update(table).filter_by(save=uid).values(is_undone=True))
        connection = session.connection()
        append(connection, undoing(connection, DecisionRow.batch == uid))


def sources_revision(store: Store) -> Hashable:
    counts = select(func.count(SourceRow.id), func.count().filter(SourceRow.is_undone))
    with store.reading() as session:
        return tuple(session.execute(counts).one())


@cached(revision=sources_revision)
def bibliography(store: Store) -> dict[str, Source]:
    query = select(SourceRow).filter_by(is_undone=False).order_by(SourceRow.id)
    with store.reading() as session:
        latest = {row.key: Source(row.key, row.kind, row.fields) for row in session.scalars(query)}
    return {key: source for key, source in latest.items() if source.kind}


def _has_save(session: Session, uid: str) -> bool:
    columns = DecisionRow.batch, EtymonVersionRow.save, SourceRow.save
    return any(session.scalar(select(exists().where(column == uid))) for column in columns)
