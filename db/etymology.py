"""Notes on cognate sets."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import JSON, ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column

from core.etymology.notes import SetNote
from core.etymology.sets import Annotation
from db.base import Base, now
from db.lexicon.words import merges
from db.review import reviewers
from db.store import Store


class AnnotationRow(Base):
    """Sets change as pairs are decided, so a note names its set by the `members` that it had.

    `word` is one of them. A row without members only takes back the rows that it `replaces`.
    """

    __tablename__ = "annotations"

    id: Mapped[int] = mapped_column(primary_key=True)
    word: Mapped[int] = mapped_column(ForeignKey("lexemes.id"))
    author: Mapped[str]
    time: Mapped[datetime] = mapped_column(default=now)
    proto_form: Mapped[str]
    citation: Mapped[str]
    note: Mapped[str]
    members: Mapped[list[int]] = mapped_column(JSON, server_default="[]")
    replaces: Mapped[list[int]] = mapped_column(JSON, server_default="[]")


def write_notes(store: Store, notes: Sequence[SetNote], replacing: Sequence[int]) -> list[int]:
    """Put the notes, which may be none, in the place of those with these ids. Returns their ids."""
    with store.writing() as session:
        rows = [_row(note, min(note.members), replacing) for note in notes]
        if not notes:
            word = session.get_one(AnnotationRow, replacing[0]).word
            rows = [_row(SetNote(frozenset(), Annotation(), ""), word, replacing)]
        session.add_all(rows)
    return [row.id for row in rows]


def set_notes(store: Store) -> list[SetNote]:
    """Those that have not been replaced, oldest first."""
    survivors, notes = merges(store), {}
    current = reviewers.names(store).current
    with store.reading() as session:
        for row in session.scalars(select(AnnotationRow).order_by(AnnotationRow.id)):
            members = frozenset(survivors.get(word, word) for word in row.members)
            texts = Annotation(row.proto_form, row.citation, row.note)
            notes[row.id] = SetNote(members, texts, current(row.author), row.id)
            for replaced in row.replaces:
                notes.pop(replaced, None)
    return [note for note in notes.values() if note.members]


def _row(note: SetNote, word: int, replaces: Sequence[int]) -> AnnotationRow:
    lists = {"members": sorted(note.members), "replaces": list(replaces)}
    return AnnotationRow(word=word, author=note.author, **lists, **asdict(note.annotation))
