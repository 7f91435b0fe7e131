"""One cognate set: its alignment and graph, what is wrong with it, and what it suggests."""

from html import escape
from itertools import islice
from textwrap import shorten

import streamlit as st

from core.cognates.verdicts import Pair, Verdict
from core.etymology.sets import CognateSet
from core.lexicon.entries import Word, gloss_text
from core.lexicon.languages import language_name
from core.review.decisions import Standing
from kinword.etymology.browsing import annotations
from kinword.etymology.suggestions import missing_members, rankings_wanted
from kinword.lexicon import queries as lexicon
from kinword.review.state import ReviewState
from pages.widgets.cognates.alignment import alignment_html
from pages.widgets.cognates.rankings import show_unranked
from pages.widgets.etymology import set_editing
from pages.widgets.review import pair_table
from pages.widgets.review.pair_table import Columns, deciding_table, headword, named, summary
from pages.widgets.shared.selection import open_view
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_MOST_ALIGNED = 100
_ALIGNED_IN_VIEW = 12
_ALIGNMENT_PIXELS = 380
_MOST_LOANS = 10
_MOST_MESSAGES = 3
_GLOSS_LETTERS = 45
_MOST_IN_GRAPH = 40

_OUTSIDER_STYLE = 'fillcolor="#fdf0d5", color="#b7791f"'
_GRAPH_STYLE = """
    bgcolor=transparent; layout=neato; overlap=vpsc; sep="+8"; size="7,7"; outputorder=edgesfirst;
    node [shape=box, style="rounded,filled", fillcolor="#d9eef0", color="#0f6e78",
          fontname="Arial", fontsize=11, margin="0.18,0.06"];
    edge [color="#8a9499", fontcolor="#8a9499", fontname="Arial", fontsize=10, len=2.2];
"""


def show_set(cognates: CognateSet, state: ReviewState) -> None:
    [details] = annotations(store(), state, [cognates])
    st.subheader(plain(details.proto_form or summary(cognates)), anchor=False)
    if about := " · ".join(filter(None, (details.note, details.citation))):
        st.caption(plain(about))
    _warn(cognates, state)
    _show_alignment(cognates)
    for pair in cognates.loans[:_MOST_LOANS]:
        st.caption(plain(_loan(pair, state)))
    views = {
        "Graph": lambda: _show_graph(cognates, state),
        "Missing members": lambda: _show_missing(cognates, state),
        "Implied pairs": lambda: _show_implied(cognates, state),
        "Decisions": lambda: _show_decisions(cognates, state),
        "Split or merge": lambda: set_editing.offer_split_and_merge(cognates, state),
        "Notes": lambda: set_editing.offer_notes(cognates, details),
    }
    with open_view(views) as show:
        show()


def _warn(cognates: CognateSet, state: ReviewState) -> None:
    for pair in cognates.conflicts[:_MOST_MESSAGES]:
        a, b = (named(state.words[word]) for word in pair)
        verdict = "a loan" if state.standings[pair].verdict is Verdict.LOAN else "unrelated"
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


def _loan(pair: Pair, state: ReviewState) -> str:
    details = state.standings[pair].details
    borrower_first = pair[::-1] if details.borrower == pair[1] else pair
    a, b = (named(state.words[word]) for word in borrower_first)
    if details.borrower:
        return f"Loan: {a} was borrowed from {b}."
    return f"Loan: {a} and {b}" + (f", both from {details.donor}." if details.donor else ".")


def _show_graph(cognates: CognateSet, state: ReviewState) -> None:
    if len(cognates.words) + len(cognates.loans) > _MOST_IN_GRAPH:
        st.caption(
            f"A graph is drawn for up to {_MOST_IN_GRAPH} words. See Decisions for the pairs."
        )
    else:
        st.graphviz_chart(_graph_source(cognates, state))


def _show_missing(cognates: CognateSet, state: ReviewState) -> None:
    found = missing_members(store(), cognates, state.standings)
    if found:
        st.caption("The best matches of this set's words in the languages that it lacks.")
        pair_table.candidate_table(found, key="missing")
    else:
        st.caption("The rankings so far have no likely member in a language that this set lacks.")
    show_unranked(rankings_wanted(store(), cognates))


def _show_implied(cognates: CognateSet, state: ReviewState) -> None:
    implied = islice(cognates.implied(state.standings), pair_table.MOST_ROWS + 1)
    pairs = [(a.id, b.id) for a, b in implied]
    if not pairs:
        st.caption("Every pair of this set has been decided.")
        return
    st.caption("These follow from the confirmed pairs. Models learn from them once you decide.")
    deciding_table(pairs, {}, key="implied")


def _show_decisions(cognates: CognateSet, state: ReviewState) -> None:
    pairs = (*cognates.conflicts, *cognates.loans, *cognates.pairs)
    standings = [state.standings[pair] for pair in pairs]
    details: Columns = {
        "Verdict": [standing.verdict for standing in standings],
        "By": [", ".join(d.author for d in standing.upheld) for standing in standings],
    }
    deciding_table(pairs, details, key="members")


def _graph_source(cognates: CognateSet, state: ReviewState) -> str:
    """Graphviz source. Loans are dashed and point at the borrower, and rejections are dotted."""
    outside = {word for pair in cognates.loans for word in pair} - {w.id for w in cognates.words}
    lines = [f"{word.id} [label={_label(word)}]" for word in cognates.words]
    lines += [f"{word} [label={_label(state.words[word])}, {_OUTSIDER_STYLE}]" for word in outside]
    lines += [f"{a} -- {b}" for a, b in cognates.pairs]
    lines += [_other_edge(p, state.standings[p]) for p in (*cognates.conflicts, *cognates.loans)]
    return f"graph {{ {_GRAPH_STYLE} {'; '.join(lines)} }}"


def _other_edge(pair: Pair, standing: Standing) -> str:
    a, b = pair
    if standing.verdict is Verdict.UNRELATED:
        return f'{a} -- {b} [label=unrelated, style=dotted, penwidth=2, color="#e05252"]'
    direction = {b: "forward", a: "back"}.get(standing.details.borrower or 0, "none")
    return f'{a} -- {b} [label=loan, style=dashed, color="#b7791f", dir={direction}]'


def _label(word: Word) -> str:
    lines = headword(word), language_name(word.language)
    return '"' + "\\n".join(escape(line).replace("\\", "\\\\") for line in lines) + '"'
