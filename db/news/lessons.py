"""Whether there is anything new for the planner to learn."""

from sqlalchemy import func, select

from db.news.drafts import DraftRow
from db.news.ratings import RatingRow
from db.store import Store


def revision(store: Store) -> tuple[int, ...]:
    """It changes with any lesson, and is all zero without one. The worker asks every second."""
    drafts = select(func.total(DraftRow.id), func.total(DraftRow.revision))
    drafts = drafts.where(DraftRow.removed_by.is_(None), DraftRow.offered.is_not(None))
    ratings = select(func.total(RatingRow.id), func.total(RatingRow.useful))
    ratings = ratings.where(RatingRow.plan.is_not(None), RatingRow.version_id.is_not(None))
    with store.reading() as session:
        return tuple(int(n) for query in (drafts, ratings) for n in session.execute(query).one())
