"""The user's own Giella XML or LIFT file, with etymologies added where its schema allows."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from lxml import etree
from lxml.builder import E

from core.cognates.verdicts import Verdict
from core.export.findings import Credit
from core.export.splicing import NewAttribute, NewChildren, XmlEdit, splice
from core.io.files import File
from core.lexicon.entries import Word, origin_mark
from core.lexicon.formats.markup import XML_LANG, Element, parse, text_of
from core.lexicon.languages import language_name, language_tag, tag_language
from core.review.decisions import Standing
from core.text.spelling import unify

_SIGNATURE = "Kinword: "
_ADDED = etree.XPath(
    f'//etymology/*[starts-with(concat(@src, @source), "{_SIGNATURE}")]'
    f' | //etymology[field/form/text[starts-with(., "{_SIGNATURE}")]]'
    f' | //comment()[starts-with(., " {_SIGNATURE}")]'
)
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_NOTES = re.compile(rf"( \| )?{_SIGNATURE}.*")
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
    if other.is_model_made:
        origin += f"; model-made ({origin_mark(other)})"
    yield Etymology(kind, other.headword, credit + origin, other, source)
    if details.proto_form and kind == "cognate":
        yield Etymology("proto", details.proto_form, credit)
    if details.donor and kind == "loan":
        yield Etymology("borrowed", details.donor, credit)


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
    comments = map(_comment, sorted(f"{_SIGNATURE}words from {source}" for source in sources))
    if new := [comment for comment in comments if comment.text not in present]:
        yield NewChildren(root, new)


def _comment(text: str) -> Element:
    return etree.Comment(f" {re.sub('--+', '-', _clean(text))} ")


def _not_yet_in(entry: Element, etymologies: Sequence[Etymology]) -> list[Etymology]:
    """The etymologies less duplicates, and less forms that the entry has in that or no language."""
    forms = entry.xpath(".//etymology/*[self::cognate or self::etymon or self::form]")
    present = {(tag_language(e.get(XML_LANG) or e.get("lang")), unify(text_of(e))) for e in forms}
    notes = " ".join(entry.xpath("lg/l/@comment") + [c.text for c in entry.iter(etree.Comment)])
    new = []
    for etymology in etymologies:
        language = tag_language(_language_tag(etymology))
        keys = {(code, unify(etymology.form)) for code in (language, "")}
        if not keys & present and _note(etymology).rpartition(" [")[0] + " [" not in notes:
            present.add((language, unify(etymology.form)))
            new.append(etymology)
    return new


def _add_to_giella(entry: Element, etymologies: Sequence[Etymology]) -> Iterator[XmlEdit]:
    children = [_giella_element(etymology) for etymology in etymologies]
    if (existing := entry.find("lg/etymology")) is not None:
        yield NewChildren(existing, children)
        return
    group = next(iter(entry.xpath("lg[l]")), entry)
    following = next(iter(group.xpath("compg | stress")), None)
    yield NewChildren(group, [E.etymology(*children)], before=following)


def _giella_element(etymology: Etymology) -> Element:
    form, credit, word = _clean(etymology.form), _clean(etymology.credit), etymology.word
    language = {XML_LANG: _language_tag(etymology)} if word else {}
    if etymology.kind != "cognate":
        kind = "inher" if etymology.kind == "proto" else etymology.kind
        return E.etymon(form, {"type": kind, **language, "source": credit})
    pos = {"pos": _GIELLA_POS[word.pos]} if word and word.pos in _GIELLA_POS else {}
    return E.cognate(form, {**language, **pos, "src": credit})


def _add_as_attribute(entry: Element, etymologies: Sequence[Etymology]) -> Iterator[XmlEdit]:
    lemma = next(entry.iter("l"))
    notes = filter(None, (lemma.get("comment"), *map(_note, etymologies)))
    yield NewAttribute(lemma, "comment", " | ".join(notes))


def _add_as_comments(entry: Element, etymologies: Sequence[Etymology]) -> Iterator[XmlEdit]:
    yield NewChildren(entry, [_comment(_note(etymology)) for etymology in etymologies])


def _note(etymology: Etymology) -> str:
    """`Kinword: cognate fin kala [Aili; word from fin.tsv]`."""
    language = f" {etymology.word.language}" if etymology.word else ""
    credit = etymology.credit.removeprefix(_SIGNATURE).replace("[", "(").replace("]", ")")
    return _clean(f"{_SIGNATURE}{etymology.kind}{language} {etymology.form} [{credit}]")


def _add_to_lift(entry: Element, etymologies: Sequence[Etymology]) -> Iterator[XmlEdit]:
    """FieldWorks skips an entry whose `dateModified` is the one that it has."""
    yield NewAttribute(entry, "dateModified", f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}")
    yield NewChildren(entry, [_lift_element(etymology) for etymology in etymologies])


def _lift_element(etymology: Etymology) -> Element:
    word = etymology.word
    glosses = word.glosses[:1] if word else ()
    return E.etymology(
        _lift_text("form", word.language if word else "", etymology.form),
        *(_lift_text("gloss", gloss.language, gloss.text) for gloss in glosses),
        E.field(_lift_text("form", "en", etymology.credit), type="comment"),
        type=etymology.kind,
        source=language_name(word.language) if word else "",
    )


def _lift_text(tag: str, language: str, text: str) -> Element:
    return E(tag, E.text(_clean(text)), lang=language_tag(language))


def _language_tag(etymology: Etymology) -> str:
    return language_tag(etymology.word.language if etymology.word else "", shortest=False)


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
