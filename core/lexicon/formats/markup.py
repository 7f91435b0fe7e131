"""Parsing XML without loading a DTD or expanding an entity, and keeping track of what is read."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from lxml import etree

from core.errors import KinwordError
from core.io import limits
from core.io.files import File

Element: TypeAlias = etree._Element
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def parse(file: File) -> Element:
    """The root element. Comments and processing instructions stay, for writing the file back."""
    elements = file.data.count(b"<") - file.data.count(b"</")
    limits.refuse_over(limits.ELEMENTS, elements, what="elements", place=file.name)
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, collect_ids=False
    )
    # libxml2 fetches an external DTD when ids are not collected, whatever load_dtd says.
    parser.resolvers.add(_NothingExternal())
    try:
        root = etree.fromstring(file.data, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise limits.NestingError(file.name) from error
        cause = error.msg.partition(", line ")[0].strip()
        raise KinwordError(
            f"{file.name}, line {error.lineno} is not well-formed XML: {cause}. "
            "Mend it there, or export the file again."
        ) from error
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise KinwordError(
            f"{file.name} declares XML entities, which Kinword does not expand. "
            "Replace them with their text and delete the declarations."
        )
    for warning in parser.error_log.filter_types([etree.ErrorTypes.WAR_UNDECLARED_ENTITY]):
        raise KinwordError(
            f"{file.name}, line {warning.line} uses an entity from a DTD, which Kinword does not "
            "load. Replace it with its text."
        )
    return root


@dataclass(slots=True)
class Document:
    """A parsed file. Readers take its text through here, so that the rest can be named.

    `companions_of` finds the files of the import that a file refers to, by its names for them.
    `included` has the name of the file that each included element came from.
    """

    file: File
    root: Element
    companions_of: Callable[[File], Mapping[str, File]]
    included: dict[Element, str] = field(default_factory=dict)
    _read: set[Element] = field(default_factory=set)

    def text(self, element: Element | None, without: Collection[str] = ()) -> str:
        """As `text_of`. The element then counts as read."""
        if element is None:
            return ""
        self._read.add(element)
        if not len(element):
            return " ".join((element.text or "").split())
        self.mark_read(child for child in element if name_of(child) not in without)
        return text_of(element, without)

    def mark_read(self, elements: Iterable[Element]) -> None:
        """For elements whose attributes were read, and headers, with all that is in them."""
        for element in elements:
            self._read.update(element.iter())

    def unread(self) -> Counter[str]:
        """The outermost elements that have content, none of which was read, as `parent/name`."""
        outermost = {}
        covered: set[Element] = set()
        for element in self.root.iterdescendants(etree.Element):
            if element not in self._read and element not in covered and _has_content(element):
                outer, parent = element, element.getparent()
                while parent is not self.root and self._read.isdisjoint(parent.iter()):
                    outer, parent = parent, parent.getparent()
                outermost[outer] = parent
                covered = set(outer.iter())
        return Counter(
            f"{name_of(parent)}/{name_of(element)} {element.get('lang', '')}".rstrip()
            for element, parent in outermost.items()
        )

    def place(self, element: Element) -> str:
        around = (element, *element.iterancestors()) if self.included else ()
        name = next((self.included[e] for e in around if e in self.included), self.file.name)
        return f"{name}, line {element.sourceline}"


def text_of(element: Element | None, without: Collection[str] = ()) -> str:
    """The text in an element, less its markup, its comments and the children named in `without`."""
    return "" if element is None else " ".join(_raw_text(element, without).split())


def name_of(element: Element) -> str:
    """The name without its namespace, or "" for a comment."""
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def _raw_text(element: Element, without: Collection[str]) -> str:
    text = element.text or ""
    for child in element if len(element) else ():
        if (name := name_of(child)) and name not in without:
            text += _raw_text(child, without)
        text += child.tail or ""
    return text


def _has_content(element: Element) -> bool:
    if text := element.text:
        return not text.isspace()
    return not len(element) and any(name not in ("lang", XML_LANG) for name in element.attrib)


class _NothingExternal(etree.Resolver):
    def resolve(self, _url: str, _public_id: str, context: object) -> object:
        return self.resolve_string("", context)
