"""A plan's paragraphs as sentences. Every planner's facts go through here alike."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.news.facts.fact import Fact
from core.news.wording.discourse import Clause, Discourse, FactGroup, group_by_figure
from core.news.wording.language import language
from core.news.wording.naming import Names, status
from core.news.wording.sentences import short_subject, tell_growth, tell_level
from core.tables.labels.vocabulary import capitalised


def narrate(paragraphs: Sequence[Sequence[Fact]], names: Names) -> list[list[Clause]]:
    """Whole sentences. Each has a fact, and the first fact's area is the focus."""
    discourse = Discourse(names)
    told = []
    for turn, facts in enumerate(paragraphs):
        discourse.next_paragraph(turn)
        told.append(list(_finished(_clauses(group_by_figure(facts), discourse), discourse)))
    return told


def fact_text(fact: Fact) -> str:
    """The fact as text that needs no context, for an ordering model or a list of facts."""
    (sentences,) = narrate([[fact]], Names(language(), fact.figure.period.year))
    return " ".join(sentence.text for sentence in sentences)


def _clauses(told: Sequence[FactGroup], discourse: Discourse) -> list[Clause]:
    focus = told[0].figure
    stated = {group.figure for group in told}
    clauses: list[Clause] = []
    waiting = None
    for group in told:
        figure, level = group.figure, group.figure.sources[-1]
        if figure.row != focus.row and discourse.shares_subject(figure):
            first, *rest = [_elsewhere(group, discourse)]
            pairing: object = (figure.indicator, figure.column)
        else:
            if figure.indicator.is_growth:
                first, *rest = tell_growth(group, discourse, with_level=level not in stated)
                stated.add(level)
            else:
                first, *rest = tell_level(group, discourse)
            is_aside = figure.indicator.series.subject != focus.indicator.series.subject
            pairing = "asides" if is_aside else None
        later = {fact for clause in rest for fact in clause.facts}
        # A sentence that only sets the figure up belongs to the facts that need it.
        first = replace(first, facts=tuple(f for f in group.facts if f not in later) or group.facts)
        # Two other areas, or two other subjects, share a sentence.
        if pairing and pairing == waiting:
            earlier, pairing = clauses.pop(), None
            text = discourse.say("words.joined", first=earlier.text, second=first.text)
            first = Clause(text, earlier.facts + first.facts, earlier.stated + first.stated)
            discourse.record_sentence(figure, areas=True)
        clauses += [first, *rest]
        waiting = pairing
    return clauses


def _elsewhere(group: FactGroup, discourse: Discourse) -> Clause:
    """Another area's figure always starts with that area's name."""
    figure, names = group.figure, discourse.names
    slots = names.slots(figure, figure.value) | {"when": discourse.when(figure.period)}
    if group.remarks:
        remark = discourse.remark_on_other_area(group.remarks[0])
        text = discourse.say("elsewhere.remarked", remark=remark, **slots)
    elif figure.indicator.is_growth:
        text = discourse.say("elsewhere.growth", **slots | {"move": names.move(figure)})
    else:
        slots["subject"] = short_subject(figure, discourse)
        text = discourse.say("elsewhere.standing", **slots)
    discourse.record_sentence(figure)
    return Clause(text, group.facts, (figure,))


def _finished(clauses: Sequence[Clause], discourse: Discourse) -> Iterator[Clause]:
    """Say where a figure of the focus area is not final. For other areas, once is enough."""
    focus, marked = clauses[0].stated[0].row, set()
    for number, clause in enumerate(clauses):
        text, data_status = clause.text, status(clause.stated)
        is_own = status(figure for figure in clause.stated if figure.row == focus)
        if data_status and (is_own or data_status not in marked):
            key = f"status.{data_status}"
            text = discourse.names.language.say(key, discourse.turn + number, sentence=text)
            marked.add(data_status)
        yield replace(clause, text=capitalised(text) + ".")
