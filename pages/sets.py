"""Sets: the words that confirmed pairs join, across all languages."""

import streamlit as st

from kinword.etymology.browsing import SetFilter, find_sets, set_of
from kinword.review.state import review_state
from pages.widgets.etymology.set_view import show_set
from pages.widgets.review.pair_table import offer_undo, summary
from pages.widgets.shared.dataframes import choose_row
from pages.widgets.shared.session import store

_LISTED = 300

st.title("Sets")
offer_undo()
with st.spinner("Gathering the sets"):
    state = review_state(store())
    if not state.sets:
        st.info("Confirm some pairs as cognates, and the sets that they form appear here.")
        st.page_link("pages/review.py", label="Review candidates", icon=":material/keyboard:")
        st.stop()

listing, detail = st.columns([3, 7], gap="medium")
with listing:
    text = st.text_input("Search", placeholder="A word or a gloss", key="q", bind="query-params")
    kind = st.selectbox("Show", list(SetFilter), key="show", bind="query-params") or SetFilter.ALL
    found = find_sets(store(), state, text, kind)
    st.caption(
        f"{len(found):,} of {len(state.sets):,} sets" + ("" if text else ", conflicts first")
    )
    if not found:
        detail.info("No set matches. Clear the search, or show all sets.")
        st.stop()
    asked = st.query_params.get("word", "")
    chosen = (asked.isdecimal() and set_of(int(asked[:18]), found)) or found[0]
    st.query_params["word"] = str(chosen.own_words[0].id)
    shown = found[:_LISTED]
    columns = {"Words": [("Conflict: " if s.conflicts else "") + summary(s) for s in shown]}
    choose_row(columns, [str(s.own_words[0].id) for s in shown], key="word", height=400)
with detail:
    show_set(chosen, state)
