"""The dictionary as a Word document: named styles, columns, and the page's headwords on top.

The body is written as XML text, since python-docx takes a millisecond for each run of text.
"""

import textwrap
from collections.abc import Iterable
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

from core.etymology.publication.book import SIGNS, Book
from core.etymology.publication.spans import Span, TextStyle
from core.io.word_documents import WordStyle, document_bytes, new_document, word_output, xml_text
from core.lexicon.languages import language_name, language_tag

if TYPE_CHECKING:
    from docx.document import Document

_KIND = "dictionary"
DOCX_OUTPUT = word_output(_KIND)

_FONT = "Times New Roman"  # Every system has it or its like.
_STYLES = (
    WordStyle("Normal", font=_FONT, size=10, after=6),
    WordStyle("Title", font=_FONT, size=26, colour="000000", before=140),
    WordStyle("Heading 1", font=_FONT, size=15, colour="000000", before=12, after=5),
    WordStyle("Header", size=9.5),
    WordStyle("Entry", after=3, hanging=10),
    WordStyle("Index Line", size=8.5, after=0, hanging=10),
    WordStyle("Reference", after=3, hanging=18),
    WordStyle("Headword", character=True, bold=True),
    WordStyle("Form", character=True, italic=True),
    WordStyle("Gloss", character=True),
    WordStyle("Language", character=True, size=9),
    WordStyle("Note", character=True, size=9),
    WordStyle("Source", character=True, size=9),
    WordStyle("Mark", character=True, size=8, colour="555555"),
    WordStyle("Number", character=True, size=8, colour="555555"),
)


def book_docx(book: Book) -> bytes:
    from docx.shared import Mm

    document = new_document(_KIND, book.title, language="en-GB", styles=_STYLES)
    page = document.sections[0]
    page.left_margin = page.right_margin = page.bottom_margin = Mm(20)
    _add(document, [_plain("Title", book.title), _plain("Normal", f"{book.summary} {SIGNS}")])
    appendices = {book.appendix_title(code): own for code, own in book.appendices.items()}
    _begin_part(document, book.title, columns=2, guide_style="Headword")
    for heading, entries in (*book.letters.items(), *appendices.items()):
        _add_under(document, heading, (_paragraph("Entry", entry.spans) for entry in entries))
    for language, lines in book.indexes.items():
        heading = f"Index: {language_name(language)}"
        _begin_part(document, heading, columns=3, guide_style="Form")
        _add_under(document, heading, (_paragraph("Index Line", line.spans) for line in lines))
    _begin_part(document, book.title, columns=1)
    works = [f"{work.short} = {work.reference}" for work in book.bibliography]
    for heading, texts in (("Bibliography", works), ("Credits", book.credits)):
        if texts:
            _add_under(document, heading, (_plain("Reference", text) for text in texts))
    return document_bytes(document)


def _begin_part(document: "Document", title: str, *, columns: int, guide_style: str = "") -> None:
    from docx.oxml.ns import qn

    header = document.add_section().header
    layout = document.element.xpath("w:body/w:sectPr/w:cols")[0]
    layout.attrib.update({qn("w:num"): str(columns), qn("w:space"): "400"})
    header.is_linked_to_previous = False
    header.paragraphs[0]._p.addprevious(*_parsed([_running_head(title, guide_style)]))


def _running_head(title: str, guide_style: str) -> str:
    """The page's first and last text of `guide_style`, around the title and the page's number.

    It is a table one line high, since LibreOffice 25.2 fills in that text's whole paragraph.
    """
    first, last = (
        _field(f"STYLEREF {guide_style}{switch}") if guide_style else "" for switch in ("", r" \l")
    )
    middle = _run(Span(f"{textwrap.shorten(title, 55, placeholder='…')} · ")) + _field("PAGE")
    cells = ((2000, "left", first), (5640, "center", middle), (2000, "right", last))
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width, _, _ in cells)
    row = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr><w:p><w:pPr>'
        f'<w:pStyle w:val="Header"/><w:jc w:val="{side}"/></w:pPr>{runs}</w:p></w:tc>'
        for width, side, runs in cells
    )
    return (
        f'<w:tbl><w:tblPr><w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>'
        f'<w:tr><w:trPr><w:trHeight w:val="220" w:hRule="exact"/></w:trPr>{row}</w:tr></w:tbl>'
    )


def _add_under(document: "Document", heading: str, paragraphs: Iterable[str]) -> None:
    _add(document, [_plain("Heading 1", heading), *paragraphs])


def _add(document: "Document", paragraphs: Iterable[str]) -> None:
    end = document.element.body.sectPr
    for paragraph in _parsed(paragraphs):
        end.addprevious(paragraph)


def _parsed(paragraphs: Iterable[str]) -> list[Any]:
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    return list(parse_xml(f"<w:body {nsdecls('w')}>{''.join(paragraphs)}</w:body>"))


def _plain(style: str, text: str) -> str:
    return _paragraph(style, [Span(text)])


def _paragraph(style: str, spans: Iterable[Span]) -> str:
    """A style's id is its name without spaces."""
    runs = "".join(map(_run, spans))
    return f'<w:p><w:pPr><w:pStyle w:val="{style.replace(" ", "")}"/></w:pPr>{runs}</w:p>'


def _run(span: Span) -> str:
    text = f'<w:t xml:space="preserve">{escape(xml_text(span.text))}</w:t>'
    return f"<w:r>{_run_properties(span.style, span.language)}{text}</w:r>"


@cache
def _run_properties(style: TextStyle, language: str) -> str:
    """Forms and glosses are not English, and so are kept from its spelling checker."""
    if style is TextStyle.PLAIN:
        return ""
    unchecked = "" if style is TextStyle.NOTE else "<w:noProof/>"
    tag = f'<w:lang w:val="{language_tag(language)}"/>' if language else ""
    return f'<w:rPr><w:rStyle w:val="{style.title()}"/>{unchecked}{tag}</w:rPr>'


def _field(instruction: str) -> str:
    """Text that the word processor fills in on each page."""
    parts = (
        '<w:fldChar w:fldCharType="begin"/>',
        f'<w:instrText xml:space="preserve"> {instruction} </w:instrText>',
        '<w:fldChar w:fldCharType="separate"/>',
        "<w:t> </w:t>",
        '<w:fldChar w:fldCharType="end"/>',
    )
    return "".join(f"<w:r>{part}</w:r>" for part in parts)
