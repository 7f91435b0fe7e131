"""Styled text, which knows nothing of HTML or DOCX."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class TextStyle(StrEnum):
    PLAIN = "plain"
    HEADWORD = "headword"
    FORM = "form"
    GLOSS = "gloss"
    LANGUAGE = "language"
    MARK = "mark"
    NOTE = "note"
    SOURCE = "source"
    NUMBER = "number"


class Span(NamedTuple):
    """A run of text. A word has its `language`, and a citation the key of its `source`."""

    text: str
    style: TextStyle = TextStyle.PLAIN
    language: str = ""
    source: str = ""


def styled(text: str, style: TextStyle) -> list[Span]:
    """No span at all for an empty text."""
    return [Span(text, style)] if text else []


def remark(text: str) -> list[Span]:
    """In small type and in brackets, if there is any."""
    return [Span(f" ({text})", TextStyle.MARK)] if text else []


def joined(separator: str, parts: Iterable[list[Span]]) -> list[Span]:
    """The parts that are not empty, with the separator between them."""
    between = Span(separator)
    return [span for part in parts if part for span in (between, *part)][1:]


def sentence(spans: list[Span]) -> list[Span]:
    """With a full stop, unless it is empty or ends in such a mark already."""
    return [*spans, Span(".")] if spans and not spans[-1].text.endswith((".", "?", "!")) else spans
