"""The pages, grouped by who uses them, and what surrounds each one."""

from pathlib import Path

import streamlit as st

from pages.widgets.session import ask_name

_FOLDER = Path(__file__).parent

# A page is pages/NAME.py, at the address /NAME. The first is the landing page.
_SECTIONS = {
    "For lexicographers": {
        "explore": "search",
        "review": "keyboard",
        "sets": "hub",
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


def show_current_page() -> None:
    sections = {
        title: [
            _page(name, icon) for name, icon in pages.items() if (_FOLDER / f"{name}.py").exists()
        ]
        for title, pages in _SECTIONS.items()
    }
    page = st.navigation(sections, expanded=True)
    st.set_page_config(page_title=f"{page.title} · Kinword", page_icon="🌿", layout="wide")
    st.html(_FOLDER / "widgets" / "style.css")
    with st.sidebar:
        ask_name()
    page.run()


def _page(name: str, icon: str) -> st.Page:
    return st.Page(
        _FOLDER / f"{name}.py",
        title=name.capitalize(),
        icon=f":material/{icon}:",
        url_path=name,
        default=name == PAGE_NAMES[0],
    )
