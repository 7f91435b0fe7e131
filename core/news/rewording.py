"""Wording a draft in its editor's order, around the sentences that the editor wrote.

The narrator orders and joins a passage's facts as it sees fit. So it is given the longest run of
sentences that it will leave in order, then the next, and it carries its context between them.
"""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, fields, replace
from itertools import pairwise

from core.news.facts.fact import Change, Expectation, Fact, Outlook, PartMove, Shares, SinceBaseline
from core.news.facts.indicators import Figure
from core.news.planners.outline import Outline
from core.news.wording.discourse import Clause, Discourse
from core.news.wording.language import Phrasebook
from core.news.wording.naming import Names
from core.news.wording.narrator import finished, origin_of, tell_facts


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in a draft: the facts told there, and the editor's text for them, if any."""

    facts: tuple[Fact, ...]
    text: str | None = None


class FixedClause(Clause):
    """A whole sentence whose text is given. It may have no facts."""


def reworded(
    paragraphs: Sequence[Sequence[Slot]], outline: Outline, language: Phrasebook
) -> list[list[Clause]]:
    """Whole sentences. A slot with a text gives exactly one, with that text."""
    discourse = Discourse(Names(language, outline.scope.period.year))
    told: list[list[Clause]] = []
    before: Clause | None = None
    for turn, slots in enumerate(paragraphs):
        discourse.next_paragraph(turn)
        clauses: list[Clause] = []
        for clause in _in_order(slots, outline.scope.focus, discourse):
            clauses.append(_anchored(clause, before, discourse.names))
            before = clause
        is_credited = not turn and not isinstance(clauses[0], FixedClause)
        origin = origin_of(clauses[0].stated[0], language) if is_credited else ""
        own = finished([c for c in clauses if not isinstance(c, FixedClause)], origin, discourse)
        told.append([c if isinstance(c, FixedClause) else next(own) for c in clauses])
    return told


def _in_order(slots: Sequence[Slot], focus: int, discourse: Discourse) -> Iterator[Clause]:
    while slots:
        runs = (slots[:length] for length in range(len(slots), 1, -1))
        run = next((run for run in runs if _holds(run, focus, _copied(discourse))), slots[:1])
        yield from _told(run, focus, discourse)
        slots = slots[len(run) :]
        if run[-1].text is not None:  # Nothing may lean on words that Kinword did not write.
            discourse.last = None
            discourse.next_paragraph(discourse.turn)
            discourse.before = None


def _told(run: Sequence[Slot], focus: int, discourse: Discourse) -> list[Clause]:
    """The run's clauses, with those of a rewritten slot made into one."""
    facts = [fact for slot in run for fact in slot.facts]
    clauses = tell_facts(facts, focus, discourse) if facts else []
    for slot in run:
        if slot.text is not None:
            own = [c for c in clauses if set(c.facts) <= set(slot.facts)]
            stated = tuple(figure for clause in own for figure in clause.stated)
            place = clauses.index(own[0]) if own else 0
            whole = FixedClause(slot.text, slot.facts, stated)
            clauses[place : place + len(own)] = [whole]
    return clauses


def _holds(run: Sequence[Slot], focus: int, discourse: Discourse) -> bool:
    """Whether the slots can be told as one passage: whole, in order, and with true references."""
    places = {fact: place for place, slot in enumerate(run) for fact in slot.facts}
    clauses = tell_facts(list(places), focus, discourse) if places else []
    spans = [{places[fact] for fact in clause.facts} for clause in clauses]
    told = {fact for clause in clauses for fact in clause.facts}
    is_whole = len(told) == sum(len(slot.facts) for slot in run)
    if not (is_whole and all(slot.facts for slot in run)):
        return False
    if any(len(span) > 1 and run[place].text is not None for span in spans for place in span):
        return False
    for (first, earlier), (second, later) in pairwise(zip(clauses, spans, strict=True)):
        if max(earlier) > min(later) or _misses_its_figure(second, first):
            return False
        text = run[max(earlier)].text
        if text and earlier != later and not _can_lean(second, text, first, discourse.names):
            return False
    return True


def _misses_its_figure(clause: Clause, before: Clause) -> bool:
    """A sentence on what was expected names no subject, so it must follow its figure."""
    return any(
        isinstance(fact.detail, Expectation) and fact.figure != before.stated[0]
        for fact in clause.facts
    )


def _can_lean(clause: Clause, text: str, replaced: Clause, names: Names) -> bool:
    """Whether the clause may leave out what `replaced` said, now that `text` stands for it.

    It may if it has no pronoun, and the text brings in no other area, month or year.
    """
    language, figure = names.language, replaced.stated[0]
    areas = (area.label for area in figure.indicator.table.areas if area != figure.area)
    years = set(re.findall(r"\b\d{4}\b", text)) - {str(figure.period.year)}
    words = *areas, *language.entry("months").values(), *years
    is_new = any(word in text and word not in replaced.text for word in words)
    return not is_new and language.say("plural.they") not in clause.text.split()


def _anchored(clause: Clause, before: Clause | None, names: Names) -> Clause:
    """A part's sentence has no area, period or base. It gets those that the last did not set."""
    if isinstance(clause, FixedClause) or not isinstance(part := clause.facts[0].detail, PartMove):
        return clause
    figure, last, setting = clause.facts[0].figure, before.facts if before else (), []
    if not last or not all(_is_here_and_now(fact, figure) for fact in last):
        when = names.when(figure.period, with_year=before is None)
        setting.append(f"{names.where(figure)} {when}".strip())
    if part.other and before and _moves_otherwise(before, part):
        setting.append(names.language.say("words.compared", **names.base(part.other.period)))
    return replace(clause, text=", ".join([*setting, clause.text]))


def _moves_otherwise(clause: Clause, part: PartMove) -> bool:
    """Whether it has the total fall on the year, say, where the part explains its monthly rise."""
    if part.whole.indicator.is_growth or part.whole not in clause.stated:
        return False
    changes = (f for f in clause.facts if isinstance(f.detail, Change) and f.figure == part.whole)
    return any(fact.difference * part.direction <= 0 for fact in changes)


def _is_here_and_now(fact: Fact, figure: Figure) -> bool:
    is_elsewhere = fact.compares_areas or isinstance(fact.detail, Shares | SinceBaseline | Outlook)
    return not is_elsewhere and (fact.figure.row, fact.figure.period) == (figure.row, figure.period)


def _copied(discourse: Discourse) -> Discourse:
    return Discourse(**{f.name: copy(getattr(discourse, f.name)) for f in fields(discourse)})
