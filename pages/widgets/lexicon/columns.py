"""Letting the user say what each column of an uploaded table holds."""

import streamlit as st

from core.io.sheets import Row
from core.lexicon.reading import ParsedFiles
from pages.widgets.shared.text import plain

_ROLES = {
    "": "Left out",
    "word": "Word",
    "gloss": "Gloss",
    "gloss_lang": "Language of the gloss",
    "pos": "Part of speech",
    "homonym": "Homonym number",
    "language": "Language",
    "concept": "Concept",
    "cognate_set": "Cognate set",
    "transcription": "Transcription",
}
_MOST_COLUMNS = 60
_ROWS_SHOWN = 5


def reassign(reading: ParsedFiles, batch: str) -> dict[str, str]:
    """The roles of a lone table's columns, if the user has changed any."""
    if len(reading.sources) > 1 or not reading.sources[0].columns:
        return {}
    found = reading.sources[0].columns[:_MOST_COLUMNS]
    roles = _ask(found, batch)
    return {} if list(roles.values()) == [role for _, role in found] else roles


def choose(rows: list[Row], batch: str) -> dict[str, str]:
    """The roles for a table that has no heading which Kinword knows."""
    st.info("No column is headed “word”. Say what each holds.")
    width = min(max(len(row.cells) for row in rows), _MOST_COLUMNS)
    names = [f"Column {number}" for number in range(1, width + 1)]
    top = [dict(zip(names, row.cells, strict=False)) for row in rows[:_ROWS_SHOWN]]
    st.dataframe(top, hide_index=True)
    headed = st.checkbox("The first row holds headings", key=f"headed {batch}")
    guesses = ["word", "gloss", *[""] * width]
    roles = _ask(list(zip(names, guesses, strict=False)), batch)
    if headed:
        cells = zip(rows[0].cells, roles.values(), strict=False)
        roles |= {heading: role for heading, role in cells if role and not heading.isdecimal()}
    return roles


def _ask(columns: list[tuple[str, str]], batch: str) -> dict[str, str]:
    """A select box for each column. The roles come back by column number."""
    with st.container(horizontal=True, border=True):
        roles = {
            str(number): st.selectbox(
                plain(heading[:30] or f"Column {number}"),
                list(_ROLES),
                index=list(_ROLES).index(role),
                format_func=_ROLES.__getitem__,
                key=f"column {number} {batch}",
                width=190,
            )
            for number, (heading, role) in enumerate(columns, start=1)
        }
    if not {"word", "transcription"} & set(roles.values()):
        st.info("Choose the column that holds the words.")
        st.stop()
    return roles
