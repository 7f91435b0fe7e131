"""Importing the user's own files: choices first, then a preview of what they would do."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import pandas as pd
import streamlit as st

from core.io.files import File
from core.io.sheets import Row
from core.lexicon.editions import Edition, Target
from core.lexicon.entries import Entry, gloss_text
from core.lexicon.formats.source import Options, UnknownLanguageError
from core.lexicon.formats.table import UnknownColumnsError
from core.lexicon.languages import SUGGESTED, is_known, language_code, language_name
from core.lexicon.parts_of_speech import NAMES
from core.lexicon.reading import ParsedFiles, read_dictionary
from kinword.lexicon import importing
from kinword.lexicon import queries as lexicon
from kinword.lexicon.summaries import changes, letter_counts, summary
from pages.widgets.lexicon.notices import changes_made, finish_with
from pages.widgets.shared.progress import with_progress
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, show_problems

T = TypeVar("T")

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
_SPELLINGS = {None: "As the file suggests", False: "Ordinary spelling", True: "Transcription"}


def show() -> None:
    uploads = st.file_uploader(
        "Giella XML, lexc, LIFT, Toolbox, TEI Lex-0, CLDF, EDICTOR, Apertium, or a CSV, TSV or "
        "Excel table with a column headed word. Several files or a zip will do.",
        accept_multiple_files=True,
        key=f"upload_{changes_made()}",
    )
    if not uploads:
        st.session_state.pop("import_work", None)
        return
    files = [File(upload.name, upload.getvalue()) for upload in uploads]
    batch = "".join(upload.file_id for upload in uploads)
    try:
        reading, options = _read(files, _ask_options(batch), batch)
    except UnknownLanguageError:
        st.info("Choose the language of the words: a file does not say.")
        return
    target = _ask_target(batch)
    state = (batch, options, target, lexicon.revision(store()))
    editions = _session_cached(
        "dry run", state, lambda: importing.dry_run(store(), reading, target)
    )
    for edition in editions:
        st.markdown(f"**{plain(summary(edition))}**")
        if edition.resembles:
            st.warning(
                f"{plain(edition.resembles)} will be kept as well. If this is its new edition, "
                "choose that under Import as."
            )
    if st.button("Import", type="primary"):
        editions = with_progress(importing.import_reading(store(), reading, target))
        offer = " It has cognate judgements: to take them, choose it under Loaded."
        finish_with(*(summary(e) + (offer if e.has_judgements else "") for e in editions))
    frames = _session_cached("preview", state[:2], lambda: _preview_frames(reading))
    _show_preview(reading, editions, *frames)


def _ask_options(batch: str) -> Options:
    loaded = (language.code for language in lexicon.languages(store()))
    codes = sorted({*SUGGESTED, *loaded}, key=language_name)
    first, second, third = st.columns(3)
    chosen = [
        column.selectbox(
            label,
            codes,
            index=None,
            format_func=lambda code: f"{language_name(code)} ({code})",
            placeholder="As the file says, or type any code",
            accept_new_options=True,
            key=f"{label} {batch}",
        )
        for column, label in ((first, "Language of the words"), (second, "Language of the glosses"))
    ]
    spelling = third.selectbox("Written in", list(_SPELLINGS.values()), key=f"spelling {batch}")
    language, gloss_language = (language_code(text) if text else "" for text in chosen)
    if language and not is_known(language) and language not in codes:
        st.warning(
            f"“{plain(chosen[0])}” will be a new language. If it is in the list, pick it there."
        )
    transcribed = next(value for value, label in _SPELLINGS.items() if label == spelling)
    return Options(language, gloss_language, transcribed)


def _read(files: list[File], options: Options, batch: str) -> tuple[ParsedFiles, Options]:
    """Read the files, and again if the user gives a table's columns other roles."""

    def read(name: str) -> ParsedFiles:
        return _session_cached(name, (batch, options), lambda: read_dictionary(files, "", options))

    try:
        reading = read("reading")
        roles = _changed_roles(reading, batch)
        if not roles:
            return reading, options
    except UnknownColumnsError as error:
        if len(files) > 1 or not error.rows:
            raise
        roles = _roles_without_header(error.rows, batch)
    options = replace(options, columns=roles)
    return read("rereading"), options


def _changed_roles(reading: ParsedFiles, batch: str) -> dict[str, str]:
    """The roles of a lone table's columns, if the user has changed any."""
    if len(reading.sources) > 1 or not reading.sources[0].columns:
        return {}
    found = reading.sources[0].columns[:_MOST_COLUMNS]
    roles = _ask_roles(found, batch)
    return {} if list(roles.values()) == [role for _, role in found] else roles


