"""The thesis planner's model on a page: it loads in the background, and the page then reruns."""

import streamlit as st

from core.errors import KinwordError
from core.ordering.orderer import Orderer
from kinword.ordering import loading
from kinword.ordering.models import orderer_names
from pages.widgets.shared.encoders import await_encoder
from pages.widgets.shared.session import store
from pages.widgets.shared.text import with_commands


def ready_orderer(name: str | None = None) -> Orderer | None:
    """The model, if it has loaded. This starts nothing."""
    load = loading.begun(store(), name or orderer_names(store())[0])
    return load.result() if load and load.done() and not load.exception() else None


def await_orderer(name: str | None = None) -> None:
    """Start the load and say how it stands. Call this last, so that the page paints first."""
    if await_encoder("ordering", "The thesis plan"):
        return
    name = name or orderer_names(store())[0]
    load = loading.begin_loading(store(), name)
    error = load.exception() if load.done() else None
    if error is None:
        _wait(name)
    elif isinstance(error, KinwordError):
        st.warning(f"There is no thesis plan. {with_commands(error)}", icon=":material/cloud_off:")
        st.button("Try again", on_click=loading.forget, args=(store(), name))
    else:
        loading.forget(store(), name)
        raise error


@st.fragment(run_every=0.5)
def _wait(name: str) -> None:
    if loading.begin_loading(store(), name).done():
        st.rerun()
    st.info("Loading the ordering model for the thesis plan…", icon=":material/hourglass_top:")
