"""Storing verdicts. Every one goes through `append` into the append-only `decisions` table.

An undo is a further row. Reading goes through `decision_cache`, which keeps the table in memory.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime
from itertools import islice

from sqlalchemy import ColumnElement, Connection, func, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import IntegrityError

from core.cognates.scorer import Label
from core.cognates.verdicts import Pair, Verdict
from core.errors import KinwordError
from core.review.decisions import TEXT_FIELDS, Decision, Standing, in_force, new_uid
from db.lexicon.words import words_by_id
from db.review.decision_cache import COLUMNS, decision_cache, decision_from, with_languages
from db.review.group_commit import write_together
from db.review.rows import DecisionRow
from db.store import Store

_FIELDS = [column.name for column in fields(Decision)]
_APPEND = insert(DecisionRow).on_conflict_do_nothing()


@dataclass(frozen=True, slots=True)
class Activity:
    """The decisions on one pair of languages since some point, and the newest of them."""

    language_a: str
    language_b: str
    count: int
    latest_id: int
    latest_time: datetime


def record(store: Store, decisions: Iterable[Decision]) -> int:
    """Append the decisions in one transaction, and count those whose uid is new."""
    new = list(decisions)
    return write_together(store, lambda connection: append(connection, new)) if new else 0


def append(connection: Connection, decisions: Iterable[Decision]) -> int:
    """As `record`, within a transaction that stores more."""
    rows = [_row(decision) for decision in decisions]
    try:
        return connection.execute(_APPEND, rows).rowcount if rows else 0
    except IntegrityError as error:
        raise KinwordError(
            "A decision names a word that is not in the store. Reload the page and decide again."
        ) from error


def record_batch(store: Store, decisions: Iterable[Decision]) -> str:
    """Append them, and return the batch that undoes them in one step."""
    batch = new_uid()
    record(store, (replace(decision, batch=batch) for decision in decisions))
    return batch


def undo(store: Store, uid: str) -> int:
    """Take a decision back, so that its author's previous one holds. Repeating it does nothing."""
    return _undo(store, DecisionRow.uid == uid)


def undo_batch(store: Store, batch: str) -> int:
    return _undo(store, DecisionRow.batch == batch) if batch else 0


def undoing(connection: Connection, chosen: ColumnElement[bool]) -> list[Decision]:
    """The lines that take the chosen decisions back."""
    query = select(*COLUMNS).where(chosen, DecisionRow.undoes.is_(None)).order_by(DecisionRow.id)
    undone = (decision_from(*row) for row in connection.execute(query))
    return [Decision(d.a, d.b, None, d.author, undoes=d.uid) for d in undone]


def standing(store: Store, *languages: str) -> Mapping[Pair, Standing]:
    """The pairs that have a verdict: all, those of one language, or those between two."""
    cache = decision_cache(store)
    if len(languages) == 2:
        return cache.by_languages.get((min(languages), max(languages)), {})
    if not languages:
        return cache.standings
    parts = (part for both, part in cache.by_languages.items() if languages[0] in both)
    return {pair: standing for part in parts for pair, standing in part.items()}


def revision(store: Store) -> int:
    """The id of the latest decision, or 0."""
    with store.reading() as session:
        return session.scalar(select(func.max(DecisionRow.id))) or 0


def activity_since(store: Store, decision_id: int) -> list[Activity]:
    """The pairs of languages with later decisions, each in alphabetical order."""
    query = with_languages(func.count(), func.max(DecisionRow.id), func.max(DecisionRow.time))
    query = query.where(DecisionRow.id > decision_id).group_by(*query.selected_columns[:2])
    with store.reading() as session:
        return [Activity(*row) for row in session.execute(query)]


def recent(store: Store, author: str, *languages: str, limit: int = 10) -> list[Decision]:
    """The author's decisions that still hold, newest first."""
    cache, pairs = decision_cache(store), standing(store, *languages)
    own = (d for d in reversed(cache.log) if d.author == author and d.pair in pairs)
    return list(islice((d for d in own if d in in_force(cache.logs[d.pair])), limit))


def labels(store: Store, upto: int | None = None) -> list[Label]:
    """The verdicts to learn from, as they stood at decision `upto`: none unsure or disputed."""
    settled = {
        pair: standing.verdict
        for pair, standing in decision_cache(store, upto).standings.items()
        if standing.verdict and standing.verdict is not Verdict.UNSURE
    }
    found = words_by_id(store, {word for pair in settled for word in pair})
    return [Label(found[a], found[b], verdict) for (a, b), verdict in settled.items()]


def _row(decision: Decision) -> dict[str, object]:
    if decision.a == decision.b:
        raise KinwordError("A word cannot be paired with itself. Choose two words.")
    if not decision.author.strip():
        raise KinwordError("A decision needs its author. Give your name first.")
    a, b = decision.pair
    row = {name: getattr(decision, name) for name in _FIELDS} | {"a": a, "b": b}
    return row | {name: _as_a_cell(getattr(decision, name)) for name in TEXT_FIELDS if row[name]}


def _as_a_cell(text: str) -> str:
    """The text as it would come back from a table, so that an export loses nothing."""
    return "\n".join(text.strip().replace("\t", " ").splitlines())


def _undo(store: Store, chosen: ColumnElement[bool]) -> int:
    with store.reading() as session:
        lines = undoing(session.connection(), chosen)
    return record(store, lines)
