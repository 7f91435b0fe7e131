"""Review: one card at a time, by keyboard. A card has a whole root or a pair of words."""

import streamlit as st

from kinword.cognates.browsing import job_in_use
from kinword.etymology.root_cards import root_languages
from pages.widgets.cognates.rankings import (
    awaited_ranking,
    choose_languages,
    note_starter_words,
    offer_meaning_encoder,
)
from pages.widgets.review.by_pair import QUEUES, review_pairs
from pages.widgets.review.by_root import choose_root_languages, review_roots
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import reviewer, store

ROOT, PAIR = "root", "pair"

if not st.query_params.keys().isdisjoint(("a", "b", "queue")):
    st.query_params.setdefault("by", PAIR)
switch, choices = st.container(key="paired_review").columns([1, 5])
with switch:
    default = ROOT if len(root_languages(store())) > 2 else PAIR
    unit = url_choice("Review by", (ROOT, PAIR), key="by", name=str.capitalize, default=default)
if unit == ROOT:
    with choices:
        codes = choose_root_languages()
    note_starter_words(*codes)
    offer_meaning_encoder(*codes)
    review_roots(codes, reviewer())
else:
    languages, queues = choices.columns([2, 1])
    with languages:
        first, second = choose_languages()
    with queues:
        chosen = url_choice("Queue", list(QUEUES), key="queue", name=QUEUES.__getitem__)
    note_starter_words(first, second)
    awaited_ranking(first, second, job_in_use(store(), first, second).model)
    review_pairs(first, second, chosen, reviewer())
