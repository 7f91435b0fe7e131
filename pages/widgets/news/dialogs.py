"""The dialog that the address names: a sentence's evidence, or a report's exports."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from core.news.planners.outline import Outline
from core.news.planners.plan import Planner
from core.tables.table import Table
from kinword.news.drafts import OpenedDraft
from kinword.news.reports import PlannedReport
from pages.widgets.news.brief import forget
from pages.widgets.news.desk_columns import DRAFT
from pages.widgets.news.downloads import offer_all, offer_report
from pages.widgets.news.evidence import show_evidence


def show_dialog(
    table: Table,
    outline: Outline | None,
    planners: Mapping[str, Planner],
    plans: Mapping[str, PlannedReport],
    draft: OpenedDraft | None,
) -> None:
    """`?sentence=heuristic-2` counts from 0, and `?export=draft` names a column."""
    dialog = partial(st.dialog, on_dismiss=partial(forget, "sentence", "export"))
    reports = {name: planned.report for name, planned in plans.items()}
    reports |= {DRAFT: draft.report} if draft else {}

    def show_exports(name: str) -> None:
        if draft and name == DRAFT:
            if draft.marks:
                st.warning(f"Sentences to check: {len(draft.marks)}. The notes will list them.")
            offer_report(draft.exported)
        else:
            offer_all(
                table, plans[name].plan.outline.brief, planners[name], offer_report(reports[name])
            )

    for name, report in reports.items():
        label = "the draft" if name == DRAFT else f"the {name} plan"
        if st.query_params.get("export") == name:
            dialog(f"Export {label}")(show_exports)(name)
            return
        for number, sentence in enumerate(report.sentences):
            if st.query_params.get("sentence") == f"{name}-{number}":
                show = dialog(f"Evidence: {label}", width="large")(show_evidence)
                show(sentence, table, outline, plans[name].plan if name in plans else None)
                return
