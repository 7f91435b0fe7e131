"""One etymon: its entry, what is wrong with it, and the views in which it is worked on."""

from dataclasses import replace
from functools import cache
from html import escape
from itertools import combinations, islice

import streamlit as st

from core.cognates.verdicts import Verdict, pair_of
from core.etymology.etymon import Etymon, Member, Role
from core.etymology.index import EtymonIndex
from core.etymology.publication.entry import entry_spans
from core.etymology.publication.languages import language_order
from core.etymology.publication.spans import TextStyle
from core.etymology.sets import unlike_words
from core.lexicon.entries import marked_headword
from kinword.etymology.etymons import bibliography
from kinword.etymology.suggestions import missing_members, rankings_wanted
from pages.widgets.cognates.rankings import show_unranked
from pages.widgets.etymology.alignment_editor import offer_alignment, show_alignment
from pages.widgets.etymology.editor import offer_editing
from pages.widgets.etymology.graph import show_graph
from pages.widgets.etymology.predictions import flag_irregular, show_predictions
from pages.widgets.review import pair_table
from pages.widgets.review.pair_table import Columns, deciding_table, headword, named
from pages.widgets.shared.selection import open_view
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_MOST_MESSAGES = 3
_SUMMARY_WORDS = 5
_ENTRY_STYLE = "font-size:1.15rem;line-height:1.6;max-height:16rem;overflow-y:auto;margin:0"
_STYLES = {
    TextStyle.HEADWORD: "font-weight:700",
    TextStyle.FORM: "font-style:italic",
    TextStyle.NUMBER: "font-size:.8em;opacity:.7",
}


def summary(etymon: Etymon, head: str) -> str:
    first = [marked_headword(member.word) for member in _in_order(etymon, head)[:_SUMMARY_WORDS]]
    return " · ".join(dict.fromkeys(first)) + " …" * (len(etymon.members) > _SUMMARY_WORDS)


def show_etymon(etymon: Etymon, index: EtymonIndex, head: str) -> None:
    """`head` is the language of the dictionary in which it is read."""
    etymon = replace(etymon, members=tuple(_in_order(etymon, head)))
    st.container(border=True, key="entry").html(_entry_html(etymon, head))
    _warn(etymon, index)
    flag_irregular(etymon)
    show_alignment(etymon)
    views = {
        "Edit": lambda: offer_editing(etymon),
        "Alignment": lambda: offer_alignment(etymon),
        "Missing members": lambda: _show_missing(etymon, index),
        "Predictions": lambda: show_predictions(etymon),
        "Decisions": lambda: _show_decisions(etymon, index),
        "Implied pairs": lambda: _show_implied(etymon, index),
        "Graph": lambda: show_graph(etymon, index.decided_within(etymon)),
    }
    with open_view(views) as show:
        show()


def _in_order(etymon: Etymon, head: str) -> list[Member]:
    return sorted(etymon.members, key=lambda m: _place(m.role, m.word.language, head))


@cache
def _place(role: Role, language: str, head: str) -> tuple[object, ...]:
    return list(Role).index(role), language_order(language, head)


def _entry_html(etymon: Etymon, head: str) -> str:
    spans = entry_spans(etymon, head, bibliography(store()))
    parts = (f'<span style="{_STYLES.get(s.style, "")}">{escape(s.text)}</span>' for s in spans)
    return f'<p style="{_ENTRY_STYLE}">{"".join(parts)}</p>'


def _warn(etymon: Etymon, index: EtymonIndex) -> None:
    for pair in etymon.conflicts[:_MOST_MESSAGES]:
        a, b = (named(index.words[word]) for word in pair)
        verdict = "a loan" if index.standings[pair].verdict is Verdict.LOAN else "unrelated"
        message = f"Conflict: {a} and {b} stand as {verdict}, but other pairs make them cognates."
        st.error(f"{plain(message)} Change one of the decisions, or take one of the words out.")
    for word in index.compounds_in(etymon)[:_MOST_MESSAGES]:
        st.info(f"{plain(named(word))} looks like a compound. Each part has its own etymon.")
    if unlike := unlike_words(etymon.reflexes):
        both = plain(f"{named(unlike[0])} and {headword(unlike[1])}")
        st.warning(f"{both} are both reflexes here. If two roots are joined, take one's words out.")


def _show_missing(etymon: Etymon, index: EtymonIndex) -> None:
    if found := missing_members(store(), etymon, index):
        st.caption("The best matches of its reflexes in the languages that it lacks.")
        pair_table.candidate_table(found, key="missing")
    else:
        st.caption("The rankings so far have no likely member in a language that it lacks.")
    show_unranked(rankings_wanted(store(), etymon))


def _show_implied(etymon: Etymon, index: EtymonIndex) -> None:
    across = ((a.id, b.id) for a, b in combinations(etymon.reflexes, 2) if a.language != b.language)
    undecided = (pair for pair in across if pair_of(*pair) not in index.standings)
    if pairs := list(islice(undecided, pair_table.MOST_ROWS + 1)):
        st.caption("These follow from the confirmed pairs. Models learn from them once you decide.")
        deciding_table(pairs, {}, key="implied")
    else:
        st.caption("Every pair of its reflexes has been decided.")


def _show_decisions(etymon: Etymon, index: EtymonIndex) -> None:
    standings = index.decided_within(etymon)
    pairs = sorted(standings, key=lambda pair: pair not in etymon.conflicts)
    details: Columns = {
        "Verdict": [standings[pair].name for pair in pairs],
        "By": [", ".join(standings[pair].by_author) for pair in pairs],
    }
    if pairs:
        deciding_table(pairs, details, key="members")
    else:
        st.caption("No pair of its words has been decided.")
