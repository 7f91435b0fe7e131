"""Finding cognate pairs in parallel text, and sending them to Review."""

import streamlit as st

from core.forms.parallel import THRESHOLD, AlignedPair
from core.io.sheet_output import OutputSheet
from core.lexicon.languages import language_name
from kinword.forms.actions import SendToReview
from kinword.forms.parallel_text import pairs_in
from kinword.lexicon import queries as lexicon
from kinword.review.reviewing import Queue
from pages.widgets.forms.downloads import offer_table
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.progress import with_progress
from pages.widgets.shared.selection import language_pair
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain
from pages.widgets.shared.uploads import readable_file


def show_parallel_text() -> None:
    languages = language_pair([language.code for language in lexicon.languages(store())])
    st.write("Upload a text and its translation, with the same sentence on the same line.")
    uploads = [
        column.file_uploader(f"{plain(language_name(code))} text", key=f"text_{code}")
        for column, code in zip(st.columns(2), languages, strict=True)
    ]
    percent = st.slider("Least likeness", 20, 100, round(100 * THRESHOLD), 5, "%d%%", width=300)
    texts = [file for upload in uploads if (file := readable_file(upload))]
    asked = (*(upload.file_id for upload in uploads if upload), percent)
    if st.button("Find pairs", type="primary", disabled=len(texts) < 2):
        pairs = with_progress(pairs_in(texts[0], texts[1], threshold=percent / 100))
        st.session_state.parallel_pairs = asked, pairs
    answered, pairs = st.session_state.get("parallel_pairs", (None, []))
    if answered == asked:
        _show_pairs(languages, pairs)


def _show_pairs(languages: tuple[str, str], pairs: list[AlignedPair]) -> None:
    if not pairs:
        st.info("No aligned words are spelt alike. Try a lower likeness or a longer text.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"Send the headwords among these {len(pairs):,} pairs to Review"
        action_button(label, SendToReview(*languages, tuple(pairs)))
        queue = {"a": languages[0], "b": languages[1], "queue": Queue.SUGGESTED.value}
        st.page_link("pages/review.py", label="Review them", query_params=queue)
    headings = (*map(language_name, languages), "Times aligned")
    st.dataframe(dict(zip(headings, zip(*pairs, strict=True), strict=True)), hide_index=True)
    offer_table(lambda: OutputSheet("Pairs", ("word_a", "word_b", "times"), pairs), "pairs")
