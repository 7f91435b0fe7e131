"""Treebanks, vector files, and verdicts on suggested translations."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import CheckConstraint, ForeignKey, delete, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.errors import KinwordError
from core.lexicon.entries import Word
from core.lexicon.languages import language_name
from db.base import Base, now
from db.lexicon.words import words_by_id
from db.review import reviewers
from db.store import Store


class ResourceRow(Base):
    """A treebank as compressed CoNLL-U, or word vectors as safetensors.

    `size` counts sentences or words. The content comes last, so that listing does not read it.
    """

    __tablename__ = "meaning_resources"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    language: Mapped[str]
    name: Mapped[str]
    size: Mapped[int]
    digest: Mapped[str]
    imported_at: Mapped[datetime] = mapped_column(default=now)
    is_set_aside: Mapped[bool] = mapped_column(server_default="0")
    content: Mapped[bytes]


_SETTING_ASIDE = update(ResourceRow).values(is_set_aside=True)


class TranslationRow(Base):
    """Append-only, like decisions. A pair's latest row counts, and a null verdict withdraws."""

    __tablename__ = "translations"
    __table_args__ = (CheckConstraint("a < b", name="ordered"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    a: Mapped[int] = mapped_column(ForeignKey("lexemes.id"))
    b: Mapped[int] = mapped_column(ForeignKey("lexemes.id"))
    accepted: Mapped[bool | None]
    author: Mapped[str]
    time: Mapped[datetime] = mapped_column(default=now)


class ResourceKind(StrEnum):
    TREEBANK = "treebank"
    VECTORS = "vectors"


@dataclass(frozen=True, slots=True)
class Resource:
    """`size` counts a treebank's sentences or a vector file's words."""

    kind: ResourceKind
    language: str
    name: str
    size: int
    digest: str
    id: int

    @property
    def description(self) -> str:
        unit = "sentences" if self.kind is ResourceKind.TREEBANK else "word vectors"
        return f"{self.name} ({language_name(self.language)}, {self.size:,} {unit})"


@dataclass(frozen=True, slots=True)
class Translation:
    a: Word
    b: Word
    accepted: bool
    author: str
    time: datetime


def resources(
    store: Store, kind: ResourceKind | None = None, *, set_aside: bool = False
) -> list[Resource]:
    """Those in use, or else those that have been removed or replaced."""
    row = ResourceRow
    query = select(row.kind, row.language, row.name, row.size, row.digest, row.id)
    query = query.filter_by(is_set_aside=set_aside)
    with store.reading() as session:
        found = session.execute(query.order_by(row.kind, row.language, row.name))
        return [Resource(ResourceKind(one[0]), *one[1:]) for one in found if kind in (None, one[0])]


def content(store: Store, resource: Resource) -> bytes:
    with store.reading() as session:
        found = session.scalar(select(ResourceRow.content).filter_by(digest=resource.digest))
    if found is None:
        raise KinwordError(f"{resource.name} has just been deleted. Try again.")
    return found


def add_resource(
    store: Store, kind: ResourceKind, language: str, name: str, *, size: int, data: bytes
) -> Resource:
    """The same file is stored only once. What it replaces is set aside."""
    columns = {"kind": kind, "language": language, "name": name, "size": size}
    columns["digest"] = digest = hashlib.sha256(data).hexdigest()
    with store.writing() as session:
        row = session.scalar(select(ResourceRow).filter_by(**columns))
        session.add(row := row or ResourceRow(**columns, content=data))
        session.flush()
        _put_to_use(session, row)
        return Resource(kind, language, name, size, digest, row.id)


def swap_resources(
    store: Store, *, bring_back: Sequence[int] = (), set_aside: Sequence[int] = ()
) -> None:
    with store.writing() as session:
        session.execute(_SETTING_ASIDE.where(ResourceRow.id.in_(set_aside)))
        for resource_id in bring_back:
            _put_to_use(session, session.get_one(ResourceRow, resource_id))


def discard_resource(store: Store, resource_id: int) -> None:
    with store.writing() as session:
        session.execute(delete(ResourceRow).filter_by(id=resource_id, is_set_aside=True))


def _put_to_use(session: Session, row: ResourceRow) -> None:
    """A treebank replaces its namesake or twin. A language has one vector file at a time."""
    rivals = _SETTING_ASIDE.filter_by(kind=row.kind, language=row.language, is_set_aside=False)
    if row.kind == ResourceKind.TREEBANK:
        rivals = rivals.where((ResourceRow.name == row.name) | (ResourceRow.digest == row.digest))
    session.execute(rivals.where(ResourceRow.id != row.id))
    row.is_set_aside = False


def judge_translations(
    store: Store, verdicts: Iterable[tuple[tuple[Word, Word], bool | None]], author: str
) -> None:
    """Accept or dismiss each pair or, with None, withdraw the verdict on it."""
    with store.writing() as session:
        for pair, accepted in verdicts:
            a, b = sorted(word.id for word in pair)
            session.add(TranslationRow(a=a, b=b, accepted=accepted, author=author))


def translations(store: Store, language_a: str, language_b: str) -> list[Translation]:
    """The verdicts in force, newest first. They follow words that have been merged since."""
    with store.reading() as session:
        rows = session.scalars(select(TranslationRow).order_by(TranslationRow.id.desc())).all()
    found = words_by_id(store, {word for row in rows for word in (row.a, row.b)})
    current = reviewers.names(store).current
    latest: dict[tuple[int, int], Translation | None] = {}
    for row in rows:
        a, b = sorted((found[row.a], found[row.b]), key=lambda word: word.language != language_a)
        if (a.language, b.language) == (language_a, language_b):
            verdict = Translation(a, b, bool(row.accepted), current(row.author), row.time)
            latest.setdefault((a.id, b.id), None if row.accepted is None else verdict)
    return [verdict for verdict in latest.values() if verdict]
