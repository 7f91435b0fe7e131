"""Treebanks, vector files, and verdicts on suggested translations."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import CheckConstraint, ForeignKey, UniqueConstraint, delete, select
from sqlalchemy.orm import Mapped, mapped_column

from core.errors import KinwordError
from core.lexicon.entries import Word
from db.base import Base, now
from db.lexicon.words import words_by_id
from db.store import Store


class ResourceRow(Base):
    """A treebank as compressed CoNLL-U, or word vectors as safetensors.

    `size` counts sentences or words. The content comes last, so that listing does not read it.
    """

    __tablename__ = "meaning_resources"
    __table_args__ = (UniqueConstraint("kind", "language", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    language: Mapped[str]
    name: Mapped[str]
    size: Mapped[int]
    digest: Mapped[str]
    imported_at: Mapped[datetime] = mapped_column(default=now)
    content: Mapped[bytes]


class TranslationRow(Base):
    """Append-only, like decisions. A pair's latest row counts, and a null verdict withdraws."""

    __tablename__ = "translations"
    __table_args__ = (CheckConstraint("a < b", name="ordered"), {"info": {"append_only": True}})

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


@dataclass(frozen=True, slots=True)
class Translation:
    a: Word
    b: Word
    accepted: bool
    author: str
    time: datetime


def resources(store: Store, kind: ResourceKind | None = None) -> list[Resource]:
    row = ResourceRow
    query = select(row.kind, row.language, row.name, row.size, row.digest)
    with store.reading() as session:
        found = session.execute(query.order_by(row.kind, row.language, row.name))
        return [Resource(ResourceKind(one[0]), *one[1:]) for one in found if kind in (None, one[0])]


def content(store: Store, resource: Resource) -> bytes:
    with store.reading() as session:
        found = session.scalar(select(ResourceRow.content).filter_by(digest=resource.digest))
    if found is None:
        raise KinwordError(f"{resource.name} has just been removed or replaced. Try again.")
    return found


def add_resource(
    store: Store, kind: ResourceKind, language: str, name: str, *, size: int, data: bytes
) -> Resource:
    """A treebank replaces its namesake or twin. A language has one vector file at a time."""
    digest = hashlib.sha256(data).hexdigest()
    replaced = delete(ResourceRow).filter_by(kind=kind, language=language)
    if kind is ResourceKind.TREEBANK:
        replaced = replaced.where((ResourceRow.name == name) | (ResourceRow.digest == digest))
    resource = Resource(kind, language, name, size, digest)
    with store.writing() as session:
        session.execute(replaced)
        session.add(ResourceRow(**asdict(resource), content=data))
    return resource


def remove_resource(store: Store, resource: Resource) -> None:
    chosen = {"kind": resource.kind, "language": resource.language, "name": resource.name}
    with store.writing() as session:
        session.execute(delete(ResourceRow).filter_by(**chosen))


def judge_translations(
    store: Store, pairs: Iterable[tuple[Word, Word]], *, accepted: bool | None, author: str
) -> None:
    """Accept or dismiss the pairs or, with None, withdraw the verdict on them."""
    with store.writing() as session:
        for pair in pairs:
            a, b = sorted(word.id for word in pair)
            session.add(TranslationRow(a=a, b=b, accepted=accepted, author=author))


def translations(store: Store, language_a: str, language_b: str) -> list[Translation]:
    """The verdicts in force, newest first. They follow words that have been merged since."""
    with store.reading() as session:
        rows = session.scalars(select(TranslationRow).order_by(TranslationRow.id.desc())).all()
    found = words_by_id(store, {word for row in rows for word in (row.a, row.b)})
    latest: dict[tuple[int, int], Translation | None] = {}
    for row in rows:
        a, b = sorted((found[row.a], found[row.b]), key=lambda word: word.language != language_a)
        if (a.language, b.language) == (language_a, language_b):
            verdict = Translation(a, b, bool(row.accepted), row.author, row.time)
            latest.setdefault((a.id, b.id), None if row.accepted is None else verdict)
    return [verdict for verdict in latest.values() if verdict]
