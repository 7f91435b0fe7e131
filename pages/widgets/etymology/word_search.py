"""Finding a word of any dictionary, to add to an etymon or to begin one with."""

from collections.abc import Iterator
from textwrap import shorten

import streamlit as st

from core.etymology.etymon import Etymon, Member
from core.lexicon.entries import Word, gloss_text
from kinword.etymology.actions import SaveEtymon
from kinword.etymology.browsing import find_words
from kinword.etymology.etymons import etymons
from pages.widgets.review.pair_table import named
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.session import reviewer_if_named, store
from pages.widgets.shared.text import plain

_MOST_CHOICES = 8
_GLOSS_LETTERS = 50


def offer_new_etymon() -> None:
    with st.expander("New etymon", icon=":material/add:"):
        text = st.text_input("Its first word", placeholder="A word or a gloss", key="first_word")
        for word, label in found_words(text, frozenset()):
            action_button(
                label,
                SaveEtymon(Etymon((Member(word),))),
                on_done=lambda receipt: st.query_params.update(number=str(receipt.created)),
                key=f"begin_{word.id}",
                width="stretch",
                disabled=not reviewer_if_named() or bool(etymons(store()).with_reflexes([word.id])),
            )


def found_words(text: str, besides: frozenset[int]) -> Iterator[tuple[Word, str]]:
    """Each with a label that gives its meaning, and the etymon that it is a reflex in."""
    found = find_words(store(), text, _MOST_CHOICES + len(besides)) if text.strip() else []
    others = [word for word in found if word.id not in besides][:_MOST_CHOICES]
    if text.strip() and not others:
        st.caption("No dictionary has another such word.")
    for word in others:
        own = etymons(store()).with_reflexes([word.id])
        yield word, plain(described(word) + (f", in etymon {own.number}" if own else ""))


def described(word: Word) -> str:
    gloss = shorten(gloss_text(word.glosses), _GLOSS_LETTERS, placeholder=" …")
    return f"{named(word)} ‘{gloss}’" if gloss else named(word)
