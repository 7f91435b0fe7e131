"""Sentences on the parts of a total, and what moved it. Their frames fit any name."""

from collections.abc import Sequence

from core.news.facts.fact import Fact, PartMove, Shares
from core.news.facts.indicators import Figure
from core.news.wording.discourse import Discourse
from core.news.wording.sentences import difference
from core.tables.labels.categories import breakdown_name, standing_alone, with_part
from core.tables.labels.english import content_words

_FEW_WORDS = 3
"""A subject with more words than this, beside its part's name, is shortened as its whole's is."""


def tell_part(figure: Figure, part: PartMove, discourse: Discourse) -> str:
    names, role = discourse.names, _role(figure, part, discourse.parts)
    move = figure.value - part.other.value if part.other else figure.value
    slots = names.slots(figure, move) | {"whole": _whole(part, discourse)}
    if part.other:
        slots |= difference(figure, part.other, discourse)
        slots["change"] = names.change(figure, part.other)
    shape = "growth" if not part.other else "rate" if figure.indicator.basis else "level"
    if part.contribution is None:
        slots["subject"] = _subject(figure, part, discourse, is_rate=shape == "rate")
        clause = discourse.say(f"parts.{shape}", **slots)
        text = discourse.say(f"parts.{role}_beside", clause=clause, **slots)
    else:
        text = _contribution(figure, part, role, slots["whole"], discourse)
        key = f"weighted_{shape}" if part.is_weighted else "sum"
        effect = _effect(part.contribution, discourse) if part.is_weighted else ""
        text = discourse.say(f"parts.{key}", sentence=text, effect=effect, **slots)
    return _in_its_breakdown(text, figure, part, discourse)


def tell_shares(shares: Shares, discourse: Discourse) -> str:
    names, whole, say = discourse.names, shares.whole, discourse.say

    def slots(part: Figure) -> dict[str, str]:
        number = names.language.number(100 * part.value / whole.value, 1)
        series = part.indicator.series
        name = part.area.name if shares.are_areas else standing_alone(series.part or series.subject)
        return {"part": name, "share": say("numbers.per_cent", number=number)}

    first, *rest = map(slots, shares.parts)
    subject = whole.indicator.series.subject.removeprefix(names.language.entry("shares.count"))
    where, when = discourse.where(whole), discourse.when(whole.period)
    text = say("shares.first", subject=subject, where=where, when=when, **first)
    others = [say("shares.other", **each) for each in rest]
    return say("shares.more", sentence=text, others=names.language.listed(others)) if rest else text


def _whole(part: PartMove, discourse: Discourse) -> str:
    """The total's move. Its subject goes without saying if the last sentence was on it."""
    names, whole, last = discourse.names, part.whole, discourse.last or discourse.before
    move = names.move_noun(whole, part.direction, with_span=whole.indicator.is_growth)
    subject = names.subject(whole.indicator)
    if not last or last.row != whole.row or names.subject(last.indicator) != subject:
        return discourse.say("parts.whole", move=move, subject=subject)
    return discourse.say("parts.known_whole" if " " in move else "parts.latest_whole", move=move)


def _subject(figure: Figure, part: PartMove, discourse: Discourse, *, is_rate: bool) -> str:
    series = figure.indicator.series
    is_short = len(series.subject.split()) - len(series.part.split()) <= _FEW_WORDS
    if is_short or is_rate or not series.part:
        return series.subject
    return with_part(discourse.names.short(part.whole.indicator), series.part)


def _contribution(
    figure: Figure, part: PartMove, role: str, whole: str, discourse: Discourse
) -> str:
    """Of only two parts, neither is called the largest or the second-largest."""
    say, series = discourse.say, figure.indicator.series
    name = standing_alone(series.part or series.subject)
    parts = figure.indicator.table.parts_of(part.whole.indicator.series)
    if sum(each.breakdown == series.breakdown for each in parts) == 2 and not part.is_joint:
        key = "offset" if part.is_offset else "first" if part.place == 1 else "next"
        key = key if key == "first" or not role.startswith(("first", "lone")) else f"lone_{key}"
        return say(f"parts.pair.{key}", whole=whole, part=name)
    before = discourse.parts[-1].detail if role in ("next", "further") else None
    if part.is_joint and isinstance(before, PartMove) and before.place == part.place:
        return say("parts.equal", part=name)
    largest = say("remarks.largest")
    if part.place > 1:
        ordinal = discourse.names.language.ordinal(part.place)
        largest = say("remarks.placed", ordinal=ordinal, superlative=largest)
    largest = say("remarks.joint", superlative=largest) if part.is_joint else largest
    return say(f"parts.{role}", largest=largest, whole=whole, part=name)


def _effect(contribution: float, discourse: Discourse) -> str:
    number = discourse.names.language.number(abs(contribution), 1, trimmed=True)
    points = discourse.say("numbers.point" if number == "1" else "numbers.points", number=number)
    return discourse.say(f"parts.effect.{'up' if contribution > 0 else 'down'}", points=points)


def _in_its_breakdown(sentence: str, figure: Figure, part: PartMove, discourse: Discourse) -> str:
    """Two breakdowns each have a largest part, which would read as a contradiction."""
    series = figure.indicator.series
    before, discourse.breakdown = discourse.breakdown, series.breakdown
    is_opening = before is None and part.contribution is not None and not part.is_weighted
    is_opening &= content_words(series.breakdown).isdisjoint(content_words(series.part))
    if before == series.breakdown or not (before or is_opening):
        return sentence
    if name := breakdown_name(series.breakdown):
        return discourse.say("parts.breakdown", breakdown=name, sentence=sentence)
    return discourse.say("parts.other_breakdown", sentence=sentence) if before else sentence


def _role(figure: Figure, part: PartMove, before: Sequence[Fact]) -> str:
    """A part names the total's move unless it follows a driver of the same breakdown."""
    breakdown, drivers = figure.indicator.series.breakdown, 0
    for fact in before:
        is_driver = fact.figure.indicator.series.breakdown == breakdown and not fact.is_offset
        drivers = drivers + 1 if is_driver else 0
    if part.is_offset:
        return "offset" if drivers else "lone_offset"
    return ("first", "next", "further")[min(drivers, 2)]
