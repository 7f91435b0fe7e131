"""What the desk shows, as data for the browser: a column for each plan or draft, and the pool."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from core.news import differences
from core.news.editing import DraftLine, arrangement_of
from core.news.facts.fact import Fact
from core.news.planners.outline import Outline
from core.news.planners.pool import angle_of
from core.news.planners.reasons import why_left_out, why_told
from core.news.report import Report, Sentence
from core.news.wording.language import language
from core.news.wording.narrator import fact_text
from kinword.news.drafts import OpenedDraft
from kinword.news.reports import PlannedReport

DRAFT = "draft"


@dataclass(frozen=True, slots=True)
class DeskColumn:
    """A plan with all the planners that wrote the same text, or a draft with its own planner."""

    source: PlannedReport | OpenedDraft
    planners: tuple[str, ...]

    @property
    def name(self) -> str:
        return DRAFT if isinstance(self.source, OpenedDraft) else self.planners[0]

    @property
    def report(self) -> Report:
        return self.source.report

    @property
    def title(self) -> str:
        listed = language().listed(list(self.planners))
        if self.name == DRAFT:
            return f"Draft, from the {listed} plan"
        return listed.capitalize() + (": identical plans" if len(self.planners) > 1 else "")


def columns_of(plans: Mapping[str, PlannedReport], draft: OpenedDraft | None) -> list[DeskColumn]:
    """A draft stands in the place of the plan that it came from, or else first."""
    own = draft.report.planner if draft else None
    alike: dict[str, list[str]] = {}
    for name, planned in plans.items():
        alike.setdefault(DRAFT if name == own else planned.report.text, []).append(name)
    if draft and own not in plans:
        alike = {DRAFT: [draft.report.planner]} | alike
    return [
        DeskColumn(draft if draft and key == DRAFT else plans[names[0]], tuple(names))
        for key, names in alike.items()
    ]


def column_data(
    column: DeskColumn,
    shown: Sequence[DeskColumn],
    outline: Outline | None,
    facts: Mapping[str, Fact],
) -> dict[str, Any]:
    report, source, numbers = column.report, column.source, count()
    marks = source.marks if isinstance(source, OpenedDraft) else {}
    only = _only_here(column, [other for other in shown if other is not column], facts)

    def line(sentence: Sentence, place: DraftLine, number: int | None) -> dict[str, Any]:
        mark = marks.get(sentence)
        return {
            "number": number,
            "facts": place.facts,
            "text": sentence.text,
            "isRewritten": place.text is not None,
            "differs": number is not None and not only.keys().isdisjoint(place.facts),
            "numbers": mark.numbers if mark else [],
            "check": " ".join(mark.reasons) if mark else "",
        }

    arranged = arrangement_of(report)
    headings = differences.headings(report, facts, outline) if outline else [""] * len(report.prose)
    paragraphs = [
        {
            "heading": heading,
            "lines": [line(*pair, next(numbers)) for pair in zip(sentences, places, strict=True)],
        }
        for heading, sentences, places in zip(
            headings, report.paragraphs, arranged.paragraphs, strict=True
        )
    ]
    return {
        "name": column.name,
        "title": column.title,
        "text": {
            "headline": line(report.headline, arranged.headline, None),
            "paragraphs": paragraphs,
        },
        "footer": " ".join(report.footer),
        "factCount": len(differences.facts_told(report.sentences, facts)),
        "only": list(only.values()),
        "pool": _pool(report, outline, facts) if outline else [],
    }


def _only_here(
    column: DeskColumn, others: Sequence[DeskColumn], facts: Mapping[str, Fact]
) -> dict[str, list[str]]:
    """By key, the facts that another column leaves out: each one's text, then the reasons."""
    told, found = differences.facts_told(column.report.sentences, facts), {}
    for fact in told:
        lines = [
            f"Left out of {_label(other)}. {_why_not(fact, other)}".strip()
            for other in others
            if differences.left_out([fact], differences.facts_told(other.report.sentences, facts))
        ]
        if lines:
            found[fact.id] = [fact_text(fact), *_why(fact, column), *lines]
    return found


def _label(column: DeskColumn) -> str:
    return "the draft" if column.name == DRAFT else f"the {column.name} plan"


def _why(fact: Fact, column: DeskColumn) -> list[str]:
    source = column.source
    if isinstance(source, PlannedReport) and (choice := source.plan.choices.get(fact.id)):
        return [f"Told here. {why_told(choice, source.plan)}"]
    return []


def _why_not(fact: Fact, column: DeskColumn) -> str:
    source = column.source
    return why_left_out(fact, source.plan) if isinstance(source, PlannedReport) else ""


def _pool(report: Report, outline: Outline, facts: Mapping[str, Fact]) -> list[dict[str, str]]:
    told = differences.facts_told(report.sentences, facts)
    return [
        {"key": key, "text": fact_text(fact), "angle": angle_of(fact, outline.lead).capitalize()}
        for key in outline.pool
        if not differences.is_implied(fact := facts[key], told)
    ]
