"""Splitting, merging and annotating the set on screen."""

from functools import partial

import streamlit as st

from core.cognates.verdicts import Verdict
from core.etymology.sets import Annotation, CognateSet
from kinword.etymology import editing
from kinword.etymology.browsing import find_sets
from kinword.review.state import ReviewState
from pages.widgets.review.pair_table import act, named, summary
from pages.widgets.shared.session import reviewer, store
from pages.widgets.shared.text import plain

_MOST_CHOICES = 5
_REASONS = {"They are unrelated to the rest": Verdict.UNRELATED, "They are loans": Verdict.LOAN}


def offer_split_and_merge(cognates: CognateSet, state: ReviewState) -> None:
    author = reviewer()
    splitting, merging = st.columns(2, border=True)
    with splitting:
        _offer_split(cognates, author)
    with merging:
        _offer_merge(cognates, state, author)


def offer_notes(cognates: CognateSet, details: Annotation) -> None:
    author = reviewer()
    labels = {"proto_form": "Proto-form", "citation": "Citation", "note": "Note"}
    keys = {name: f"{name}_{cognates.own_words[0].id}_{hash(details)}" for name in labels}

    def save() -> None:
        texts = {name: st.session_state[key].strip() for name, key in keys.items()}
        editing.annotate(store(), author, cognates, Annotation(**texts))
        st.toast("Saved.")

    with st.form("notes", border=False):
        for name, label in labels.items():
            st.text_input(label, getattr(details, name), key=keys[name])
        st.form_submit_button("Save", on_click=save)


def _offer_split(cognates: CognateSet, author: str) -> None:
    names = {word.id: named(word) for word in cognates.words}
    key = f"leaving_{hash(tuple(names))}"
    chosen = st.multiselect("Words to take out", names, format_func=names.__getitem__, key=key)
    verdict = _REASONS[st.radio("Why", list(_REASONS), label_visibility="collapsed")]
    st.caption("The pairs that this cuts get your verdict. The other words stay one set.")
    split = partial(editing.split, store(), author, cognates, set(chosen), verdict)
    can_split = 0 < len(chosen) < len(names)
    st.button("Split", disabled=not can_split, on_click=act, args=(split, "The set is split."))


def _offer_merge(cognates: CognateSet, state: ReviewState, author: str) -> None:
    text = st.text_input("Merge with the set of", placeholder="A word or a gloss").strip()
    others = [s for s in find_sets(store(), state, text) if s is not cognates] if text else []
    if text and not others:
        st.caption("No other set has that word.")
    for other in others[:_MOST_CHOICES]:
        st.button(
            plain(summary(other)),
            icon=":material/merge:",
            key=f"merge_{hash(other.pairs)}",
            on_click=act,
            args=(partial(editing.merge, store(), author, cognates, other), "The sets are merged."),
        )
