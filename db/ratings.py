"""Queries on ratings of reports."""

from dataclasses import asdict

from sqlalchemy import select
from sqlalchemy.dialects.sqlite import insert

from core.news.ratings import Answers, Rating
from db.models.ratings import RatingRow
from db.models.tables import VersionRow
from db.store import Store


def record(store: Store, version_id: int, rating: Rating) -> None:
    """A rater has one rating of a report. A later one replaces it."""
    key = {"rater": rating.rater, "area": rating.area, "planner": rating.planner}
    judged = {"text": rating.text, **asdict(rating.answers)}
    statement = insert(RatingRow).values(version_id=version_id, **key, **judged)
    with store.writing() as session:
        session.execute(
            statement.on_conflict_do_update(index_elements=["version_id", *key], set_=judged)
        )


def ratings(
    store: Store, *, table_id: int | None = None, version_id: int | None = None
) -> list[Rating]:
    """All ratings, or those of one table or one version, oldest first."""
    query = select(RatingRow).order_by(RatingRow.id)
    if version_id is not None:
        query = query.filter_by(version_id=version_id)
    if table_id is not None:
        query = query.join(VersionRow).where(VersionRow.table_id == table_id)
    with store.reading() as session:
        return [
            Rating(r.rater, r.area, r.planner, r.text, Answers(r.topical, r.coherent, r.useful))
            for r in session.scalars(query)
        ]
