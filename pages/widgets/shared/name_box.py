"""The sidebar's box for the name that signs a user's work."""

from dataclasses import replace
from urllib.parse import unquote

import streamlit as st

from core.review.names import guest_name, is_guest
from kinword.review.naming import RenameReviewer, current_name
from pages.widgets.shared.actions import action_button, action_callback
from pages.widgets.shared.components import component
from pages.widgets.shared.session import REVIEWER, access, reviewer_if_named, store
from pages.widgets.shared.text import plain

_BOX, _FORMER = "name_box", "former_name"
_COOKIE = "kinword_name"
_REMEMBER = f"""
export default function ({{ data }}) {{
  document.cookie = `{_COOKIE}=${{encodeURIComponent(data.name)}}; path=/; max-age=31536000`;
}}
"""


def recall_name() -> None:
    """The name lives in a cookie, since a link that carried it would sign a colleague's work."""
    if REVIEWER not in st.session_state:
        guest = guest_name() if access().open_to_this_machine else ""
        st.session_state[REVIEWER] = unquote(st.context.cookies.get(_COOKIE, "")) or guest


def ask_name() -> None:
    name = current_name(store(), reviewer_if_named())
    st.session_state[REVIEWER] = name
    if st.session_state.get(_BOX) != name:  # Or a redraw could undo a name that is on its way.
        st.session_state[_BOX] = name
    renaming = RenameReviewer(name, name)
    rename = action_callback(renaming, complete=lambda a: replace(a, name=reviewer_if_named()))

    def take_typed() -> None:
        """A guest names themselves. After a real name, someone else may have sat down."""
        typed = " ".join(st.session_state[_BOX].split())
        if not typed or typed == name:
            return
        is_own = current_name(store(), typed) == name
        st.session_state[REVIEWER] = typed if is_own else current_name(store(), typed)
        if is_own or is_guest(name):
            rename()
        elif name:
            st.session_state[_FORMER] = name

    st.text_input("Your name", key=_BOX, max_chars=60, on_change=take_typed)
    former = current_name(store(), st.session_state.get(_FORMER, name))
    if former != name:
        label = plain(f"I was {former}: rename my work")
        action_button(label, RenameReviewer(former, name), type="tertiary")
    remember = component("remember_name", js=_REMEMBER)
    remember(data={"name": name}, key="remember_name", height=0)
