"""Uploading and removing the paradigm files that inflection learns from."""

import streamlit as st

from core.errors import KinwordError
from core.io.encodings import with_encoding
from core.io.files import File
from core.lexicon.languages import language_code
from kinword.forms.actions import AddParadigmFiles, RemoveParadigmFile, SwapParadigmFiles
from kinword.forms.knowledge import paradigm_files
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.session import store


def show_examples() -> None:
    st.write(
        "Upload a UniMorph file (lemma, form and tags such as N;GEN;PL), or a spreadsheet with a "
        "column of lemmas and a column for each form. A hundred forms of many different words are "
        "a good start. A better-documented relative's paradigms help."
    )
    _offer_upload()
    files = paradigm_files(store())
    for file in (file for file in files if not file.is_set_aside):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(file.description)
            removal = RemoveParadigmFile(set_aside=(file.id,))
            action_button("Remove this file", removal, key=f"remove_{file.id}", type="tertiary")
    if set_aside := [file for file in reversed(files) if file.is_set_aside]:
        with st.expander("Removed and replaced files"):
            for file in set_aside:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.text(f"{file.description}, added on {file.imported_at:%Y-%m-%d}")
                    action_button("Bring back", SwapParadigmFiles((file.id,)), key=f"b{file.id}")


def _offer_upload() -> None:
    state = st.session_state
    uploader = f"paradigm_uploads_{state.setdefault('paradigm_uploads', 0)}"

    def as_typed(_: AddParadigmFiles) -> AddParadigmFiles:
        if not (state.get(uploader) and state.paradigm_language.strip()):
            raise KinwordError("Give the language and at least one file.")
        files = (with_encoding(File(u.name, u.getvalue()), "") for u in state[uploader])
        return AddParadigmFiles(state.paradigm_language, tuple(files))

    def clear(_: object) -> None:
        state.paradigm_uploads += 1
        state.chosen_lang = language_code(state.paradigm_language)

    with st.form("paradigm_files"):
        hint = "A code or a name, such as sms"
        st.text_input("Language", placeholder=hint, width=300, key="paradigm_language")
        st.file_uploader("Paradigms", accept_multiple_files=True, key=uploader)
        action_button(
            "Add the files",
            AddParadigmFiles(),
            complete=as_typed,
            on_done=clear,
            in_form=True,
            type="primary",
        )
