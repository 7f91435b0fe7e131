"""Word documents (DOCX): a blank one with named styles, its bytes, and telling Kinword's own."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from core.io.outputs import OutputKind, head

if TYPE_CHECKING:
    from docx.document import Document

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_PROGRAM = "Kinword"
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_PROPERTY = 255


@dataclass(frozen=True, slots=True)
class WordStyle:
    """A named style, new or built in. Lengths are in points, and None is inherited.

    A `character` style is for a run of text, and has no spacing. `hanging` indents all lines of
    a paragraph but the first. `colour` is hexadecimal, such as "1F3864".
    """

    name: str
    character: bool = False
    font: str | None = None
    size: float | None = None
    bold: bool | None = None
    italic: bool | None = None
    colour: str | None = None
    before: float | None = None
    after: float | None = None
    hanging: float | None = None


def new_document(
    kind: str, title: str, *, language: str, styles: Iterable[WordStyle] = ()
) -> "Document":
    """An empty A4 document. `language` is a BCP 47 tag, and `kind` is as in `word_output`."""
    import docx
    from docx.oxml.ns import qn
    from docx.shared import Mm

    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    about = document.core_properties
    about.title = xml_text(title)[:_LONGEST_PROPERTY]
    about.author = about.comments = ""
    about.category, about.last_modified_by, about.language = kind, _PROGRAM, language
    about.created = about.modified = datetime.now(UTC)
    document.styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:val"), language)
    for style in styles:
        _define(document, style)
    return document


def _define(document: "Document", given: WordStyle) -> None:
    from docx.enum.style import WD_STYLE_TYPE
    from docx.shared import Pt, RGBColor

    if given.name not in document.styles:
        kind = WD_STYLE_TYPE.CHARACTER if given.character else WD_STYLE_TYPE.PARAGRAPH
        added = document.styles.add_style(given.name, kind)
        added.base_style = None if given.character else document.styles["Normal"]
        added.quick_style = True
    style = document.styles[given.name]
    if given.font:  # A built-in style names a font of the theme, which would win.
        style.element.get_or_add_rPr()._remove_rFonts()
        style.font.name = given.font
    if given.size:
        style.font.size = Pt(given.size)
    if given.bold is not None:
        style.font.bold = given.bold
    if given.italic is not None:
        style.font.italic = given.italic
    if given.before is not None:
        style.paragraph_format.space_before = Pt(given.before)
    if given.after is not None:
        style.paragraph_format.space_after = Pt(given.after)
    if given.hanging:
        style.paragraph_format.left_indent = Pt(given.hanging)
        style.paragraph_format.first_line_indent = Pt(-given.hanging)
    if given.colour:
        style.font.color.rgb = RGBColor.from_string(given.colour)


def xml_text(text: str) -> str:
    """One line of text, with a space for each control character or other that XML forbids."""
    return _NOT_IN_XML.sub(" ", text)


def document_bytes(document: "Document") -> bytes:
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def word_output(kind: str) -> OutputKind:
    """Documents that `new_document` made with this `kind`, such as "dictionary".

    A word processor puts its user's name in Kinword's place, so an edited copy is left alone.
    """

    def is_unedited(path: Path) -> bool:
        about = head(path, "docProps/core.xml").decode()
        return f"category>{kind}<" in about and f"lastModifiedBy>{_PROGRAM}<" in about

    return OutputKind(f"an unedited {kind} that Kinword wrote", is_unedited)
