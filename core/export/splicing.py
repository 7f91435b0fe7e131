"""Adding elements to an XML file while every other byte stays as it is.

Writing a parsed tree back would change quotation marks, empty tags and line ends all over the
file, and its owner could no longer see in a diff what was added.
"""

import codecs
import re
from collections.abc import Collection, Iterable
from typing import NamedTuple
from xml.parsers import expat

from lxml import etree

from core.errors import KinwordError
from core.io.files import File
from core.lexicon.formats.markup import Element

_STEP = "  "


class Addition(NamedTuple):
    """New last children for an element that already has content."""

    parent: Element
    children: list[Element]


def splice(file: File, root: Element, additions: Iterable[Addition]) -> bytes:
    """The file with the additions, indented like their neighbours. `root` is its parsed tree."""
    added = {addition.parent: addition.children for addition in additions if addition.children}
    if not added:
        return file.data
    tags = {parent.tag for parent in added}
    ends = dict(zip(root.iter(*tags), _end_tags(file, tags), strict=True))
    encoding = _encoding(file, root)
    newline = "\r\n" if "\r\n".encode(encoding) in file.data[:10_000] else "\n"
    pieces, done = [], 0
    for parent in sorted(added, key=ends.__getitem__):
        text = _laid_out(parent, added[parent]).replace("\n", newline)
        pieces += [file.data[done : ends[parent]], text.encode(encoding, "xmlcharrefreplace")]
        done = ends[parent]
    return b"".join([*pieces, file.data[done:]])


def _end_tags(file: File, tags: Collection[str]) -> list[int]:
    """Where each element with one of the tags ends, in the order that they begin."""
    parser = expat.ParserCreate()
    ends: list[int] = []
    opened: list[int] = []

    def start(tag: str, _attributes: object) -> None:
        if tag in tags:
            opened.append(len(ends))
            ends.append(0)

    def end(tag: str) -> None:
        if tag in tags:
            ends[opened.pop()] = parser.CurrentByteIndex

    parser.StartElementHandler, parser.EndElementHandler = start, end
    try:
        parser.Parse(file.data, True)
    except (expat.ExpatError, ValueError) as error:
        raise KinwordError(
            f"{file.name} cannot be written back. Save it as UTF-8 and import it again."
        ) from error
    return ends


def _encoding(file: File, root: Element) -> str:
    marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    return marks.get(file.data[:2]) or root.getroottree().docinfo.encoding or "utf-8"


def _laid_out(parent: Element, children: list[Element]) -> str:
    """The text to put right before the parent's end tag, which keeps its own indentation."""
    closing = re.search(r"\n([ \t]*)\Z", (parent[-1].tail if len(parent) else parent.text) or "")
    if closing is None:
        return "".join(etree.tostring(child, encoding="unicode") for child in children)
    outer, inner = closing[1], (parent.text or "").rpartition("\n")[2]
    step = inner[len(outer) :] if inner.isspace() and inner.startswith(outer) else _STEP
    lines = []
    for child in children:
        if len(child):
            etree.indent(child, space=step)
        lines += etree.tostring(child, encoding="unicode").split("\n")
    return "".join(f"{step}{line}\n{outer}" for line in lines)
