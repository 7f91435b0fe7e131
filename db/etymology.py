"""Notes on cognate sets."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column

from core.etymology.sets import Annotation
from db.base import Base, now
from db.lexicon.words import merges
from db.store import Store


class AnnotationRow(Base):
    """Sets change as pairs are decided, so a note on a set is kept with one of its words."""

    __tablename__ = "annotations"
    __table_args__ = ({"info": {"append_only": True}},)

    id: Mapped[int] = mapped_column(primary_key=True)
    word: Mapped[int] = mapped_column(ForeignKey("lexemes.id"))
    author: Mapped[str]
    time: Mapped[datetime] = mapped_column(default=now)
    proto_form: Mapped[str]
    citation: Mapped[str]
    note: Mapped[str]


def annotate(store: Store, words: Iterable[int], annotation: Annotation, author: str) -> None:
    with store.writing() as session:
        session.add_all(AnnotationRow(word=w, author=author, **asdict(annotation)) for w in words)


def annotations(store: Store) -> dict[int, Annotation]:
    """The latest note that is kept with each word."""
    row = AnnotationRow
    query = select(row.word, row.proto_form, row.citation, row.note).order_by(row.id)
    survivors = merges(store)
    with store.reading() as session:
        return {survivors.get(w, w): Annotation(*texts) for w, *texts in session.execute(query)}
