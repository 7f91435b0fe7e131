"""TEI dictionaries: Lex-0, FreeDict's, and others that use the same elements."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from lxml import etree

from core.io.files import File
from core.lexicon.entries import Cognate
from core.lexicon.formats.markup import XML_LANG, Document, Element, name_of, parse, text_of
from core.lexicon.formats.source import Options, ParsedFile, Sense
from core.lexicon.languages import is_known, tag_language

FORMAT = "TEI Lex-0"

_ENTRIES = ("{*}entry", "{*}entryFree", "{*}re", "{*}hom")
_ASIDES = ("etym", "xr", "note", "entry", "entryFree", "re", "hom", "cit", "eg")
_TRANSLATIONS = ("translationEquivalent", "translation", "trans")
_NOT_TEXT = ("note", "usg", "gramGrp")
_INCLUDE = "{http://www.w3.org/2001/XInclude}include"
_PAIR = re.compile(r"(?:^|[^a-z])([a-z]{3})-([a-z]{3})(?:$|[^a-z])")


def included_names(file: File) -> list[str]:
    """The files that this one includes whole, from its own folder or below."""
    if b"/XInclude" not in file.data:
        return []
    return list(filter(None, map(_included_name, parse(file).iter(_INCLUDE))))


def read(document: Document, options: Options) -> ParsedFile:
    root, source = document.root, ParsedFile(document.file, FORMAT, options)
    _include(document, source, document.file, root)
    source.credit = text_of(root.find(".//{*}titleStmt/{*}title"))
    licence = root.find(".//{*}availability/{*}licence")
    source.licence = "" if licence is None else licence.get("target") or text_of(licence)
    document.mark_read(root.iter("{*}teiHeader"))
    named, target = _named_languages(document.file)
    entries = [(entry, _orths(entry)) for entry in root.iter(*_ENTRIES)]
    languages = [_entry_language(entry, orths, named) for entry, orths in entries]
    declared = set(languages) - {""}
    common = source.language(min(declared, default="")) if len(declared) < 2 else ""
    for position, ((entry, orths), own) in enumerate(zip(entries, languages, strict=True)):
        place, language = document.place(entry), common or own or options.language
        if _only_groups(entry):
            source.skip(place, "The entry only groups others, which were read.", "")
        elif not language:
            source.skip(place, "The entry names no language.", "Give it an xml:lang.")
        else:
            numbered = entry.get("n", "")
            source.add_senses(
                place,
                language,
                [_spelling(document, orth) for orth in orths],
                list(_senses(document, entry, source, language, target)),
                homonym=numbered if numbered.isdecimal() and len(numbered) < 3 else "",
                position=position,
                cognates=tuple(_cognates(document, entry)),
            )
    source.unread += document.unread()
    return source


def _included_name(include: Element) -> str:
    name = unquote(include.get("href", ""))
    is_whole = include.get("parse", "xml") == "xml" and not include.get("xpointer")
    is_below = not re.search(r"^/|[:\\\0]|\.\.", name)
    return name if is_whole and is_below else ""


def _include(document: Document, source: ParsedFile, file: File, root: Element) -> None:
    """Put each included file in place. A file is included once, so a loop ends."""
    found = document.companions_of(file)
    for include in list(root.iter(_INCLUDE)):
        other = found.get(_included_name(include))
        if other is None or other in (source.file, *source.companions):
            source.warn(
                source.file.name,
                f'"{include.get("href", "")[:80]}", which it includes, was not read.',
                "Give that file with this one. Only whole files, in its folder or below, are read.",
            )
            continue
        source.companions.append(other)
        included = parse(other)
        document.included[included] = other.name
        if (parent := include.getparent()) is not None:
            parent.replace(include, included)
            _include(document, source, other, included)


def _named_languages(file: File) -> tuple[str, str]:
    """The languages of the words and the glosses, from a name such as FreeDict's `fin-eng.tei`."""
    match = _PAIR.search(PurePosixPath(file.name).stem.lower())
    pair = (tag_language(match[1]), tag_language(match[2])) if match else ("", "")
    return pair if all(map(is_known, pair)) else ("", "")


def _declared(element: Element, *, up_to: Element | None = None) -> str:
    """The nearest xml:lang on the element or around it, looking no further out than `up_to`."""
    around: Element | None = element
    while around is not None:
        if tag := around.get(XML_LANG) or around.get("lang"):
            return tag_language(tag)
        around = None if around is up_to else around.getparent()
    return ""


