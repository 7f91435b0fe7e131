"""Users' paradigm files and their corrections."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint, delete, func, insert, select
from sqlalchemy.orm import Mapped, mapped_column

from core.forms.reading import ParadigmLine
from db.base import Base, now
from db.store import Store


class ParadigmFileRow(Base):
    __tablename__ = "paradigm_files"
    # A run records which files it learned from, so an id is never used twice.
    __table_args__ = (UniqueConstraint("language", "name"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    language: Mapped[str]
    name: Mapped[str]
    imported_at: Mapped[datetime] = mapped_column(default=now)


class ParadigmFormRow(Base):
    """As the user wrote it. A lemma need not be in any dictionary."""

    __tablename__ = "paradigm_forms"

    id: Mapped[int] = mapped_column(primary_key=True)
    file_id: Mapped[int] = mapped_column(
        ForeignKey("paradigm_files.id", ondelete="CASCADE"), index=True
    )
    lemma: Mapped[str]
    form: Mapped[str]
    tags: Mapped[str]


class CorrectionRow(Base):
    """The latest for a cell stands in place of the files' forms. An empty form withdraws it."""

    __tablename__ = "form_corrections"
    __table_args__ = ({"info": {"append_only": True}},)

    id: Mapped[int] = mapped_column(primary_key=True)
    language: Mapped[str] = mapped_column(index=True)
    lemma: Mapped[str]
    form: Mapped[str]
    tags: Mapped[str]
    author: Mapped[str]
    time: Mapped[datetime] = mapped_column(default=now)


@dataclass(frozen=True, slots=True)
class ParadigmFile:
    id: int
    language: str
    name: str
    imported_at: datetime
    forms: int


@dataclass(frozen=True, slots=True)
class Correction:
    """An empty form in `line` withdraws the cell's earlier corrections."""

    line: ParadigmLine
    author: str
    time: datetime


def add_file(store: Store, language: str, name: str, lines: Sequence[ParadigmLine]) -> None:
    """Store a file's forms, in place of those of the language's file of the same name."""
    with store.writing() as session:
        session.execute(delete(ParadigmFileRow).filter_by(language=language, name=name))
        file = ParadigmFileRow(language=language, name=name)
        session.add(file)
        session.flush()
        rows = [{"file_id": file.id, **_columns(line)} for line in lines]
        session.connection().execute(insert(ParadigmFormRow), rows)


def remove_file(store: Store, file_id: int) -> None:
    with store.writing() as session:
        session.execute(delete(ParadigmFileRow).filter_by(id=file_id))


def files(store: Store) -> list[ParadigmFile]:
    file = ParadigmFileRow
    count = select(func.count()).where(ParadigmFormRow.file_id == file.id).scalar_subquery()
    query = select(file.id, file.language, file.name, file.imported_at, count).order_by(file.id)
    with store.reading() as session:
        return [ParadigmFile(*row) for row in session.execute(query)]


def file_ids(store: Store, language: str) -> tuple[int, ...]:
    """These change whenever the language's files do."""
    query = select(ParadigmFileRow.id).filter_by(language=language).order_by(ParadigmFileRow.id)
    with store.reading() as session:
        return tuple(session.scalars(query))


def lines(store: Store, ids: Sequence[int]) -> list[ParadigmLine]:
    form = ParadigmFormRow
    query = select(form.lemma, form.form, form.tags).where(form.file_id.in_(ids)).order_by(form.id)
    with store.reading() as session:
        return [ParadigmLine(*row) for row in session.execute(query)]


def add_correction(store: Store, language: str, line: ParadigmLine, author: str) -> None:
    with store.writing() as session:
        session.add(CorrectionRow(language=language, author=author, **_columns(line)))


def _columns(line: ParadigmLine) -> dict[str, str]:
    return {"lemma": line.lemma, "form": line.form, "tags": line.tags_text}


def corrections(store: Store, language: str) -> list[Correction]:
    """The whole log, oldest first."""
    query = select(CorrectionRow).filter_by(language=language).order_by(CorrectionRow.id)
    with store.reading() as session:
        return [
            Correction(ParadigmLine(row.lemma, row.form, row.tags), row.author, row.time)
            for row in session.scalars(query)
        ]
