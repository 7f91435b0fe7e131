"""Tables of word pairs whose rows can be decided together, and undone in one step."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from core.cognates.ranking import Candidate
from core.cognates.verdicts import Pair, Verdict
from core.errors import KinwordError
from core.etymology.sets import CognateSet
from core.lexicon.entries import Word, gloss_text, marked_headword, origin_mark
from core.lexicon.languages import language_name
from kinword.lexicon import queries as lexicon
from kinword.review import teamwork
from pages.widgets.shared.dataframes import column_styles, table_height
from pages.widgets.shared.session import reviewer_if_named, store
from pages.widgets.shared.text import plain

Columns = Mapping[str, Sequence[object]]

MOST_ROWS = 1000
ASK_NAME = "Enter your name in the sidebar to decide."

_LAST_BATCH = "last_batch"
_SUMMARY_WORDS = 5


def headword(word: Word) -> str:
    notes = ", ".join(str(note) for note in (word.homonym, origin_mark(word)) if note)
    return f"{word.headword} ({notes})" if notes else word.headword


def named(word: Word) -> str:
    return f"{language_name(word.language)} {headword(word)}"


def summary(cognates: CognateSet) -> str:
    spellings = list(dict.fromkeys(map(marked_headword, cognates.words)))
    return " · ".join(spellings[:_SUMMARY_WORDS]) + " …" * (len(spellings) > _SUMMARY_WORDS)


def pair_columns(pairs: Sequence[Pair]) -> dict[str, list[str]]:
    """Both words with their glosses. Where a side has one language, that is its heading."""
    found = lexicon.words_by_id(store(), {word for pair in pairs for word in pair})
    sides = [[found[pair[side]] for pair in pairs] for side in (0, 1)]
    languages = [{word.language for word in side} for side in sides]
    plainly = len(languages[0]) == len(languages[1]) == 1 and languages[0] != languages[1]
    columns = {}
    titles, glosses = ("Word", "Other word"), ("Gloss", "Its gloss")
    for side, title, gloss in zip(sides, titles, glosses, strict=True):
        if plainly:
            columns[language_name(side[0].language)] = [headword(word) for word in side]
        else:
            columns[title] = [f"{headword(word)} ({word.language})" for word in side]
        columns[gloss] = [gloss_text(word.glosses) for word in side]
    return columns


def deciding_table(pairs: Sequence[Pair], extra: Columns, *, key: str) -> None:
    """The pairs with a box to tick for each, and a button for each verdict.

    The buttons keep the pairs that were drawn, so a colleague's decisions or a new ranking
    cannot move a tick to another pair.
    """
    if len(pairs) > MOST_ROWS:
        st.caption(f"The first {MOST_ROWS:,} pairs.")
        pairs, extra = pairs[:MOST_ROWS], {name: own[:MOST_ROWS] for name, own in extra.items()}
    table = f"{key}_{hash(tuple(pairs))}"
    with st.form(key, border=False):
        st.dataframe(
            pair_columns(pairs) | dict(extra),
            hide_index=True,
            column_config=column_styles(),
            height=table_height(len(pairs)),
            key=table,
            on_select="rerun",
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Ticked rows are" if reviewer_if_named() else ASK_NAME, width="content")
            submit_buttons(str.capitalize, partial(_decide, table, pairs))


def submit_buttons(label: Callable[[str], str], decide: Callable[[Verdict], None]) -> None:
    is_nameless = not reviewer_if_named()
    for verdict in Verdict:
        st.form_submit_button(label(verdict), on_click=decide, args=[verdict], disabled=is_nameless)


def candidate_table(candidates: Sequence[Candidate], *, key: str) -> None:
    percents = {"Probability": [round(100 * (c.probability or 0)) for c in candidates]}
    deciding_table([(c.a, c.b) for c in candidates], percents, key=key)


def act(change: Callable[[], str], message: str) -> None:
    """Make a change that returns its batch, and keep that for `offer_undo`.

    An error that left a button's callback would take the whole page with it.
    """
    try:
        st.session_state[_LAST_BATCH] = change(), message, st.context.url
    except KinwordError as error:
        st.toast(plain(error), icon=":material/error:", duration="infinite")
    else:
        st.toast(plain(message))


def offer_undo() -> None:
    """The place is held even when it is empty, so that what is below it keeps its state."""
    with st.container(horizontal=True, vertical_alignment="center"):
        batch, message, page = st.session_state.get(_LAST_BATCH, ("", "", ""))
        if batch and page == st.context.url:
            # On the left, since a toast covers the right.
            st.button("Undo", icon=":material/undo:", on_click=_undo, args=(batch,))
            st.success(plain(message), icon=":material/check:")


def _decide(table: str, pairs: Sequence[Pair], verdict: Verdict) -> None:
    ticked = [(pairs[row], verdict) for row in st.session_state[table]["selection"]["rows"]]
    if not ticked:
        st.toast("Tick the rows to decide first.")
        return
    count = "1 pair" if len(ticked) == 1 else f"{len(ticked)} pairs"
    message = f"{count} decided as {verdict}."
    act(lambda: teamwork.decide_all(store(), reviewer_if_named(), ticked), message)


def _undo(batch: str) -> None:
    teamwork.undo(store(), batch)
    st.session_state.pop(_LAST_BATCH, None)
    st.toast("Undone.")
