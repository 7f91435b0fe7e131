"""What every page needs to know: the store, and who is at the keyboard."""

from functools import cache
from typing import TYPE_CHECKING, Any

import streamlit as st

from kinword.access import Access
from kinword.home import home_folder, open_store

if TYPE_CHECKING:
    from kinword.home import Store

_DRAWN_FROM = "drawn_from_store"
_PAGE_MEMORY = "page_memory"
REVIEWER = "reviewer"
# Streamlit hands a bound widget's value to the next widget with its key, on any page. These keys
# are in the addresses of several pages, and filter something else on each.
_REUSED_KEYS = ("find", "q", "verdict", "word")


def store() -> "Store":
    """The store that the page on screen was drawn from.

    After a restore its ids mean other things, so the action is dropped and the page drawn again.
    """
    current = current_store()
    if st.session_state.get(_DRAWN_FROM, current.identity) != current.identity:
        st.rerun()
    return current


def page_memory() -> dict[str, Any]:
    """State that lasts until the user goes to another page."""
    memory: dict[str, Any] = st.session_state[_PAGE_MEMORY][1]
    return memory


def begin_page(title: str) -> None:
    if st.session_state.get(_PAGE_MEMORY, ("",))[0] != title:
        st.session_state[_PAGE_MEMORY] = title, {}
        for key in _REUSED_KEYS:
            st.session_state.pop(key, None)
    identity = current_store().identity
    if st.session_state.get(_DRAWN_FROM, identity) != identity:
        st.toast("A backup has been restored. This page now shows its contents.", duration="long")
    st.session_state[_DRAWN_FROM] = identity


def current_store() -> "Store":
    if _opened_store().replaced():
        _opened_store.cache_clear()
        st.cache_data.clear()
        st.cache_resource.clear()
    return _opened_store()


@cache
def _opened_store() -> "Store":
    return open_store()


@cache
def access() -> Access:
    return Access.for_address(st.get_option("server.address") or "", home_folder())


def reviewer() -> str:
    """The user's name. Without one, the page stops here and asks for it."""
    name = reviewer_if_named()
    if not name:
        st.info("Enter your name in the sidebar. It is stored with each of your decisions.")
        st.stop()
    return name


def reviewer_if_named() -> str:
    """At the app's own machine, a browser that has given no name has a guest's name of its own."""
    return str(st.session_state.get(REVIEWER, ""))
