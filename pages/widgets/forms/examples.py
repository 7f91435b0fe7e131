"""Uploading and removing the paradigm files that inflection learns from."""

import streamlit as st

from core.io.files import File
from core.lexicon.languages import language_code, language_name
from kinword.forms.knowledge import import_paradigms, paradigm_files, remove_paradigm_file
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, show_problems


def show_examples() -> None:
    st.write(
        "Upload a UniMorph file (lemma, form and tags such as N;GEN;PL), or a spreadsheet with a "
        "column of lemmas and a column for each form. A hundred forms of many different words are "
        "a good start. A better-documented relative's paradigms help."
    )
    with st.form("paradigm_files", clear_on_submit=True):
        typed = st.text_input("Language", placeholder="A code or a name, such as sms", width=300)
        uploads = st.file_uploader("Paradigms", accept_multiple_files=True)
        submitted = st.form_submit_button("Add the files", type="primary")
    if submitted and not (uploads and typed.strip()):
        st.warning("Give the language and at least one file.")
    elif submitted:
        language = language_code(typed)
        with st.spinner("Reading"):
            files = [File(upload.name, upload.getvalue()) for upload in uploads]
            problems = import_paradigms(store(), language, files)
        st.session_state.chosen_lang = language
        st.success(f"Added to {plain(language_name(language))}. Train on them under Paradigms.")
        show_problems(problems)
    for file in paradigm_files(store()):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{language_name(file.language)}: {file.name}, {file.forms:,} forms")
            with st.popover("Remove", type="tertiary"):
                st.write("Corrections are kept, and the model stays until it is trained again.")
                st.button(
                    "Remove this file",
                    key=f"remove_{file.id}",
                    on_click=remove_paradigm_file,
                    args=(store(), file.id),
                )
