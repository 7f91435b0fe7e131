"""From a plan to a report: its words, and the cells and chart behind them."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from core.news.facts.fact import Fact, History
from core.news.facts.indicators import Basis, Figure, Indicator
from core.news.facts.peers import Peers
from core.news.planners.outline import Outline
from core.news.planners.plan import Plan
from core.news.report import Cell, Chart, ChartLine, Report, Sentence
from core.news.wording import framing
from core.news.wording.arithmetic import arithmetic
from core.news.wording.discourse import Clause
from core.news.wording.language import Phrasebook
from core.news.wording.naming import Names
from core.news.wording.narrator import narrate
from core.tables.labels.vocabulary import capitalised
from core.tables.table import Observation

_CHART_PERIODS = 37
_CHART_LINES = 4
_CHART_STRETCH = 4
"""How many times longer another area's line may make the axis than the focus's own needs."""
_CELLS: WeakKeyDictionary[Indicator, dict[tuple[int, int], dict[int, Cell]]] = WeakKeyDictionary()
"""Every area's rank cites the same cells, so they are kept for as long as their table is."""


def write(plan: Plan, language: Phrasebook) -> Report:
    scope = plan.outline.scope
    names = Names(language, scope.period.year)
    facts = [[choice.fact for choice in paragraph] for paragraph in plan.paragraphs]
    paragraphs = narrate(facts, names, focus=scope.focus, credited=True)
    return report_of(paragraphs, plan.outline, plan.planner, language)


def report_of(
    paragraphs: Sequence[Sequence[Clause]], outline: Outline, planner: str, language: Phrasebook
) -> Report:
    """A sentence for each clause, with the headline, notes and chart that they call for."""
    names = Names(language, outline.scope.period.year)
    opening = list(dict.fromkeys(fact for clause in paragraphs[0] for fact in clause.facts))
    clauses = [clause for paragraph in paragraphs for clause in paragraph]
    stated = [figure for clause in clauses for figure in clause.stated]
    lead = stated[0]
    return Report(
        headline=_sentence(framing.headline(clauses[0], opening, names), language),
        paragraphs=tuple(tuple(_sentence(c, language) for c in each) for each in paragraphs),
        notes=tuple(framing.notes(clauses, outline, names)),
        source_line=framing.source_line(stated, names),
        chart=chart(_charted(lead, stated, outline.peers), language),
        focus=outline.lead.area.code,
        period=str(outline.scope.period),
        planner=planner,
    )


def _charted(lead: Figure, stated: Sequence[Figure], peers: Peers) -> list[Figure]:
    """The lead, and the areas that it is compared with, except any that would flatten its line."""
    own = [f for f in stated if f.indicator is lead.indicator and f.row == lead.row]
    if not lead.indicator.compares_across_areas:
        return own
    recent = lead.indicator.values[:, : lead.column + 1][:, -_CHART_PERIODS:]

    def reach(*rows: int) -> float:
        return float(np.nanmax(recent[list(rows)]) - np.nanmin(recent[list(rows)]))

    known = [row for row in peers.compared if lead.of(row).is_known]
    usual = max([reach(lead.row), *sorted(map(reach, known))[:1]])
    level = abs(lead.value) / 4
    kept = (row for row in known if reach(lead.row, row) <= _CHART_STRETCH * max(usual, level))
    return [*own, *(lead.of(row) for row in kept)]


def evidence_chart(facts: Sequence[Fact], focus: int, language: Phrasebook) -> Chart:
    """A sentence's series in the areas that it names, and in the focus area."""
    figures = [figure for fact in facts for figure in (fact.figure, fact.other) if figure]
    figures += [fact.detail.since for fact in facts if isinstance(fact.detail, History)]
    return chart([*figures, figures[0].of(focus)], language)


def chart(figures: Sequence[Figure], language: Phrasebook) -> Chart:
    """The first figure's indicator in the figures' areas, back to the earliest of them at least."""
    first = figures[0]
    indicator, stop = first.indicator, first.column + 1
    start = max(0, min(stop - _CHART_PERIODS, *(figure.column for figure in figures)))
    start += int(np.isnan(indicator.values[first.row, start:stop]).argmin())
    subject = capitalised(Names(language, None).subject(indicator))
    lines = []
    for row in list(dict.fromkeys(figure.row for figure in figures))[:_CHART_LINES]:
        values = (None if np.isnan(v) else float(v) for v in indicator.values[row, start:stop])
        lines.append(ChartLine(first.of(row).area.label or subject, tuple(values)))
    periods = tuple(map(str, indicator.periods[start:stop]))
    return Chart(subject, _unit(first, language), periods, tuple(lines))


def cell(observation: Observation) -> Cell:
    area, period, series, value, flags, place = observation
    return Cell(area.code, str(period), series.id, value, flags, place)


def _sentence(clause: Clause, language: Phrasebook) -> Sentence:
    figures = [*clause.stated, *(figure for fact in clause.facts for figure in fact.support)]
    return Sentence(
        clause.text,
        tuple({key: each for figure in figures for key, each in _cells(figure).items()}.values()),
        tuple(arithmetic(clause, language)),
        tuple(fact.id for fact in clause.facts),
    )


def _cells(figure: Figure) -> dict[int, Cell]:
    """The published cells behind a figure, by their numbers in the table."""
    known, table = _CELLS.setdefault(figure.indicator, {}), figure.indicator.table
    if (place := (figure.row, figure.column)) not in known:
        own = (int(f.indicator.grid.observations[f.row, f.column]) for f in figure.cited)
        numbers = (number for each in own for number in table.cells_behind(each))
        known[place] = {number: cell(table.observation(number)) for number in numbers}
    return known[place]


def _unit(figure: Figure, language: Phrasebook) -> str:
    indicator = figure.indicator
    if indicator.is_growth:
        return language.say(f"chart.{indicator.basis or Basis.PERIOD}")
    if indicator.in_per_cent:
        return language.say("chart.rate")
    unit = indicator.series.unit
    scale = language.say("chart.scale", scale=language.number(unit.scale, 0))
    return " ".join(filter(None, (unit.name, scale if unit.scale != 1 else "")))
