"""Choosing a word, and a form for a verdict with its details."""

from dataclasses import replace

import streamlit as st

from core.cognates.verdicts import Verdict
from core.lexicon.entries import Word
from core.lexicon.languages import language_name
from core.review.decisions import TEXT_FIELDS, DecisionDetails, own_decision
from kinword.lexicon import queries as lexicon
from kinword.review import teamwork
from kinword.review.actions import Decide
from pages.widgets.cognates.cards import word_text
from pages.widgets.review.pair_table import loan_directions
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.prefilling import prefilled
from pages.widgets.shared.session import reviewer, store
from pages.widgets.shared.text import plain

_CHOICES = 30


def decision_form(a: Word, b: Word) -> None:
    """A verdict with its note, source, proto-form and loan direction."""
    own = own_decision(teamwork.standings(store()), (a.id, b.id), reviewer())
    form, directions = f"decision_{a.id}_{b.id}", loan_directions(a, b)
    stored = {name: getattr(own, name) for name in (*TEXT_FIELDS, "borrower")}
    key = prefilled(form, stored | {"verdict": own.verdict or Verdict.COGNATE})

    def as_typed(action: Decide) -> Decide:
        details = DecisionDetails(**{name: st.session_state[key[name]] for name in stored})
        return replace(action, verdict=st.session_state[key["verdict"]], details=details)

    with st.form(form, border=False):
        verdicts = list(Verdict)
        st.radio("Verdict", verdicts, 0, str.capitalize, key["verdict"], horizontal=True)
        left, right = st.columns(2)
        left.text_input("Note", key=key["note"])
        right.text_input("Citation", key=key["citation"])
        left.text_input("Proto-form", key=key["proto_form"])
        right.text_input("For a loan: the common donor", key=key["donor"])
        label = "For a loan: the direction"
        st.selectbox(label, list(directions), 0, directions.__getitem__, key["borrower"])
        saving = Decide(own.author, ((a.id, b.id),), own.verdict)
        action_button("Save", saving, complete=as_typed, in_form=True, type="primary")


def choose_word(language: str, label: str, *, key: str) -> Word | None:
    text = st.text_input(plain(label), key=key, placeholder="Word or gloss", bind="query-params")
    ids = lexicon.search(store(), language, text)[:_CHOICES]
    if not ids:
        if text:
            st.caption("No word has that spelling or gloss.")
        return None
    found = lexicon.words_by_id(store(), ids)
    chosen = st.selectbox(
        "Matching words",
        ids,
        format_func=lambda id_: word_text(found[id_]),
        key=f"{key}_among_{hash(tuple(ids))}",
        label_visibility="collapsed",
    )
    return found[chosen]


@st.dialog("Decision", width="medium")
def show_details(a: Word, b: Word) -> None:
    st.text("\n".join(f"{language_name(w.language)}: {word_text(w)}" for w in (a, b)))
    decision_form(a, b)
