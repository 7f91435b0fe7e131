"""Showing long work: the page's own, and the worker's."""

from typing import TypeVar

import streamlit as st

from core.progress import Progress, Steps, finish
from kinword.jobs import Run, State, run_by_id
from kinword.jobs.actions import CancelRun
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, with_commands

T = TypeVar("T")


def with_progress(steps: Steps[T]) -> T:
    """Do the work now, under a progress bar. Any other action on the page cancels it."""
    place = st.empty()
    try:
        return finish(steps, lambda step: place.progress(*_bar(step)))
    finally:
        place.empty()


def show_run(run: Run | None) -> None:
    """Live progress with a Cancel button, or the cause of a failure. Its end reruns the page."""
    if run and run.is_unfinished:
        _follow(run.id)
    elif run and run.state is State.FAILED:
        st.error(f"Run {run.id} failed. {with_commands(run.message)}", icon=":material/error:")


@st.fragment(run_every=1)
def _follow(run_id: int) -> None:
    run = run_by_id(store(), run_id)
    if run is None or not run.is_unfinished:
        st.rerun()
    message = "Waiting for the worker" if run.state is State.QUEUED else run.message or "Starting"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(*_bar(Progress(run.progress, message)))
        action_button("Cancel", CancelRun(run_id))


def _bar(step: Progress) -> tuple[float, str]:
    return min(max(float(step.fraction), 0.0), 1.0), plain(step.message)
