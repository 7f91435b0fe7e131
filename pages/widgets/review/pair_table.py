"""Tables of word pairs whose rows can be decided together, and undone in one step."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import streamlit as st

from core.cognates.ranking import Candidate
from core.cognates.verdicts import Pair, Verdict
from core.lexicon.entries import Word, gloss_text, origin_mark
from core.lexicon.languages import language_name
from kinword.lexicon import queries as lexicon
from kinword.review.actions import Decide
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.dataframes import column_styles, table_height
from pages.widgets.shared.session import reviewer_if_named, store

Columns = Mapping[str, Sequence[object]]

MOST_ROWS = 1000
ASK_NAME = "Enter your name in the sidebar to decide."


def headword(word: Word) -> str:
    notes = ", ".join(str(note) for note in (word.homonym, origin_mark(word)) if note)
    return f"{word.headword} ({notes})" if notes else word.headword


def named(word: Word) -> str:
    return f"{language_name(word.language)} {headword(word)}"


def loan_directions(a: Word, b: Word) -> dict[int | None, str]:
    """The choices, by the borrower's id."""
    return {
        None: "Not known, or both from a third language",
        b.id: f"{named(b)} is borrowed from {named(a)}",
        a.id: f"{named(a)} is borrowed from {named(b)}",
    }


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
    author = reviewer_if_named()

    def with_ticks(action: Decide) -> Decide:
        rows = st.session_state.get(table, {}).get("selection", {}).get("rows", ())
        return replace(action, ticked=tuple(pairs[row] for row in rows))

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
            st.markdown("Ticked rows are" if author else ASK_NAME, width="content")
            for verdict in Verdict:
                action_button(
                    verdict.capitalize(),
                    Decide(author, tuple(pairs), verdict),
                    complete=with_ticks,
                    in_form=True,
                    key=f"{table}_{verdict}",
                    disabled=not author,
                )


def candidate_table(candidates: Sequence[Candidate], *, key: str) -> None:
    percents = {"Probability": [min(round(100 * (c.probability or 0)), 99) for c in candidates]}
    deciding_table([(c.a, c.b) for c in candidates], percents, key=key)
