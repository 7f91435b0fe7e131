"""Choices that live in the URL, so that a view can be sent to a colleague."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from core.lexicon.languages import language_name
from kinword.lexicon import queries as lexicon
from pages.widgets.shared.session import store

T = TypeVar("T")


def url_choice(
    label: str,
    options: Sequence[T],
    *,
    key: str,
    name: Callable[[T], str] = str,
    default: T | None = None,
    stand_ins: Collection[T] = (),
) -> T:
    """A select box kept as `?key=value`. Pages that use the same key share the choice.

    For other widgets, Streamlit's own `bind="query-params"` does, but it drops default values,
    and the default language or table is not the same on every day. `stand_ins` are options that
    are kept only if someone picks them, so that a better default can take their place.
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
    if by_text[text] in stand_ins and text not in wishes[:2]:
        st.query_params.pop(key, None)
        return by_text[text]
    st.session_state[remembered] = text
    if st.query_params.get(key) != text:
        st.query_params[key] = text
    return by_text[text]


def url_text(label: str, *, key: str, placeholder: str) -> str:
    """A text box kept as `?key=text`. Unlike Streamlit's binding, it outlasts a visit elsewhere."""
    remembered, widget = f"typed_{key}", f"typing_{key}"
    text = str(st.query_params.get(key, st.session_state.get(remembered, "")))
    st.session_state[remembered] = text
    if st.session_state.get(widget) != text:
        st.session_state[widget] = text

    def keep() -> None:
        typed = st.session_state[remembered] = st.session_state[widget]
        if typed:
            st.query_params[key] = typed
        else:
            st.query_params.pop(key, None)

    st.text_input(label, key=widget, placeholder=placeholder, on_change=keep)
    if text and st.query_params.get(key) != text:
        st.query_params[key] = text
    return text


@contextmanager
def open_view(views: Mapping[str, T], *, key: str = "view") -> Iterator[T]:
    """Draw a tab for each view, and enter the one that the URL names. The others cost nothing.

    Streamlit's own binding adds an entry to the browser's history when the page is left.
    """
    names, widget, wanted = list(views), f"tabs_{key}", st.query_params.get(key)
    st.session_state[widget] = wanted if wanted in views else names[0]

    def keep() -> None:
        st.query_params[key] = st.session_state[widget]

    tabs = st.tabs(names, key=widget, on_change=keep)
    place = next((place for place, tab in enumerate(tabs) if tab.open), 0)
    with tabs[place]:
        yield list(views.values())[place]


def language_choice(label: str, codes: Sequence[str], *, key: str) -> str:
    """It opens on the first of the languages that has a real dictionary, or else on the first.

    A starter language that the user picked is forgotten when another language gets a dictionary.
    """
    loaded = lexicon.languages(store())
    starters = {language.code for language in loaded if language.starter}
    real = {language.code for language in loaded} - starters
    is_new = not real <= st.session_state.get(f"real_{key}", real)
    if is_new and st.session_state.get(f"chosen_{key}") in starters:
        del st.session_state[f"chosen_{key}"]
    st.session_state[f"real_{key}"] = real
    by_name, default = sorted(codes, key=language_name), min(codes, key=starters.__contains__)
    return url_choice(
        label, by_name, key=key, name=language_name, default=default, stand_ins=starters
    )


def language_pair(codes: Sequence[str]) -> tuple[str, str]:
    """Two different languages, side by side. With fewer loaded, the page stops and says so."""
    if len(codes) < 2:
        st.info("Load dictionaries of two languages first.")
        st.page_link("pages/dictionaries.py", label="Dictionaries", icon=":material/library_books:")
        st.stop()
    left, right = st.container(key="paired_languages").columns(2)
    with left:
        a = language_choice("Language", codes, key="a")
    with right:
        b = language_choice("Compared with", [code for code in codes if code != a], key="b")
    return a, b
