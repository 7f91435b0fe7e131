"""The stories that the planner learns from: drafts as they were saved, and the best-rated plans."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.lessons import RatingLesson, StoredStory
from core.news.planners.neural.fine_tuning import KeptStory
from core.news.report import Story
from db.news.drafts import draft_lessons
from db.news.ratings import rating_lessons
from db.store import Store
from kinword.news.reports import outline_of
from kinword.tables.editions import load_version

_MOST_DRAFTS, _MOST_RATED = 45, 15
"""Only the newest are used, which bounds a run's time and lets a taste change."""


def stored_stories(store: Store) -> list[StoredStory]:
    """A draft that was never edited still says which planner's plan was chosen."""
    rated = list(_best_rated(rating_lessons(store)))
    return [*rated[-_MOST_RATED:], *draft_lessons(store)[-_MOST_DRAFTS:]]


def kept_stories(store: Store) -> list[KeptStory]:
    """A story is left out if its table no longer gives most of its facts."""
    found = []
    for each in sorted(stored_stories(store), key=lambda s: s.version_id):
        with suppress(KinwordError):
            outline = outline_of(load_version(store, each.version_id), each.brief)
            found.append(KeptStory(outline, each.story))
    return [each for each in found if each.is_usable]


def _best_rated(ratings: Sequence[RatingLesson]) -> Iterator[StoredStory]:
    """For each rater and area, the plan that was rated above every other."""
    rounds: dict[tuple[int, str, str], dict[Story, int]] = defaultdict(dict)
    for each in ratings:
        rounds[each.version_id, each.area, each.rater][each.plan] = sum(astuple(each.answers))
    for (version_id, area, _), scores in rounds.items():
        best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
        if others and scores[best] > scores[others[0]]:
            yield StoredStory(version_id, Brief(area or None), best)
