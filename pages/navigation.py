"""The pages, grouped by who uses them, and what surrounds each one."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from core.errors import KinwordError
from pages.widgets.shared.actions import show_last_action
from pages.widgets.shared.name_box import ask_name, recall_name
from pages.widgets.shared.session import begin_page

_FOLDER = Path(__file__).parent
_SIDEBAR_PIXELS = 250

# A page is pages/NAME.py, at the address /NAME. The first is the landing page.
_SECTIONS = {
    "For lexicographers": {
        "explore": "search",
        "review": "keyboard",
        "etymons": "hub",
        "correspondences": "grid_on",
        "meanings": "translate",
        "forms": "edit_note",
        "dictionaries": "library_books",
        "team": "group",
        "export": "download",
        "models": "monitoring",
    },
    "For journalists": {
        "compare": "newspaper",
        "tables": "table_chart",
        "rate": "star",
        "ordering": "low_priority",
    },
    "For everyone": {
        "runs": "history",
        "backup": "save",
    },
}
PAGE_NAMES = [name for section in _SECTIONS.values() for name in section]
# Further addresses, with their pages. Streamlit gives the landing page no address but "/".
_ALIASES = {PAGE_NAMES[0]: PAGE_NAMES[0], "sets": "etymons"}


def show_current_page() -> None:
    st.set_page_config(page_icon="🌿", layout="wide", initial_sidebar_state=_SIDEBAR_PIXELS)
    sections = {
        title: [_page(name, icon) for name, icon in pages.items()]
        for title, pages in _SECTIONS.items()
    }
    sections[next(iter(sections))] += [_alias(*alias) for alias in _ALIASES.items()]
    page = st.navigation(sections, expanded=True)
    st.set_page_config(page_title=f"{page.title} · Kinword")
    st.html(_FOLDER / "widgets" / "shared" / "style.css")
    recall_name()
    show_last_action(page.title)
    begin_page(page.title)
    with st.sidebar, suppress(KinwordError):  # A damaged store must not hide the Backup page.
        ask_name()
    page.run()


def _page(name: str, icon: str) -> st.Page:
    is_landing = name == PAGE_NAMES[0]
    return st.Page(
        _FOLDER / f"{name}.py",
        title=name.capitalize(),
        icon=f":material/{icon}:",
        url_path="start" if is_landing else name,
        default=is_landing,
    )


def _alias(address: str, name: str) -> st.Page:
    script = _FOLDER / f"{name}.py"
    return st.Page(script, title=name.capitalize(), url_path=address, visibility="hidden")
