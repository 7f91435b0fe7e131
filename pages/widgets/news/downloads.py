"""Exporting reports from the Compare page."""

from functools import partial

import streamlit as st

from core.news.brief import Brief
from core.news.planners.plan import Planner
from core.news.rendering.formats import ReportFormat, file_stem, render, zipped
from core.news.report import Report
from core.tables.table import Table
from kinword.news.reports import export_all
from pages.widgets.shared.progress import with_progress

_FORMATS = {
    "Markdown": ReportFormat.MARKDOWN,
    "DOCX": ReportFormat.DOCX,
    "HTML": ReportFormat.HTML,
    "JSON": ReportFormat.JSON,
    "ninjs": ReportFormat.NINJS,
}
_download = partial(st.download_button, on_click="ignore", width="stretch")


def offer_report(report: Report) -> ReportFormat:
    """Buttons that download the report. Returns the format chosen."""
    form, stem = _FORMATS[st.radio("Format", list(_FORMATS), horizontal=True)], file_stem(report)
    file = stem + form.suffix
    _download("Download the report", lambda: render(report, form), file, key=f"report_{form}")
    label = "With its chart and data (zip)"
    _download(label, lambda: zipped(report, form), f"{stem}.zip", key=f"bundle_{form}")
    return form


def offer_all(table: Table, brief: Brief, planner: Planner, form: ReportFormat) -> None:
    count, name = len(table.areas), planner.name
    if count > 1 and st.button(f"Write all {count:,} areas", key=f"every_{name}", width="stretch"):
        versions = with_progress(export_all(table, brief, planner, form))
        label, file = "Download all areas (zip)", f"reports-{name}.zip"
        _download(label, versions.archive, file, key=f"archive_{name}", type="primary")
        st.caption(f"{versions.summary} The zip has this sheet as headlines.csv.")
        rows = [{"Headline": r.headline or r.area, "Check": r.check} for r in versions.headlines]
        st.dataframe(rows, hide_index=True, height=250)
