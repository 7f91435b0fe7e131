"""One plan's column on the Compare page: its report, and its nuclei and satellites."""

from itertools import count
from pathlib import Path

import streamlit as st

from core.news.planners.plan import Role
from kinword.news.reports import Planned, fact_text
from pages.widgets.shared.text import plain

_SCRIPT, _STYLE = (
    Path(__file__).with_name(name).read_text(encoding="utf-8")
    for name in ("article.js", "article.css")
)


def show_article(planned: Planned, common: set[str]) -> int | None:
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
    article = st.components.v2.component(
        "article", html="<article></article>", css=_STYLE, js=_SCRIPT
    )
    result = article(
        data={"headline": report.headline.text, "paragraphs": paragraphs, "footer": footer},
        key=f"article_{report.planner}",
        on_selected_change=lambda: None,
    )
    selected: int | None = result.selected
    return selected


def show_structure(planned: Planned) -> None:
    plan = planned.plan
    with st.expander("Nuclei and satellites"):
        for section, paragraph in zip(plan.outline.sections, plan.paragraphs, strict=True):
            lines = (
                f"{'' if choice.role is Role.NUCLEUS else '  '}- **{choice.role.capitalize()}** "
                f"({choice.score:.2f}): {plain(fact_text(choice.fact))}"
                for choice in paragraph
            )
            st.caption(plain(section.topic.theme))
            st.markdown("\n".join(lines))
