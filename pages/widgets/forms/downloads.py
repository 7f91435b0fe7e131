"""Downloading a table of forms."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from core.export.tables import Table, write_text, write_workbook


def offer_table(table: Callable[[], Table], stem: str) -> None:
    """The table is made only when a button is pressed."""
    with st.container(horizontal=True):
        for label, suffix in (("Spreadsheet", "xlsx"), ("TSV", "tsv")):
            st.download_button(
                label,
                partial(_written, table, suffix),
                f"{stem}.{suffix}",
                key=f"{stem}_{suffix}",
                icon=":material/download:",
                on_click="ignore",
            )


def _written(table: Callable[[], Table], suffix: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        if suffix == "xlsx":
            write_workbook([table()], path)
        else:
            write_text(table(), path)
        return path.read_bytes()
