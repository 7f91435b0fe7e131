"""An error in a page becomes a message. The traceback goes to the operator's console alone."""

import streamlit as st

from core.errors import KinwordError
from pages.widgets.shared.text import plain


def show_fault(error: Exception) -> bool:
    if isinstance(error, KinwordError):
        message = str(error)
    elif isinstance(error, OSError) and error.strerror:
        message = f"A file could not be read or written: {error.strerror}."
    else:
        message = (
            "Kinword met an error of its own. Your stored work is safe. "
            "The details are in the console where Kinword was started."
        )
    st.error(plain(message), icon=":material/error:")
    return True
