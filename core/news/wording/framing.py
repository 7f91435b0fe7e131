"""A report's headline, notes and source line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from textwrap import shorten

from core.news.facts.fact import (
    Change,
    Extreme,
    Fact,
    PartMove,
    Rank,
    Standalone,
    Turn,
    Versus,
    VoteResult,
)
from core.news.facts.indicators import MIN_COUNT, MIN_SHARE, Figure
from core.news.facts.peers import Peers
from core.news.facts.scope import ReportScope
from core.news.facts.suspects import has_jumped
from core.news.planners.outline import Outline
from core.news.wording.discourse import Clause, FactGroup
from core.news.wording.naming import Names, is_flat, is_tiny_change_in_heads, shared_status, status
from core.news.wording.standalone import placing
from core.tables.flags import Flag
from core.tables.labels.areas import WORLD, whole_name
from core.tables.labels.categories import for_headline
from core.tables.labels.vocabulary import capitalised

_FOOTNOTE_LETTERS = 300
_HEADLINE_LETTERS = 90
"""A milestone is added only to a headline that stays within this."""


def headline(opening: Clause, paragraph: Sequence[Fact], names: Names) -> Clause:
    """The first sentence's figure, in the present tense and without a leading article."""
    figure, language = opening.stated[0], names.language
    if isinstance(result := opening.facts[0].detail, VoteResult):
        parties = language.listed([f.indicator.series.part for f in (figure, *result.tied)])
        slots = names.slots(figure, 0) | {"ordinal": placing(result, language)}
        text = language.say("election.headline", parties=parties, **slots)
        text = language.say("election.each", sentence=text) if result.tied else text
        facts = [opening.facts[0]]
    else:
        own = (f for f in paragraph if f.figure == figure and not isinstance(f.detail, Standalone))
        text, facts = _statement(FactGroup(figure, tuple(own)), names)
    if (data_status := status([figure])) and not figure.is_forecast:
        text = language.say(f"headline.{data_status}", sentence=text)
    text = text.removeprefix(language.entry("words.the"))
    return Clause(capitalised(text), tuple(facts), (figure,))


def _statement(group: FactGroup, names: Names) -> tuple[str, list[Fact]]:
    figure, language = group.figure, names.language
    facts = [] if figure.indicator.is_growth else group.changes[:1]
    move = figure.value if figure.indicator.is_growth else sum(fact.difference for fact in facts)
    slots, is_still = names.slots(figure, move), is_flat(move, figure.indicator)
    slots["subject"] = for_headline(slots["subject"])
    if figure.indicator.is_growth:
        slots |= names.growth_base(figure)
        is_still = is_still and not is_tiny_change_in_heads(figure)
        is_next = figure.base_period == figure.period.previous
        key = "growth_flat" if is_still else "growth" if is_next else "growth_from"
        if figure.indicator.level and figure.indicator.level.is_head_count:
            change = names.change(figure.sources[1], figure.sources[0])
            slots["size"] = language.say("headline.counted", change=change)
    elif facts and isinstance(detail := facts[0].detail, Change):
        slots |= names.change_base(detail)
        gap = figure.period.ordinal - detail.other.period.ordinal
        is_next = gap == 1 or gap == figure.indicator.step < figure.period.frequency.per_year
        key = ("flat" if is_still else "change") + ("" if is_next else "_from")
    else:
        key = "value"
    text = language.say(f"headline.{key}", **slots)
    if (fact := group.remark) and isinstance(fact.detail, Extreme | Turn):
        longer = language.say("remarks.attached", sentence=text, remark=names.remark(fact, the=""))
        if len(longer) <= _HEADLINE_LETTERS:
            return longer, [*facts, fact]
    return text, facts


def notes(clauses: Sequence[Clause], outline: Outline, names: Names) -> list[str]:
    """What an editor should know before running the figures."""
    stated = [figure for clause in clauses for figure in clause.stated]
    facts = [fact for clause in clauses for fact in clause.facts]
    found = [
        *_lag(stated[0], outline.scope, names),
        *_lacking_comparisons(stated, outline, names),
        *_statuses(clauses, names),
        *_caveats(stated, names),
        *_reach_of_ranks(stated[0], facts, names),
        *_methods(facts, outline.peers, names),
    ]
    footnotes = stated[0].indicator.table.footnotes
    shortened = (shorten(note, _FOOTNOTE_LETTERS).removesuffix(".") for note in footnotes)
    found += [names.language.say("notes.footnote", note=note) for note in shortened]
    return [capitalised(note) + "." for note in dict.fromkeys(found)]


