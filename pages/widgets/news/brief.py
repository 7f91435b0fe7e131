"""The Compare page's controls. All that they hold is in the URL, pins and drops included."""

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
    slider = partial(st.slider, bind="query-params")
    count = slider("Paragraphs", 1, 8, brief.paragraphs, key="paragraphs", disabled=bool(themes))
    length = slider("Facts in a paragraph", 1, 10, brief.length, key="length")
    chosen = replace(brief, themes=tuple(themes), paragraphs=count, length=length)
    return replace(chosen, reference=_choose_reference(table))


def with_edits(brief: Brief, table_id: int) -> Brief:
    """Add the pins and drops. A tab remembers those of each table, area and period."""
    subject = table_id, brief.focus, brief.period
    is_other = st.session_state.setdefault("edited_subject", subject) != subject
    st.session_state.edited_subject = subject
    if is_other:
        close_evidence()
    for key in ("pin", "drop"):
        linked = set() if is_other else set(st.query_params.get_all(key))
        _keep(key, linked or st.session_state.get(_memory(key), set()))
    pinned, dropped = (frozenset(st.query_params.get_all(key)) for key in ("pin", "drop"))
    if pinned or dropped:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"{len(pinned)} pinned, {len(dropped)} dropped", width="content")
            st.button("Unpin all", disabled=not pinned, on_click=_keep, args=("pin", set()))
            st.button("Restore dropped", disabled=not dropped, on_click=_keep, args=("drop", set()))
    return replace(brief, pinned=pinned, dropped=dropped)


def pin(fact_id: str) -> None:
    _move(fact_id, source="drop", target="pin")


def drop(fact_id: str) -> None:
    _move(fact_id, source="pin", target="drop")


def close_evidence() -> None:
    st.query_params.pop("sentence", None)


def _move(fact_id: str, *, source: str, target: str) -> None:
    held = st.query_params.get_all(source)
    _keep(source, {each for each in held if not each.startswith(fact_id)})
    _keep(target, {*st.query_params.get_all(target), fact_id})
    close_evidence()
    st.rerun()


def _memory(key: str) -> str:
    return f"{key}_{st.session_state.edited_subject}"


def _keep(key: str, ids: set[str]) -> None:
    st.session_state[_memory(key)] = ids
    if ids:
        st.query_params[key] = sorted(ids)
    else:
        st.query_params.pop(key, None)


def _choose_reference(table: Table) -> str | None:
    if len(table.areas) == 1:
        return None
    names = {_USUAL: "Neighbours or like areas", _NONE: "None"}
    names |= {area.code: area.label for area in sorted(table.areas, key=lambda area: area.label)}
    chosen = url_choice("Reference area", list(names), key="reference", name=names.__getitem__)
    return {_USUAL: None, _NONE: ""}.get(chosen, chosen)
