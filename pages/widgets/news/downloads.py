"""Exporting reports from the Compare page."""

from functools import partial

import streamlit as st

from core.news.brief import Brief
from core.news.planners.plan import Planner
from core.news.rendering.formats import Bundle, ReportFormat, file_stem, render
from core.news.report import Report
from core.tables.table import Table
from kinword.news.reports import export_all
from pages.widgets.shared.progress import with_progress

_FORMATS = {"Markdown": ReportFormat.MARKDOWN, "HTML": ReportFormat.HTML, "JSON": ReportFormat.JSON}
_download = partial(st.download_button, on_click="ignore", width="stretch")


def offer_report(report: Report, *, key: str) -> ReportFormat:
    """Buttons that download the report. Returns the format chosen."""
    form = _FORMATS[st.radio("Format", list(_FORMATS), key=f"format_{key}", horizontal=True)]
    stem = file_stem(report)
    _download("Download the report", render(report, form), stem + form.suffix, key=f"report_{key}")
    label = "With its chart and data (zip)"
    _download(label, lambda: Bundle(form).add(report).closed(), f"{stem}.zip", key=f"bundle_{key}")
    return form


def offer_all(table: Table, brief: Brief, planner: Planner, form: ReportFormat) -> None:
    count, name = len(table.areas), planner.name
    if count > 1 and st.button(f"Write all {count:,} areas", key=f"every_{name}", width="stretch"):
        archive = with_progress(export_all(table, brief, planner, form))
        label = "Download all areas (zip)"
        _download(label, archive, f"reports-{name}.zip", key=f"archive_{name}", type="primary")
