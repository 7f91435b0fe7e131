"""A plan's paragraphs as sentences. Every planner's facts go through here alike."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from core.news.facts.fact import Expectation, Fact, Standalone, VoteResult
from core.news.facts.indicators import Figure, IndicatorKind
from core.news.wording.abroad import tell_abroad
from core.news.wording.discourse import Clause, Discourse, FactGroup, group_by_figure
from core.news.wording.language import Phrasebook, language
from core.news.wording.naming import Names, shared_status
from core.news.wording.sentences import tell_growth, tell_level
from core.news.wording.standalone import tell_standalone
from core.tables.labels.vocabulary import capitalised

_NAME = re.compile(r"[^\W\d][^.,:;/()]{1,50}")
"""A source that can stand in a sentence. An address or a citation is left to the source line."""


def narrate(
    paragraphs: Sequence[Sequence[Fact]], names: Names, *, focus: int, credited: bool = False
) -> list[list[Clause]]:
    """Whole sentences. Each has a fact. `focus` is the row of the area that the story is about.

    If the report is `credited`, its first sentence names the measure and the source.
    """
    discourse, lead = Discourse(names), paragraphs[0][0].figure
    told = []
    for turn, facts in enumerate(paragraphs):
        discourse.next_paragraph(turn)
        origin = origin_of(lead, names.language) if credited and not turn else ""
        told.append(list(finished(tell_facts(facts, focus, discourse), origin, discourse)))
    return told


def tell_facts(facts: Sequence[Fact], focus: int, discourse: Discourse) -> list[Clause]:
    """Facts of one paragraph as clauses, which follow on from what `discourse` has recorded."""
    return [c for passage in _passages(facts) for c in _clauses(passage, focus, discourse)]


def fact_text(fact: Fact) -> str:
    """The fact as text that needs no context, for an ordering model or a list of facts."""
    names = Names(language(), fact.figure.period.year)
    (sentences,) = narrate([[fact]], names, focus=fact.figure.row)
    return " ".join(sentence.text for sentence in sentences)


def _passages(facts: Sequence[Fact]) -> list[list[Fact]]:
    """A sentence has room for one superlative, so a figure's second begins a new passage."""
    passages: list[list[Fact]] = [[]]
    for fact in facts:
        if fact.is_remark and any(f.is_remark and f.figure == fact.figure for f in passages[-1]):
            passages.append([])
        passages[-1].append(fact)
    return passages


def _clauses(facts: Sequence[Fact], focus: int, discourse: Discourse) -> list[Clause]:
    """A passage says all that it has on the focus area before it turns to others."""
    alone = [fact for fact in facts if isinstance(fact.detail, Standalone)]
    early = [fact for fact in alone if isinstance(fact.detail, Expectation)]
    places = {f: f.detail.place for f in alone if isinstance(f.detail, VoteResult)}
    first = takewhile(lambda fact: fact in alone and fact not in early, facts)
    opening = [*sorted(places, key=places.__getitem__), *(f for f in first if f not in places)]
    groups = group_by_figure([fact for fact in facts if fact not in alone] or early)
    home = [group for group in groups if group.figure.row == focus]
    clauses = [tell_standalone(fact, discourse) for fact in opening]
    clauses += _at_home(home, early, discourse)
    clauses += [tell_standalone(f, discourse) for f in alone if f not in (*opening, *early)]
    return [*clauses, *tell_abroad(home, [g for g in groups if g not in home], discourse)]


def _at_home(groups: Sequence[FactGroup], early: list[Fact], discourse: Discourse) -> list[Clause]:
    """`early` are told after the first figure. Two other subjects' values share a sentence."""
    clauses: list[Clause] = []
    is_waiting = False
    new = [g for g in groups if g.figure not in discourse.told or any(map(_is_at_home, g.facts))]
    for number, group in enumerate(_with_levels(new)):
        figure, level = group.figure, group.figure.sources[-1]
        if figure.indicator.is_growth:
            is_remarked = group.remark is not None and group.remark.figure == level
            with_level = is_remarked or level not in discourse.told
            first, *rest = tell_growth(group, discourse, with_level=with_level)
        else:
            first, *rest = tell_level(group, discourse)
        discourse.told |= {figure, level}
        later = {fact for clause in rest for fact in clause.facts}
        own = tuple(fact for fact in group.facts if fact not in later and _is_at_home(fact))
        # A sentence that only sets the figure up belongs to the facts that need it.
        first = replace(first, facts=own or group.facts)
        is_aside = figure.indicator.series.subject != groups[0].figure.indicator.series.subject
        if is_aside and is_waiting and not rest:
            first, is_aside = _joined(clauses.pop(), first, discourse), False
            discourse.row, discourse.named_subject = None, False
        clauses += [first, *rest]
        is_waiting = is_aside and not rest
        if not number:
            clauses += [tell_standalone(fact, discourse) for fact in early]
    return clauses or [tell_standalone(fact, discourse) for fact in early]


def _is_at_home(fact: Fact) -> bool:
    return not fact.compares_areas


def _with_levels(groups: Sequence[FactGroup]) -> list[FactGroup]:
    """A level's superlative goes into the sentence on its growth, which states the level anyway."""
    merged = {group.figure: group for group in groups}
    for group in groups:
        level = merged.get(group.figure.sources[-1]) if group.figure.indicator.is_growth else None
        is_level = level and level.figure.indicator.kind is IndicatorKind.LEVEL
        if level and is_level and level.facts == (level.remark,) and not group.remark:
            merged[group.figure] = replace(group, facts=group.facts + level.facts)
            del merged[level.figure]
    return list(merged.values())


def _joined(first: Clause, second: Clause, discourse: Discourse) -> Clause:
    text = discourse.say("words.joined", first=first.text, second=second.text)
    return Clause(text, first.facts + second.facts, first.stated + second.stated)


def origin_of(lead: Figure, phrases: Phrasebook) -> str:
    """Such as "Eurostat’s harmonised index of consumer prices"."""
    source = re.sub(r" \(.*\)$", "", lead.indicator.table.source)
    source = source if _NAME.fullmatch(source) else ""
    if re.match(phrases.entry("words.body_with_the"), source):
        source = phrases.entry("words.the") + source
    statistic = lead.indicator.series.statistic
    if source and statistic:
        bare = statistic.removeprefix(phrases.entry("words.the"))
        key = "status.measure_after_s" if source.endswith("s") else "status.measure"
        return phrases.say(key, source=source, statistic=bare)
    return source or statistic


def finished(clauses: Sequence[Clause], origin: str, discourse: Discourse) -> Iterator[Clause]:
    """A paragraph says once that figures are not final. A forecast shows in its tense."""
    say, marked = discourse.names.language.say, {"", "forecast"}
    for number, clause in enumerate(clauses):
        text = clause.text
        data_status = shared_status(clause.stated)
        is_new = data_status not in marked
        if origin and not number:
            key = f"status.{data_status}_origin" if is_new else "status.origin"
            text = say(key, sentence=text, origin=origin)
        elif is_new:
            text = say(f"status.{data_status}", discourse.turn + number, sentence=text)
        marked.add(data_status)
        yield replace(clause, text=capitalised(text) + ".")
