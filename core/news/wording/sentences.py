"""Sentences on one figure: growth ("Prices rose 2.4%") or a level ("GDP was 5 billion")."""

from collections.abc import Iterator, Sequence

from core.news.facts.fact import Fact
from core.news.facts.indicators import Basis, Figure, IndicatorKind
from core.news.wording.discourse import Clause, Discourse, FactGroup
from core.news.wording.language import rate_decimals, rounded
from core.news.wording.naming import is_flat


def tell_growth(group: FactGroup, discourse: Discourse, *, with_level: bool) -> Iterator[Clause]:
    figure, remarks, change = group.figure, group.remarks, group.change(Basis.PERIOD)
    level = figure.sources[-1]
    shown = (level,) if with_level and level.indicator.kind is IndicatorKind.LEVEL else ()
    text = discourse.remarked(_growth_opening(figure, shown, discourse), remarks)
    told = tuple(remarks)
    if change and change.other and not remarks and not shown and not _is_flat(change.other):
        move = discourse.names.move(change.other, with_span=_needs_span(change.other))
        when = discourse.names.when(change.other.period)
        text = discourse.say("growth.after", sentence=text, move=move, when=when)
        told, shown, change = (change,), (change.other,), None
        discourse.period = None
    yield Clause(text, told, (figure, *shown))
    if change and change.other:
        yield Clause(_before(figure, change.other, discourse), (change,), (change.other,))
    if comparisons := group.comparisons:
        others = tuple(fact.other for fact in comparisons if fact.other)
        is_direct = discourse.period is not None and not shown
        text = _compared_growth(others, discourse, is_direct=is_direct)
        yield Clause(text, tuple(comparisons), others)
        discourse.record_sentence(figure, areas=True)


def _growth_opening(figure: Figure, levels: Sequence[Figure], discourse: Discourse) -> str:
    names = discourse.names
    is_further = discourse.shares_subject(figure) and figure.row == discourse.row
    is_on_period = figure.indicator.basis is Basis.PERIOD
    slots = discourse.slots(figure, figure.value, always_when=is_on_period) | names.growth_base(
        figure
    )
    key = "flat" if _is_flat(figure) else "further" if is_further else "opening"
    if key == "further" and not discourse.has_pronoun(figure):
        key = "without_pronoun"
    text = discourse.say(f"growth.{key}", sized_move=names.move(figure, with_span=False), **slots)
    for level in levels:
        amount = names.language.amount(level.value, level.indicator)
        text = discourse.say(f"growth.{key}_level", sentence=text, amount=amount)
    discourse.record_sentence(figure, named=key != "without_pronoun")
    return text


def _before(figure: Figure, earlier: Figure, discourse: Discourse) -> str:
    # In a yearly series, "on the year" goes without saying.
    basis = Basis.YEAR if earlier.indicator.overlaps else Basis.PERIOD
    slots = discourse.slots(earlier, earlier.value)
    is_plain = basis is Basis.YEAR or not _needs_span(earlier)
    if _is_flat(earlier):
        key = f"before_flat.{basis}"
    elif discourse.has_pronoun(figure) and is_plain and discourse.turn % 2 == 0:
        key = f"before.{basis}"
    else:
        key = "followed"
    discourse.record_sentence(figure, named=key != "followed", periods=True)
    return discourse.say(f"growth.{key}", **slots | {"move": discourse.names.move(earlier)})


def _compared_growth(others: Sequence[Figure], discourse: Discourse, *, is_direct: bool) -> str:
    names = discourse.names
    moves = [names.move(other, with_span=not is_direct and other is others[0]) for other in others]
    if is_direct:
        items = [
            discourse.say("growth.compared_item", move=move, where=names.where(other))
            for other, move in zip(others, moves, strict=True)
        ]
        return discourse.say("growth.compared", figures=names.language.listed(items))
    when = discourse.when(others[0].period)
    text = discourse.say("growth.recorded", area=others[0].area.name, move=moves[0], when=when)
    for other, move in zip(others[1:], moves[1:], strict=True):
        text = discourse.say("growth.recorded_too", sentence=text, area=other.area.name, move=move)
    return text


def _is_flat(figure: Figure) -> bool:
    return is_flat(figure.value, figure.indicator)


def _needs_span(figure: Figure) -> bool:
    """Whether a bare "rise in May" would be taken for growth over another span than it is."""
    return figure.base_period != figure.period.previous


