"""A report as its reader sees it, with no word of how it was planned."""

import streamlit as st

from core.news.report import Report
from pages.widgets.shared.text import plain


def show_report(report: Report) -> None:
    st.subheader(plain(report.headline.text), anchor=False)
    for paragraph in report.prose:
        st.markdown(plain(paragraph))
    st.caption(plain(" ".join(report.footer)))
