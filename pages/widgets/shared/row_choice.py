"""A table whose chosen row lives in the URL."""

from collections.abc import Mapping, Sequence

import streamlit as st

from pages.widgets.review.pair_table import column_styles, table_height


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
