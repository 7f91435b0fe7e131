"""The pages, arranged as the steps of each user's work, and what surrounds each one."""

from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import streamlit as st

from core.errors import KinwordError
from pages.widgets.shared.actions import show_last_action
from pages.widgets.shared.name_box import ask_name, recall_name
from pages.widgets.shared.session import begin_page

_FOLDER = Path(__file__).parent
_SIDEBAR_PIXELS = 230

# A page is pages/NAME.py, at the address /NAME. A step is one or more pages. Its first is in the
# sidebar, and the others are linked from beside the title.
_LEXICOGRAPHY = (
    ("dictionaries",),
    ("explore", "correspondences", "meanings", "forms"),
    ("review", "team"),
    ("etymons",),
    ("export",),
)
_JOURNALISM = (("tables",), ("compare", "rate"))
_UPKEEP = (("runs", "models", "ordering"), ("backup",))
_SECTIONS = {"For lexicographers": _LEXICOGRAPHY, "For journalists": _JOURNALISM, "Upkeep": _UPKEEP}
_NEXT = dict([*pairwise(_LEXICOGRAPHY), *pairwise(_JOURNALISM)])
STEP_OF = {name: step for steps in _SECTIONS.values() for step in steps for name in step}

_ICONS = {
    "backup": "save",
    "compare": "newspaper",
    "correspondences": "grid_on",
    "dictionaries": "library_books",
    "etymons": "hub",
    "explore": "search",
    "export": "menu_book",
    "forms": "edit_note",
    "meanings": "translate",
    "models": "monitoring",
    "ordering": "low_priority",
    "rate": "star",
    "review": "keyboard",
    "runs": "history",
    "tables": "table_chart",
    "team": "group",
}
# Streamlit gives the landing page no address but "/", so it is a second copy of Explore.
_LANDING = "start"
_ALIASES = {_LANDING: "explore", "sets": "etymons"}


def show_current_page() -> None:
    st.set_page_config(page_icon="🌿", layout="wide", initial_sidebar_state=_SIDEBAR_PIXELS)
    sections = {
        title: [_page(name) for step in steps for name in step]
        for title, steps in _SECTIONS.items()
    }
    page = st.navigation(sections | {"": list(map(_page, _ALIASES))}, expanded=True)
    st.set_page_config(page_title=f"{page.title} · Kinword")
    st.html(_FOLDER / "widgets" / "shared" / "style.css")
    recall_name()
    show_last_action(page.title)
    begin_page(page.title)
    with st.sidebar, suppress(KinwordError):  # A damaged store must not hide the Backup page.
        ask_name()
    _show_heading(page.title.lower())
    page.run()


def _page(address: str) -> st.Page:
    name = _ALIASES.get(address, address)
    return st.Page(
        _FOLDER / f"{name}.py",
        title=name.capitalize(),
        icon=f":material/{_ICONS[name]}:",
        url_path=address,
        default=address == _LANDING,
        visibility="visible" if address == STEP_OF[name][0] else "hidden",
    )


def _show_heading(name: str) -> None:
    """The title, with links to the step's other pages and to the next step."""
    step = STEP_OF[name]
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(name.capitalize(), anchor=False, width="content")
        for other in step:
            if other != name:
                st.page_link(_page(other))
        if following := _NEXT.get(step):
            st.space("stretch")
            label, arrow = f"Next: {following[0].capitalize()}", ":material/arrow_forward:"
            st.page_link(_page(following[0]), label=label, icon=arrow, icon_position="right")
    # Streamlit marks a page in the sidebar only at that page's own address.
    link = f'[data-testid="stSidebarNavLink"][href$="/{step[0]}"]'
    st.html(f"<style>{link} {{ background: rgb(128 128 128 / 20%); font-weight: 600; }}</style>")
