"""Meanings: words of like meaning in every loaded language, translations, and sentiment."""

import streamlit as st

from kinword.lexicon import queries as lexicon
from kinword.meanings.building import GlossEncodingJob, SpaceJob
from kinword.meanings.vectors import space_revision
from pages.widgets.meanings.nearest import show_search
from pages.widgets.meanings.sentiment import show_sentiment
from pages.widgets.meanings.sources import explain_missing_encoder, show_sources
from pages.widgets.meanings.translations import show_translations
from pages.widgets.shared.encoders import await_encoder, offer_encoder
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.selection import open_view
from pages.widgets.shared.session import store

_VIEWS = {
    "Search": show_search,
    "Translations": show_translations,
    "Sentiment": show_sentiment,
    "Vectors": show_sources,
}

st.title("Meanings")
languages = [one.code for one in sorted(lexicon.languages(store()), key=lambda one: one.starter)]
if not languages:
    st.info("Load a dictionary with glosses, and its words can be searched by meaning here.")
    st.page_link("pages/dictionaries.py", label="Dictionaries", icon=":material/library_books:")
    st.stop()

if space_revision(store()):
    offer_encoder("meanings", "Sentiment needs")
    is_awaited = False
else:
    is_awaited = await_encoder("meanings", "Search by meaning")

with st.container(), st.spinner("Opening the meaning space"):
    show_run(SpaceJob().queue_if_stale(store()))
    show_run(GlossEncodingJob().latest(store()))
    if SpaceJob().lacks_bridge(store()):
        st.caption(
            "No dictionary joins the languages of your glosses, so matches across them are rough. "
            "Load one that does, such as Finnish with Norwegian glosses."
        )

with open_view(_VIEWS) as show:
    if show is show_sources or space_revision(store()):
        show(languages)
    elif not is_awaited:
        explain_missing_encoder()