def tell_level(group: FactGroup, discourse: Discourse) -> Iterator[Clause]:
    figure, remarks, change = group.figure, group.remarks, group.change(Basis.PERIOD)
    if change and change.other:
        text = _changed(change, change.other, discourse, is_remarked=bool(remarks))
        told, stated = [change], [figure, change.other]
    else:
        text = discourse.say("standing.opening", **discourse.slots(figure, 0))
        told, stated = [], [figure]
    text = discourse.remarked(text, remarks, has_move=change is not None)
    discourse.record_sentence(figure)
    yield Clause(text, (*told, *remarks), tuple(stated))
    if (yearly := group.change(Basis.YEAR)) and yearly.other:
        yield Clause(_on_the_year(yearly, yearly.other, discourse), (yearly,), (yearly.other,))
        discourse.record_sentence(figure, periods=True)
    if comparisons := group.comparisons:
        others = tuple(fact.other for fact in comparisons if fact.other)
        yield Clause(_compared_levels(comparisons, others, discourse), tuple(comparisons), others)
        discourse.record_sentence(figure, areas=True)


def short_subject(figure: Figure, discourse: Discourse) -> str:
    return discourse.say("standing.short", noun=discourse.say(f"nouns.{figure.indicator.kind}"))


def _changed(change: Fact, earlier: Figure, discourse: Discourse, *, is_remarked: bool) -> str:
    figure, names = change.figure, discourse.names
    slots = discourse.slots(figure, change.difference, always_when=True)
    slots |= names.base(earlier.period) | _difference(change, earlier, discourse)
    if is_flat(change.difference, figure.indicator):
        return discourse.say("standing.flat", **slots)
    family = "rate" if figure.indicator.kind is IndicatorKind.RATE else "level"
    return discourse.say(f"{family}.{'remarked_change' if is_remarked else 'change'}", **slots)


def _difference(fact: Fact, other: Figure, discourse: Discourse) -> dict[str, str]:
    """Two levels that differ are never rounded to the same number."""
    language, indicator = discourse.names.language, other.indicator
    values = fact.figure.value, other.value
    look_alike = len({language.amount(value, indicator) for value in values}) == 1
    exact = look_alike and not is_flat(fact.difference, indicator)
    amount = language.amount(fact.figure.value, indicator, exact=exact)
    before = language.amount(other.value, indicator, exact=exact, with_unit=False)
    points = language.points(fact.difference, indicator)
    return {"amount": amount, "before": before, "points": points}


def _on_the_year(change: Fact, earlier: Figure, discourse: Discourse) -> str:
    figure = change.figure
    slots = discourse.names.slots(figure, change.difference)
    slots |= _difference(change, earlier, discourse)
    slots["subject"] = short_subject(figure, discourse)
    if figure.indicator.kind is not IndicatorKind.RATE or figure.indicator.is_inflation:
        slots["before"] = discourse.names.size(earlier)
        return discourse.say("level.year", **slots)
    flat = is_flat(change.difference, figure.indicator)
    return discourse.say("rate.year_flat" if flat else "rate.year", **slots)


def _compared_levels(facts: Sequence[Fact], others: Sequence[Figure], discourse: Discourse) -> str:
    names, fact, figure = discourse.names, facts[0], facts[0].figure
    own = {"subject": short_subject(figure, discourse), "when": discourse.when(figure.period)}
    if len(facts) == 1 and _adds_up(fact, others[0]):
        points = names.language.points(fact.difference, others[0].indicator)
        slots = names.slots(others[0], fact.difference) | own
        # The other phrase starts with "That", which must not point at a year-old figure.
        turn = 0 if own["when"] else discourse.turn
        return names.language.say("rate.gap", turn, points=points, focus=figure.area.name, **slots)
    items = [discourse.say("standing.compared_item", **names.slots(other, 0)) for other in others]
    return discourse.say("standing.compared", figures=names.language.listed(items), **own)


def _adds_up(fact: Fact, other: Figure) -> bool:
    """Whether the rounded gap in points equals the gap between the two rounded rates."""
    if other.indicator.kind is not IndicatorKind.RATE or is_flat(fact.difference, other.indicator):
        return False
    decimals = rate_decimals(other.indicator)
    gap = rounded(fact.figure.value, decimals) - rounded(other.value, decimals)
    return gap == rounded(fact.difference, decimals)
