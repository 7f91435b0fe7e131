"""What a table holds, with its names and units open to correction."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from core.tables import listing
from core.tables.corrections import Corrections, with_siblings
from core.tables.labels.topics import UNNAMED
from core.tables.table import Measure, Table
from pages.widgets.shared.text import plain

_SCALES = {"1": 1, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALE_NAMES = {scale: name for name, scale in _SCALES.items()}
_column = st.column_config
_SERIES_COLUMNS = {
    "key": _column.TextColumn("In the file", disabled=True, width=130),
    "subject": _column.TextColumn(
        "Subject", help="As it stands in a sentence: “… in Finland rose”.", width=250
    ),
    "measure": _column.SelectboxColumn("Kind", options=list(map(str, Measure)), required=True),
    "scale": _column.SelectboxColumn("Scale", options=list(_SCALES), required=True),
    "unit": _column.TextColumn("Unit", help="As it follows a number: euros, people."),
    "theme": _column.TextColumn("Theme", help="Series of one theme share a paragraph."),
    "is_plural": _column.CheckboxColumn("Plural", help="The subject takes “were”."),
    "is_total": _column.CheckboxColumn("Headline", help="The table's main figure."),
    "is_variant": _column.CheckboxColumn("Leave out", help="Another series says it better."),
}
_AREA_COLUMNS = {
    "key": _column.TextColumn("In the file", disabled=True),
    "name": _column.TextColumn("Name", help="As it stands in a sentence: “the euro area”."),
    "is_aggregate": _column.CheckboxColumn("Aggregate", help="Compared with, and never ranked."),
}


def show_contents(table: Table, *, key: str) -> Corrections:
    """Returns what the user has changed."""
    left, right = st.columns([3, 2])
    title = left.text_input("Title", table.title, key=f"{key}_title").strip()
    source = right.text_input("Source to credit", table.source, key=f"{key}_source").strip()
    series_tab, areas_tab, figures_tab = st.tabs(["Series and units", "Areas", "Latest figures"])
    with series_tab:
        st.caption(
            "Double-click a cell to change it. Series that share a subject are renamed alike."
        )
        if any(series.subject.startswith(UNNAMED) for series in table.series):
            st.info(f"Reports will say “{UNNAMED}” until you give the subject a name.")
        series = _edited(_series_rows(table), _SERIES_COLUMNS, key=f"{key}_series")
    rows = [{"key": a.code, "name": a.name, "is_aggregate": a.is_aggregate} for a in table.areas]
    with areas_tab:
        areas = _edited(rows, _AREA_COLUMNS, key=f"{key}_areas") if table.has_areas else {}
        if not table.has_areas:
            st.caption("The table has no areas, so its reports compare none.")
    with figures_tab:
        _show_figures(table, key=f"{key}_figures")
    for changes in series.values():
        if "scale" in changes:
            changes["scale"] = _SCALES[changes["scale"]]
    return Corrections(
        "" if title == table.title else title,
        None if source == table.source else source,
        with_siblings(table, series),
        areas,
    )


def _series_rows(table: Table) -> list[dict[str, Any]]:
    return [
        {
            "key": series.id,
            "subject": series.subject,
            "measure": str(series.measure),
            "scale": _SCALE_NAMES[series.unit.scale],
            "unit": series.unit.name,
            "theme": series.theme,
            "is_plural": series.is_plural,
            "is_total": series.is_total,
            "is_variant": series.is_variant,
        }
        for series in listing.by_importance(table)
    ]


def _edited(
    rows: Sequence[dict[str, Any]], columns: Mapping[str, Any], *, key: str
) -> dict[str, dict[str, Any]]:
    """The changed cells of each changed row, by the row's key."""
    shown = st.data_editor(pd.DataFrame(rows), column_config=columns, hide_index=True, key=key)
    changes = {}
    for before, after in zip(rows, shown.fillna("").to_dict("records"), strict=True):
        typed = {name: v.strip() if isinstance(v, str) else v for name, v in after.items()}
        if changed := {name: value for name, value in typed.items() if value != before[name]}:
            changes[before["key"]] = changed
    return changes


def _show_figures(table: Table, *, key: str) -> None:
    by_id = {series.id: series for series in listing.by_importance(table)}
    chosen = st.selectbox(
        "Series", list(by_id), format_func=lambda i: f"{by_id[i].subject} ({i})", key=key
    )
    st.dataframe(listing.latest_figures(table, by_id[chosen]), hide_index=True)
    if flags := listing.flag_legend(table):
        st.caption(plain(f"Flags: {flags}."))
