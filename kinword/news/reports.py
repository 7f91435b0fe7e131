"""Writing reports: one, several plans side by side over the same facts, or one for every area."""

from dataclasses import dataclass, replace
from functools import lru_cache

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.cautions import cautions
from core.news.facts.finder import FactFinder
from core.news.facts.scope import ReportScope, resolve_scope
from core.news.planners.neural.planner import shipped_planner
from core.news.planners.outline import Outline, outline
from core.news.planners.plan import Plan, Planner
from core.news.planners.thesis_planners import HEURISTIC, TRIVIAL, OrderingPlanner
from core.news.rendering.formats import Bundle, HeadlineRow, ReportFormat
from core.news.report import Report
from core.news.wording.language import language
from core.news.wording.narrator import fact_text
from core.news.writing import write
from core.ordering.orderer import Orderer
from core.progress import Progress, Steps
from core.tables.table import Table

PLANNERS = ("trivial", "heuristic", "neural", "thesis")
"""The last is the thesis's neural planner, which alone needs an ordering model."""


@dataclass(frozen=True, slots=True)
class PlannedReport:
    """A report with the plan that explains it."""

    plan: Plan
    report: Report


@dataclass(frozen=True, slots=True)
class LocalVersions:
    """The reports on all areas as a zip, and their headlines, the doubtful ones first."""

    archive: bytes
    headlines: tuple[HeadlineRow, ...]

    @property
    def summary(self) -> str:
        written = [row for row in self.headlines if row.folder]
        doubtful = sum(bool(row.check) for row in written)
        text = f"Headlines to check: {doubtful:,} of {len(written):,}."
        left_out = len(self.headlines) - len(written)
        return f"{text} Areas without a report: {left_out:,}." if left_out else text


def planner_named(name: str, orderer: Orderer | None = None, *, core_only: bool = False) -> Planner:
    """The neural planner is as shipped. `fine_tuning.store_planner` gives a store's own."""
    match name.casefold():
        case "trivial":
            return TRIVIAL
        case "heuristic":
            return HEURISTIC
        case "neural":
            return shipped_planner()
        case "thesis" if orderer:
            return OrderingPlanner("thesis", orderer, fact_text, core_only)
        case "thesis":
            raise KinwordError(
                "The thesis's planner has no ordering model. Choose another planner."
            )
    raise KinwordError(f"There is no planner {name}. Choose one of {', '.join(PLANNERS)}.")


def scope_of(table: Table, brief: Brief) -> ReportScope:
    return resolve_scope(_finder(table), brief)


def outline_of(table: Table, brief: Brief) -> Outline:
    return outline(_finder(table), brief)


def plan_and_write(shared: Outline, planner: Planner) -> PlannedReport:
    chosen = planner.plan(shared)
    return PlannedReport(chosen, write(chosen, language()))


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


@lru_cache(maxsize=3)
def _finder(table: Table) -> FactFinder:
    return FactFinder(table)


def export_all(
    table: Table, brief: Brief, planner: Planner, form: ReportFormat
) -> Steps[LocalVersions]:
    """Pins, drops and the expected value apply only to the report on the brief's own focus."""
    general = replace(brief, pinned=frozenset(), dropped=frozenset(), uses_expectation=False)
    focus = brief.focus or table.areas[scope_of(table, brief).focus].code
    bundle, rows = Bundle(form), []
    for number, area in enumerate(table.areas):
        yield Progress(number / len(table.areas), f"Writing about {area.name or table.title}")
        own = replace(brief if area.code == focus else general, focus=area.code)
        try:
            planned = plan_and_write(outline_of(table, own), planner)
        except KinwordError as error:
            rows.append(HeadlineRow(area.label, str(error)))
            continue
        report, check = planned.report, " ".join(cautions(planned.plan, language()))
        folder = bundle.add(report)
        rows.append(HeadlineRow(area.label, check, report.headline.text, report.period, folder))
    if not any(row.folder for row in rows):
        raise KinwordError(rows[0].check)
    rows.sort(key=lambda row: not row.check)
    return LocalVersions(bundle.closed(rows), tuple(rows))
