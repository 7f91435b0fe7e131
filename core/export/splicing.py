"""Adding elements and attributes to an XML file, while every other byte stays as it is.

Serialising the parsed tree would change quotation marks, empty tags and line ends all over the
file, and a diff would no longer show what was added.
"""

import codecs
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from xml.parsers import expat
from xml.sax.saxutils import quoteattr

from lxml import etree

from core.errors import KinwordError
from core.io.files import File
from core.lexicon.formats.markup import Element

_INDENT = "  "
_ATTRIBUTE = re.compile(r"""([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")


@dataclass(frozen=True, slots=True)
class NewChildren:
    """They go last in `parent`, or before its child `before`."""

    parent: Element
    children: Sequence[Element]
    before: Element | None = None


@dataclass(frozen=True, slots=True)
class NewAttribute:
    element: Element
    name: str
    value: str


XmlEdit = NewChildren | NewAttribute


@dataclass(slots=True)
class _Offsets:
    """Where an element's start tag begins and ends, and where its end tag begins, in bytes."""

    start: int
    content: int = 0
    end: int = 0


def splice(file: File, root: Element, edits: Sequence[XmlEdit]) -> bytes:
    """The file with the edits, indented like their neighbours. `root` is its parsed tree."""
    if not edits:
        return file.data
    tags = {_anchor(edit).tag for edit in edits}
    offsets = dict(zip(root.iter(*tags), _offsets(file, tags), strict=True))
    encoding = _encoding(file, root)
    newline = "\r\n" if "\r\n".encode(encoding) in file.data[:10_000] else "\n"
    changes = []
    for edit in edits:
        at = offsets[_anchor(edit)]
        tag = file.data[at.start : at.content].decode(encoding)
        if isinstance(edit, NewAttribute):
            changes.append((at.start, at.content, _with_attribute(tag, edit)))
        elif tag.endswith("/>") and edit.before is None:
            changes.append((at.start, at.content, f"{tag[:-2]}>{_text(edit)}</{edit.parent.tag}>"))
        else:
            place = at.end if edit.before is None else at.start
            changes.append((place, place, _text(edit).replace("\n", newline)))
    pieces, done = [], 0
    for start, end, text in sorted(changes):
        pieces += [file.data[done:start], text.encode(encoding, "xmlcharrefreplace")]
        done = end
    return b"".join([*pieces, file.data[done:]])


def _anchor(edit: XmlEdit) -> Element:
    if isinstance(edit, NewAttribute):
        return edit.element
    return edit.parent if edit.before is None else edit.before


def _offsets(file: File, tags: Collection[str]) -> list[_Offsets]:
    """Of each element with one of the tags, in the order of the start tags."""
    parser = expat.ParserCreate()
    found: list[_Offsets] = []
    opened: list[_Offsets] = []

    def note_position(*_: object) -> None:
        """Whatever comes after a start tag shows where that ended."""
        if found and not found[-1].content:
            found[-1].content = parser.CurrentByteIndex

    def start(tag: str, _attributes: object) -> None:
        note_position()
        if tag in tags:
            found.append(_Offsets(parser.CurrentByteIndex))
            opened.append(found[-1])

    def end(tag: str) -> None:
        note_position()
        if tag in tags:
            opened.pop().end = parser.CurrentByteIndex

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.DefaultHandler = note_position
    try:
        parser.Parse(file.data, True)
    except (expat.ExpatError, ValueError) as error:
        raise KinwordError(
            f"{file.name} cannot be written back. Save it as UTF-8 and import it again."
        ) from error
    return found


def _encoding(file: File, root: Element) -> str:
    marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    return marks.get(file.data[:2]) or root.getroottree().docinfo.encoding or "utf-8"


def _with_attribute(tag: str, edit: NewAttribute) -> str:
    value = quoteattr(edit.value)
    for old in _ATTRIBUTE.finditer(tag):
        if old[1] == edit.name:
            return tag[: old.start(2)] + value + tag[old.end(2) :]
    end = len(tag.removesuffix(">").removesuffix("/"))
    return f"{tag[:end]} {edit.name}={value}{tag[end:]}"


def _text(edit: NewChildren) -> str:
    """The text to put right before the next tag, which keeps its own indentation."""
    parent = edit.parent
    last = next(reversed(parent), None) if edit.before is None else edit.before.getprevious()
    margin = re.search(r"\n([ \t]*)\Z", (parent.text if last is None else last.tail) or "")
    if margin is None:
        return "".join(etree.tostring(child, encoding="unicode") for child in edit.children)
    outer, inner = margin[1], (parent.text or "").rpartition("\n")[2]
    is_deeper = inner.isspace() and inner.startswith(outer) and inner != outer
    step = inner[len(outer) :] if is_deeper else _INDENT
    lines = []
    for child in edit.children:
        if len(child):
            etree.indent(child, space=step)
        lines += etree.tostring(child, encoding="unicode").split("\n")
    return "".join(f"{step * (edit.before is None)}{line}\n{outer}" for line in lines)
