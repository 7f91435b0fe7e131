"""Rate: judge reports without knowing their planner, and see whether the planners differ."""

import streamlit as st

from core.news.ratings import (
    ALPHA,
    MIN_RATINGS,
    SCALE,
    STATEMENTS,
    Answers,
    StatementResult,
    analyse,
)
from core.news.report import Report
from core.ordering.orderer import Orderer
from core.tables.table import Table
from kinword.news import rating
from kinword.news.rating import RatingTask
from kinword.news.reports import PLANNERS
from kinword.tables.editions import StoredTable, load_version
from pages.widgets.news.article import show_report
from pages.widgets.news.orderers import await_orderer, ready_orderer
from pages.widgets.shared.session import reviewer, store
from pages.widgets.tables.table_choice import chosen_table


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


def show_rating(stored: StoredTable, areas: list[str]) -> None:
    left = rating.tasks_left(store(), stored.version_id, reviewer(), areas)
    if not areas:
        st.info("Choose the areas whose reports you will rate.")
    elif not left:
        st.success("You have rated all these reports. Add areas, or send this link to a colleague.")
    elif orderer := ready_orderer():
        ask_next(left, len(areas) * len(PLANNERS), orderer)
    elif rating.lacks_orderer(store()):
        left = [task for task in left if task.planner != "neural"]
        ask_next(left, len(areas) * (len(PLANNERS) - 1), None)
        await_orderer()
    else:
        # All reports wait, for one that came only after the model would give its planner away.
        await_orderer()
        if rating.lacks_orderer(store()):
            st.rerun()


def ask_next(left: list[RatingTask], total: int, orderer: Orderer | None) -> None:
    st.progress(1 - len(left) / total, f"{total - len(left)} of {total} reports rated")
    if left:
        ask(left[0], rating.report_for(store(), left[0], orderer))


def ask(task: RatingTask, report: Report) -> None:
    reading, answering = st.columns([5, 4], gap="large")
    with reading, st.container(border=True):
        show_report(report)
    with answering, st.form(task.key, border=False):
        st.caption("1 is “completely disagree”, and 7 is “completely agree”.")
        answers = [
            st.radio(text, SCALE, index=None, horizontal=True, key=f"{task.key}_{name}") or 0
            for name, text in STATEMENTS.items()
        ]
        if st.form_submit_button("Save and go on", type="primary"):
            if all(answers):
                rating.rate(store(), task, report, Answers(*answers))
                st.rerun()
            st.warning("Answer all three statements.")


def show_results(stored: StoredTable) -> None:
    everything = st.toggle("Include the ratings of all tables")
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


st.title("Rate")
st.caption("Read each report as an alert that could start a story. Its planner is not shown.")
first, second = st.columns(2)
with first:
    chosen = chosen_table()
with second:
    focus_areas = chosen_areas(load_version(store(), chosen.version_id), key=f"areas_{chosen.id}")
rating_tab, results_tab = st.tabs(["Rate reports", "Results"], key="rate_tab", on_change="rerun")
if results_tab.open:
    with results_tab:
        show_results(chosen)
else:
    with rating_tab:
        show_rating(chosen, focus_areas)
