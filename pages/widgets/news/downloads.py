"""Exporting reports from the Compare page."""

import streamlit as st

from core.news.brief import Brief
from core.news.planners.plan import Planner
from core.news.rendering.formats import Bundle, ReportFormat, file_stem, render
from core.news.report import Report
from core.tables.table import Table
from kinword.news.reports import export_all
from pages.widgets.shared.progress import with_progress

_FORMATS = {"Markdown": ReportFormat.MARKDOWN, "HTML": ReportFormat.HTML, "JSON": ReportFormat.JSON}


def offer_report(report: Report, *, key: str) -> ReportFormat:
    """Buttons that download the report. Returns the format chosen."""
    form = _FORMATS[st.radio("Format", list(_FORMATS), key=f"format_{key}", horizontal=True)]
    stem = file_stem(report)
    st.download_button(
        "Download the report",
        render(report, form),
        stem + form.suffix,
        key=f"report_{key}",
        on_click="ignore",
        width="stretch",
    )
    st.download_button(
        "With its chart and data (zip)",
        lambda: Bundle(form).add(report).closed(),
        f"{stem}.zip",
        key=f"bundle_{key}",
        on_click="ignore",
        width="stretch",
    )
    return form


def offer_all(table: Table, brief: Brief, planner: Planner, form: ReportFormat) -> None:
    count = len(table.areas)
    if count > 1 and st.button(
        f"Write all {count:,} areas", key=f"every_{planner.name}", width="stretch"
    ):
        st.download_button(
            "Download all areas (zip)",
            with_progress(export_all(table, brief, planner, form)),
            f"reports-{planner.name}.zip",
            key=f"archive_{planner.name}",
            on_click="ignore",
            type="primary",
            width="stretch",
        )
