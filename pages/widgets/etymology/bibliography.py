"""The works that etymons cite, filled from BibTeX."""

from collections import Counter

import streamlit as st

from core.errors import KinwordError
from core.io.files import File
from kinword.etymology.actions import SaveSources
from kinword.etymology.etymons import bibliography, etymons
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.dataframes import table_height
from pages.widgets.shared.session import reviewer, store
from pages.widgets.shared.uploads import readable_file

_EXAMPLE = "@book{key, author = {Last, First}, title = {Title}, year = 1989, shorthand = {ABC}}"


def show_bibliography() -> None:
    works = sorted(bibliography(store()).values(), key=lambda source: source.short)
    cited = Counter(key for e in etymons(store()) for key in {c.source for c in e.citations})
    if works:
        columns = {
            "Cited as": [source.short for source in works],
            "Key": [source.key for source in works],
            "Etymons": [cited[source.key] for source in works],
            "Reference": [source.reference for source in works],
        }
        st.dataframe(columns, hide_index=True, height=table_height(len(works)))
    else:
        st.info("Add the works that you cite, from a BibTeX file. Etymons can then cite them.")
    reviewer()
    _offer_adding()
    if unused := {source.key: source.short for source in works if not cited[source.key]}:
        _offer_removal(unused)


def _offer_adding() -> None:
    left, right = st.columns(2)
    with left:
        file = readable_file(st.file_uploader("A BibTeX file", key="bibtex_file"))
    right.text_area("Or BibTeX entries", placeholder=_EXAMPLE, key="bibtex_text")

    def as_given(_: SaveSources) -> SaveSources:
        text = st.session_state["bibtex_text"].strip()
        if not (file or text):
            raise KinwordError("Choose a BibTeX file, or paste entries, first.")
        return SaveSources(File("The pasted text", text.encode()) if text else file)

    with st.container(horizontal=True, vertical_alignment="center"):
        action_button(
            "Add to the bibliography",
            SaveSources(),
            complete=as_given,
            on_done=lambda _: st.session_state.update(bibtex_text=""),
            type="primary",
        )
        st.caption("An entry replaces the one with its key, so that is also how to correct one.")


def _offer_removal(unused: dict[str, str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        keys = st.multiselect("Works that no etymon cites", unused, format_func=unused.__getitem__)
        action_button("Remove", SaveSources(removed=tuple(keys)), disabled=not keys)
