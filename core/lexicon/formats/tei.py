"""TEI Lex-0 dictionaries, and plain TEI ones that use the same elements."""

from collections.abc import Iterator

from lxml import etree

from core.io.files import File
from core.lexicon.entries import Cognate, Gloss
from core.lexicon.formats.markup import XML_LANG, Element, inherited_language, place_of, text_of
from core.lexicon.formats.source import Options, Source
from core.lexicon.languages import tag_language

FORMAT = "TEI Lex-0"

_ENTRIES = ("{*}entry", "{*}re", "{*}hom")
_ASIDES = ("etym", "xr", "note", "entry", "re", "hom")
_TRANSLATIONS = ("translationEquivalent", "translation", "trans")


def read(file: File, root: Element, options: Options) -> Source:
    source = Source(file, FORMAT, options, credit=text_of(root.find(".//{*}titleStmt/{*}title")))
    licence = root.find(".//{*}availability/{*}licence")
    source.licence = "" if licence is None else licence.get("target") or text_of(licence)
    entries = list(root.iter(*_ENTRIES))
    languages = {tag_language(inherited_language(entry)) for entry in entries}
    common = source.language(next(iter(languages), "")) if len(languages) < 2 else ""
    for position, entry in enumerate(entries):
        place = place_of(entry, file)
        language = common or tag_language(inherited_language(entry)) or options.language
        if _only_groups(entry):
            source.skip(place, "The entry only groups others, which were read.", "")
        elif not language:
            source.skip(place, "The entry names no language.", "Give it an xml:lang.")
        else:
            numbered = entry.get("n", "")
            source.add(
                place,
                language,
                _headword(entry),
                pos=_pos(entry),
                homonym=numbered if numbered.isdecimal() and len(numbered) < 3 else "",
                glosses=_glosses(entry, source),
                position=position,
                cognates=tuple(_cognates(entry)),
            )
    return source


def _own(element: Element, *names: str) -> Iterator[Element]:
    """The descendants with these names, less those of nested entries, etymologies and examples."""
    for child in element.iterchildren(etree.Element):
        name = etree.QName(child).localname
        if name in names:
            yield child
        if name not in _ASIDES and name != "cit":
            yield from _own(child, *names)


def _only_groups(entry: Element) -> bool:
    has_children = next(entry.iterchildren(*_ENTRIES), None) is not None
    return (
        has_children
        and next(_own(entry, "sense", "def", "gramGrp"), None) is None
        and (not _lemma(entry) or any(not _lemma(child) for child in entry.iterchildren(*_ENTRIES)))
    )


def _lemma(entry: Element) -> str:
    forms = sorted(entry.iterchildren("{*}form"), key=lambda form: form.get("type") != "lemma")
    spellings = (orth for form in forms for orth in form.iter("{*}orth"))
    return next(filter(None, (orth.get("expand") or text_of(orth) for orth in spellings)), "")


def _headword(entry: Element) -> str:
    """A homonym that is nested in an entry has the outer entry's headword."""
    return next(filter(None, map(_lemma, (entry, *entry.iterancestors(*_ENTRIES)))), "")


def _pos(entry: Element) -> str:
    for label in _own(entry, "gram", "pos"):
        if label.get("type", "pos") == "pos":
            return label.get("norm") or label.get("value") or text_of(label)
    return ""


def _glosses(entry: Element, source: Source) -> Iterator[Gloss]:
    for number, sense in enumerate([entry, *_own(entry, "sense")]):
        citations = [c for c in sense.iterchildren("{*}cit") if c.get("type") in _TRANSLATIONS]
        texts = [text for citation in citations for text in _own(citation, "orth", "quote")]
        for text in texts or sense.iterchildren("{*}def", "{*}gloss"):
            yield from source.glosses(text_of(text), tag_language(inherited_language(text)), number)


def _cognates(entry: Element) -> Iterator[Cognate]:
    for etymology in _own(entry, "etym"):
        for citation in etymology.iterfind(".//{*}cit[@type='cognate']"):
            for orth in citation.iter("{*}orth"):
                tags = (e.get(XML_LANG) for e in (orth, orth.getparent(), citation))
                if language := tag_language(next(filter(None, tags), "")):
                    yield Cognate(language, text_of(orth))
