"""Rate: judge reports without knowing their planner, and see whether the planners differ."""

from dataclasses import replace

import streamlit as st

from core.errors import KinwordError
from core.news.ratings import (
    ALPHA,
    MIN_RATINGS,
    SCALE,
    STATEMENTS,
    Answers,
    StatementResult,
    analyse,
)
from core.ordering.orderer import Orderer
from core.tables.table import Table
from kinword.news import rating
from kinword.news.actions import RateReport
from kinword.news.rating import RatingTask
from kinword.news.reports import PLANNERS
from kinword.tables.editions import StoredTable, list_tables, load_version
from pages.widgets.news.orderers import await_orderer, ready_orderer
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.session import reviewer, store
from pages.widgets.shared.text import plain
from pages.widgets.tables.table_choice import chosen_table
from pages.widgets.tables.table_questions import ask_first


def chosen_areas(table: Table, *, key: str) -> list[str]:
    """They are in the URL, so that one link gives all raters the same reports."""
    labels = {area.code: area.label for area in rating.ratable_areas(table)}
    if len(labels) == 1:
        return list(labels)
    linked = [code for code in st.query_params.get_all("areas") if code in labels]
    default = linked or [area.code for area in rating.usual_areas(table)]
    codes = st.multiselect("Areas", list(labels), default, labels.__getitem__, key=key)
    if codes != linked:
        st.query_params["areas"] = codes
    return codes


def settled_orderer() -> Orderer | None:
    """The page stops until the model has loaded or failed, when the round's length is known."""
    if not (orderer := ready_orderer()) and not rating.lacks_orderer(store()):
        await_orderer()
        if rating.lacks_orderer(store()):
            st.rerun()
        st.stop()
    return orderer


def show_rating(stored: StoredTable, areas: list[str]) -> None:
    if not areas:
        st.info("Choose the areas whose reports you will rate.")
        return
    orderer = ready_orderer()
    is_whole = bool(orderer) or rating.lacks_orderer(store())
    tasks = rating.tasks(store(), stored.version_id, reviewer(), areas, orderer)
    if left := rating.tasks_left(store(), tasks):
        done = len(tasks) - len(left)
        text = f"{done} of {len(tasks)} reports rated" if is_whole else "Read the first report"
        st.progress(done / len(tasks), text)
        st.caption("If plans are identical, you rate their text once, for all of them.")
        ask(being_read(left), can_save=is_whole)
    elif is_whole:
        st.success("You have rated all these reports. Add areas, or send this link to a colleague.")
    if not orderer:
        await_orderer()
        if not is_whole and rating.lacks_orderer(store()):
            st.rerun()


def being_read(left: list[RatingTask]) -> RatingTask:
    """The report on the page stays there when the thesis planner's reports join the round."""
    task = next((each for each in left if each.key == st.session_state.get("being_read")), left[0])
    st.session_state["being_read"] = task.key
    return task


def ask(task: RatingTask, *, can_save: bool) -> None:
    """A rating waits for the thesis planner, since that may have written the same text."""

    def answered(action: RateReport) -> RateReport:
        answers = [st.session_state.get(f"{task.key}_{name}", 0) for name in STATEMENTS]
        if not all(answers):
            raise KinwordError("Answer all three statements.")
        return replace(action, answers=Answers(*answers))

    reading, answering = st.columns([5, 4], gap="large")
    with reading, st.container(border=True):
        st.subheader(plain(task.report.headline.text), anchor=False)
        for paragraph in task.report.prose:
            st.markdown(plain(paragraph))
        st.caption(plain(" ".join(task.report.footer)))
    with answering, st.form(task.key, border=False):
        st.caption("1 is “completely disagree”, and 7 is “completely agree”.")
        for name, text in STATEMENTS.items():
            st.segmented_control(text, SCALE, key=f"{task.key}_{name}", width="stretch")
        action = RateReport(task)
        action_button(
            "Save and go on",
            action,
            complete=answered,
            in_form=True,
            type="primary",
            disabled=not can_save,
        )


