"""Splitting, merging and annotating the set on screen."""

from dataclasses import asdict, replace

import streamlit as st

from core.cognates.verdicts import Verdict
from core.etymology.sets import Annotation, CognateSet
from kinword.etymology.actions import AnnotateSet, MergeSets, SplitSet
from kinword.etymology.browsing import find_sets
from kinword.review.state import ReviewState
from pages.widgets.review.pair_table import named, summary
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.selection import prefilled
from pages.widgets.shared.session import reviewer, store
from pages.widgets.shared.text import plain

_MOST_CHOICES = 5
_REASONS = {"They are unrelated to the rest": Verdict.UNRELATED, "They are loans": Verdict.LOAN}


def offer_split_and_merge(cognates: CognateSet, state: ReviewState) -> None:
    reviewer()
    splitting, merging = st.columns(2, border=True)
    with splitting:
        _offer_split(cognates)
    with merging:
        _offer_merge(cognates, state)


def offer_notes(cognates: CognateSet, details: Annotation) -> None:
    reviewer()
    labels = {"proto_form": "Proto-form", "citation": "Citation", "note": "Note"}
    keys = prefilled(f"notes_{cognates.key}", asdict(details))

    def as_typed(action: AnnotateSet) -> AnnotateSet:
        texts = {name: st.session_state[key].strip() for name, key in keys.items()}
        return replace(action, annotation=Annotation(**texts))

    with st.form("notes", border=False):
        for name, label in labels.items():
            st.text_input(label, key=keys[name])
        saving, key = AnnotateSet(cognates.key, details), f"annotate_{cognates.key}"
        action_button("Save", saving, complete=as_typed, in_form=True, key=key)


def _offer_split(cognates: CognateSet) -> None:
    names = {word.id: named(word) for word in cognates.words}
    key = f"leaving_{hash(tuple(names))}"
    chosen = st.multiselect("Words to take out", names, format_func=names.__getitem__, key=key)
    verdict = _REASONS[st.radio("Why", list(_REASONS), label_visibility="collapsed")]
    st.caption("The pairs that this cuts get your verdict. The rest stay one set, with its notes.")
    staying = "-".join(str(word.id) for word in cognates.own_words if word.id not in chosen)
    action_button(
        "Split",
        SplitSet(cognates.key, frozenset(chosen), verdict),
        on_done=lambda _: st.query_params.update(word=staying),
        key=f"split_{key}",
        disabled=not 0 < len(chosen) < len(names),
    )


def _offer_merge(cognates: CognateSet, state: ReviewState) -> None:
    text = st.text_input("Merge with the set of", placeholder="A word or a gloss").strip()
    others = [s for s in find_sets(store(), state, text) if s is not cognates] if text else []
    if text and not others:
        st.caption("No other set has that word.")
    for other in others[:_MOST_CHOICES]:
        action_button(
            plain(summary(other)),
            MergeSets(cognates.key, other.key),
            icon=":material/merge:",
            key=f"merge_{cognates.key}_{other.key}",
        )