def _roles_without_header(rows: list[Row], batch: str) -> dict[str, str]:
    """The roles for a table that has no heading which Kinword knows."""
    st.info("No column is headed “word”. Say what each holds.")
    width = min(max(len(row.cells) for row in rows), _MOST_COLUMNS)
    names = [f"Column {number}" for number in range(1, width + 1)]
    top = [dict(zip(names, row.cells, strict=False)) for row in rows[:_ROWS_SHOWN]]
    st.dataframe(top, hide_index=True)
    headed = st.checkbox("The first row holds headings", key=f"headed {batch}")
    guesses = ["word", "gloss", *[""] * width]
    roles = _ask_roles(list(zip(names, guesses, strict=False)), batch)
    if headed:
        cells = zip(rows[0].cells, roles.values(), strict=False)
        roles |= {heading: role for heading, role in cells if role and not heading.isdecimal()}
    return roles


def _ask_roles(columns: list[tuple[str, str]], batch: str) -> dict[str, str]:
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


def _ask_target(batch: str) -> Target:
    choices = {
        "Whatever the files turn out to be": Target(),
        "A new dictionary": Target(separate=True),
    }
    for listing in lexicon.listings(store()):
        if not listing.dictionary.origin:
            name = listing.dictionary.name
            choices[f"A new edition of {name}"] = Target(name, replace=True)
            choices[f"A further part of {name}"] = Target(name)
    first, second, third = st.columns(3)
    target = choices[first.selectbox("Import as", list(choices), key=f"target {batch}")]
    credit = second.text_input("Credit", placeholder="For exports", key=f"credit {batch}")
    licence = third.text_input("Licence", placeholder="For exports", key=f"licence {batch}")
    return replace(target, credit=credit.strip(), licence=licence.strip())


def _preview_frames(reading: ParsedFiles) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The entries, without empty columns, and their letters."""
    entries = pd.DataFrame(map(_entry_row, reading.entries))
    counts = letter_counts(reading.entries)
    rows = ((letter, n, _letter_name(letter), e.headword, e.place) for letter, n, e in counts)
    letters = pd.DataFrame(rows, columns=["Letter", "Count", "Name", "Example", "Place"])
    return entries.loc[:, (entries != "").any()], letters


def _show_preview(
    reading: ParsedFiles, editions: list[Edition], entries: pd.DataFrame, letters: pd.DataFrame
) -> None:
    changed = [change for edition in editions for change in changes(edition)]
    titles = "Entries", "Letters", "Skipped or doubtful", "Changes"
    sizes = map(len, (entries, letters, reading.problems, changed))
    tabs = [f"{title} ({size:,})" for title, size in zip(titles, sizes, strict=True)]
    entry_tab, letter_tab, problems, differences = st.tabs(tabs)
    entry_tab.dataframe(entries, hide_index=True)
    letter_tab.caption("Rarest first. A letter that occurs once or twice is often a slip.")
    letter_tab.dataframe(letters, hide_index=True)
    with problems:
        show_problems(reading.problems)
        if reading.ignored:
            st.caption(f"Passed over, as not dictionaries: {plain(', '.join(reading.ignored))}")
        elif not reading.problems:
            st.caption("Every row was understood.")
    if changed:
        frame = pd.DataFrame(changed, columns=["Change", "Before", "After"])
        differences.dataframe(frame, hide_index=True)
    else:
        differences.caption("No entry of an earlier edition changes.")


def _entry_row(entry: Entry) -> dict[str, str]:
    gloss_languages = dict.fromkeys(gloss.language for gloss in entry.glosses if gloss.language)
    return {
        "Word": entry.headword,
        "Homonym": str(entry.homonym or ""),
        "Part of speech": NAMES.get(entry.pos, ""),
        "Gloss": gloss_text(entry.glosses),
        "Glossed in": ", ".join(map(language_name, gloss_languages)),
        "Language": language_name(entry.language) + (", transcribed" if entry.transcribed else ""),
        "Cognate set": entry.cognate_set,
        "Place": entry.place,
    }


def _letter_name(letter: str) -> str:
    return " + ".join(unicodedata.name(c, f"U+{ord(c):04X}").lower() for c in letter)


def _session_cached(name: str, state: object, work: Callable[[], T]) -> T:
    """The work's result, which is computed again only when `state` changes."""
    kept = st.session_state.setdefault("import_work", {})
    if name not in kept or kept[name][0] != state:
        with st.spinner("Reading the files"):
            kept[name] = state, work()
    result: T = kept[name][1]
    return result
