"""Downloading a table of forms."""

from collections.abc import Callable

import streamlit as st

from core.io.sheet_output import OutputSheet, as_file


def offer_table(table: Callable[[], OutputSheet], stem: str) -> None:
    """The table is made only when a button is pressed."""
    writers = {
        ("Spreadsheet", "xlsx"): lambda: as_file(table(), "xlsx"),
        ("TSV", "tsv"): lambda: as_file(table(), "tsv"),
    }
    with st.container(horizontal=True):
        for (label, suffix), write in writers.items():
            name = f"{stem}.{suffix}"
            st.download_button(
                label, write, name, key=name, icon=":material/download:", on_click="ignore"
            )
