"""Why a plan tells each fact of the pool, or leaves it out, in a short sentence."""

import math

from core.news.facts.fact import Fact
from core.news.planners.neural import rules
from core.news.planners.plan import Choice, FactRole, Plan
from core.news.planners.pool import angle_of, repeats, tells

_ROLES = {
    FactRole.NUCLEUS: "The outline opens a paragraph with it.",
    FactRole.BACKGROUND: "The outline always gives it with the paragraph's first fact.",
    FactRole.PINNED: "You pinned it.",
}


def why_told(choice: Choice, plan: Plan) -> str:
    fact = choice.fact
    if not plan.probabilities or choice.role is FactRole.PINNED:
        return _ROLES.get(choice.role, f"It had the best score left, {choice.score:.2f}.")
    if fact in rules.asked_for(plan.outline):
        return "Every plan gives forecasts, and what your options ask for."
    if choice.role is FactRole.BACKGROUND:
        return "The next fact needs it."
    place, angle = "to come next", angle_of(fact, plan.outline.lead)
    if choice.role is FactRole.NUCLEUS:
        place = "to lead" if choice is plan.paragraphs[0][0] else f"to open a paragraph on {angle}"
    return f"Chosen {place}, with a probability of {plan.probabilities[fact.id]:.0%}."


def why_left_out(fact: Fact, plan: Plan) -> str:
    outline, told = plan.outline, [choice.fact for choice in plan.choices.values()]
    if not (candidate := outline.pool.get(fact.id)):
        return "It is not among the facts for these options."
    if any(tells(each, fact) for each in told):
        return "Another sentence gives this figure."
    clashes = rules.clashes if plan.probabilities else repeats
    if any(clashes(candidate, each) for each in told):
        return "It would repeat a figure, or add a second superlative."
    if not plan.probabilities:
        if any(candidate in section.facts for section in outline.sections):
            return "Its paragraph ended first: it was full, or no score left was high enough."
        return "The outline has no place for it."
    if (first := rules.comes_after(fact, outline.pool)) and first.fact not in told:
        return "It can only follow a fact that is left out."
    bound = math.ceil(100 * plan.probabilities[fact.id]) or 1
    return f"Its probability of coming next was never over {bound}%."
