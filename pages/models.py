"""Models: compare cognate models on held-out decisions or a benchmark set, and map the letters."""

import streamlit as st

from core.cognates.models import DEFAULT, MODELS
from kinword.cognates.actions import UseModel
from kinword.cognates.benchmark_sets import BENCHMARK_SETS
from kinword.cognates.browsing import job_in_use
from kinword.cognates.comparison import ComparisonJob, ComparisonSettings
from kinword.cognates.ranking import RankingJob
from kinword.jobs.actions import StartRun
from pages.widgets.cognates.comparison import show_comparison
from pages.widgets.cognates.rankings import choose_languages
from pages.widgets.cognates.symbol_map import show_symbol_map
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store

VIEWS = {
    "decisions": "Models on your held-out decisions",
    "benchmark": "Models on a benchmark set",
    "letters": "A map of two languages' letters",
}
FIRST_CHOICE = [DEFAULT, "ldsim", "svm", "scnn"]


def show_contest(job: ComparisonJob) -> None:
    latest = job.latest(store())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        models = st.multiselect(
            "Models",
            list(MODELS),
            latest.settings.models if latest else FIRST_CHOICE,
            format_func=lambda name: MODELS[name].title,
            key=f"models_{job.data}",
            wrap=True,
        )
        action_button(
            "Compare",
            StartRun(job, ComparisonSettings(models)),
            type="primary",
            disabled=not models or bool(latest and latest.is_unfinished),
        )
    show_run(latest)
    if run := job.active(store()):
        show_comparison(job.result(store(), run))
    elif latest is None:
        st.info(
            "Choose models and press Compare. Each learns from four fifths of the cognate sets and "
            "is measured on the rest. Whole dictionaries take a few minutes."
        )


def offer_model(a: str, b: str) -> None:
    in_use, names = job_in_use(store(), a, b).model, list(MODELS)
    label = f"Model for Review and Explore. In use now: {MODELS[in_use].title}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model = st.selectbox(
            label, names, names.index(in_use), lambda name: MODELS[name].title, width=420
        )
        action_button("Use this model", UseModel(RankingJob.of(a, b, model)))


view = url_choice("Show", list(VIEWS), key="view", name=VIEWS.__getitem__)
if view == "benchmark":
    key = url_choice("Set", list(BENCHMARK_SETS), key="set", name=lambda k: BENCHMARK_SETS[k].title)
    st.caption(
        "The set is downloaded when it is first used. Your own dictionaries stay as they are."
    )
    show_contest(ComparisonJob(key))
elif view == "decisions":
    languages = choose_languages()
    offer_model(*languages)
    show_contest(ComparisonJob(RankingJob.of(*languages).subject))
else:
    show_symbol_map(*choose_languages())
