"""How tables look on every page, and a table whose chosen row lives in the URL."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import streamlit as st

_ROW_PIXELS = 33
_SHARES = ("Probability", "Regularity", "Share")


def column_styles() -> dict[str, Any]:
    percent = st.column_config.ProgressColumn(format="%d%%", min_value=0, max_value=100, width=110)
    gloss = st.column_config.TextColumn(width=170)
    return dict.fromkeys(_SHARES, percent) | dict.fromkeys(("Gloss", "Its gloss"), gloss)


def table_height(rows: int, most: int = 480) -> int | Literal["content"]:
    return most if (rows + 1) * _ROW_PIXELS > most else "content"


def choose_row(
    columns: Mapping[str, Sequence[object]], names: Sequence[str], *, key: str, height: int
) -> None:
    """Draw the table. A click on a row sets `?key=` to its name, even if rows have since moved."""
    chosen = st.query_params.get(key)
    widget = f"rows_{key}_{hash(tuple(names))}"
    marked = [names.index(chosen)] if chosen in names else []
    st.session_state[widget] = {"selection": {"rows": marked, "cells": []}}

    def keep() -> None:
        selection = st.session_state[widget]["selection"]
        for row in [row for row, _ in selection["cells"]] or selection["rows"]:
            # The browser also reports the mark that we gave it, along with another widget's change.
            if row not in marked:
                st.query_params[key] = names[row]

    st.dataframe(
        dict(columns),
        hide_index=True,
        height=table_height(len(names), height),
        column_config=column_styles(),
        key=widget,
        on_select=keep,
        selection_mode=["single-row", "single-cell"],
    )
