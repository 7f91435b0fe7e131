"""The user's own Giella XML or LIFT file, with etymologies added where its schema allows."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from lxml import etree
from lxml.builder import E

from core.export.etymologies import SIGNATURE, Etymology
from core.export.findings import Credit
from core.export.splicing import NewAttribute, NewChildren, XmlEdit, splice
from core.io.files import File
from core.io.word_documents import xml_text
from core.lexicon.formats.markup import XML_LANG, Element, parse, text_of
from core.lexicon.languages import language_tag, tag_language
from core.text.spelling import unify

_ADDED = etree.XPath(
    f'//etymology/*[starts-with(concat(@src, @source), "{SIGNATURE}")]'
    f' | //etymology[field/form/text[starts-with(., "{SIGNATURE}")]]'
    f' | //etymology/note[starts-with(., "{SIGNATURE}")]'
    f' | //comment()[starts-with(., " {SIGNATURE}")]'
)
_NOTES = re.compile(rf"( \| )?{SIGNATURE}.*")
_GIELLA_POS = {"NOUN": "N", "PROPN": "N", "VERB": "V", "ADJ": "A", "ADV": "Adv", "NUM": "Num"}


def with_etymologies(
    file: File, by_position: Mapping[int, Sequence[Etymology]]
) -> tuple[bytes, str]:
    """Add to each entry, by its number in the file, the etymologies that it does not yet have.

    Also returns what the user should know about where they went, if anything.
    """
    if not by_position:
        return file.data, ""
    root = parse(file)
    add, remark = _place_for_etymologies(file, root)
    entries = list(root.iter("entry" if root.tag == "lift" else "e"))
    new = {entries[n]: _not_yet_in(entries[n], listed) for n, listed in by_position.items()}
    edits = [edit for entry, listed in new.items() if listed for edit in add(entry, listed)]
    sources = {added.source for listed in new.values() for added in listed if added.source}
    return splice(file, root, [*edits, *_credits(root, sources)]), remark


def _place_for_etymologies(
    file: File, root: Element
) -> tuple[Callable[[Element, Sequence[Etymology]], Iterator[XmlEdit]], str]:
    """Giella's XML schema has `<etymology>`. A file's DTD is not loaded, and may well lack it."""
    if root.tag == "lift":
        return _add_to_lift, ""
    doctype = root.getroottree().docinfo.doctype
    if root.find("e/lg/etymology") is None:
        if "smenob" in f"{file.name} {doctype} {root.get('id')}":
            return _add_as_attribute, (
                "smenob.dtd has no <etymology>, so etymologies are in the comment attribute of <l>."
            )
        if doctype:
            return _add_as_comments, (
                "The dictionary's DTD may not allow <etymology>, so etymologies are XML comments."
            )
    return _add_to_giella, ""


def equal_without_additions(first: File, second: File) -> bool:
    return first.data == second.data or _without_additions(first) == _without_additions(second)


def _without_additions(file: File) -> bytes:
    root = parse(file)
    for element in _ADDED(root):
        element.getparent().remove(element)
    for lemma in root.iterfind(".//l[@comment]"):
        if comment := _NOTES.sub("", lemma.attrib.pop("comment")):
            lemma.set("comment", comment)
    etree.strip_attributes(root, "dateModified")
    layout = rb"(?<=>)\s+|\s+(?=<)|<etymology>\s*</etymology>|<etymology/>"
    return re.sub(layout, b"", etree.tostring(root))


def _credits(root: Element, sources: Iterable[Credit]) -> Iterator[XmlEdit]:
    """A comment at the end of the file for each dictionary that added words came from."""
    present = {comment.text for comment in root.iterchildren(etree.Comment)}
    comments = map(_comment, sorted(f"{SIGNATURE}words from {source}" for source in sources))
    if new := [comment for comment in comments if comment.text not in present]:
        yield NewChildren(root, new)


def _comment(text: str) -> Element:
    return etree.Comment(f" {_hyphens(xml_text(text))} ")


def _hyphens(text: str) -> str:
    """An XML comment cannot have two in a row."""
    return re.sub("--+", "-", text)


def _not_yet_in(entry: Element, etymologies: Sequence[Etymology]) -> list[Etymology]:
    """The etymologies less duplicates, and less forms that the entry has in that or no language."""
    forms = entry.xpath(".//etymology/*[self::cognate or self::etymon or self::form]")
    present = {(tag_language(e.get(XML_LANG) or e.get("lang")), unify(text_of(e))) for e in forms}
    comments = (comment.text for comment in entry.iter(etree.Comment))
    notes = " ".join((*entry.xpath("lg/l/@comment | .//etymology//text()"), *comments))
    new: dict[tuple[str, ...], Etymology] = {}
    for etymology in etymologies:
        language = tag_language(language_tag(etymology.language)) if etymology.language else ""
        keys = {(code, unify(etymology.form)) for code in (language, "", "und")}
        if not keys & present and _hyphens(_statement(etymology)) + " [" not in _hyphens(notes):
            new.setdefault((etymology.label, unify(etymology.form)), etymology)
    return list(new.values())


def _add_to_giella(entry: Element, etymologies: Sequence[Etymology]) -> Iterator[XmlEdit]:
    children = [_giella_element(etymology) for etymology in etymologies]
    if (existing := entry.find("lg/etymology")) is not None:
        yield NewChildren(existing, children)
        return
    group = next(iter(entry.xpath("lg[l]")), entry)
    following = next(iter(group.xpath("compg | stress")), None)
    yield NewChildren(group, [E.etymology(*children)], before=following)


def _giella_element(etymology: Etymology) -> Element:
    """A doubtful cognate is an `<etymon>`, since readers take every `<cognate>` as certain."""
    if etymology.kind == "note":
        return E.note(_note(etymology))
    form, credit, code = xml_text(etymology.form), xml_text(etymology.credit), etymology.language
    language = {XML_LANG: language_tag(code, shortest=False)} if code else {}
    if etymology.kind != "cognate":
        kind = etymology.kind.replace("proto", "inher")
        return E.etymon(form, {"type": kind, **language, "source": credit})
    pos = {"pos": _GIELLA_POS[etymology.pos]} if etymology.pos in _GIELLA_POS else {}
    return E.cognate(form, {**language, **pos, "src": credit})


def _add_as_attribute(entry: Element, etymologies: Sequence[Etymology]) -> Iterator[XmlEdit]:
    lemma = next(entry.iter("l"))
    notes = filter(None, (lemma.get("comment"), *map(_note, etymologies)))
    yield NewAttribute(lemma, "comment", " | ".join(notes))


def _add_as_comments(entry: Element, etymologies: Sequence[Etymology]) -> Iterator[XmlEdit]:
    yield NewChildren(entry, [_comment(_note(etymology)) for etymology in etymologies])


def _note(etymology: Etymology) -> str:
    """`Kinword: cognate fin kala [etymon 12; Aili; word from fin.tsv]`."""
    credit = etymology.credit.removeprefix(SIGNATURE).replace("[", "(").replace("]", ")")
    return f"{_statement(etymology)} [{xml_text(credit)}]"


def _statement(etymology: Etymology) -> str:
    said = filter(None, (etymology.kind, etymology.language, etymology.form))
    return xml_text(SIGNATURE + " ".join(said))


def _add_to_lift(entry: Element, etymologies: Sequence[Etymology]) -> Iterator[XmlEdit]:
    """FieldWorks skips an entry whose `dateModified` is the one that it has."""
    yield NewAttribute(entry, "dateModified", f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}")
    yield NewChildren(entry, [_lift_element(etymology) for etymology in etymologies])


def _lift_element(etymology: Etymology) -> Element:
    gloss, is_note = etymology.gloss, etymology.kind == "note"
    comment = _note(etymology) if is_note else etymology.credit
    return E.etymology(
        *([] if is_note else [_lift_text("form", etymology.language, etymology.form)]),
        *([_lift_text("gloss", gloss.language, gloss.text)] if gloss else []),
        E.field(_lift_text("form", "en", comment), type="comment"),
        type=etymology.kind,
        source=xml_text(etymology.label),
    )


def _lift_text(tag: str, language: str, text: str) -> Element:
    return E(tag, E.text(xml_text(text)), lang=language_tag(language))
