"""Whether each decided pair is held out or trained on. That is chosen once, and never changes."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import ForeignKey, literal_column, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Mapped, mapped_column

from core.cognates.evaluation import is_held_out
from core.cognates.scorer import Label
from core.cognates.verdicts import Pair, pair_of
from db.base import Base
from db.lexicon.words import merges
from db.queries import fetch
from db.store import Store


class SideRow(Base):
    __tablename__ = "held_out_sides"

    a: Mapped[int] = mapped_column(ForeignKey("lexemes.id"), primary_key=True)
    b: Mapped[int] = mapped_column(ForeignKey("lexemes.id"), primary_key=True)
    is_held_out: Mapped[bool]


def with_sides(store: Store, labels: Sequence[Label]) -> list[Label]:
    """The labels with `held_out` set. New ones get their side here."""
    sides = _sides(store)
    labels = [replace(x, held_out=sides.get(pair_of(x.a.id, x.b.id))) for x in labels]
    if all(label.held_out is not None for label in labels):
        return labels
    new = [
        {"a": label.a.id, "b": label.b.id, "is_held_out": side}
        for label, side in zip(labels, is_held_out(labels), strict=True)
        if label.held_out is None
    ]
    with store.writing() as session:
        session.connection().execute(insert(SideRow).on_conflict_do_nothing(), new)
    sides = _sides(store)  # Another run may have chosen first.
    return [replace(x, held_out=sides.get(pair_of(x.a.id, x.b.id))) for x in labels]


def _sides(store: Store) -> dict[Pair, bool]:
    """Of two pairs whose words have been merged, the older gives the side."""
    query = select(SideRow.a, SideRow.b, SideRow.is_held_out)
    rows, merged = fetch(store, query.order_by(literal_column("rowid").desc())), merges(store)
    return {pair_of(merged.get(a, a), merged.get(b, b)): bool(side) for a, b, side in rows}
