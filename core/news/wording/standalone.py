"""The facts with a sentence of their own: a total's parts, an election's places, and context."""

from core.news.facts.fact import (
    Expectation,
    Fact,
    LongerView,
    Outlook,
    PartMove,
    Peak,
    Shares,
    SinceBaseline,
    VoteResult,
)
from core.news.facts.indicators import PRECISION, Figure, IndicatorKind
from core.news.wording.discourse import Clause, Discourse
from core.news.wording.language import Phrasebook, rate_decimals, rounded
from core.news.wording.naming import is_flat, is_plural
from core.news.wording.parts import tell_part, tell_shares
from core.news.wording.sentences import difference


def tell_standalone(fact: Fact, discourse: Discourse) -> Clause:
    figure, others = fact.figure, [fact.other]
    parts = (*discourse.parts, fact) if isinstance(fact.detail, PartMove) else ()
    if isinstance(fact.detail, SinceBaseline):  # It may go on from the paragraph before.
        discourse.last = discourse.last or discourse.before
    match fact.detail:
        case PartMove() as part:
            text = tell_part(figure, part, discourse)
        case VoteResult() as result:
            text, others = _result(figure, result, discourse), [*result.tied, result.other]
        case Shares() as shares:
            text, others = tell_shares(shares, discourse), [shares.whole, *shares.parts]
        case Peak() as peak:
            text = _peak(peak, discourse)
        case LongerView() as view:
            text = _longer_view(fact, view, discourse)
        case SinceBaseline() as baseline:
            text = _baseline(fact, baseline, discourse)
        case Expectation(value):
            text = _expectation(figure, value, discourse)
        case Outlook() as outlook:
            text, others = _outlook(figure, outlook, discourse), [outlook.other, outlook.last]
        case _:
            raise ValueError(f"{fact.detail} has no sentence of its own")
    is_current = isinstance(fact.detail, VoteResult | Expectation)
    discourse.record_sentence(
        figure, areas=isinstance(fact.detail, PartMove | Shares), periods=not is_current
    )
    discourse.parts = parts
    if isinstance(fact.detail, Shares):  # "The figure" would now be taken for a share.
        discourse.last = discourse.before = None
    if not isinstance(fact.detail, Shares | SinceBaseline | Outlook):
        discourse.told.add(figure)
    stated = others if isinstance(fact.detail, Peak) else [figure, *others]
    return Clause(text, (fact,), tuple(filter(None, stated)))


def placing(result: VoteResult, language: Phrasebook) -> str:
    ordinal = language.ordinal(result.place)
    return language.say("remarks.joint", superlative=ordinal) if result.tied else ordinal


def _peak(peak: Peak, discourse: Discourse) -> str:
    names, top = discourse.names, peak.other
    slots = names.slots(top, 0) | discourse.subject(top) | {"where": discourse.where(top)}
    slots["when"] = names.when(top.period, with_year=True)
    return discourse.say("context.peak", **slots, since=names.language.period(peak.since.period))


def _result(figure: Figure, result: VoteResult, discourse: Discourse) -> str:
    names, before = discourse.names, result.other
    change = round(figure.value - before.value, PRECISION) if before else 0
    slots = discourse.slots(figure, change) | {"ordinal": placing(result, names.language)}
    parties = [each.indicator.series.part for each in (figure, *result.tied)]
    key = "election.first" if result.place == 1 else "election.placed"
    text = discourse.say(key, parties=names.language.listed(parties), **slots)
    if result.tied:
        return discourse.say("election.each", sentence=text)
    if not before:
        return text
    slots |= names.base(before.period) | {"points": names.change(figure, before)}
    key = "election.flat" if is_flat(change, figure.indicator) else "election.change"
    return discourse.say(key, sentence=text, **slots)


def _longer_view(fact: Fact, view: LongerView, discourse: Discourse) -> str:
    names, figure = discourse.names, fact.figure
    move = fact.difference if view.growth is None else view.growth
    is_rate = figure.indicator.kind is IndicatorKind.RATE
    if not rounded(move, 1) or (view.growth is None and not is_rate):
        return _baseline(fact, view, discourse)
    slots = names.slots(figure, move) | difference(figure, view.other, discourse)
    slots |= discourse.subject(figure) | {"where": discourse.where(figure)}
    size = discourse.say("numbers.per_cent", number=names.language.number(abs(move), 1))
    text = discourse.say(
        "context.longer",
        **slots | {"size": slots["points"] if is_rate else size},
        years=discourse.say(f"context.years.{view.years}"),
        period=names.language.period(figure.period),
    )
    if figure.indicator.kind is IndicatorKind.INDEX:
        return text
    return discourse.say("context.longer_from", sentence=text, before=names.size(view.other))


def _baseline(fact: Fact, baseline: SinceBaseline, discourse: Discourse) -> str:
    names, figure, then = discourse.names, fact.figure, baseline.other
    move = fact.difference if baseline.growth is None else baseline.growth
    slots = names.slots(figure, move) | difference(figure, then, discourse)
    slots |= names.base(then.period) | discourse.subject(figure)
    slots["where"] = discourse.where(figure)
    if figure.indicator.is_growth:
        return discourse.say("context.baseline_move", **slots | {"move": names.move(then)})
    if baseline.growth is None and figure.indicator.kind is not IndicatorKind.RATE:
        slots |= {"was": names.slots(then, 0)["was"]} | discourse.subject(then)
        return discourse.say("context.baseline_level", **slots | {"before": names.size(then)})
    slots["when"] = discourse.when(figure.period)
    if baseline.growth is None:
        key = "flat" if is_flat(move, figure.indicator) else "points"
    else:
        key = "growth" if rounded(move, 1) else "flat"
        slots["size"] = discourse.say(
            "numbers.per_cent", number=names.language.number(abs(move), 1)
        )
    return discourse.say(f"context.baseline_{key}", **slots)


def _expectation(figure: Figure, expected: float, discourse: Discourse) -> str:
    """A figure that reads the same as the expected one, once rounded, was as expected."""
    names, indicator = discourse.names, figure.indicator
    slots = names.slots(figure, figure.value - expected) | {"when": discourse.when(figure.period)}
    amount = names.language.amount(expected, indicator)
    if indicator.in_per_cent and rounded(expected, rate_decimals(indicator)) != rounded(
        expected, 2
    ):
        amount = discourse.say(
            "numbers.per_cent", number=names.language.number(expected, 2, trimmed=True)
        )
    key = "nouns.change" if indicator.is_growth else f"nouns.{indicator.kind}"
    noun = discourse.say(key, adjective=names.adjective(figure))
    key = "as_expected" if amount == slots["amount"] else "expected"
    return discourse.say(f"context.{key}", **slots | {"noun": noun, "amount": amount})


def _outlook(figure: Figure, outlook: Outlook, discourse: Discourse) -> str:
    names, first, last = discourse.names, outlook.other, outlook.last
    is_growth = figure.indicator.is_growth
    move = first.value if is_growth else round(first.value - figure.value, PRECISION)
    slots = names.slots(first, move) | {"where": discourse.where(figure)}
    slots |= names.growth_base(first) if is_growth else names.base(figure.period)
    if not is_plural(figure.indicator) and (short := discourse.subject(figure)):
        slots["subject"] = short["subject"]
    shape = "growth" if is_growth else "level"
    key = "flat" if is_flat(move, figure.indicator) else shape
    text = discourse.say(f"context.outlook_{key}", **slots)
    if not last:
        return text
    slots = names.slots(last, last.value) | ({"move": names.move(last)} if is_growth else {})
    return discourse.say(f"context.then_{shape}", sentence=text, **slots)
