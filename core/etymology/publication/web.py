"""The dictionary as one HTML file, which needs no other file and no network."""

import unicodedata
from collections.abc import Iterable, Mapping
from html import escape
from itertools import chain
from pathlib import Path

from core.etymology.publication.book import SIGNS, Book
from core.etymology.publication.spans import Span, TextStyle
from core.io.outputs import OutputKind, head
from core.lexicon.languages import language_name, language_tag
from core.text.spelling import search_key

HTML_OUTPUT = OutputKind(
    "a dictionary that Kinword wrote", lambda path: b'content="Kinword dictionary"' in head(path)
)

# The code points of Latin, Greek and Cyrillic letters and their marks, and of punctuation.
_SEARCHED = (range(0x21, 0x530), range(0x1D00, 0x2070))


def entry_html(spans: Iterable[Span], anchors: Mapping[str, str] | None = None) -> str:
    """Each span has its style as its class. `anchors` has the id that a source's key links to."""
    return "".join(_element(span, anchors or {}) for span in spans)


def book_html(book: Book) -> bytes:
    from jinja2 import Environment, FileSystemLoader
    from markupsafe import Markup

    loader = FileSystemLoader(Path(__file__).parent)
    template = Environment(loader=loader, autoescape=True, trim_blocks=True).get_template(
        "book.html"
    )
    return template.render(
        book=book,
        signs=SIGNS,
        anchors={work.key: f"source{n}" for n, work in enumerate(book.bibliography, start=1)},
        folded=_folded_letters(),
        language_name=language_name,
        entry_html=lambda *given: Markup(entry_html(*given)),
    ).encode()


def _element(span: Span, anchors: Mapping[str, str]) -> str:
    text = escape(span.text)
    if span.style is TextStyle.PLAIN:
        return text
    if span.source in anchors:
        return f'<a class="{span.style}" href="#{anchors[span.source]}">{text}</a>'
    language = f' lang="{language_tag(span.language)}"' if span.language else ""
    return f'<span class="{span.style}"{language}>{text}</span>'


def _folded_letters() -> dict[str, str]:
    """What `search_key` makes of each character that is left in decomposed lower-case text."""
    characters = (c for c in map(chr, chain(*_SEARCHED)) if unicodedata.is_normalized("NFD", c))
    return {c: key for c in characters if c == c.lower() and (key := search_key(c)) != c}
