"""Downloading a table of forms."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.io.sheet_output import OutputSheet, as_file


def offer_table(table: Callable[[], OutputSheet], stem: str) -> None:
    """The table is made only when a button is pressed."""
    with st.container(horizontal=True):
        for label, suffix in (("Spreadsheet", "xlsx"), ("TSV", "tsv")):
            name, write = f"{stem}.{suffix}", partial(lambda kind: as_file(table(), kind), suffix)
            st.download_button(
                label, write, name, key=name, icon=":material/download:", on_click="ignore"
            )
