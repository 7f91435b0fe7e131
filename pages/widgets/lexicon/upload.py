"""Importing the user's own files: choices first, then a preview of what they would do."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import streamlit as st

from core.io.files import File
from core.lexicon.editions import Target
from core.lexicon.formats.source import Options, UnknownLanguageError
from core.lexicon.formats.table import UnknownColumnsError
from core.lexicon.languages import SUGGESTED, is_known, language_code, language_name
from core.lexicon.reading import ParsedFiles, read_dictionary
from kinword.lexicon import importing
from kinword.lexicon import queries as lexicon
from kinword.lexicon.summaries import summary
from pages.widgets.lexicon import columns, preview
from pages.widgets.lexicon.notices import changes_made, finish_with
from pages.widgets.shared.progress import with_progress
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

T = TypeVar("T")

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
    editions = _kept("rehearsal", state, lambda: importing.rehearse(store(), reading, target))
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
    preview.show(reading, editions, _kept("preview", state[:2], lambda: preview.tables(reading)))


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
    try:
        reading = _kept("reading", (batch, options), lambda: read_dictionary(files, None, options))
        roles = columns.reassign(reading, batch)
        if not roles:
            return reading, options
    except UnknownColumnsError as error:
        if len(files) > 1 or not error.rows:
            raise
        roles = columns.choose(error.rows, batch)
    options = replace(options, columns=roles)
    return _kept(
        "rereading", (batch, options), lambda: read_dictionary(files, None, options)
    ), options


def _ask_target(batch: str) -> Target:
    choices = {
        "Whatever the files turn out to be": Target(),
        "A new dictionary": Target(separate=True),
    }
    for listing in lexicon.listings(store()):
        if not listing.dictionary.starter:
            name = listing.dictionary.name
            choices[f"A new edition of {name}"] = Target(name, replace=True)
            choices[f"A further part of {name}"] = Target(name)
    first, second, third = st.columns(3)
    target = choices[first.selectbox("Import as", list(choices), key=f"target {batch}")]
    credit = second.text_input("Credit", placeholder="For exports", key=f"credit {batch}")
    licence = third.text_input("Licence", placeholder="For exports", key=f"licence {batch}")
    return replace(target, credit=credit.strip(), licence=licence.strip())


def _kept(name: str, state: object, work: Callable[[], T]) -> T:
    """The work's result, which is computed again only when `state` changes."""
    kept = st.session_state.setdefault("import_work", {})
    if name not in kept or kept[name][0] != state:
        with st.spinner("Reading the files"):
            kept[name] = state, work()
    result: T = kept[name][1]
    return result
