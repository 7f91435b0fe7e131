"""Writing reports: one plan, or several side by side over the same facts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.facts.fact import Fact, History, figure_id
from core.news.facts.finder import Finder
from core.news.facts.setting import Setting, settle
from core.news.planners.baselines import Heuristic, Trivial
from core.news.planners.neural import Neural
from core.news.planners.outline import Outline, outline
from core.news.planners.plan import Choice, Plan, Planner, plan
from core.news.report import Chart, Report, Sentence
from core.news.wording.language import language
from core.news.wording.narrator import in_isolation
from core.news.writing import chart, write
from core.ordering.orderer import Orderer
from core.tables.table import Table

PLANNERS = ("trivial", "heuristic", "neural")


@dataclass(frozen=True, slots=True)
class Planned:
    """A report with the plan that explains it."""

    plan: Plan
    report: Report

    @property
    def choices(self) -> dict[str, Choice]:
        """By fact id, in the order chosen."""
        return {c.fact.id: c for paragraph in self.plan.paragraphs for c in paragraph}

    def chart(self, sentence: Sentence) -> Chart:
        """The sentence's series in the areas that it names, and in the focus area."""
        facts = [self.choices[fact_id].fact for fact_id in sentence.facts]
        figures = [figure for fact in facts for figure in (fact.figure, fact.other) if figure]
        figures += [fact.detail.since for fact in facts if isinstance(fact.detail, History)]
        return chart([*figures, figures[0].of(self.plan.outline.setting.focus)], language())


def planner_named(name: str, orderer: Orderer | None = None, *, core_only: bool = False) -> Planner:
    match name.casefold():
        case "trivial":
            return Trivial()
        case "heuristic":
            return Heuristic()
        case "neural" if orderer:
            return Neural(orderer, partial(in_isolation, language=language()), core_only)
        case "neural":
            raise KinwordError("The neural planner has no ordering model. Choose another planner.")
    raise KinwordError(f"There is no planner {name}. Choose one of {', '.join(PLANNERS)}.")


def setting_of(table: Table, brief: Brief) -> Setting:
    return settle(_finder(table), brief)


def outline_of(table: Table, brief: Brief) -> Outline:
    return outline(_finder(table), brief)


def carry_out(shared: Outline, planner: Planner) -> Planned:
    chosen = plan(shared, planner)
    return Planned(chosen, write(chosen, language()))


def write_report(
    table: Table, *, focus: str | None, planner: str, orderer: Orderer | None = None
) -> Report:
    """A report on the latest period, with every other choice at its default."""
    return carry_out(outline_of(table, Brief(focus)), planner_named(planner, orderer)).report


def common_facts(plans: Iterable[Planned]) -> set[str]:
    """The ids of the facts that every plan tells. Any fact about a figure tells its value."""
    told = [{*p.choices, *(figure_id(c.fact.figure) for c in p.choices.values())} for p in plans]
    return set.intersection(*told) if told else set()


def theme_names(table: Table) -> list[str]:
    finder = _finder(table)
    return list(dict.fromkeys(topic.theme for topic in finder.topics or finder.variant_topics))


def find_themes(table: Table, wanted: list[str]) -> tuple[str, ...]:
    """The themes that a user means by their names, in any letter case."""
    known = {name.casefold(): name for name in theme_names(table)}
    for name in wanted:
        if name.strip().casefold() not in known:
            listed = "; ".join(list(known.values())[:40])
            raise KinwordError(f"The table has no theme {name}. Its themes include: {listed}.")
    return tuple(known[name.strip().casefold()] for name in wanted)


def fact_text(fact: Fact) -> str:
    return in_isolation(fact, language())


@lru_cache(maxsize=3)
def _finder(table: Table) -> Finder:
    return Finder(table)
