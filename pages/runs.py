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
from pages.widgets.shared.session import store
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
    unfinished = unfinished_runs(store())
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
    figures, curve = st.columns(2)
    with figures:
        if in_use:
            names = {id_: model_name(store(), job, run) for id_, run in models.items()}
            names[in_use.id] += ", in use"
            place = list(names).index(in_use.id)
            chosen = models[st.selectbox("Model", list(names), place, names.__getitem__)]
            show_figures(job, chosen)
            if not chosen.files:
                st.caption("To use this model, Kinword trains it again on the same decisions.")
        with st.container(horizontal=True):
            action_button("Train now", StartRun(job))
            if in_use and chosen.id != in_use.id:
                action_button("Use this model", GoBackToRun(job, chosen.id), type="primary")
    with curve:
        show_curve({r.id: r.metrics for r in reversed(finished) if r.metrics and r.metrics.after})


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


recent = recent_runs(store(), limit=SHOWN)
# In one container, so that runs which come and go do not close a select box that is open below.
with st.container():
    show_unfinished()
    if recent and recent[0].state is State.FAILED:
        show_run(recent[0])
newest = RankingJob.latest_of_each(store()) | BaselineRankingJob.latest_of_each(store())
if jobs := {job.subject: job for job in sorted(newest, key=lambda job: -newest[job].id)}:
    st.header("Cognate models")
    key = url_choice("Languages", list(jobs), key="subject", name=lambda k: jobs[k].description)
    show_models(jobs[key])
show_planner_runs()
if recent:
    st.header("All runs")
    show_history(recent)
else:
    st.info("Nothing has run yet. Open Explore to rank two languages.")
watch_for_new_runs(recent)
