"""Sentences that set the focus area beside others. Areas with the same figure share a clause."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.news.facts.fact import Fact, Rank
from core.news.facts.indicators import Figure, IndicatorKind
from core.news.wording.discourse import Clause, Discourse, FactGroup
from core.news.wording.language import rate_decimals, rounded
from core.news.wording.naming import is_flat

_MAX_NAMED = 3
"""The most areas that are named as being level with another."""


def tell_abroad(
    home: Sequence[FactGroup], elsewhere: Sequence[FactGroup], discourse: Discourse
) -> Iterator[Clause]:
    """The focus area's figures have been stated. Other areas' plain values join its comparisons."""
    for group in home:
        is_listed = {g: _is_plain(g, group) for g in elsewhere if group.comparisons}
        plain = [each.facts[0] for each in elsewhere if is_listed.get(each)]
        elsewhere = [each for each in elsewhere if not is_listed.get(each)]
        yield from _comparisons(group, plain, discourse)
    yield from _other_areas(elsewhere, discourse)


def _is_plain(other: FactGroup, own: FactGroup) -> bool:
    return other.figure == own.figure.of(other.figure.row) and not (other.rank or other.remark)


def _comparisons(group: FactGroup, plain: Sequence[Fact], discourse: Discourse) -> Iterator[Clause]:
    figure = group.figure
    if facts := [*group.comparisons, *plain]:
        others = tuple(fact.other or fact.figure for fact in facts)
        yield Clause(_compared(facts, others, discourse), tuple(facts), others)
        discourse.record_sentence(figure, areas=True)
    if rank := group.rank:
        yield Clause(_ranked(rank, discourse), (rank,), (figure, *_named_ties(rank)))
        discourse.record_sentence(figure, areas=True)


def _other_areas(groups: Sequence[FactGroup], discourse: Discourse) -> Iterator[Clause]:
    """Two areas share a sentence."""
    for start in range(0, len(groups), 2):
        first, *rest = [_elsewhere(group, discourse) for group in groups[start : start + 2]]
        for second in rest:
            text = discourse.say("words.joined", first=first.text, second=second.text)
            first = Clause(text, first.facts + second.facts, first.stated + second.stated)
        yield first


def _compared(facts: Sequence[Fact], others: Sequence[Figure], discourse: Discourse) -> str:
    names, figure = discourse.names, facts[0].figure
    slots = names.slots(others[0], facts[0].difference) | discourse.subject(figure)
    slots["when"] = discourse.when(figure.period)
    if len(facts) == 1 and _adds_up(facts[0], others[0]):
        points = names.language.points(facts[0].difference, figure.indicator)
        return discourse.say("abroad.gap", own=names.where(figure), points=points, **slots)
    alike = defaultdict(list)
    for other in others:
        alike[_value(other, discourse)].append(other)
    items = [
        discourse.say("abroad.item", value=value, where=names.where(*figures))
        for value, figures in alike.items()
    ]
    slots["figures"] = names.language.listed(items)
    if figure.indicator.is_growth:
        return discourse.say("abroad.growth", **slots, **names.growth_base(figure))
    return discourse.say("abroad.levels", **slots)


def _value(figure: Figure, discourse: Discourse) -> str:
    slots = discourse.names.slots(figure, figure.value)
    if not figure.indicator.is_growth:
        return slots["amount"]
    is_still = is_flat(figure.value, figure.indicator)
    return slots["flat"] if is_still else discourse.say("abroad.move", **slots)


def _adds_up(fact: Fact, other: Figure) -> bool:
    """Whether the rounded gap in points equals the gap between the two rounded rates."""
    is_rate = other.indicator.kind is IndicatorKind.RATE and not other.is_forecast
    if not is_rate or is_flat(fact.difference, other.indicator):
        return False
    decimals = rate_decimals(other.indicator)
    gap = rounded(fact.figure.value, decimals) - rounded(other.value, decimals)
    return gap == rounded(fact.difference, decimals)


def _ranked(rank: Fact, discourse: Discourse) -> str:
    """The focus area's place."""
    names, figure = discourse.names, rank.figure
    the, among = names.language.entry("words.the"), discourse.among(rank)
    slots = names.slots(figure, figure.value) | {"when": discourse.when(figure.period)}
    is_known, indicator = discourse.shares_subject(figure), figure.indicator
    if is_known or (indicator.is_growth and indicator.series.preposition == "in"):
        subject = "" if is_known else names.subject(indicator)
        remark = names.remark(rank, the=the, among=among, subject=subject)
        text = discourse.say("abroad.had", areas=figure.area.name, remark=remark, **slots)
    else:
        key = "ranked_growth" if figure.indicator.is_growth else "ranked_level"
        slots["remark"] = names.remark(rank, the=the, among=among, with_noun=False)
        slots["move"] = names.ranked_move(figure) if figure.indicator.is_growth else ""
        text = discourse.say(f"abroad.{key}", **slots)
    if tied := _named_ties(rank):
        return discourse.say("abroad.level_with", sentence=text, areas=names.areas(tied))
    return text


def _elsewhere(group: FactGroup, discourse: Discourse) -> Clause:
    names, figure, fact = discourse.names, group.figure, group.rank or group.remark
    holders = (figure, *_named_ties(fact)) if fact else (figure,)
    if fact and not discourse.shares_subject(figure) and group.rank:
        text = discourse.say(
            "abroad.at", sentence=_ranked(fact, discourse), size=names.size(figure)
        )
    elif fact and discourse.shares_subject(figure):
        the = names.language.entry("words.the" if group.rank else "words.its")
        among, when = discourse.among(fact), discourse.when(figure.period)
        remark = names.remark(fact, the=the, among=among, is_shared=len(holders) > 1)
        text = discourse.say("abroad.had", areas=names.areas(holders), remark=remark, when=when)
        text = discourse.say("abroad.at", sentence=text, size=names.size(figure))
    else:
        text = discourse.remarked(_value_elsewhere(figure, discourse), fact)
    discourse.record_sentence(figure, areas=True)
    return Clause(text, group.facts, holders)


def _value_elsewhere(figure: Figure, discourse: Discourse) -> str:
    names = discourse.names
    slots = names.slots(figure, figure.value) | {"when": discourse.when(figure.period)}
    if not figure.indicator.is_growth:
        return discourse.say("abroad.standing", **slots | discourse.subject(figure))
    if discourse.shares_subject(figure):
        return discourse.say("abroad.saw", **slots | {"move": names.move(figure)})
    key = "growth.flat" if is_flat(figure.value, figure.indicator) else "growth.opening"
    return discourse.say(key, **slots, **names.growth_base(figure))


def _named_ties(fact: Fact) -> tuple[Figure, ...]:
    tied = fact.detail.tied if isinstance(fact.detail, Rank) else ()
    return tied if len(tied) <= _MAX_NAMED else ()
