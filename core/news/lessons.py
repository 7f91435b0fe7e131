"""What editors and raters have shown about plans. A planner is fine-tuned on these."""

from dataclasses import dataclass

from core.news.brief import Brief
from core.news.ratings import Answers
from core.news.report import Report, Story


@dataclass(frozen=True, slots=True)
class DraftOrigin:
    """What a draft was begun from, which gives its pool of facts again."""

    version_id: int
    brief: Brief


@dataclass(frozen=True, slots=True)
class StoredStory:
    """A story that an editor kept or a rater preferred, with what it takes to plan it again."""

    version_id: int
    brief: Brief
    story: Story


@dataclass(frozen=True, slots=True)
class RatingLesson:
    """A blind rating of a plan for `Brief(area)`. Planners with the same text each have one."""

    version_id: int
    rater: str
    area: str
    plan: Story
    answers: Answers


def fact_keys(report: Report) -> Story:
    """A rewritten sentence still tells its facts. A paragraph without any is left out."""
    told = (dict.fromkeys(key for s in each for key in s.facts) for each in report.paragraphs)
    return tuple(tuple(keys) for keys in told if keys)
