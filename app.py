"""The Kinword app: `streamlit run app.py`, or `kinword serve`."""

import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from kinword.access import Access, AccessGate
from kinword.jobs.supervision import supervised_worker
from kinword.lexicon.starter import load_starter_if_empty
from kinword.review.warming import warm_up
from pages.navigation import show_current_page
from pages.widgets.shared.session import access, current_store
from pages.widgets.shared.text import show_fault

_first_page_painted = threading.Event()


def ui() -> None:
    try:
        show_current_page()
    finally:
        _first_page_painted.set()


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    load_starter_if_empty(current_store())
    _announce(access())
    warm_up(current_store(), _first_page_painted)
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
