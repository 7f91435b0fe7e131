"""Notes on cognate sets."""

from collections.abc import Iterable
from dataclasses import asdict

from sqlalchemy import select

from core.etymology.sets import Annotation
from db.lexicon.words import merges
from db.review.rows import AnnotationRow
from db.store import Store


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
