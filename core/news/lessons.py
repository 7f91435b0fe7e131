"""What editors and raters have shown about plans. A planner is fine-tuned on these."""

from dataclasses import dataclass

from core.news.brief import Brief
from core.news.ratings import Answers
from core.news.report import Report, Story


@dataclass(frozen=True, slots=True)
class PlansOffered:
    """What was on show when a draft was begun: each planner's plan for one brief."""

    version_id: int
    brief: Brief
    plans: dict[str, Story]


@dataclass(frozen=True, slots=True)
class DraftLesson:
    """A draft begun from `planner`'s plan. `revision` grows with each edit and each undo."""

    draft_id: int
    revision: int
    author: str
    planner: str
    offered: PlansOffered
    saved: Story


@dataclass(frozen=True, slots=True)
class RatingLesson:
    """A blind rating of a plan for `Brief(area)`. Planners with the same text each have one."""

    rating_id: int
    version_id: int
    rater: str
    area: str
    planner: str
    plan: Story
    answers: Answers


def fact_keys(report: Report) -> Story:
    """A rewritten sentence still tells its facts. A paragraph without any is left out."""
    told = (dict.fromkeys(key for s in each for key in s.facts) for each in report.paragraphs)
    return tuple(tuple(keys) for keys in told if keys)
