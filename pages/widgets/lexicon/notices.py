"""Messages that outlive the rerun which follows a change."""

from typing import NoReturn

import streamlit as st

from pages.widgets.shared.text import plain


def finish_with(*messages: str) -> NoReturn:
    """Draw the page anew, with these messages on top and no selection or upload left over."""
    st.session_state.dictionary_notices = messages
    st.session_state.dictionary_changes = changes_made() + 1
    st.rerun()


def changes_made() -> int:
    """Part of the key of each widget that a change should reset."""
    return int(st.session_state.get("dictionary_changes", 0))


def show_notices() -> None:
    for message in st.session_state.pop("dictionary_notices", ()):
        st.success(plain(message), icon=":material/check:")
