"""The pairs that parallel text suggests for review."""

from collections.abc import Mapping

from sqlalchemy import CheckConstraint, ForeignKey, func, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Mapped, aliased, mapped_column

from db.base import Base
from db.lexicon.rows import LexemeRow
from db.store import Store


class SuggestionRow(Base):
    """`times` is how often the two words were aligned."""

    __tablename__ = "pair_suggestions"
    __table_args__ = (CheckConstraint("a < b", name="pair_order"),)

    a: Mapped[int] = mapped_column(ForeignKey("lexemes.id"), primary_key=True)
    b: Mapped[int] = mapped_column(ForeignKey("lexemes.id"), primary_key=True)
    times: Mapped[int]


def suggest(store: Store, times: Mapping[tuple[int, int], int]) -> None:
    """Store pairs of word ids with how often they were aligned. Sending them again adds nothing."""
    rows = [{"a": min(pair), "b": max(pair), "times": count} for pair, count in times.items()]
    adding = insert(SuggestionRow)
    most = {"times": func.max(SuggestionRow.times, adding.excluded.times)}
    if rows:
        with store.writing() as session:
            session.connection().execute(adding.on_conflict_do_update(set_=most), rows)


def suggested_pairs(store: Store, language_a: str, language_b: str) -> list[tuple[int, int]]:
    """Ids of words in use, `language_a`'s first. The pairs aligned most often come first."""
    a, b = aliased(LexemeRow), aliased(LexemeRow)
    query = (
        select(a.language, func.coalesce(a.merged_into, a.id), func.coalesce(b.merged_into, b.id))
        .join_from(SuggestionRow, a, a.id == SuggestionRow.a)
        .join(b, b.id == SuggestionRow.b)
        .where(a.language.in_([language_a, language_b]), b.language.in_([language_a, language_b]))
        .where(a.in_use | a.merged_into.is_not(None), b.in_use | b.merged_into.is_not(None))
        .order_by(SuggestionRow.times.desc(), SuggestionRow.a, SuggestionRow.b)
    )
    with store.reading() as session:
        rows = session.execute(query).all()
    return list(dict.fromkeys((x, y) if first == language_a else (y, x) for first, x, y in rows))
