"""Runs: what the worker is doing, what it has done, and how the models have fared."""

from operator import attrgetter

import plotly.graph_objects as go
import streamlit as st

from core.cognates.evaluation import ModelMetrics
from core.cognates.models import MODELS
from core.held_out import HeldOutMetrics
from kinword.cognates.actions import GoBackToRun
from kinword.cognates.ranking import BaselineRankingJob, RankingJob, RankingRun
from kinword.cognates.schedule import model_name
from kinword.jobs import Run, State, job_of, recent_runs, unfinished_runs
from kinword.jobs.actions import StartRun
from pages.widgets.news.planner_runs import show_planner_runs
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import page_memory, store
from pages.widgets.shared.text import plain, with_commands

FIGURES = {
    "recall_at_1": "Cognate ranked first",
    "recall_at_10": "Cognate in the top ten",
    "agreement": "Agreement with the verdicts",
}
CHECK = (
    "The overall score is the mean of the top ten and agreement, and may fall by half a point. "
    "First place is left out: reviewers see what the old model put first, which favours it."
)
SHOWN = 200


@st.fragment(run_every=2)
def watch_for_new_runs(known: list[Run]) -> None:
    if [run.id for run in recent_runs(store(), limit=1)] != [run.id for run in known[:1]]:
        st.rerun()


def show_unfinished() -> None:
    unfinished = sorted(unfinished_runs(store()), key=lambda run: run.state is State.QUEUED)
    for run in unfinished:
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**Run {run.id}.** {plain(job_of(run).title)}")
            show_run(run)
    if not unfinished:
        st.caption("The worker is idle. It fine-tunes after ten new decisions, or after a pause.")


def show_models(job: RankingJob) -> None:
    finished = job.history(store(), states=[State.DONE])
    models = {run.id: run for run in finished if run.activated_at}
    in_use = max(models.values(), key=attrgetter("activated_at"), default=None)
    chosen = in_use
    if in_use:
        chosen = models[choose_model(job, models, in_use.id)]
        show_figures(job, chosen)
        if not chosen.files:
            st.caption("To use this model, Kinword trains it again on the same decisions.")
    with st.container(horizontal=True):
        action_button("Train now", StartRun(job))
        if chosen and chosen is not in_use:
            action_button("Use this model", GoBackToRun(job, chosen.id), type="primary")
    show_curve({r.id: r.metrics for r in reversed(finished) if r.metrics and r.metrics.after})


def choose_model(job: RankingJob, models: dict[int, RankingRun], in_use: int) -> int:
    """The box follows the model in use until one is picked. A new model then leaves it alone."""
    names = {id_: model_name(store(), job, run) for id_, run in models.items()}
    names[in_use] += ", in use"
    key, memory = f"model of {job.subject}", page_memory()
    st.session_state[key] = memory[key] if memory.get(key) in models else in_use

    def keep() -> None:
        memory[key] = None if st.session_state[key] == in_use else st.session_state[key]

    return st.selectbox("Model", list(names), 0, names.__getitem__, key=key, on_change=keep)


def show_figures(job: RankingJob, run: RankingRun) -> None:
    metrics = run.metrics
    if not MODELS[job.model].learns:
        st.write("This model does not learn from decisions.")
    elif metrics:
        count = metrics.decisions
        st.write(plain(f"Trained on {count:,} decision{'s' * (count != 1)}. {run.message}"))
    else:
        st.write(with_commands(run.message))
    if metrics and metrics.after:
        rows = [
            {
                "On held-out decisions": title,
                "Before": percent(getattr(metrics.before, name, None)),
                "After": percent(getattr(metrics.after, name)),
            }
            for name, title in (FIGURES | {"overall": "Overall score"}).items()
        ]
        st.dataframe(rows, hide_index=True)
        st.caption(CHECK)


def percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


def show_curve(measured: dict[int, HeldOutMetrics[ModelMetrics]]) -> None:
    if not measured:
        st.info("The learning curve starts once you have made some decisions in Review.")
        return
    chart = go.Figure()
    for (name, title), symbol in zip(FIGURES.items(), ("circle", "square", "diamond"), strict=True):
        chart.add_scatter(
            x=[metrics.decisions for metrics in measured.values()],
            y=[getattr(metrics.after, name) for metrics in measured.values()],
            text=[f"Run {run}, {metrics.held_out} held out" for run, metrics in measured.items()],
            name=title,
            mode="lines+markers",
            marker_symbol=symbol,
        )
    chart.update_layout(
        title="Learning curve",
        xaxis={"title": "Decisions", "rangemode": "tozero"},
        yaxis={"tickformat": ".0%", "range": [0, 1.03]},
        legend={"orientation": "h", "y": -0.3},
        height=340,
        margin={"t": 40},
    )
    st.plotly_chart(chart)


def show_history(history: list[Run]) -> None:
    rows = [
        {
            "Run": run.id,
            "What": job_of(run).title,
            "State": run.state,
            "Result": run.message,
            "Queued (UTC)": f"{run.queued_at:%Y-%m-%d %H:%M}",
            "Seconds": round((run.finished_at - run.started_at).total_seconds(), 1)
            if run.finished_at and run.started_at
            else None,
        }
        for run in history
    ]
    st.dataframe(rows, hide_index=True, placeholder="")


def show_cognate_models() -> None:
    st.header("Cognate models")
    newest = RankingJob.latest_of_each(store()) | BaselineRankingJob.latest_of_each(store())
    if not newest:
        st.info("No model has been trained yet. Open Explore to rank two languages.")
        return
    jobs = {job.subject: job for job in sorted(newest, key=attrgetter("description"))}
    last = max(newest, key=lambda job: newest[job].id).subject
    key = url_choice(
        "Languages", list(jobs), key="subject", name=lambda k: jobs[k].description, default=last
    )
    show_models(jobs[key])


recent = recent_runs(store(), limit=SHOWN)
# Runs come and go, so no select box is below them: it would move, and a scroll closes its list.
trained, under_way = st.columns([3, 2], gap="medium")
with trained:
    show_cognate_models()
    show_planner_runs()
with under_way:
    st.header("Under way")
    if recent and recent[0].state is State.FAILED:
        show_run(recent[0])
    show_unfinished()
if recent:
    st.header("All runs")
    show_history(recent)
watch_for_new_runs(recent)
