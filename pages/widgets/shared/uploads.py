"""Uploaded text, whose encoding is asked for if its letters are in doubt."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.io.encodings import USUAL_ENCODINGS, UnknownEncodingError, with_encoding
from core.io.files import File
from pages.widgets.shared.text import plain


def readable_file(upload: UploadedFile | None) -> File | None:
    """None until there is an upload, and any question about its encoding has been answered."""
    if upload is None:
        return None
    file = File(upload.name, upload.getvalue())
    try:
        return with_encoding(file, "")
    except UnknownEncodingError as question:
        chosen = ask_encoding(question, upload.file_id)
        return with_encoding(file, chosen) if chosen else None


def ask_encoding(question: UnknownEncodingError, key: str) -> str | None:
    labels = {
        plain(f"{sample} ({USUAL_ENCODINGS[name]}, {name})"): name
        for name, sample in question.samples.items()
    }
    asked = plain(f"{question.name} is not UTF-8. Which of these has its letters right?")
    return labels.get(st.radio(asked, list(labels), index=None, key=f"encoding {key}") or "")
