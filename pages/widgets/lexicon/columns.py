"""Letting the user say how each sheet of a table is laid out."""

from dataclasses import replace

import streamlit as st

from core.io.sheets import heading_key
from core.lexicon.formats.layout import TOP_ROWS, ColumnLayout, find_layout
from core.lexicon.formats.source import Options
from core.lexicon.formats.table import WordSheet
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


def ask_layouts(sheets: list[WordSheet], options: Options, batch: str) -> Options:
    """The options, with whatever the user has changed. The page stops until words are found."""
    if not sheets:
        return options
    has_words = any(sheet.layout.has_words for sheet in sheets)
    is_ready = False
    titles = [plain(sheet.title) for sheet in sheets]
    areas = st.tabs(titles) if len(sheets) > 1 else [st.container(border=True)]
    for sheet, area in zip(sheets, areas, strict=True):
        key = f"{sheet.title} {options.language} {batch}"
        is_likely = sheet.layout.has_words or (not has_words and sheet is sheets[0])
        is_likely = is_likely and sheet.title not in options.left_out
        options = replace(options, left_out=tuple(n for n in options.left_out if n != sheet.title))
        with area:
            if len(sheets) > 1 and not st.checkbox("Read this sheet", is_likely, key=f"read {key}"):
                options = replace(options, left_out=(*options.left_out, sheet.title))
                continue
            options, layout = _ask_header(sheet, options, key)
            options = _ask_roles(sheet, layout, options, key)
        is_ready = is_ready or find_layout(sheet.rows, sheet.title, options).has_words
    if not is_ready:
        st.info("Choose the column that holds the words.")
        st.stop()
    return options


def _ask_header(sheet: WordSheet, options: Options, key: str) -> tuple[Options, ColumnLayout]:
    top = {row.number: ", ".join(filter(None, row.cells))[:60] for row in sheet.rows[:TOP_ROWS]}
    numbers = sorted({0, sheet.layout.header, *top})
    number = st.selectbox(
        "Headings",
        numbers,
        index=numbers.index(sheet.layout.header),
        format_func=lambda n: f"Row {n}: {top.get(n, '')}" if n else "None: every row is a word",
        key=f"header {key}",
        width=400,
    )
    if number == sheet.layout.header:
        return options, sheet.layout
    options = replace(options, header_rows={**options.header_rows, sheet.title: number})
    return options, find_layout(sheet.rows, sheet.title, options)


def _ask_roles(sheet: WordSheet, layout: ColumnLayout, options: Options, key: str) -> Options:
    """A select box for each column."""
    names = [heading[:30] or f"Column {n}" for n, heading in enumerate(layout.headings, start=1)]
    found = layout.roles[:_MOST_COLUMNS]
    is_known = layout.header or (options.columns and layout.has_words)
    guesses = found if is_known else ["word", "gloss", *[""] * len(found)][: len(found)]
    with st.container(horizontal=True):
        roles = [
            st.selectbox(
                plain(name),
                list(_ROLES),
                index=list(_ROLES).index(role),
                format_func=_ROLES.__getitem__,
                key=f"column {n} {layout.header} {key}",
                width=190,
            )
            for n, (name, role) in enumerate(zip(names, guesses, strict=False))
        ]
    if not layout.has_words:
        body = [row.cells for row in sheet.rows[: 2 * TOP_ROWS] if row.number > layout.header]
        st.dataframe(
            [dict(zip(names, c, strict=False)) for c in body[:_ROWS_SHOWN]], hide_index=True
        )
    if rivals := layout.rivals(options.language):
        st.warning(f"Check which column holds the words: {plain(' or '.join(rivals))}.")
    elif roles == found:
        return options
    # Headings stay true in a new edition whose columns have moved, so they go before numbers.
    is_distinct = len(set(map(heading_key, layout.headings)) - {""}) == len(layout.headings)
    by_heading = is_distinct and not any(heading_key(h).isdecimal() for h in layout.headings)
    columns = layout.headings if by_heading else map(str, range(1, len(roles) + 1))
    chosen = {f"{sheet.title}!{c}": role for c, role in zip(columns, roles, strict=False)}
    return replace(options, columns={**options.columns, **chosen})
