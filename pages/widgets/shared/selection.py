"""Choices that live in the URL, so that a view can be sent to a colleague."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from core.lexicon.languages import language_name

T = TypeVar("T")


def url_choice(
    label: str,
    options: Sequence[T],
    *,
    key: str,
    name: Callable[[T], str] = str,
    default: T | None = None,
) -> T:
    """A select box kept as `?key=value`. Pages that use the same key share the choice.

    For other widgets, Streamlit's own `bind="query-params"` does, but it drops default values,
    and the default language or table is not the same on every day.
    """
    by_text = {str(option): option for option in options}
    remembered, widget = f"chosen_{key}", f"choosing_{key}"
    wishes = (st.query_params.get(key), st.session_state.get(remembered), str(default))
    st.session_state[widget] = next((w for w in wishes if w in by_text), next(iter(by_text)))

    def keep() -> None:
        st.query_params[key] = st.session_state[remembered] = st.session_state[widget]

    text = st.selectbox(
        label, list(by_text), format_func=lambda t: name(by_text[t]), key=widget, on_change=keep
    )
    st.session_state[remembered] = text
    if st.query_params.get(key) != text:
        st.query_params[key] = text
    return by_text[text]


@contextmanager
def open_view(views: Mapping[str, T], *, key: str = "view") -> Iterator[T]:
    """Draw a tab for each view, and enter the one that the URL names. The others cost nothing."""
    tabs = st.tabs(list(views), key=key, on_change="rerun", bind="query-params")
    place = next((place for place, tab in enumerate(tabs) if tab.open), 0)
    with tabs[place]:
        yield list(views.values())[place]


def language_pair(codes: Sequence[str]) -> tuple[str, str]:
    """Two different languages, side by side. With fewer loaded, the page stops and says so."""
    if len(codes) < 2:
        st.info("Load dictionaries of two languages first.")
        st.page_link("pages/dictionaries.py", label="Dictionaries", icon=":material/library_books:")
        st.stop()
    by_name = sorted(codes, key=language_name)
    left, right = st.columns(2)
    with left:
        a = url_choice("Language", by_name, key="a", name=language_name, default=codes[0])
    with right:
        others = [code for code in by_name if code != a]
        default = next(code for code in codes if code != a)
        b = url_choice("Compared with", others, key="b", name=language_name, default=default)
    return a, b
