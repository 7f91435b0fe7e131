"""The user's own Giella XML or LIFT file, with the confirmed etymologies added.

New elements are spliced into the original bytes. Serialising the parsed tree would change quotation
marks, empty tags and line ends all over the file, and a diff would no longer show what was added.
"""

import codecs
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from xml.parsers import expat

from lxml import etree
from lxml.builder import E

from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.export.findings import Credit
from core.io.files import File
from core.lexicon.entries import Word
from core.lexicon.formats.markup import XML_LANG, Element, parse, text_of
from core.lexicon.languages import language_name, tag_language
from core.review.decisions import Standing
from core.text.spelling import unify

_SIGNATURE = "Kinword: "
_ADDED = etree.XPath(
    f'//etymology/*[starts-with(@src, "{_SIGNATURE}")]'
    f' | //etymology[field/form/text[starts-with(., "{_SIGNATURE}")]]'
    f' | /*/comment()[starts-with(., " {_SIGNATURE}")]'
)
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_INDENT = "  "
_Addition = tuple[Element, list[Element]]  # An element that has content, and its new last children.
_GIELLA_POS = {"NOUN": "N", "PROPN": "N", "VERB": "V", "ADJ": "A", "ADV": "Adv", "NUM": "Num"}


@dataclass(frozen=True, slots=True)
class Etymology:
    """An addition to an entry. `kind` is cognate, proto, borrowed (from), lent (to) or loan."""

    kind: str
    form: str
    credit: str
    word: Word | None = None
    source: Credit | None = None


def etymologies_of(
    word_id: int, other: Word, standing: Standing, sources: Sequence[Credit]
) -> Iterator[Etymology]:
    """The etymologies that a confirmed pair gives the word `word_id`; `other` is its partner."""
    details = standing.details
    authors = ", ".join(sorted(decision.author for decision in standing.upheld))
    credit = _SIGNATURE + "; ".join(filter(None, (authors, details.citation)))
    kind = "cognate"
    if standing.verdict is Verdict.LOAN:
        kind = {word_id: "borrowed", other.id: "lent"}.get(details.borrower or 0, "loan")
    source = sources[0] if sources else None
    origin = f"; word from {source.name}" if source else ""
    yield Etymology(kind, other.headword, credit + origin, other, source)
    if details.proto_form and kind == "cognate":
        yield Etymology("proto", details.proto_form, credit)
    if details.donor and kind == "loan":
        yield Etymology("borrowed", details.donor, credit)


def with_etymologies(file: File, by_position: Mapping[int, Sequence[Etymology]]) -> bytes:
    """Add to each entry, by its number in the file, the etymologies that it does not yet have."""
    if not by_position:
        return file.data
    root = parse(file)
    tag, addition = ("entry", _lift_addition) if root.tag == "lift" else ("e", _giella_addition)
    entries = list(root.iter(tag))
    new = {entries[n]: _not_yet_in(entries[n], listed) for n, listed in by_position.items()}
    additions = [addition(entry, listed) for entry, listed in new.items() if listed]
    sources = {added.source for listed in new.values() for added in listed if added.source}
    return _splice(file, root, [*additions, _credits(root, sources)])


def equal_without_additions(first: File, second: File) -> bool:
    return first.data == second.data or _without_additions(first) == _without_additions(second)


def _without_additions(file: File) -> bytes:
    root = parse(file)
    for element in _ADDED(root):
        element.getparent().remove(element)
    return re.sub(rb"\s+|<etymology>\s*</etymology>|<etymology/>", b"", etree.tostring(root))


def _credits(root: Element, sources: Iterable[Credit]) -> _Addition:
    """A comment at the end of the file for each dictionary that added words came from."""
    texts = {f" {_SIGNATURE}words from {source} " for source in sources}
    comments = {re.sub("--+", "-", _clean(text)) for text in texts}
    present = {comment.text for comment in root.iterchildren(etree.Comment)}
    return root, [etree.Comment(text) for text in sorted(comments - present)]


