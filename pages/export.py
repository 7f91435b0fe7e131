"""Export: the etymological dictionary, and decisions, etymons and candidates for other tools."""

from functools import partial

import streamlit as st

from core.etymology.publication.book import default_title
from core.io.sheet_output import OutputSheet, as_file
from core.lexicon.languages import language_name
from kinword.export.dictionaries import writable
from kinword.export.exporting import ExportOptions, exported
from kinword.export.formats import ExportFormat
from kinword.export.gathering import has_decisions
from kinword.export.publishing import book_languages
from kinword.lexicon import queries as lexicon
from kinword.meanings.translations import COLUMNS, accepted_rows
from pages.widgets.shared.selection import language_pair
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

# For each title: the format, the file's name and a caption.
_FORMATS = {
    "HTML dictionary": ("html", "dictionary.html", "One searchable file, for the web or a phone"),
    "Word dictionary": ("docx", "dictionary.docx", "In two columns, to edit and print"),
    "Spreadsheet": ("xlsx", "decisions.xlsx", "All decisions, the etymons and their sources"),
    "TSV": ("tsv", "decisions.tsv", "All decisions, as another Kinword imports them"),
    "CLDF": ("cldf", "cldf.zip", "Whole etymons, to archive or to import elsewhere"),
    "EDICTOR": ("edictor", "edictor.tsv", "Etymons with alignments, also for LingPy"),
    "NEXUS": ("nexus", "cognates.nex", "Words that came with concepts, for trees"),
    "Giella XML": ("giella", "giella.zip", "Your own files, with etymologies added"),
    "LIFT": ("lift", "lift.zip", "Your own FieldWorks file, with etymologies added"),
    "Candidates": ("candidates", "candidates.xlsx", "What the model proposes"),
    "Translations": ("", "", "Those that were accepted on Meanings"),
}


def ask(kind: ExportFormat, file_name: str) -> tuple[str, ExportOptions]:
    """The file's name and what goes into it."""
    if kind in (ExportFormat.HTML, ExportFormat.DOCX):
        return file_name, ask_about_book()
    if kind in (ExportFormat.GIELLA, ExportFormat.LIFT):
        names = [listing.dictionary.name for listing in writable(store(), kind)]
        if not names:
            st.info("Import a dictionary in this format first, and Kinword can add to it.")
            st.stop()
        st.caption("Etymologies are added, and LIFT entries redated. Every other byte stays.")
        return file_name, ExportOptions(dictionary=st.selectbox("Dictionary", names))
    if kind is ExportFormat.CANDIDATES:
        languages = language_pair([language.code for language in lexicon.languages(store())])
        percent = st.slider("Lowest probability", 0, 100, 50, step=5, format="%d%%")
        top = st.slider("Most candidates for a word", 1, 20, 10)
        suffix = st.radio("File", ["XLSX", "TSV"], horizontal=True).lower()
        name = f"candidates-{'-'.join(languages)}.{suffix}"
        return name, ExportOptions(languages=languages, top=top, at_least=percent / 100)
    if not has_decisions(store()):
        st.info("There are no decisions yet. Decide some pairs on Review first.")
    return file_name, ExportOptions()


def ask_about_book() -> ExportOptions:
    heads, glosses = book_languages(store())
    if not heads:
        st.info("There are no etymons yet. Accept some cognates on Review first.")
        st.stop()
    head = st.selectbox("Head language", heads, format_func=language_name, key="head language")
    gloss = ""
    if len(glosses) > 1:
        gloss = st.selectbox("Glosses in", glosses, format_func=language_name, key="gloss language")
    title = st.text_input("Title", placeholder=default_title(head), key="book title")
    return ExportOptions(head=head, gloss_language=gloss, title=title)


def offer_translations() -> None:
    a, b = language_pair([language.code for language in lexicon.languages(store())])
    rows = list(accepted_rows(store(), a, b))
    if not rows:
        st.info("No translation between these languages has been accepted. Do that on Meanings.")
        return
    for suffix in ("xlsx", "tsv"):
        write = partial(as_file, OutputSheet("Translations", COLUMNS, rows), suffix)
        name = f"translations-{a}-{b}.{suffix}"
        st.download_button(f"Download {name}", write, name, on_click="ignore")


st.caption("Every export credits the dictionaries that its words came from. Their licences apply.")
choosing, writing = st.columns(2, gap="large")
captions = [caption for _, _, caption in _FORMATS.values()]
title = choosing.radio("Format", [*_FORMATS], captions=captions, key="format", bind="query-params")
with writing:
    st.subheader(title, anchor=False)
    code, default_name, _ = _FORMATS[title]
    if not code:
        offer_translations()
        st.stop()
    kind = ExportFormat(code)
    name, options = ask(kind, default_name)
    if st.button("Prepare the file", type="primary"):
        with st.spinner("Writing", show_time=True):
            data, remarks = exported(store(), kind, name, options)
        for remark in remarks:
            st.info(plain(remark))
        st.download_button(
            f"Download {name}", data, name, icon=":material/download:", on_click="ignore"
        )
