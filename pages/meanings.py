"""Meanings: words of like meaning in every loaded language, translations, and sentiment."""

import streamlit as st

from kinword.jobs.actions import StartRun
from kinword.lexicon import queries as lexicon
from kinword.meanings.building import GlossEncodingJob, SpaceJob
from kinword.meanings.vectors import space_revision
from pages.widgets.meanings.nearest import show_search
from pages.widgets.meanings.sentiment import show_sentiment
from pages.widgets.meanings.sources import explain_missing_encoder, show_sources
from pages.widgets.meanings.translations import show_translations
from pages.widgets.shared.actions import action_button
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
    building, reading = SpaceJob().queue_if_stale(store()), GlossEncodingJob().latest(store())
    show_run(building)
    show_run(reading)
    is_rough = SpaceJob().is_rough(store())
    is_working = any(run and run.is_unfinished for run in (building, reading))
    if is_rough:
        st.caption(
            "No dictionary joins the languages of your glosses, so the whole encoder must read "
            "them, which takes some minutes. Until then matches are rough. A dictionary that joins "
            "them, such as Finnish with Norwegian glosses, gives much better ones."
        )
        if not is_working:
            action_button("Read the glosses", StartRun(GlossEncodingJob()))

with open_view(_VIEWS) as show:
    is_early = is_working and (is_rough or SpaceJob().active(store()) is None)
    if show is not show_sources and not space_revision(store()):
        if not is_awaited:
            explain_missing_encoder()
    elif not (is_early and show in (show_search, show_translations)) or st.toggle(
        "Show rough matches meanwhile"
    ):
        show(languages)
