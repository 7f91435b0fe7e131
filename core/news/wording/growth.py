"""Sentences on growth, where the verb gives the sign: "Health prices rose 2.4% in March"."""

from collections.abc import Iterator, Sequence

from core.news.facts.indicators import Basis, Figure, Kind
from core.news.wording.discourse import Clause, Discourse, Story
from core.news.wording.naming import is_flat


def tell_growth(story: Story, discourse: Discourse, *, with_level: bool) -> Iterator[Clause]:
    figure, remarks, change = story.figure, story.remarks, story.change(Basis.PERIOD)
    level = figure.sources[-1]
    shown = (level,) if with_level and level.indicator.kind is Kind.LEVEL else ()
    text = discourse.remarked(_opening(figure, shown, discourse), remarks)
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
    if comparisons := story.comparisons:
        others = tuple(fact.other for fact in comparisons if fact.other)
        is_direct = discourse.period is not None and not shown
        yield Clause(_compared(others, discourse, is_direct=is_direct), tuple(comparisons), others)
        discourse.heard(figure, areas=True)


def _opening(figure: Figure, levels: Sequence[Figure], discourse: Discourse) -> str:
    names = discourse.names
    is_further = discourse.shares_subject(figure) and figure.row == discourse.row
    slots = discourse.slots(
        figure, figure.value, always_when=figure.indicator.basis is Basis.PERIOD
    )
    slots |= names.growth_base(figure)
    key = "flat" if _is_flat(figure) else "further" if is_further else "opening"
    if key == "further" and not discourse.has_pronoun(figure):
        key = "without_pronoun"
    text = discourse.say(f"growth.{key}", sized_move=names.move(figure, with_span=False), **slots)
    for level in levels:
        amount = names.language.amount(level.value, level.indicator)
        text = discourse.say(f"growth.{key}_level", sentence=text, amount=amount)
    discourse.heard(figure, named=key != "without_pronoun")
    return text


def _before(figure: Figure, earlier: Figure, discourse: Discourse) -> str:
    basis, slots = _basis(earlier), discourse.slots(earlier, earlier.value)
    is_plain = basis is Basis.YEAR or not _needs_span(earlier)
    if _is_flat(earlier):
        key = f"before_flat.{basis}"
    elif discourse.has_pronoun(figure) and is_plain and discourse.turn % 2 == 0:
        key = f"before.{basis}"
    else:
        key = "followed"
    discourse.heard(figure, named=key != "followed", periods=True)
    return discourse.say(f"growth.{key}", **slots | {"move": discourse.names.move(earlier)})


def _compared(others: Sequence[Figure], discourse: Discourse, *, is_direct: bool) -> str:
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


def _basis(figure: Figure) -> Basis:
    """In a yearly series, "on the year" goes without saying."""
    return Basis.YEAR if figure.indicator.overlaps else Basis.PERIOD


def _needs_span(figure: Figure) -> bool:
    """Whether a bare "rise in May" would be taken for growth over another span than it is."""
    return figure.base_period != figure.period.previous