def source_line(stated: Sequence[Figure], names: Names) -> str:
    language, table = names.language, stated[0].indicator.table
    key = "notes.source" if table.source else "notes.table"
    parts = [language.say(key, source=table.source, title=table.title)]
    series = list(dict.fromkeys(figure.indicator.series for figure in stated))
    for note in dict.fromkeys(each.note for each in series if each.note):
        noted = [each.subject for each in series if each.note == note]
        is_mixed = any(each.subject in noted and each.note != note for each in series)
        key = "notes.all_series" if len(noted) == len(series) else "notes.some_series"
        key = "notes.some_figures" if is_mixed else key
        parts.append(language.say(key, note=note, subjects=language.listed(sorted(set(noted)))))
    if any(figure.indicator.level for figure in stated):
        parts.append(language.say("notes.computed"))
    if any(figure.is_summed for figure in stated):
        parts.append(language.say("notes.summed"))
    if any(figure.indicator.denominators for figure in stated):
        parts.append(language.say("notes.shares"))
    return " ".join(part.removesuffix(".") + "." for part in parts)


def _lag(lead: Figure, scope: ReportScope, names: Names) -> Iterator[str]:
    is_behind = scope.period < scope.asked and scope.period.frequency is scope.asked.frequency
    if is_behind and not lead.indicator.figure(lead.row, scope.asked):
        language = names.language
        area = language.say("notes.for_area", area=lead.area.name) if lead.area.name else ""
        asked, period = language.period(scope.asked), language.period(scope.period)
        yield language.say("notes.lagging", area=area, asked=asked, period=period)


def _lacking_comparisons(stated: Sequence[Figure], outline: Outline, names: Names) -> Iterator[str]:
    """The user's areas and baseline, where the table has no figure to compare with."""
    language, lead = names.language, stated[0]
    current = [figure for figure in stated if figure.period == lead.period]
    for row in outline.scope.chosen or ():
        if not any(figure.of(row).is_known for figure in current):
            area = language.say("notes.for_area", area=lead.of(row).area.name)
            yield language.say("notes.no_reference", area=area, period=language.period(lead.period))
    baseline = lead.indicator.table.baseline
    if baseline and not any(figure.period == baseline for figure in stated):
        yield language.say("notes.no_baseline", period=language.period(baseline))


def _reach_of_ranks(lead: Figure, facts: Sequence[Fact], names: Names) -> Iterator[str]:
    """Kinword does not know a union's members, so the highest country may be none of them."""
    area, ranked = lead.area, (fact.figure.area for fact in facts if isinstance(fact.detail, Rank))
    is_whole = area.is_summed or area.name == WORLD or whole_name(area.alias or area.code)
    if area.is_aggregate and not is_whole and any(each.country for each in ranked):
        yield names.language.say("notes.all_ranked", area=area.name)


def _methods(facts: Sequence[Fact], peers: Peers, names: Names) -> Iterator[str]:
    say = names.language.say
    for fact in facts:
        figure, level = fact.figure, fact.figure.indicator.level
        match fact.detail:
            case PartMove(contribution=None):
                yield say("notes.no_contributions")
            case PartMove(is_weighted=True):
                yield say("notes.weighted")
            case Versus() if peers.alike_in:
                yield say("notes.like_size", subject=peers.alike_in.subject)
            case Rank() if level:
                column = figure.sources[0].column
                if (level.ranked[:, column] < (least := level.least_base[column])).any():
                    key = "tiny_bases" if level.is_count and least == MIN_COUNT else "small_bases"
                    yield say(f"notes.{key}", count=MIN_COUNT, share=f"{MIN_SHARE:.0%}")


def _statuses(clauses: Sequence[Clause], names: Names) -> Iterator[str]:
    """Whose figures are not final, except the focus area's where the text marks them."""
    language, areas, focus = names.language, defaultdict(list), clauses[0].stated[0].row
    for figure, is_said in ((f, shared_status(c.stated)) for c in clauses for f in c.stated):
        is_marked = figure.row == focus and (figure.is_forecast or is_said)
        if not is_marked and (data_status := status([figure])):
            areas[data_status, figure.period].append(figure.area.name)
    for (data_status, period), named in areas.items():
        listed, when = (
            language.listed(list(dict.fromkeys(named))),
            names.when(period, with_year=True),
        )
        yield language.say(f"notes.{data_status}", areas=listed, when=when)


def _caveats(stated: Sequence[Figure], names: Names) -> Iterator[str]:
    language = names.language
    for figure in stated:
        slots = names.slots(figure, 0) | {"when": names.when(figure.period, with_year=True)}
        if Flag.BREAK in figure.sources[-1].flags:
            yield language.say("notes.break", **slots)
        if has_jumped(figure):
            yield language.say("notes.jump", **slots)
        if Flag.LOW_RELIABILITY in figure.flags:
            yield language.say("notes.low_reliability", **slots)
    differing = (figure.area.name for figure in stated if Flag.DEFINITION_DIFFERS in figure.flags)
    if areas := list(dict.fromkeys(differing)):
        key = "notes.definition" if areas[0] else "notes.own_definition"
        yield language.say(key, areas=language.listed(areas))
