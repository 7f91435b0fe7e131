"""The Kinword app: `streamlit run app.py`, or `kinword serve`."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from kinword.access import Access, AccessGate
from kinword.jobs.supervision import supervised_worker
from kinword.lexicon.starter import load_starter_if_empty
from kinword.warming import PageActivity, warm_up
from pages.navigation import show_current_page
from pages.widgets.shared.session import access, current_store
from pages.widgets.shared.text import show_fault

_pages = PageActivity()


def ui() -> None:
    with _pages.drawing():
        show_current_page()


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    load_starter_if_empty(current_store())
    _announce(access())
    warm_up(current_store(), _pages)
    with supervised_worker():
        yield


def _announce(rules: Access) -> None:
    if not rules.open_to_this_machine:
        sys.stderr.write(f"Access token: {rules.token}\n")
        sys.stderr.flush()


app = st.App(
    ui,
    lifespan=lifespan,
    middleware=[Middleware(AccessGate, access=access)],
    on_script_error=show_fault,
)
