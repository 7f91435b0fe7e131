"""Downloading an encoder in plain sight: its size, its progress and a way to cancel."""

import streamlit as st

from kinword.encoders import EncoderJob
from kinword.jobs.actions import StartRun
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain


def await_encoder(purpose: str, needed_by: str) -> bool:
    """Start the download, unless it was cancelled or failed. True while the encoder is awaited."""
    EncoderJob(purpose).queue_if_stale(store())
    return offer_encoder(purpose, f"{needed_by} needs")


def offer_encoder(purpose: str, opening: str) -> bool:
    """The same for a page that can do without it, where only the button starts the download."""
    job = EncoderJob(purpose)
    if not job.is_needed(store()):
        return False
    run = job.latest(store())
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            plain(f"{opening} {job.encoder.description}, which comes once from Hugging Face."),
            width="content",
        )
        if not (run and run.is_unfinished):
            action_button("Download it", StartRun(job), icon=":material/download:")
    show_run(run)
    return True
