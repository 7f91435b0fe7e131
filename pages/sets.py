"""Sets: the words that confirmed pairs join, across all languages."""

import re
from typing import Any

import streamlit as st

from core.etymology.sets import CognateSet
from kinword.etymology.browsing import SetFilter, find_sets, set_of
from kinword.review.state import review_state
from pages.widgets.etymology.set_view import show_set
from pages.widgets.review.pair_table import summary
from pages.widgets.shared.dataframes import choose_row
from pages.widgets.shared.session import store


def forget_set() -> None:
    st.query_params.pop("word", None)


def address(cognates: CognateSet) -> str:
    return "{}-{}".format(*cognates.key)


st.title("Sets")
with st.spinner("Gathering the sets"):
    state = review_state(store())
    if not state.sets:
        st.info("Confirm some pairs as cognates, and the sets that they form appear here.")
        st.page_link("pages/review.py", label="Review candidates", icon=":material/keyboard:")
        st.stop()

listing, detail = st.columns([3, 7], gap="medium")
with listing:
    kept: dict[str, Any] = {"bind": "query-params", "on_change": forget_set}
    text = st.text_input("Search", placeholder="A word or a gloss", key="q", **kept)
    kind = st.selectbox("Show", list(SetFilter), key="show", **kept) or SetFilter.ALL
    found = find_sets(store(), state, text, kind)
    st.caption(
        f"{len(found):,} of {len(state.sets):,} sets" + ("" if text else ", conflicts first")
    )
    # The open set stays open when a change takes it out of the list.
    asked = [int(word) for word in re.findall("[0-9]{1,18}", st.query_params.get("word", ""))]
    chosen = set_of(asked, state.sets) if asked else next(iter(found), None)
    if chosen:
        st.query_params["word"] = address(chosen)
    columns = {"Words": [("Conflict: " if s.conflicts else "") + summary(s) for s in found]}
    if found:
        choose_row(columns, list(map(address, found)), key="word", height=400)
with detail:
    if chosen:
        show_set(chosen, state)
    elif asked:
        st.info("These words are in no set now. Choose a set from the list.")
    else:
        st.info("No set matches. Clear the search, or show all sets.")