def _not_yet_in(entry: Element, etymologies: Sequence[Etymology]) -> list[Etymology]:
    """The etymologies less duplicates, and less forms that the entry has in that or no language."""
    forms = entry.xpath(".//etymology/*[self::cognate or self::etymon or self::form]")
    present = {(tag_language(e.get(XML_LANG) or e.get("lang")), unify(text_of(e))) for e in forms}
    new = []
    for etymology in etymologies:
        language = tag_language(_language_tag(etymology))
        keys = {(code, unify(etymology.form)) for code in (language, "")}
        if not keys & present:
            present.add((language, unify(etymology.form)))
            new.append(etymology)
    return new


def _giella_addition(entry: Element, etymologies: Sequence[Etymology]) -> _Addition:
    children = [_giella_element(etymology) for etymology in etymologies]
    existing = entry.find("lg/etymology")
    if existing is not None and len(existing):
        return existing, children
    lemma_group = entry.find("lg[l]")
    return entry if lemma_group is None else lemma_group, [E.etymology(*children)]


def _giella_element(etymology: Etymology) -> Element:
    element = E("cognate" if etymology.kind == "cognate" else "etymon", _clean(etymology.form))
    if etymology.kind != "cognate":
        element.set("type", "inher" if etymology.kind == "proto" else etymology.kind)
    if etymology.word:
        element.set(XML_LANG, _language_tag(etymology))
        if etymology.word.pos in _GIELLA_POS:
            element.set("pos", _GIELLA_POS[etymology.word.pos])
    element.set("src", _clean(etymology.credit))
    return element


def _lift_addition(entry: Element, etymologies: Sequence[Etymology]) -> _Addition:
    return entry, [_lift_element(etymology) for etymology in etymologies]


def _lift_element(etymology: Etymology) -> Element:
    word = etymology.word
    glosses = word.glosses[:1] if word else ()
    return E.etymology(
        _lift_text("form", _language_tag(etymology), etymology.form),
        *(_lift_text("gloss", gloss.language or "und", gloss.text) for gloss in glosses),
        E.field(_lift_text("form", "en", etymology.credit), type="comment"),
        type=etymology.kind,
        source=language_name(word.language) if word else "",
    )


def _lift_text(tag: str, language: str, text: str) -> Element:
    return E(tag, E.text(_clean(text)), lang=language)


def _language_tag(etymology: Etymology) -> str:
    return etymology.word.language if etymology.word else "und"


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def _splice(file: File, root: Element, additions: Iterable[_Addition]) -> bytes:
    """The file with the additions, indented like their neighbours. `root` is its parsed tree."""
    added = {parent: children for parent, children in additions if children}
    if not added:
        return file.data
    tags = {parent.tag for parent in added}
    ends = dict(zip(root.iter(*tags), _end_tags(file, tags), strict=True))
    encoding = _encoding(file, root)
    newline = "\r\n" if "\r\n".encode(encoding) in file.data[:10_000] else "\n"
    pieces, done = [], 0
    for parent in sorted(added, key=ends.__getitem__):
        text = _indented(parent, added[parent]).replace("\n", newline)
        pieces += [file.data[done : ends[parent]], text.encode(encoding, "xmlcharrefreplace")]
        done = ends[parent]
    return b"".join([*pieces, file.data[done:]])


def _end_tags(file: File, tags: Collection[str]) -> list[int]:
    """The byte offset of each such element's end tag, in the order of the start tags."""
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


def _indented(parent: Element, children: list[Element]) -> str:
    """The text to put right before the parent's end tag, which keeps its own indentation."""
    closing = re.search(r"\n([ \t]*)\Z", (parent[-1].tail if len(parent) else parent.text) or "")
    if closing is None:
        return "".join(etree.tostring(child, encoding="unicode") for child in children)
    outer, inner = closing[1], (parent.text or "").rpartition("\n")[2]
    step = inner[len(outer) :] if inner.isspace() and inner.startswith(outer) else _INDENT
    lines = []
    for child in children:
        if len(child):
            etree.indent(child, space=step)
        lines += etree.tostring(child, encoding="unicode").split("\n")
    return "".join(f"{step}{line}\n{outer}" for line in lines)
