"""Dictionaries: what is loaded, getting more words in, and which entries make one word."""

import streamlit as st

from pages.widgets.dictionaries import catalogue, loaded, upload, word_editor
from pages.widgets.dictionaries.notices import show_notices

TABS = {
    "Loaded": loaded.show,
    "Catalogue": catalogue.show,
    "Import files": upload.show,
    "Words": word_editor.show,
}

st.title("Dictionaries")
tabs = st.tabs(list(TABS), key="tab", on_change="rerun", bind="query-params")
for tab, show in zip(tabs, TABS.values(), strict=True):
    if tab.open:
        with tab:
            with st.container():
                show_notices()
            show()
