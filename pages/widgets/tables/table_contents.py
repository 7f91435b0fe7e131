"""What a table holds, with its names and units open to correction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import pandas as pd
import streamlit as st

from core.tables import listing
from core.tables.figures import format_value
from core.tables.recipe import Recipe, with_siblings
from core.tables.table import Measure, Table
from pages.widgets.shared.text import plain

_SCALES = {"1": 1, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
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
    "is_variant": _column.CheckboxColumn("Leave out", help="Another series says it better."),
}
_AREA_COLUMNS = {
    "key": _column.TextColumn("In the file", disabled=True),
    "name": _column.TextColumn("Name", help="As it stands in a sentence: “the euro area”."),
    "is_aggregate": _column.CheckboxColumn("Aggregate", help="Compared with, and never ranked."),
}


@dataclass(frozen=True)
class ContentsForm:
    """The widgets start from `table` with the `earlier` recipe, which a new form inherits."""

    table: Table
    earlier: Recipe = field(default_factory=Recipe)
    key: str = field(default_factory=lambda: uuid4().hex)

    def recipe(self) -> Recipe:
        """All that the user has changed, including what the page has not yet been drawn with."""
        table, state = self.earlier.applied_to(self.table), st.session_state
        title = state.get(f"{self.key}_title", table.title).strip()
        source = state.get(f"{self.key}_source", table.source).strip()
        series = _edits(_series_rows(table), f"{self.key}_series")
        for changes in series.values():
            if "scale" in changes:
                changes["scale"] = _SCALES[changes["scale"]]
        typed = Recipe(
            "" if title == table.title else title,
            None if source == table.source else source,
            with_siblings(table, series),
            _edits(_area_rows(table), f"{self.key}_areas"),
        )
        before = _story(table)
        story = {name: state.get(f"{self.key}_{name}", value) for name, value in before.items()}
        changed = {
            name: _as_answer(value) for name, value in story.items() if value != before[name]
        }
        return self.earlier.then(replace(typed, **changed).given_for(table))

    def show(self) -> None:
        table, key = self.earlier.applied_to(self.table), self.key
        left, right = st.columns([3, 2])
        left.text_input("Title", table.title, key=f"{key}_title")
        right.text_input("Source to credit", table.source, key=f"{key}_source")
        tabs = st.tabs(["Series and units", "Story", "Areas", "Latest figures"])
        series, story, areas, figures = tabs
        with story:
            _show_story(table, key)
        with series:
            st.caption(
                "Double-click a cell to change it. Series that share a subject are renamed alike."
            )
            if any(one.doubts and one.is_variant for one in table.series):
                st.caption(
                    "A series whose subject or unit is unclear is left out until you set it."
                )
            _show_editor(_series_rows(table), _SERIES_COLUMNS, f"{key}_series")
        with areas:
            if table.has_areas:
                _show_editor(_area_rows(table), _AREA_COLUMNS, f"{key}_areas")
            else:
                st.caption("The table has no areas, so its reports compare none.")
        with figures:
            _show_figures(table, key=f"{key}_figures")


def _story(table: Table) -> dict[str, Any]:
    """What the widgets of the Story tab start with, by the fields of `Recipe`."""
    whole = next((a for a in table.areas if not a.code or (a.is_aggregate and a.country)), None)
    return {
        "lead": table.lead or None,
        "country": whole.label if whole else "",
        "last_actual": table.last_actual and str(table.last_actual),
        "compare_with": list(table.compare_with),
        "baseline": table.baseline and str(table.baseline),
        "expected": table.expected,
    }


def _as_answer(value: str | float | list[str] | None) -> Any:
    if isinstance(value, float):
        return format_value(value)
    return tuple(value) if isinstance(value, list) else (value or "").strip()


def _show_story(table: Table, key: str) -> None:
    now = _story(table)
    subjects = {series.id: series.subject for series in listing.by_importance(table)}
    areas = {area.code: area.label for area in table.areas if area.code}
    periods = [str(period) for period in reversed(table.periods)]
    left, right = st.columns(2)
    left.selectbox(
        "Lead series",
        list(subjects),
        0 if table.lead else None,
        lambda series: f"{subjects[series]} ({series})",
        key=f"{key}_lead",
    )
    right.text_input("Country, if the table names none", now["country"], key=f"{key}_country")
    for place, label, name in (
        (left, "Last actual period, if later ones are forecasts", "last_actual"),
        (right, "Baseline period to compare with", "baseline"),
    ):
        options = list(dict.fromkeys([now[name], None, *periods]))
        place.selectbox(label, options, 0, lambda text: text or "None", key=f"{key}_{name}")
    left.multiselect(
        "Areas to compare with",
        list(areas),
        now["compare_with"],
        lambda code: areas[code],
        key=f"{key}_compare_with",
    )
    right.number_input(
        "Expected value of the lead",
        value=now["expected"],
        step=0.1,
        format="%g",
        key=f"{key}_expected",
        help="For an index, its growth on the year. It holds only for this edition.",
    )


def _area_rows(table: Table) -> list[dict[str, Any]]:
    return [{"key": a.code, "name": a.name, "is_aggregate": a.is_aggregate} for a in table.areas]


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
            "is_variant": series.is_variant,
        }
        for series in listing.by_importance(table)
    ]


def _show_editor(rows: Sequence[dict[str, Any]], columns: Mapping[str, Any], key: str) -> None:
    st.data_editor(pd.DataFrame(rows), column_config=columns, hide_index=True, key=key)


def _edits(rows: Sequence[dict[str, Any]], key: str) -> dict[str, dict[str, Any]]:
    """The changed cells of each changed row, by the row's key."""
    changes = {}
    for number, cells in st.session_state.get(key, {}).get("edited_rows", {}).items():
        before = rows[int(number)]
        typed = {name: v if isinstance(v, bool) else (v or "").strip() for name, v in cells.items()}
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
