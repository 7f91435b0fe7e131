"""A report on a page: as plain text, as selectable sentences, or as nuclei and satellites."""

from itertools import count
from pathlib import Path

import streamlit as st

from core.news.planners.plan import FactRole
from core.news.report import Report
from core.news.wording.narrator import fact_text
from kinword.news.reports import PlannedReport
from pages.widgets.shared.components import component
from pages.widgets.shared.text import plain

_SCRIPT = Path(__file__).with_name("article.js").read_text(encoding="utf-8")
_STYLE = Path(__file__).with_name("article.css").read_text(encoding="utf-8")


def show_report(report: Report) -> None:
    st.subheader(plain(report.headline.text), anchor=False)
    for paragraph in report.prose:
        st.markdown(plain(paragraph))
    st.caption(plain(" ".join(report.footer)))


def show_article(planned: PlannedReport, common: set[str]) -> int | None:
    """Mark sentences with a fact that is not in `common`. Returns the one just selected."""
    report, numbers = planned.report, count()
    paragraphs = [
        [
            {"number": next(numbers), "text": s.text, "differs": not common.issuperset(s.facts)}
            for s in paragraph
        ]
        for paragraph in report.paragraphs
    ]
    footer = " ".join(report.footer)
    article = component("article", html="<article></article>", css=_STYLE, js=_SCRIPT)
    result = article(
        data={"headline": report.headline.text, "paragraphs": paragraphs, "footer": footer},
        key=f"article_{report.planner}",
        on_selected_change=lambda: None,
    )
    selected: int | None = result.selected
    return selected


def show_structure(planned: PlannedReport) -> None:
    plan = planned.plan
    with st.expander("Nuclei and satellites"):
        for section, paragraph in zip(plan.outline.sections, plan.paragraphs, strict=True):
            lines = (
                f"{'' if choice.role is FactRole.NUCLEUS else '  '}- "
                f"**{choice.role.capitalize()}** "
                f"({choice.score:.2f}): {plain(fact_text(choice.fact))}"
                for choice in paragraph
            )
            st.caption(plain(section.topic.theme))
            st.markdown("\n".join(lines))
