"""Where reviewers disagree, how often, and settling it."""

from functools import partial

import streamlit as st

from core.cognates.verdicts import Pair, Verdict
from core.lexicon.entries import gloss_text
from kinword.lexicon import queries as lexicon
from kinword.review.state import ReviewState
from kinword.review.teamwork import settle
from pages.widgets.cognates.alignment import alignment_html
from pages.widgets.review.pair_table import ASK_NAME, act, named, pair_columns, submit_buttons
from pages.widgets.shared.dataframes import choose_row
from pages.widgets.shared.session import reviewer_if_named, store
from pages.widgets.shared.text import plain

_LISTED = 200


def show_disputes(state: ReviewState) -> None:
    if not state.disputes:
        st.success("No pair is in dispute.")
        return
    st.caption(
        f"Pairs in dispute: {len(state.disputes):,}. No model learns from them until settled."
    )
    by_name = {f"{a}-{b}": (a, b) for a, b in state.disputes}
    name = st.query_params.get("pair", "")
    name = st.query_params["pair"] = name if name in by_name else next(iter(by_name))
    with st.container(border=True):
        _show_dispute(by_name[name], state)
    shown = state.disputes[:_LISTED]
    said = (state.standings[pair].by_author.items() for pair in shown)
    verdicts = {"Verdicts": [", ".join(f"{who}: {v}" for who, v in own) for own in said]}
    choose_row(pair_columns(shown) | verdicts, list(by_name)[:_LISTED], key="pair", height=250)


def show_agreement(state: ReviewState) -> None:
    st.subheader("Agreement", anchor=False)
    if not state.agreements:
        st.caption(
            "No two reviewers have decided the same pair. Ask for a second opinion on Review."
        )
        return
    rows = [
        {
            "Reviewers": f"{found.first} and {found.second}",
            "Pairs that both decided": found.pairs,
            "Agreed": f"{found.agreed / found.pairs:.0%}",
            "Cohen's kappa": found.kappa,
        }
        for found in sorted(state.agreements, key=lambda found: -found.pairs)
    ]
    styles = {"Cohen's kappa": st.column_config.NumberColumn(format="%.2f")}
    st.dataframe(rows, hide_index=True, column_config=styles, placeholder="undefined")
    st.caption("Kappa is 1 for full agreement and 0 for chance. “Unsure” and rulings are left out.")


def _show_dispute(pair: Pair, state: ReviewState) -> None:
    found = lexicon.words_by_id(store(), pair)
    both = [found[word] for word in pair]
    glosses = [gloss_text(word.glosses) for word in both]
    spellings = [word.spelling for word in both]
    st.html(alignment_html(spellings, before=list(map(named, both)), after=glosses))
    for decision in state.standings[pair].decisions:
        reasons = " · ".join(filter(None, (decision.note, decision.citation)))
        st.markdown(f"**{plain(decision.author)}**: {decision.verdict}. {plain(reasons)}")
    name = f"{pair[0]}_{pair[1]}"
    with st.form(f"settle_{name}", border=False, enter_to_submit=False):
        st.text_input("Reason for the ruling", key=f"ruling_{name}")
        with st.container(horizontal=True):
            submit_buttons("Settle as {}".format, partial(_settle, pair, f"ruling_{name}"))
    if not reviewer_if_named():
        st.caption(ASK_NAME)


def _settle(pair: Pair, note_key: str, verdict: Verdict) -> None:
    note = st.session_state[note_key]
    ruling = partial(settle, store(), reviewer_if_named(), pair, verdict, note=note)
    act(ruling, f"Settled as {verdict}.")
