"""The cards that each reviewer holds, so that two at work at once are shown different pairs."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from core.cognates.decisions import Pair, pair_of
from db.models.base import now
from db.models.decisions import ClaimRow
from db.store import Store

CLAIM_LIFE = timedelta(minutes=10)


def claim(
    store: Store, reviewer: str, pairs: Sequence[Pair], *, life: timedelta = CLAIM_LIFE
) -> list[Pair]:
    """Take or renew the pairs that nobody else holds, and return them as they were given."""
    with store.writing() as session:
        session.execute(delete(ClaimRow).where(ClaimRow.expires_at <= now()))
        taken = _held_by_others(session, reviewer)
        granted = [pair for pair in pairs if pair_of(*pair) not in taken]
        if granted:
            holder = {"reviewer": reviewer, "expires_at": now() + life}
            session.connection().execute(
                insert(ClaimRow).values(holder).on_conflict_do_update(set_=holder),
                [{"a": min(pair), "b": max(pair)} for pair in granted],
            )
    return granted


def claimed_by_others(store: Store, reviewer: str) -> set[Pair]:
    with store.reading() as session:
        return _held_by_others(session, reviewer)


def release(store: Store, reviewer: str) -> None:
    with store.writing() as session:
        session.execute(delete(ClaimRow).where(ClaimRow.reviewer == reviewer))


def _held_by_others(session: Session, reviewer: str) -> set[Pair]:
    held = select(ClaimRow.a, ClaimRow.b).where(
        ClaimRow.reviewer != reviewer, ClaimRow.expires_at > now()
    )
    return {(a, b) for a, b in session.execute(held)}
