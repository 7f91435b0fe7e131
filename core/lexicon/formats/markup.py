"""Parsing XML without loading a DTD or expanding an entity."""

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


def text_of(element: Element | None) -> str:
    """All the text in an element, without its markup."""
    if element is None:
        return ""
    text = "".join(element.itertext()) if len(element) else element.text or ""
    return " ".join(text.split())


def inherited_language(element: Element) -> str:
    """The nearest xml:lang on the element or around it."""
    tags = (e.get(XML_LANG) for e in (element, *element.iterancestors()))
    return next(filter(None, tags), "")


def place_of(element: Element, file: File) -> str:
    return f"{file.name}, line {element.sourceline}"


class _NothingExternal(etree.Resolver):
    def resolve(self, _url: str, _public_id: str, context: object) -> object:
        return self.resolve_string("", context)
