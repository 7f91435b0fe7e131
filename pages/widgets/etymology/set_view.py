"""One cognate set: its alignment, what is wrong with it, and what it suggests."""

from itertools import islice
from textwrap import shorten

import streamlit as st

from core.cognates.verdicts import Pair, Verdict
from core.etymology.sets import CognateSet
from core.lexicon.entries import gloss_text
from core.lexicon.languages import language_name
from db import etymology as annotations
from kinword.etymology.suggestions import missing_members, rankings_wanted
from kinword.lexicon import queries as lexicon
from kinword.review.snapshot import Snapshot
from pages.widgets.cognates.alignment import alignment_html
from pages.widgets.cognates.rankings import show_unranked
from pages.widgets.etymology import set_editing
from pages.widgets.etymology.set_graph import MOST_WORDS, set_graph
from pages.widgets.review.pair_table import (
    MOST_ROWS,
    Columns,
    candidate_table,
    deciding_table,
    headword,
    named,
    summary,
)
from pages.widgets.shared.selection import open_view
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_MOST_ALIGNED = 100
_ALIGNED_IN_VIEW = 12
_ALIGNMENT_PIXELS = 380
_MOST_LOANS = 10
_MOST_MESSAGES = 3
_GLOSS_LETTERS = 45


def show_set(cognates: CognateSet, work: Snapshot) -> None:
    said = cognates.annotation(annotations.annotations(store()), work.standings)
    st.subheader(plain(said.proto_form or summary(cognates)), anchor=False)
    if about := " · ".join(filter(None, (said.note, said.citation))):
        st.caption(plain(about))
    _warn(cognates, work)
    _show_alignment(cognates)
    for pair in cognates.loans[:_MOST_LOANS]:
        st.caption(plain(_loan(pair, work)))
    views = {
        "Graph": lambda: _show_graph(cognates, work),
        "Missing members": lambda: _show_missing(cognates, work),
        "Implied pairs": lambda: _show_implied(cognates, work),
        "Decisions": lambda: _show_decisions(cognates, work),
        "Split or merge": lambda: set_editing.offer_split_and_merge(cognates, work),
        "Notes": lambda: set_editing.offer_notes(cognates, said),
    }
    with open_view(views) as show:
        show()


def _warn(cognates: CognateSet, work: Snapshot) -> None:
    for pair in cognates.conflicts[:_MOST_MESSAGES]:
        a, b = (named(work.words[word]) for word in pair)
        verdict = "a loan" if work.standings[pair].verdict is Verdict.LOAN else "unrelated"
        message = f"Conflict: {a} and {b} stand as {verdict}, but other pairs make them cognates."
        st.error(f"{plain(message)} Change one of the decisions, or split the set.")
    for word in islice((w for w in cognates.words if w.id in cognates.compounds), _MOST_MESSAGES):
        st.info(f"{plain(named(word))} looks like a compound. Each of its parts has its own set.")
    if unlike := cognates.unlike_words():
        both = plain(f"{named(unlike[0])} and {headword(unlike[1])}")
        st.warning(f"{both} are both in this set. If a compound has joined two sets, split them.")


def _show_alignment(cognates: CognateSet) -> None:
    shown = cognates.words[:_MOST_ALIGNED]
    glossed = lexicon.words_by_id(store(), (word.id for word in shown))
    glosses = (gloss_text(glossed[word.id].glosses) for word in shown)
    is_long = len(shown) > _ALIGNED_IN_VIEW
    st.container(height=_ALIGNMENT_PIXELS if is_long else "content", border=False).html(
        alignment_html(
            [word.spelling for word in shown],
            before=[f"{language_name(word.language)}: {headword(word)}" for word in shown],
            after=[shorten(gloss, _GLOSS_LETTERS, placeholder=" …") for gloss in glosses],
        )
    )
    if len(shown) < len(cognates.words):
        st.caption(f"The first {len(shown)} of {len(cognates.words):,} words. Exports have all.")


def _loan(pair: Pair, work: Snapshot) -> str:
    said = work.standings[pair].details
    a, b = (named(work.words[word]) for word in (pair[::-1] if said.borrower == pair[1] else pair))
    if said.borrower:
        return f"Loan: {a} was borrowed from {b}."
    return f"Loan: {a} and {b}" + (f", both from {said.donor}." if said.donor else ".")


def _show_graph(cognates: CognateSet, work: Snapshot) -> None:
    if len(cognates.words) + len(cognates.loans) > MOST_WORDS:
        st.caption(f"A graph is drawn for up to {MOST_WORDS} words. See Decisions for the pairs.")
    else:
        st.graphviz_chart(set_graph(cognates, work.standings, work.words))


def _show_missing(cognates: CognateSet, work: Snapshot) -> None:
    found = missing_members(store(), cognates, work.standings)
    if found:
        st.caption("The best matches of this set's words in the languages that it lacks.")
        candidate_table(found, key="missing")
    else:
        st.caption("The rankings so far have no likely member in a language that this set lacks.")
    show_unranked(rankings_wanted(store(), cognates))


def _show_implied(cognates: CognateSet, work: Snapshot) -> None:
    pairs = [(a.id, b.id) for a, b in islice(cognates.implied(work.standings), MOST_ROWS + 1)]
    if not pairs:
        st.caption("Every pair of this set has been decided.")
        return
    st.caption("These follow from the confirmed pairs. Models learn from them once you decide.")
    deciding_table(pairs, {}, key="implied")


def _show_decisions(cognates: CognateSet, work: Snapshot) -> None:
    pairs = (*cognates.conflicts, *cognates.loans, *cognates.pairs)
    standings = [work.standings[pair] for pair in pairs]
    said: Columns = {
        "Verdict": [standing.verdict for standing in standings],
        "By": [", ".join(d.author for d in standing.upheld) for standing in standings],
    }
    deciding_table(pairs, said, key="members")
