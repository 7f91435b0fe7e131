"""Review by pairs: the queues, the card, and how the model is doing."""

from collections import Counter

import streamlit as st

from core.cognates.verdicts import Verdict
from kinword.cognates.browsing import job_in_use
from kinword.cognates.schedule import model_status
from kinword.review import teamwork
from kinword.review.reviewing import Queue
from pages.widgets.review.review_card import review_card
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

QUEUES = {
    Queue.ROOTS: "Roots first",
    Queue.INHERITED: "Inherited words only",
    Queue.DRIFTED: "Regular form, different meaning",
    Queue.LIKELY: "Most likely first",
    Queue.INFORMATIVE: "Most uncertain first",
    Queue.SECOND_OPINION: "Second opinions",
    Queue.SUGGESTED: "Found in parallel text",
}


@st.fragment(run_every=2)
def review_pairs(a: str, b: str, queue: Queue, name: str) -> None:
    status = st.empty()
    review_card(a, b, queue, name)
    model = model_status(store(), job_in_use(store(), a, b))
    status.caption(f"{_progress_text(a, b)} {plain(model)}")


def _progress_text(a: str, b: str) -> str:
    counts = Counter(standing.verdict for standing in teamwork.standings(store(), a, b).values())
    verdicts = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict)
    disputed = f", {counts[None]:,} disputed" if counts[None] else ""
    return f"**{counts.total():,} decided:** {verdicts}{disputed}."
