"""Importing the user's own files: choices first, then a preview of what they would do."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import pandas as pd
import streamlit as st

from core.io.encodings import UnknownEncodingError, with_encoding
from core.io.files import File
from core.lexicon.editions import Edition, Target
from core.lexicon.entries import Entry, gloss_text
from core.lexicon.formats.source import Options, UnknownLanguageError
from core.lexicon.formats.table import word_sheets
from core.lexicon.languages import SUGGESTED, is_known, language_code, language_name
from core.lexicon.parts_of_speech import NAMES
from core.lexicon.reading import ParsedFiles, is_table, read_dictionary
from kinword.lexicon import importing
from kinword.lexicon import queries as lexicon
from kinword.lexicon.summaries import changes, letter_counts, summary
from pages.widgets.lexicon.columns import ask_layouts
from pages.widgets.lexicon.edition import offer_import
from pages.widgets.lexicon.resetting import changes_made
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, show_problems
from pages.widgets.shared.uploads import ask_encoding

T = TypeVar("T")

_NOTES_SHOWN = 4
_SPELLINGS = {None: "As the file suggests", False: "Ordinary spelling", True: "Transcription"}


def show() -> None:
    uploads = st.file_uploader(
        "Giella XML, lexc, LIFT, Toolbox, TEI, CLDF, EDICTOR, Apertium, Wiktextract, or a "
        "CSV, TSV or Excel table with a column headed word. Several files or a zip will do.",
        accept_multiple_files=True,
        key=f"upload_{changes_made()}",
    )
    if not uploads:
        st.session_state.pop("import_work", None)
        return
    files = [File(upload.name, upload.getvalue()) for upload in uploads]
    batch = "".join(upload.file_id for upload in uploads)
    given = _ask_options(batch)
    recalled = _session_cached(
        "options", (batch, given), lambda: importing.recalled_options(store(), files, given)
    )
    if recalled != given:
        st.caption("What you leave open is read as it was for the last edition.")
    try:
        reading, options = _read(files, recalled, batch)
    except UnknownLanguageError:
        st.info("Choose the language of the words: a file does not say.")
        return
    target = _ask_target(batch)
    state = (batch, options, target, lexicon.revision(store()), lexicon.listings(store()))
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
    offer_import(reading, target, editions)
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
    """Read the files, asking first whatever is in doubt. The page stops at an open question."""
    try:
        reading, options = _read_as_chosen(files, options, batch)
    except UnknownEncodingError as question:
        options = replace(options, encoding=ask_encoding(question, batch) or st.stop())
        reading, options = _read_as_chosen(files, options, batch)
    if left_out := _ask_about_copies(
        _session_cached("copies", (batch, options), reading.copies), batch
    ):
        options = replace(options, left_out=(*options.left_out, *left_out))
        reading = _session_cached(
            "without copies", (batch, options), lambda: read_dictionary(files, "", options)
        )
    for note in reading.notes[:_NOTES_SHOWN]:
        (st.warning if note.remedy else st.info)(plain(str(note)))
    if len(reading.notes) > _NOTES_SHOWN:
        st.caption(f"{len(reading.notes) - _NOTES_SHOWN} more are under Skipped or doubtful.")
    return reading, options


def _read_as_chosen(files: list[File], options: Options, batch: str) -> tuple[ParsedFiles, Options]:
    if len(files) == 1 and _session_cached("is table", batch, lambda: is_table(files[0])):
        sheets = _session_cached(
            "sheets",
            (batch, options),
            lambda: word_sheets(with_encoding(files[0], options.encoding), options),
        )
        options = ask_layouts(sheets, options, batch)
    reading = _session_cached(
        "reading", (batch, options), lambda: read_dictionary(files, "", options)
    )
    return reading, options


def _ask_about_copies(copies: list[tuple[str, str]], batch: str) -> list[str]:
    """The files to leave out."""
    left_out = []
    for pair in copies:
        answers = {f"Only {plain(kept)}": [other] for kept, other in (pair, pair[::-1])}
        answer = st.radio(
            "Two files look like copies of one dictionary. Which is to be imported?",
            [*answers, "Both"],
            index=None,
            key=f"copies {pair} {batch}",
        )
        if answer is None:
            st.stop()
        left_out += answers.get(str(answer), [])
    return left_out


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
