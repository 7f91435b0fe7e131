"""Where reviewers disagree, how often, and settling it."""

from dataclasses import replace

import streamlit as st

from core.cognates.verdicts import Pair, Verdict
from core.lexicon.entries import gloss_text
from kinword.lexicon import queries as lexicon
from kinword.review.actions import Settle
from kinword.review.state import ReviewState
from pages.widgets.cognates.alignment import alignment_html
from pages.widgets.review.pair_table import ASK_NAME, loan_directions, named, pair_columns
from pages.widgets.shared.actions import action_button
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
    directions = loan_directions(*both)
    for decision in state.standings[pair].decisions:
        direction = directions[decision.direction] if decision.direction else ""
        reasons = " · ".join(filter(None, (direction, decision.note, decision.citation)))
        st.markdown(f"**{plain(decision.author)}**: {decision.verdict}. {plain(reasons)}")
    _offer_ruling(pair, directions)


def _offer_ruling(pair: Pair, directions: dict[int | None, str]) -> None:
    note, borrower = f"ruling_{pair}", f"ruled_borrower_{pair}"

    def as_typed(action: Settle) -> Settle:
        return replace(action, note=st.session_state[note], borrower=st.session_state[borrower])

    is_nameless = not reviewer_if_named()
    with st.form(f"settle_{pair}", border=False, enter_to_submit=False):
        left, right = st.columns(2)
        left.text_input("Reason for the ruling", key=note)
        label = "For a loan: the direction"
        right.selectbox(label, list(directions), format_func=directions.__getitem__, key=borrower)
        with st.container(horizontal=True):
            for verdict in Verdict:
                action_button(
                    f"Settle as {verdict}",
                    Settle(pair, verdict),
                    complete=as_typed,
                    in_form=True,
                    disabled=is_nameless,
                )
    if is_nameless:
        st.caption(ASK_NAME)
