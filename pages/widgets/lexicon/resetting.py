"""Clearing the page's ticks and uploads once an action has used them."""

import streamlit as st

from kinword.actions import Receipt


def changes_made() -> int:
    """Part of the key of each widget that a change should reset."""
    return int(st.session_state.get("dictionary_changes", 0))


def reset_widgets(_receipt: Receipt) -> None:
    st.session_state.dictionary_changes = changes_made() + 1
