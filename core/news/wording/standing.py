"""Sentences on rates, levels and indexes, which stand at a value: "The rate rose to 7.4%"."""

from collections.abc import Iterator, Sequence

from core.news.facts.fact import Fact
from core.news.facts.indicators import Basis, Figure, Kind
from core.news.wording.discourse import Clause, Discourse, Story
from core.news.wording.language import rate_decimals, rounded
from core.news.wording.naming import is_flat


def tell_standing(story: Story, discourse: Discourse) -> Iterator[Clause]:
    figure, remarks, change = story.figure, story.remarks, story.change(Basis.PERIOD)
    if change and change.other:
        text = _changed(change, change.other, discourse, is_remarked=bool(remarks))
        told, stated = [change], [figure, change.other]
    else:
        text = discourse.say("standing.opening", **discourse.slots(figure, 0))
        told, stated = [], [figure]
    text = discourse.remarked(text, remarks, has_move=change is not None)
    discourse.heard(figure)
    yield Clause(text, (*told, *remarks), tuple(stated))
    if (yearly := story.change(Basis.YEAR)) and yearly.other:
        yield Clause(_on_the_year(yearly, yearly.other, discourse), (yearly,), (yearly.other,))
        discourse.heard(figure, periods=True)
    if comparisons := story.comparisons:
        others = tuple(fact.other for fact in comparisons if fact.other)
        yield Clause(_compared(comparisons, others, discourse), tuple(comparisons), others)
        discourse.heard(figure, areas=True)


def short_subject(figure: Figure, discourse: Discourse) -> str:
    return discourse.say("standing.short", noun=discourse.say(f"nouns.{figure.indicator.kind}"))


def _changed(change: Fact, earlier: Figure, discourse: Discourse, *, is_remarked: bool) -> str:
    figure, names = change.figure, discourse.names
    slots = discourse.slots(figure, change.difference, always_when=True)
    slots |= names.base(earlier.period) | _difference(change, earlier, discourse)
    if is_flat(change.difference, figure.indicator):
        return discourse.say("standing.flat", **slots)
    family = "rate" if figure.indicator.kind is Kind.RATE else "level"
    return discourse.say(f"{family}.{'remarked_change' if is_remarked else 'change'}", **slots)


def _difference(fact: Fact, other: Figure, discourse: Discourse) -> dict[str, str]:
    """Two levels that differ are never rounded to the same number."""
    language, indicator = discourse.names.language, other.indicator
    values = fact.figure.value, other.value
    look_alike = len({language.amount(value, indicator) for value in values}) == 1
    exact = look_alike and not is_flat(fact.difference, indicator)
    amount = language.amount(fact.figure.value, indicator, exact=exact)
    before = language.amount(other.value, indicator, exact=exact, with_unit=False)
    return {
        "amount": amount,
        "before": before,
        "points": language.points(fact.difference, indicator),
    }


def _on_the_year(change: Fact, earlier: Figure, discourse: Discourse) -> str:
    figure = change.figure
    slots = discourse.names.slots(figure, change.difference)
    slots |= _difference(change, earlier, discourse)
    slots["subject"] = short_subject(figure, discourse)
    if figure.indicator.kind is not Kind.RATE or figure.indicator.is_inflation:
        slots["before"] = discourse.names.size(earlier)
        return discourse.say("level.year", **slots)
    flat = is_flat(change.difference, figure.indicator)
    return discourse.say("rate.year_flat" if flat else "rate.year", **slots)


def _compared(facts: Sequence[Fact], others: Sequence[Figure], discourse: Discourse) -> str:
    names, fact = discourse.names, facts[0]
    own = {
        "subject": short_subject(fact.figure, discourse),
        "when": discourse.when(fact.figure.period),
    }
    if len(facts) == 1 and _adds_up(fact, others[0]):
        points = names.language.points(fact.difference, others[0].indicator)
        slots = names.slots(others[0], fact.difference) | own
        # The other phrase starts with "That", which must not point at a year-old figure.
        turn = 0 if own["when"] else discourse.turn
        focus = fact.figure.area.name
        return names.language.say("rate.gap", turn, points=points, focus=focus, **slots)
    items = [discourse.say("standing.compared_item", **names.slots(other, 0)) for other in others]
    return discourse.say("standing.compared", figures=names.language.listed(items), **own)


def _adds_up(fact: Fact, other: Figure) -> bool:
    """Whether there is a gap in points that readers would also get from the rounded rates."""
    if other.indicator.kind is not Kind.RATE or is_flat(fact.difference, other.indicator):
        return False
    decimals = rate_decimals(other.indicator)
    gap = rounded(fact.figure.value, decimals) - rounded(other.value, decimals)
    return gap == rounded(fact.difference, decimals)
