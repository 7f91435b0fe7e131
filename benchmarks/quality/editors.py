from itertools import pairwise

from rapidfuzz.distance import LCSseq

from core.news.planners.plan import Plan, Story, arranged
from core.news.planners.pool import tells


def edits(offered: Plan, wanted: Story) -> int:
    """The facts to drop, add or move, and the paragraph breaks to make or undo between the rest."""
    plans = offered, arranged(offered.outline, wanted, "editor")
    before, after = map(_paragraph_numbers, plans)
    common = [key for key in after if key in before]
    moves = len(common) - LCSseq.similarity([key for key in before if key in after], common)
    pairs = pairwise(common)
    breaks = sum((before[a] == before[b]) != (after[a] == after[b]) for a, b in pairs)
    return len(before.keys() ^ after.keys()) + moves + breaks


def _paragraph_numbers(plan: Plan) -> dict[str, int]:
    """By key. Any fact about a figure states it, so its plain value is then no edit of its own."""
    numbers = {}
    for number, paragraph in enumerate(plan.paragraphs):
        facts = [choice.fact for choice in paragraph]
        own = (f for f in facts if not any(o != f and tells(o, f) for o in facts))
        numbers |= {fact.id: number for fact in own}
    return numbers
