"""Runs: what the worker is doing, what it has done, and how the cognate models have fared."""

from operator import attrgetter

import plotly.graph_objects as go
import streamlit as st

from core.cognates.models import MODELS
from db import runs
from db.runs import Run, State
from kinword.cognates.language_pair import OTHER_MODEL, RANKING, Subject
from kinword.cognates.schedule import go_back_to, queue_run
from kinword.jobs.job import JOBS
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

FIGURES = {
    "recall_at_1": "Cognate ranked first",
    "recall_at_10": "Cognate in the top ten",
    "agreement": "Agreement with the verdicts",
}
SHOWN = 200


def title_of(run: Run) -> str:
    about = Subject.of_run(run).title if run.kind in (RANKING, OTHER_MODEL) else run.subject
    return JOBS[run.kind].title + (f": {about}" if about else "")


@st.fragment(run_every=2)
def watch_for_new_runs(known: list[Run]) -> None:
    if [run.id for run in runs.history(store(), limit=1)] != [run.id for run in known[:1]]:
        st.rerun()


def show_unfinished() -> None:
    unfinished = runs.history(store(), states=runs.UNFINISHED)
    for run in reversed(unfinished):
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**Run {run.id}.** {plain(title_of(run))}")
            show_run(run)
    if not unfinished:
        st.caption("The worker is idle. It fine-tunes after ten new decisions, or after a pause.")


def show_models(subject: Subject) -> None:
    finished = runs.history(store(), subject.kind, subject.key, states=[State.DONE])
    models = {run.id: run for run in finished if run.activated_at}
    in_use = max(models.values(), key=attrgetter("activated_at"), default=None)
    figures, curve = st.columns(2)
    with figures:
        if in_use:
            names = {id_: f"Run {id_}" for id_ in models} | {in_use.id: f"Run {in_use.id}, in use"}
            place = list(names).index(in_use.id)
            chosen = models[st.selectbox("Model", list(names), place, names.__getitem__)]
            show_figures(chosen)
            if not chosen.files:
                st.caption("To use this model, Kinword trains it again on the same decisions.")
        with st.container(horizontal=True):
            if st.button("Train now"):
                queue_run(store(), subject)
                st.rerun()
            if in_use and chosen.id != in_use.id:
                st.button(
                    "Use this model", type="primary", on_click=go_back_to, args=(store(), chosen)
                )
    with curve:
        show_curve([run for run in reversed(finished) if "after" in run.metrics])


def show_figures(run: Run) -> None:
    if not MODELS[Subject.of_run(run).model].learns:
        st.write("This model does not learn from decisions.")
    else:
        count = run.metrics.get("decisions")
        trained = "" if count is None else f"Trained on {count:,} decision{'s' * (count != 1)}. "
        st.write(plain(trained + run.message))
    if "after" in run.metrics:
        rows = [
            {"On held-out decisions": title}
            | {when.capitalize(): percent(run, when, name) for when in ("before", "after")}
            for name, title in FIGURES.items()
        ]
        st.dataframe(rows, hide_index=True)


def percent(run: Run, when: str, figure: str) -> str:
    share = run.metrics.get(when, {}).get(figure)
    return "" if share is None else f"{share:.0%}"


def show_curve(measured: list[Run]) -> None:
    if not measured:
        st.info("The learning curve starts once you have made some decisions in Review.")
        return
    chart = go.Figure()
    for (name, title), symbol in zip(FIGURES.items(), ("circle", "square", "diamond"), strict=True):
        chart.add_scatter(
            x=[run.metrics["decisions"] for run in measured],
            y=[run.metrics["after"][name] for run in measured],
            text=[f"Run {run.id}, {run.metrics['held_out']} held out" for run in measured],
            name=title,
            mode="lines+markers",
            marker_symbol=symbol,
        )
    chart.update_layout(
        title="Learning curve",
        xaxis_title="Decisions",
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
            "What": title_of(run),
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


st.title("Runs")
recent = runs.history(store(), limit=SHOWN)
show_unfinished()
if recent and recent[0].state is State.FAILED:
    show_run(recent[0])
newest = [run for kind in (RANKING, OTHER_MODEL) for run in runs.latest_of_each(store(), kind)]
if subjects := {r.subject: Subject.of_run(r) for r in sorted(newest, key=lambda r: -r.id)}:
    st.header("Cognate models")
    key = url_choice("Languages", list(subjects), key="subject", name=lambda k: subjects[k].title)
    show_models(subjects[key])
if recent:
    st.header("All runs")
    show_history(recent)
else:
    st.info("Nothing has run yet. Open Explore to rank two languages.")
watch_for_new_runs(recent)
