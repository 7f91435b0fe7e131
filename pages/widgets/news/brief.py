"""The Compare page's controls. All that they hold is in the URL."""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.news.brief import Brief
from core.tables.labels.vocabulary import capitalised
from core.tables.table import Table
from kinword.news.reports import scope_of, theme_names
from pages.widgets.shared.selection import url_choice

_LATEST, _USUAL, _NONE = "latest", "usual", "none"
_USUAL_BRIEF = Brief()


def choose_focus(table: Table) -> str:
    labels = {area.code: area.label for area in sorted(table.areas, key=lambda area: area.label)}
    usual = table.areas[scope_of(table, _USUAL_BRIEF).focus].code
    if not table.has_areas:
        return usual
    return url_choice("Focus", list(labels), key="focus", name=labels.__getitem__, default=usual)


def choose_period(table: Table, focus: str) -> Brief:
    periods = {str(period): period for period in reversed(table.periods)}
    chosen = url_choice("Period", [_LATEST, *periods], key="period", name=capitalised)
    return Brief(focus, periods.get(chosen))


def choose_options(table: Table, brief: Brief) -> Brief:
    themes = st.multiselect(
        "Themes",
        theme_names(table),
        key="themes",
        placeholder="The most newsworthy",
        bind="query-params",
    )
    most = "Paragraphs (0: the planner decides)"
    slider = partial(st.slider, bind="query-params")
    count = slider(most, 0, 8, 0, key="paragraphs", disabled=bool(themes))
    length = slider("Facts in a paragraph", 1, 10, brief.length, key="length")
    chosen = replace(brief, themes=tuple(themes), paragraphs=count or None, length=length)
    return replace(chosen, reference=_choose_reference(table))


def with_pins(brief: Brief) -> Brief:
    """An address can name facts that every plan must tell (`pin`) or leave out (`drop`)."""
    pinned, dropped = (frozenset(st.query_params.get_all(key)) for key in ("pin", "drop"))
    if pinned or dropped:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"{len(pinned)} pinned, {len(dropped)} dropped", width="content")
            st.button("Clear", on_click=forget, args=("pin", "drop"))
    return replace(brief, pinned=pinned, dropped=dropped)


def forget(*keys: str) -> None:
    for key in keys:
        st.query_params.pop(key, None)


def _choose_reference(table: Table) -> str | None:
    if len(table.areas) == 1:
        return None
    names = {_USUAL: "Neighbours or like areas", _NONE: "None"}
    names |= {area.code: area.label for area in sorted(table.areas, key=lambda area: area.label)}
    chosen = url_choice("Reference area", list(names), key="reference", name=names.__getitem__)
    return {_USUAL: None, _NONE: ""}.get(chosen, chosen)
