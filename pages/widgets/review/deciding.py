"""Deciding on a pair with the mouse: verdict buttons, and a form for the details."""

from dataclasses import replace

import streamlit as st

from core.cognates.verdicts import Verdict, pair_of
from core.lexicon.entries import Word
from core.lexicon.languages import language_name
from core.review.decisions import own_decision
from kinword.lexicon import queries as lexicon
from kinword.review import teamwork
from kinword.review.cards import Card
from pages.widgets.cognates.cards import word_text
from pages.widgets.review.pair_table import ASK_NAME, named
from pages.widgets.shared.session import reviewer, reviewer_if_named, store
from pages.widgets.shared.text import plain

_CHOICES = 30


@st.fragment
def verdict_buttons(card: Card) -> None:
    """Pressing the chosen verdict again withdraws it. Only this row reruns, so no card moves."""
    author, key = reviewer_if_named(), f"verdict_{card.a.id}_{card.b.id}"
    standings, pair = teamwork.standings(store()), pair_of(card.a.id, card.b.id)
    own = own_decision(standings, pair, author)
    st.session_state[key] = own.verdict

    def decide() -> None:
        teamwork.decide(store(), own.revised(st.session_state[key]))

    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Verdict",
            list(Verdict),
            format_func=str.capitalize,
            key=key,
            on_change=decide,
            disabled=not author,
            label_visibility="collapsed",
        )
        if st.button("Details", key=f"details_{key}", type="tertiary", icon=":material/edit:"):
            _details(card.a, card.b)
        said = [
            f"{d.author}: {d.verdict}" + (f" ({d.note})" if d.note else "")
            for d in (standings[pair].decisions if pair in standings else ())
        ]
        if said or not author:
            st.caption(plain("; ".join(said) or ASK_NAME))


def decision_form(a: Word, b: Word) -> bool:
    """A verdict with its note, source, proto-form and loan direction. True once it is saved."""
    own = own_decision(teamwork.standings(store()), (a.id, b.id), reviewer())
    verdicts = list(Verdict)
    directions = {
        None: "Not known, or both from a third language",
        b.id: f"{named(b)} is borrowed from {named(a)}",
        a.id: f"{named(a)} is borrowed from {named(b)}",
    }
    with st.form(f"decision_{a.id}_{b.id}", border=False):
        chosen = verdicts.index(own.verdict or Verdict.COGNATE)
        verdict = st.radio("Verdict", verdicts, chosen, str.capitalize, horizontal=True)
        left, right = st.columns(2)
        note = left.text_input("Note", own.note)
        citation = right.text_input("Citation", own.citation)
        proto_form = left.text_input("Proto-form", own.proto_form)
        donor = right.text_input("For a loan: the common donor", own.donor)
        options, label = list(directions), "For a loan: the direction"
        borrower = st.selectbox(label, options, options.index(own.borrower), directions.__getitem__)
        if not st.form_submit_button("Save", type="primary"):
            return False
    filled = replace(
        own, note=note, citation=citation, proto_form=proto_form, borrower=borrower, donor=donor
    )
    teamwork.decide(store(), filled.revised(verdict))
    return True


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
def _details(a: Word, b: Word) -> None:
    st.text("\n".join(f"{language_name(w.language)}: {word_text(w)}" for w in (a, b)))
    if decision_form(a, b):
        st.rerun()
