"""A report's headline, notes and source line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.news.facts.fact import Extreme, Fact, Turn
from core.news.facts.indicators import Basis, Figure
from core.news.facts.scope import ReportScope
from core.news.wording.discourse import Clause, group_by_figure
from core.news.wording.naming import Names, is_flat, status
from core.tables.flags import Flag
from core.tables.labels.vocabulary import capitalised

_HEADLINE_LETTERS = 90
"""A milestone is added only to a headline that stays within this."""


def headline(lead: Sequence[Fact], names: Names) -> Clause:
    """The first paragraph's nucleus, in the present tense and without a leading article."""
    group, language = group_by_figure(lead)[0], names.language
    figure, change = group.figure, group.change(Basis.PERIOD)
    if figure.indicator.is_growth:
        move, change = figure.value, None
        key = "growth" if figure.base_period == figure.period.previous else "growth_from"
        key = "growth_flat" if is_flat(move, figure.indicator) else key
    else:
        move = change.difference if change else 0
        key = "value" if not change else "flat" if is_flat(move, figure.indicator) else "change"
    slots = names.slots(figure, move)
    slots |= names.growth_base(figure) if figure.indicator.is_growth else {}
    slots["subject"] = slots["subject"].removeprefix(language.entry("words.the"))
    text, facts = language.say(f"headline.{key}", **slots), [change] if change else []
    for fact in group.remarks:
        if isinstance(fact.detail, Extreme | Turn):
            remark = names.remark(fact, the="")
            longer = language.say("remarks.attached", sentence=text, remark=remark)
            if len(longer) <= _HEADLINE_LETTERS:
                text, facts = longer, [*facts, fact]
    if data_status := status([figure]):
        text = language.say(f"headline.{data_status}", sentence=text)
    return Clause(capitalised(text), tuple(facts), (figure,))


def notes(stated: Sequence[Figure], scope: ReportScope, names: Names) -> list[str]:
    """What an editor should know before running the figures."""
    found = [
        *_lag(stated[0], scope, names),
        *_lacking_reference(stated, scope, names),
        *_statuses(stated, names),
        *_caveats(stated, names),
    ]
    return [capitalised(note) + "." for note in dict.fromkeys(found)]


def source_line(stated: Sequence[Figure], names: Names) -> str:
    language, table = names.language, stated[0].indicator.table
    key = "notes.source" if table.source else "notes.table"
    parts = [language.say(key, source=table.source, title=table.title)]
    series = list(dict.fromkeys(figure.indicator.series for figure in stated))
    for note in dict.fromkeys(each.note for each in series if each.note):
        noted = [each.subject for each in series if each.note == note]
        key = "notes.all_series" if len(noted) == len(series) else "notes.some_series"
        parts.append(language.say(key, note=note, subjects=language.listed(sorted(set(noted)))))
    if any(figure.indicator.level for figure in stated):
        parts.append(language.say("notes.computed"))
    return " ".join(part.removesuffix(".") + "." for part in parts)


def _lag(lead: Figure, scope: ReportScope, names: Names) -> Iterator[str]:
    if scope.period.end < scope.asked.end and scope.period.frequency is scope.asked.frequency:
        language = names.language
        area = language.say("notes.for_area", area=lead.area.name) if lead.area.name else ""
        asked, period = language.period(scope.asked), language.period(scope.period)
        yield language.say("notes.lagging", area=area, asked=asked, period=period)


def _lacking_reference(stated: Sequence[Figure], scope: ReportScope, names: Names) -> Iterator[str]:
    if (row := scope.reference) is not None:
        current = [figure for figure in stated if figure.period == stated[0].period]
        if not any(figure.of(row).is_known for figure in current):
            language = names.language
            area = language.say("notes.for_area", area=stated[0].of(row).area.name)
            period = language.period(stated[0].period)
            yield language.say("notes.no_reference", area=area, period=period)


def _statuses(stated: Sequence[Figure], names: Names) -> Iterator[str]:
    """Which other areas' figures are not final. The text marks every one of the focus area."""
    language, areas = names.language, defaultdict(list)
    for figure in stated:
        if figure.row != stated[0].row and (data_status := status([figure])):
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
        if Flag.LOW_RELIABILITY in figure.flags:
            yield language.say("notes.low_reliability", **slots)
    differing = (figure.area.name for figure in stated if Flag.DEFINITION_DIFFERS in figure.flags)
    if areas := list(dict.fromkeys(differing)):
        key = "notes.definition" if areas[0] else "notes.own_definition"
        yield language.say(key, areas=language.listed(areas))
