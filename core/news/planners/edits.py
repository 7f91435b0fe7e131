"""How far a plan is from the story that an editor wants."""

from itertools import pairwise

from rapidfuzz.distance import LCSseq

from core.news.differences import is_implied
from core.news.planners.plan import Plan, arranged
from core.news.report import Story


def edits(offered: Plan, wanted: Story) -> int:
    """The facts to drop, add or move, and the paragraph breaks to make or undo between the rest."""
    before, after = map(_paragraph_numbers, (offered, arranged(offered.outline, wanted, "editor")))
    common = [key for key in after if key in before]
    moves = len(common) - LCSseq.similarity([key for key in before if key in after], common)
    breaks = sum((before[a] == before[b]) != (after[a] == after[b]) for a, b in pairwise(common))
    return len(before.keys() ^ after.keys()) + moves + breaks


def _paragraph_numbers(plan: Plan) -> dict[str, int]:
    """By key. A value that another fact states anyway is no edit of its own."""
    numbers: dict[str, int] = {}
    for number, paragraph in enumerate(plan.paragraphs):
        facts = [choice.fact for choice in paragraph]
        numbers |= {fact.id: number for fact in facts if not is_implied(fact, facts)}
    return numbers
