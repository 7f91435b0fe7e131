"""The user's own Giella XML or LIFT file, with the confirmed etymologies added."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from lxml import etree
from lxml.builder import E

from core.cognates.verdicts import Verdict
from core.export.findings import Credit
from core.export.splicing import Addition, splice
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
_GIELLA_POS = {"NOUN": "N", "PROPN": "N", "VERB": "V", "ADJ": "A", "ADV": "Adv", "NUM": "Num"}


@dataclass(frozen=True, slots=True)
class Etymology:
    """One statement on an entry. `kind` is cognate, proto, borrowed (from), lent (to) or loan."""

    kind: str
    form: str
    credit: str
    word: Word | None = None
    source: Credit | None = None


def etymologies_of(
    word_id: int, other: Word, standing: Standing, sources: Sequence[Credit]
) -> Iterator[Etymology]:
    """What a confirmed pair says of one of its words."""
    said = standing.details
    authors = ", ".join(sorted(decision.author for decision in standing.upheld))
    credit = _SIGNATURE + "; ".join(filter(None, (authors, said.citation)))
    kind = "cognate"
    if standing.verdict is Verdict.LOAN:
        kind = {word_id: "borrowed", other.id: "lent"}.get(said.borrower or 0, "loan")
    source = sources[0] if sources else None
    origin = f"; word from {source.name}" if source else ""
    yield Etymology(kind, other.headword, credit + origin, other, source)
    if said.proto_form and kind == "cognate":
        yield Etymology("proto", said.proto_form, credit)
    if said.donor and kind == "loan":
        yield Etymology("borrowed", said.donor, credit)


def with_etymologies(file: File, by_position: Mapping[int, Sequence[Etymology]]) -> bytes:
    """Add to each entry, by its number in the file, the etymologies that it does not yet have."""
    if not by_position:
        return file.data
    root = parse(file)
    tag, addition = ("entry", _lift_addition) if root.tag == "lift" else ("e", _giella_addition)
    entries = list(root.iter(tag))
    new = {entries[n]: _unsaid(entries[n], said) for n, said in by_position.items()}
    additions = [addition(entry, said) for entry, said in new.items() if said]
    sources = {etymology.source for said in new.values() for etymology in said if etymology.source}
    return splice(file, root, [*additions, _credits(root, sources)])


def same_but_for_additions(first: File, second: File) -> bool:
    return first.data == second.data or _without_additions(first) == _without_additions(second)


def _without_additions(file: File) -> bytes:
    root = parse(file)
    for element in _ADDED(root):
        element.getparent().remove(element)
    return re.sub(rb"\s+|<etymology>\s*</etymology>|<etymology/>", b"", etree.tostring(root))


def _credits(root: Element, sources: Iterable[Credit]) -> Addition:
    """A comment at the end of the file for each dictionary that added words came from."""
    texts = {f" {_SIGNATURE}words from {source} " for source in sources}
    comments = {re.sub("--+", "-", _clean(text)) for text in texts}
    present = {comment.text for comment in root.iterchildren(etree.Comment)}
    return Addition(root, [etree.Comment(text) for text in sorted(comments - present)])


def _unsaid(entry: Element, etymologies: Sequence[Etymology]) -> list[Etymology]:
    """Each form once, and none that the entry has in that language or with no language."""
    forms = (
        e
        for group in entry.iter("etymology")
        for e in group
        if e.tag in ("cognate", "etymon", "form")
    )
    said = {(tag_language(e.get(XML_LANG) or e.get("lang")), unify(text_of(e))) for e in forms}
    new = []
    for etymology in etymologies:
        language = tag_language(_language_tag(etymology))
        keys = {(code, unify(etymology.form)) for code in (language, "")}
        if not keys & said:
            said.add((language, unify(etymology.form)))
            new.append(etymology)
    return new


def _giella_addition(entry: Element, etymologies: Sequence[Etymology]) -> Addition:
    children = [_giella_element(etymology) for etymology in etymologies]
    existing = entry.find("lg/etymology")
    if existing is not None and len(existing):
        return Addition(existing, children)
    lemma_group = entry.find("lg[l]")
    return Addition(entry if lemma_group is None else lemma_group, [E.etymology(*children)])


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


def _lift_addition(entry: Element, etymologies: Sequence[Etymology]) -> Addition:
    return Addition(entry, [_lift_element(etymology) for etymology in etymologies])


def _lift_element(etymology: Etymology) -> Element:
    word = etymology.word
    glosses = (
        [_lift_text("gloss", g.language or "und", g.text) for g in word.glosses[:1]] if word else []
    )
    return E.etymology(
        _lift_text("form", _language_tag(etymology), etymology.form),
        *glosses,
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
