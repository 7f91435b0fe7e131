"""Sentences on one figure: growth ("Prices rose 2.4%") or a level ("GDP was 5 billion")."""

from collections.abc import Iterator

from core.news.facts.fact import Change, Fact
from core.news.facts.indicators import PRECISION, Basis, Figure, IndicatorKind
from core.news.wording.discourse import Clause, Discourse, FactGroup
from core.news.wording.naming import is_flat, is_tiny_change_in_heads
from core.tables.labels.phrases import looks_plural


def tell_growth(group: FactGroup, discourse: Discourse, *, with_level: bool) -> Iterator[Clause]:
    """The group's remark may be on the level, which the sentence then ends on."""
    figure, remark, change = group.figure, group.remark, next(iter(group.changes), None)
    level = figure.sources[-1]
    shown = (level,) if with_level and level.indicator.kind is IndicatorKind.LEVEL else ()
    text = discourse.remarked(_growth_opening(figure, discourse, with_level=bool(shown)), remark)
    told = (remark,) if remark else ()
    if change and change.other and not remark and not shown and not _is_flat(change.other):
        move = discourse.names.move(change.other, with_span=_needs_span(change.other))
        when = discourse.names.when(change.other.period)
        text = discourse.say("growth.after", sentence=text, move=move, when=when)
        told, shown, change = (change,), (change.other,), None
        discourse.period = None
    yield Clause(text, told, (figure, *shown))
    if change and change.other:
        yield Clause(_before(figure, change.other, discourse), (change,), (change.other,))


def _growth_opening(figure: Figure, discourse: Discourse, *, with_level: bool) -> str:
    """A count or an amount has its change as a number too."""
    names, level, turn = discourse.names, figure.sources[-1], discourse.turn
    is_further = discourse.shares_subject(figure) and figure.row == discourse.row
    is_on_period = figure.indicator.basis is Basis.PERIOD
    slots = discourse.slots(figure, figure.value, always_when=is_on_period)
    slots |= names.growth_base(figure)
    is_named = discourse.has_pronoun(figure) or looks_plural(slots["subject"])
    is_number_only = is_tiny_change_in_heads(figure)
    key = (
        "flat"
        if _is_flat(figure) and not is_number_only
        else "further"
        if is_further
        else "opening"
    )
    is_level = level.indicator.kind is IndicatorKind.LEVEL
    if is_level and level.indicator.scales_with_area:
        phrase = "headline.counted" if is_number_only else "growth.counted"
        change, turn = names.change(level, figure.sources[0]), 0
        slots["size"] = discourse.say(phrase, change=change, size=slots["size"])
    text = names.language.say(f"growth.{key}", turn, **slots)
    if with_level:
        amount = names.language.amount(level.value, level.indicator)
        text = names.language.say(f"growth.{key}_level", turn, sentence=text, amount=amount)
    discourse.record_sentence(figure, named=is_named)
    return text


def _before(figure: Figure, earlier: Figure, discourse: Discourse) -> str:
    # In a yearly series, "on the year" goes without saying.
    basis = Basis.YEAR if earlier.indicator.overlaps else Basis.PERIOD
    slots = discourse.slots(earlier, earlier.value)
    is_plain = basis is Basis.YEAR or not _needs_span(earlier)
    if _is_flat(earlier) and is_plain:
        key = f"before_flat.{basis}"
    elif discourse.has_pronoun(figure) and is_plain and discourse.turn % 2 == 0:
        key = f"before.{basis}"
    else:
        key = "followed"
    discourse.record_sentence(figure, named=key != "followed", periods=True)
    return discourse.say(f"growth.{key}", **slots | {"move": discourse.names.move(earlier)})


def _is_flat(figure: Figure) -> bool:
    return is_flat(figure.value, figure.indicator)


def _needs_span(figure: Figure) -> bool:
    """Whether a bare "rise in May" would be taken for growth over another span than it is."""
    return figure.base_period != figure.period.previous


def tell_level(group: FactGroup, discourse: Discourse) -> Iterator[Clause]:
    figure, remark, changes = group.figure, group.remark, group.changes
    if changes:
        text = _changed(changes[0], discourse, is_remarked=bool(remark))
    else:
        text = discourse.say("standing.opening", **discourse.slots(figure, 0))
    text = discourse.remarked(text, remark, has_move=bool(changes))
    discourse.record_sentence(figure)
    told = (*changes[:1], *filter(None, [remark]))
    yield Clause(text, told, (figure, *(fact.other for fact in changes[:1] if fact.other)))
    for yearly in changes[1:]:
        if yearly.other:
            yield Clause(_on_the_year(yearly, yearly.other, discourse), (yearly,), (yearly.other,))
            discourse.record_sentence(figure, periods=True)


def _changed(change: Fact, discourse: Discourse, *, is_remarked: bool) -> str:
    figure, detail = change.figure, change.detail
    assert isinstance(detail, Change)
    slots = discourse.slots(figure, change.difference, always_when=True)
    slots |= discourse.names.change_base(detail) | difference(figure, detail.other, discourse)
    if is_flat(change.difference, figure.indicator):
        return discourse.say("standing.flat", **slots)
    family = "rate" if figure.indicator.kind is IndicatorKind.RATE else "level"
    return discourse.say(f"{family}.{'remarked_change' if is_remarked else 'change'}", **slots)


def difference(figure: Figure, other: Figure, discourse: Discourse) -> dict[str, str]:
    """Slots for two figures and their gap. Two levels that differ are never rounded alike."""
    language, indicator = discourse.names.language, other.indicator
    gap = round(figure.value - other.value, PRECISION)
    look_alike = len({language.amount(each.value, indicator) for each in (figure, other)}) == 1
    exact = look_alike and not is_flat(gap, indicator)
    amount = language.amount(figure.value, indicator, exact=exact)
    before = language.amount(other.value, indicator, exact=exact, with_unit=False)
    return {"amount": amount, "before": before, "points": language.points(gap, indicator)}


def _on_the_year(change: Fact, earlier: Figure, discourse: Discourse) -> str:
    figure = change.figure
    slots = discourse.names.slots(figure, change.difference)
    slots |= difference(figure, earlier, discourse) | discourse.subject(figure)
    if figure.indicator.kind is not IndicatorKind.RATE or figure.indicator.is_inflation:
        slots["before"] = discourse.names.size(earlier)
        slots["was"] = discourse.names.slots(earlier, 0, slots["subject"])["was"]
        return discourse.say("level.year", **slots)
    flat = is_flat(change.difference, figure.indicator)
    return discourse.say("rate.year_flat" if flat else "rate.year", **slots)
