"""Users' paradigm files and their corrections."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ForeignKey, func, insert, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.forms.reading import ParadigmLine
from core.lexicon.languages import language_name
from db.base import Base, now
from db.review import reviewers
from db.store import Store


class ParadigmFileRow(Base):
    __tablename__ = "paradigm_files"
    # A run records which files it learned from, so an id is never used twice.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    language: Mapped[str]
    name: Mapped[str]
    imported_at: Mapped[datetime] = mapped_column(default=now)
    is_set_aside: Mapped[bool] = mapped_column(server_default="0")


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
    is_set_aside: bool
    forms: int

    @property
    def description(self) -> str:
        return f"{self.name} ({language_name(self.language)}, {self.forms:,} forms)"


@dataclass(frozen=True, slots=True)
class Correction:
    """An empty form in `line` withdraws the cell's earlier corrections."""

    line: ParadigmLine
    author: str
    time: datetime


def add_file(store: Store, language: str, name: str, lines: Sequence[ParadigmLine]) -> None:
    """Store a file's forms, and set aside the language's file of the same name."""
    with store.writing() as session:
        _set_aside(session, language=language, name=name)
        file = ParadigmFileRow(language=language, name=name)
        session.add(file)
        session.flush()
        rows = [{"file_id": file.id, **_columns(line)} for line in lines]
        session.connection().execute(insert(ParadigmFormRow), rows)


def swap_files(store: Store, *, bring_back: Sequence[int], set_aside: Sequence[int]) -> None:
    with store.writing() as session:
        for file_id in set_aside:
            _set_aside(session, id=file_id)
        for file in (session.get_one(ParadigmFileRow, file_id) for file_id in bring_back):
            _set_aside(session, language=file.language, name=file.name)
            file.is_set_aside = False


def _set_aside(session: Session, **columns: object) -> None:
    session.execute(update(ParadigmFileRow).filter_by(**columns).values(is_set_aside=True))


def files(store: Store) -> list[ParadigmFile]:
    """Also those that are set aside."""
    file = ParadigmFileRow
    count = select(func.count()).where(ParadigmFormRow.file_id == file.id).scalar_subquery()
    query = select(file.id, file.language, file.name, file.imported_at, file.is_set_aside, count)
    with store.reading() as session:
        return [ParadigmFile(*row) for row in session.execute(query.order_by(file.id))]


def file_ids(store: Store, language: str | None = None) -> tuple[int, ...]:
    """Of the files in use, in one language or in all. These change whenever the files do."""
    query = select(ParadigmFileRow.id).filter_by(is_set_aside=False).order_by(ParadigmFileRow.id)
    with store.reading() as session:
        return tuple(session.scalars(query.filter_by(language=language) if language else query))


def languages(store: Store) -> list[str]:
    """Those with a file in use or a correction."""
    query = select(ParadigmFileRow.language).filter_by(is_set_aside=False)
    with store.reading() as session:
        return list(session.scalars(query.union(select(CorrectionRow.language))))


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
    current = reviewers.names(store).current
    with store.reading() as session:
        return [
            Correction(ParadigmLine(row.lemma, row.form, row.tags), current(row.author), row.time)
            for row in session.scalars(query)
        ]
