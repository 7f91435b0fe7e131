"""Showing text, problems and errors literally: Streamlit reads Markdown in nearly every label."""

import re
from collections.abc import Sequence

import streamlit as st

from core.errors import KinwordError, Problem

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit swaps these for icons, emoji, arrows and links even when they are escaped.
_SHORTHAND = re.compile(r":(?=[\w+/-]+[:\[])|:(?=//)|<(?=-)|-(?=[->])|[<>~](?==)|(?<=www)(?=\.)|@")
_COMMAND = re.compile(r"(`(?:kinword|cldf) [\w -]+`)")
_WORD_JOINER = "\u2060"


def plain(text: object) -> str:
    """Escape text for `st.markdown`, `st.caption`, messages and widget labels.

    For `st.html`, use `html.escape`. Select boxes, `st.text` and data frames need neither.
    """
    return _escaped(str(text).strip())


def with_commands(message: object) -> str:
    """Like `plain`, for Kinword's own messages: a command in backticks is set as code."""
    parts = enumerate(_COMMAND.split(str(message)))
    return "".join(part if at % 2 else _escaped(part) for at, part in parts)


def _escaped(text: str) -> str:
    unlinked = _SHORTHAND.sub(lambda match: match[0] + _WORD_JOINER, re.sub(r"\s+", " ", text))
    return _PUNCTUATION.sub(r"\\\g<0>", unlinked)


def show_problems(problems: Sequence[Problem]) -> None:
    """List the rows of a file that were skipped or are doubtful."""
    if problems:
        rows = [
            {"Place": p.place, "Cause": p.cause, "Remedy": p.remedy, "Skipped": p.skipped}
            for p in problems
        ]
        st.dataframe(rows, hide_index=True)


def show_fault(error: Exception) -> bool:
    """An error in a page becomes a message. The traceback goes to the operator's console alone."""
    st.error(with_commands(fault_message(error)), icon=":material/error:")
    return True


def fault_message(error: BaseException) -> str:
    if isinstance(error, KinwordError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"A file could not be read or written: {error.strerror}."
    return (
        "Kinword met an error of its own. Your stored work is safe. "
        "The details are in the console where Kinword was started."
    )