def _entry_language(entry: Element, orths: list[Element], named: str) -> str:
    """An xml:lang around the entries is often that of the notes, so the file's name goes first."""
    outermost = [entry, *entry.iterancestors(*_ENTRIES)][-1]
    if language := _declared(orths[0] if orths else entry, up_to=outermost) or named:
        return language
    language = _declared(entry)
    # Templates say English. That cannot be right for both the words and their translations.
    is_doubtful = language == "eng" and all(
        _declared(text) == "eng" for text in entry.iter("{*}quote", "{*}tr", "{*}def")
    )
    return "" if is_doubtful else language


def _own(element: Element, *names: str, outside: str = "") -> Iterator[Element]:
    """The descendants with these names, less those of nested entries, etymologies and examples."""
    for child in element.iterchildren(etree.Element):
        name = name_of(child)
        if name in names:
            yield child
        if name not in _ASIDES and name != outside and len(child):
            yield from _own(child, *names, outside=outside)


def _only_groups(entry: Element) -> bool:
    children = list(entry.iterchildren(*_ENTRIES))
    return (
        bool(children)
        and next(_own(entry, "sense", "def", "gramGrp"), None) is None
        and not all(map(_own_orths, (entry, *children)))
    )


def _orths(entry: Element) -> list[Element]:
    """A homonym that is nested in an entry has the outer entry's spellings."""
    around = entry, *entry.iterancestors(*_ENTRIES, "{*}superEntry")
    return next(filter(None, map(_own_orths, around)), [])


def _own_orths(entry: Element) -> list[Element]:
    """The lemma, then its other whole spellings in the same language. Not inflected forms."""
    forms = sorted(entry.iterchildren("{*}form"), key=lambda form: form.get("type") != "lemma")
    orths = [o for form in forms for o in form.iter("{*}orth") if o.get("expand") or text_of(o)]
    return orths[:1] + [
        orth
        for orth in orths[1:]
        if _is_headword(orth, orths[0])
        and (orth.get("expand") or orth.get("extent", "full") == "full")
        and _declared(orth) == _declared(orths[0])
    ]


def _is_headword(orth: Element, lemma: Element) -> bool:
    """Whether it is typed as a headword or a variant, or else has the same types as the lemma."""
    types = [{e.get("type") for e in (o, *o.iterancestors("{*}form"))} for o in (orth, lemma)]
    return types[0] - types[1] <= {"lemma", "headword", "simple", "variant", None}


def _spelling(document: Document, orth: Element) -> str:
    text = document.text(orth, _NOT_TEXT)
    return orth.get("expand") or text


def _pos(document: Document, element: Element) -> str:
    for label in _own(element, "gram", "pos", outside="sense"):
        if label.get("type", "pos") in ("pos", "partOfSpeech"):
            text = document.text(label)
            return label.get("norm") or label.get("value") or text
    return ""


def _senses(
    document: Document, entry: Element, source: ParsedFile, language: str, target: str
) -> Iterator[Sense]:
    labels: dict[Element, str] = {}
    for number, sense in enumerate([entry, *_own(entry, "sense")]):
        inherited = next((labels[e] for e in sense.iterancestors() if e in labels), "")
        labels[sense] = _pos(document, sense) or inherited
        groups = [
            group
            for group in _own(sense, "cit", "trans", outside="sense")
            if group.get("type") in _TRANSLATIONS or name_of(group) == "trans"
        ]
        translations = [text for group in groups for text in _own(group, "orth", "quote", "tr")]
        definitions = (
            child
            for parent in (sense, *groups)
            for child in parent.iterchildren("{*}def", "{*}gloss", "{*}note")
            if name_of(child) != "note" or child.get("type") == "def"
        )
        glosses = []
        for text in translations or definitions:
            code = _declared(text, up_to=text.getparent() if translations else text) or target
            if not code and not (translations and _declared(text) == language):
                code = _declared(text)
            glosses += source.glosses(document.text(text, _NOT_TEXT), code, number)
        yield Sense(labels[sense], glosses)


def _cognates(document: Document, entry: Element) -> Iterator[Cognate]:
    for etymology in _own(entry, "etym"):
        for citation in etymology.iterfind(".//{*}cit[@type='cognate']"):
            for orth in citation.iter("{*}orth"):
                if language := _declared(orth, up_to=citation):
                    yield Cognate(language, document.text(orth))
