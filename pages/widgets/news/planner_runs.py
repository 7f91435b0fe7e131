"""The neural planner's fine-tuning: its figures, and the way back to an earlier planner."""

import streamlit as st

from kinword.jobs import State
from kinword.jobs.actions import StartRun
from kinword.news.actions import UsePlanner
from kinword.news.fine_tuning import (
    SHIPPED,
    PlannerJob,
    PlannerRun,
    PlannerSettings,
    has_planner,
    learned,
    run_in_use,
)
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain


def show_planner_runs() -> None:
    job = PlannerJob()
    if not job.is_needed(store()):
        return
    finished = job.history(store(), states=[State.DONE])
    st.header("News planner")
    trained = {r.id: r for r in finished if has_planner(r) and r.settings.goes_back_to is None}
    in_use = run_in_use(store())
    names = {id_: f"Run {id_}" for id_ in trained} | {SHIPPED: "As shipped"}
    names[in_use] += ", in use"
    figures, habits = st.columns(2)
    with figures:
        chosen = st.selectbox("Planner", list(names), list(names).index(in_use), names.__getitem__)
        if chosen in trained:
            _show_figures(trained[chosen])
        with st.container(horizontal=True):
            action_button("Train now", StartRun(job, PlannerSettings()), key="train_planner")
            if chosen != in_use:
                action_button("Use this planner", UsePlanner(chosen), type="primary")
    with habits:
        show_learned()


def show_learned() -> None:
    if sentences := learned(store()):
        text = plain(" ".join(sentences))
        st.markdown(f"**What the neural planner has learned from your stories.** {text}")


def _show_figures(run: PlannerRun) -> None:
    st.write(plain(run.message))
    if run.metrics and (before := run.metrics.before) and (after := run.metrics.after):
        columns = {
            "On held-out stories": ["Overall score", "Edits needed in a story"],
            "Before": [f"{before.overall:.1%}", f"{before.edits:.1f}"],
            "After": [f"{after.overall:.1%}", f"{after.edits:.1f}"],
        }
        st.dataframe(columns, hide_index=True)
        st.caption(
            "A decision is a story's next fact, paragraph break or end. The overall score is the "
            "mean probability that the planner gave to yours, and may fall by half a point."
        )
