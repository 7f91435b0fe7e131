"""Team: disagreements, deciding many pairs at once, and everyone's history."""

from dataclasses import replace

import streamlit as st

from core.cognates.verdicts import Verdict
from kinword.lexicon import queries as lexicon
from kinword.lexicon.summaries import counted
from kinword.review import teamwork
from kinword.review.actions import ImportDecisions
from kinword.review.reviewing import undecided
from kinword.review.state import ReviewState, review_state
from pages.widgets.review.disputes import show_agreement, show_disputes
from pages.widgets.review.pair_table import candidate_table, pair_columns
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.dataframes import column_styles, table_height
from pages.widgets.shared.selection import language_pair, open_view
from pages.widgets.shared.session import reviewer_if_named, store
from pages.widgets.shared.uploads import readable_file

_TABLE_ROWS = 100
_HISTORY_ROWS = 300


def show_disagreements(state: ReviewState) -> None:
    show_disputes(state)
    show_agreement(state)


def show_table(state: ReviewState) -> None:
    codes = (language.code for language in lexicon.languages(store()))
    a, b = language_pair(state.busiest_first(codes))
    text = st.text_input("Search", placeholder="A word or a gloss", key="text", bind="query-params")
    found = undecided(store(), a, b, reviewer_if_named(), text=text, limit=_TABLE_ROWS)
    if not found:
        unranked = "These languages have not been ranked yet. Open them on Explore first."
        st.info(unranked if found is None else "No undecided candidate matches.")
        return
    st.caption("The likeliest candidates that nobody has decided or is looking at.")
    candidate_table(found, key="bulk")


def show_history(state: ReviewState) -> None:
    by_text, by_author, by_verdict, by_word = st.columns([3, 2, 2, 2], vertical_alignment="bottom")
    hint = "A word, gloss, note or citation"
    text = by_text.text_input("Search", placeholder=hint, key="find", bind="query-params")
    authors = sorted({decision.author for decision in state.decisions.log})
    author = by_author.selectbox(
        "Author", authors, None, placeholder="Anyone", key="author", bind="query-params"
    )
    verdict = by_verdict.selectbox(
        "Verdict", list(Verdict), None, placeholder="Any", key="verdict", bind="query-params"
    )
    meaning = "No dictionary has one of the words any more."
    gone = by_word.toggle("Word has gone", key="gone", bind="query-params", help=meaning)
    lines = teamwork.history(
        store(),
        state,
        text=text,
        author=author,
        verdict=verdict,
        only_gone=gone,
        limit=_HISTORY_ROWS,
    )
    if not lines:
        st.info("No decision matches." if authors else "Decisions made on Review appear here.")
        return
    shown = [line.decision for line in lines]
    said = {
        "Verdict": [f"{d.name}{' (ruling)' * d.settles}" for d in shown],
        "Now": [line.status for line in lines],
        "Author": [d.author for d in shown],
        "Note": [
            " · ".join(filter(None, (d.note, d.citation, d.proto_form, d.donor))) for d in shown
        ],
        "Time (UTC)": [f"{d.time:%Y-%m-%d %H:%M}" for d in shown],
    }
    count = counted(len(shown), "decision", "decisions")
    st.caption(f"The latest {count}." if len(shown) == _HISTORY_ROWS else f"{count}, newest first.")
    table = pair_columns([decision.pair for decision in shown]) | said
    st.dataframe(
        table, hide_index=True, column_config=column_styles(), height=table_height(len(shown))
    )


def show_import(_state: ReviewState) -> None:
    st.write(
        "A table with the columns `lang_a`, `word_a`, `lang_b`, `word_b` and `verdict`, "
        "such as a colleague's export."
    )
    upload = st.file_uploader("Table of decisions", type=["tsv", "csv", "txt", "xlsx", "ods"])
    label, hint = "Author of the rows that name none", "The file counts as a reviewer of its own"
    st.text_input(label, placeholder=hint, key="unnamed", max_chars=60)
    if file := readable_file(upload):
        action_button(
            "Import",
            ImportDecisions(file),
            complete=lambda action: replace(action, unnamed=st.session_state.unnamed),
            type="primary",
        )


with st.spinner("Reading the decisions"):
    state = review_state(store())
views = {
    "Disagreements": show_disagreements,
    "Decide many": show_table,
    "History": show_history,
    "Import": show_import,
}
with open_view(views) as show:
    show(state)
