"""Review: one card at a time, by keyboard."""

from collections import Counter

import streamlit as st

from core.cognates.models import DEFAULT, MODELS
from core.cognates.verdicts import Verdict
from kinword.cognates.browsing import job_in_use
from kinword.cognates.ranking import RankingJob
from kinword.cognates.schedule import model_name
from kinword.jobs import State
from kinword.review import teamwork
from kinword.review.reviewing import Queue
from pages.widgets.cognates.rankings import awaited_ranking, choose_languages, note_starter_words
from pages.widgets.review.review_card import review_card
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import reviewer, store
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
def review(a: str, b: str, queue: Queue, name: str) -> None:
    status = st.empty()
    review_card(a, b, queue, name)
    status.caption(f"{progress_text(a, b)} {model_text(job_in_use(store(), a, b))}")


def progress_text(a: str, b: str) -> str:
    counts = Counter(standing.verdict for standing in teamwork.standings(store(), a, b).values())
    verdicts = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict)
    disputed = f", {counts[None]:,} disputed" if counts[None] else ""
    return f"**{counts.total():,} decided:** {verdicts}{disputed}."


def model_text(job: RankingJob) -> str:
    latest, active = job.latest(store()), job.active(store())
    if latest and latest.is_unfinished:
        return f"The model is learning: {latest.progress:.0%}."
    if latest and latest.state is State.FAILED:
        return plain(f"Run {latest.id} failed. {latest.message}")
    title = "" if job.model == DEFAULT else f"{MODELS[job.model].title}, "
    return f"Ranked by {title}{model_name(store(), job, active).lower()}." if active else ""


st.title("Review")
languages, queues = st.columns([2, 1])
with languages:
    first, second = choose_languages()
with queues:
    chosen = url_choice("Queue", list(QUEUES), key="queue", name=QUEUES.__getitem__)
note_starter_words(first, second)
awaited_ranking(first, second, job_in_use(store(), first, second).model)
review(first, second, chosen, reviewer())