def is_blind(stored: StoredTable, areas: list[str]) -> bool:
    """Whether the user has begun to rate the table and not finished. If so, say that."""
    if not rating.areas_begun(store(), stored, reviewer()):
        return False
    if left := rating.left_to_rate(store(), stored, reviewer(), areas, settled_orderer()):
        text = f"Results name the planners, so finish rating “{stored.title}” first: {left} left."
        st.info(plain(text), icon=":material/visibility_off:")
    return bool(left)


def show_results(stored: StoredTable, areas: list[str]) -> None:
    if is_blind(stored, areas):
        return
    if not rating.areas_begun(store(), stored, reviewer()):
        st.caption("Results name the planners. If you are going to rate, do that first.")
        if not st.toggle("I am not a rater: show the results", key=f"no_rater_{stored.id}"):
            return
    everything = st.toggle("Include the ratings of all tables")
    others = (other for other in list_tables(store()) if not other.is_removed)
    if everything and any(is_blind(other, []) for other in others):
        return
    given = rating.given(store(), None if everything else stored.id)
    if not given:
        st.info("There are no ratings yet. Rate some reports, or send this page to colleagues.")
        return
    results = analyse(given)
    st.markdown(f"Ratings: **{len(given)}**. Raters: **{len({one.rater for one in given})}**.")
    show_shortage(results[0])
    for result in results:
        st.subheader(STATEMENTS[result.statement], anchor=False)
        summaries, tests = st.columns(2, gap="large")
        summaries.table(summary_rows(result), hide_index=True)
        with tests:
            show_tests(result)
    st.download_button("Download the ratings", rating.as_csv(given), "ratings.csv")


def show_shortage(result: StatementResult) -> None:
    counts = {p: result.summaries[p].count if p in result.summaries else 0 for p in PLANNERS}
    if short := [f"{p.capitalize()} has {n}" for p, n in counts.items() if n < MIN_RATINGS]:
        st.info(
            f"Too few ratings to test every planner: each needs {MIN_RATINGS}. {', '.join(short)}."
        )


def summary_rows(result: StatementResult) -> list[dict[str, str]]:
    return [
        {
            "Planner": planner.capitalize(),
            "Ratings": str(summary.count),
            "Median": f"{summary.median:g}",
            "Mean": f"{summary.mean:.2f}",
            "Std. dev.": "" if summary.deviation is None else f"{summary.deviation:.2f}",
        }
        for planner in PLANNERS
        if (summary := result.summaries.get(planner))
    ]


def show_tests(result: StatementResult) -> None:
    if (p := result.kruskal_wallis_p) is None:
        st.caption("The tests need more ratings of texts in which the planners differ.")
        return
    verdict = "The planners differ" if p < ALPHA else "No difference is shown"
    lines = [f"**{verdict}** (Kruskal-Wallis, {p_value(p)})."]
    for pair in result.differences:
        finding = "{} is rated above {}" if pair.is_significant else "{} and {}: not settled"
        names = pair.ahead.capitalize(), pair.behind.capitalize()
        lines.append(f"- {finding.format(*names)} ({p_value(pair.p)}).")
    st.markdown("\n".join(lines))
    st.caption(f"Mann-Whitney tests, at the Bonferroni-corrected {result.pairwise_alpha:.3f}.")


def p_value(p: float) -> str:
    return "p < 0.0001" if p < 0.0001 else f"p = {p:.4f}"


st.caption("Read each report as an alert that could start a story. Its planner is not shown.")
first, second = st.columns(2)
with first:
    chosen = chosen_table()
ask_first(chosen, load_version(store(), chosen.version_id))
with second:
    focus_areas = chosen_areas(load_version(store(), chosen.version_id), key=f"areas_{chosen.id}")
rating_tab, results_tab = st.tabs(["Rate reports", "Results"], key="rate_tab", on_change="rerun")
if results_tab.open:
    with results_tab:
        show_results(chosen, focus_areas)
else:
    with rating_tab:
        show_rating(chosen, focus_areas)
