"""Export: decisions, sets and candidates in the formats of other tools."""

from typing import NamedTuple

import streamlit as st

from db.review import decisions
from kinword.export.dictionaries import writable
from kinword.export.exporting import ExportOptions, exported
from kinword.export.formats import ExportFormat
from kinword.lexicon import queries as lexicon
from pages.widgets.shared.selection import language_pair
from pages.widgets.shared.session import store


class FormatOption(NamedTuple):
    kind: ExportFormat
    file_name: str
    about: str


_OFFERS = {
    "Spreadsheet": FormatOption(
        ExportFormat.XLSX, "decisions.xlsx", "All decisions, the sets and their sources"
    ),
    "TSV": FormatOption(
        ExportFormat.TSV, "decisions.tsv", "All decisions, as another Kinword imports them"
    ),
    "CLDF": FormatOption(
        ExportFormat.CLDF, "cldf.zip", "Sets, alignments and loans, for publishing"
    ),
    "EDICTOR": FormatOption(
        ExportFormat.EDICTOR, "edictor.tsv", "Sets with alignments, also for LingPy"
    ),
    "NEXUS": FormatOption(
        ExportFormat.NEXUS, "cognates.nex", "Words that came with concepts, for trees"
    ),
    "Giella XML": FormatOption(
        ExportFormat.GIELLA, "giella.zip", "Your own files, with etymologies added"
    ),
    "LIFT": FormatOption(
        ExportFormat.LIFT, "lift.zip", "Your own FieldWorks file, with etymologies added"
    ),
    "Candidates": FormatOption(
        ExportFormat.CANDIDATES, "candidates.xlsx", "What the model proposes"
    ),
}


def ask(offer: FormatOption) -> tuple[str, ExportOptions]:
    """The file's name and what goes into it."""
    if offer.kind in (ExportFormat.GIELLA, ExportFormat.LIFT):
        names = [listing.dictionary.name for listing in writable(store(), offer.kind)]
        if not names:
            st.info("Import a dictionary in this format first, and Kinword can add to it.")
            st.stop()
        st.caption("Only etymologies are added. Everything else stays as it was, byte for byte.")
        return offer.file_name, ExportOptions(dictionary=st.selectbox("Dictionary", names))
    if offer.kind is ExportFormat.CANDIDATES:
        languages = language_pair([language.code for language in lexicon.languages(store())])
        percent = st.slider("Lowest probability", 0, 100, 50, step=5, format="%d%%")
        top = st.slider("Most candidates for a word", 1, 20, 10)
        suffix = st.radio("File", ["XLSX", "TSV"], horizontal=True).lower()
        name = f"candidates-{'-'.join(languages)}.{suffix}"
        return name, ExportOptions(languages=languages, top=top, at_least=percent / 100)
    if not decisions.revision(store()):
        st.info("There are no decisions yet. Decide some pairs on Review first.")
    return offer.file_name, ExportOptions()


st.title("Export")
st.caption("Every export credits the dictionaries that its words came from. Their licences apply.")
choosing, writing = st.columns(2, gap="large")
title = choosing.radio(
    "Format",
    list(_OFFERS),
    captions=[offer.about for offer in _OFFERS.values()],
    key="format",
    bind="query-params",
)
with writing:
    st.subheader(title, anchor=False)
    name, options = ask(_OFFERS[title])
    if st.button("Prepare the file", type="primary"):
        with st.spinner("Writing", show_time=True):
            data = exported(store(), _OFFERS[title].kind, name, options)
        st.download_button(
            f"Download {name}", data, name, icon=":material/download:", on_click="ignore"
        )
