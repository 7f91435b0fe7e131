"""LIFT, the XML in which FieldWorks, WeSay and Lexique Pro exchange dictionaries."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from core.io.files import File
from core.lexicon.formats.markup import Document, Element, parse, text_of
from core.lexicon.formats.source import Options, ParsedFile, Sense
from core.lexicon.languages import tag_language
from core.lexicon.parts_of_speech import pos_tag

FORMAT = "LIFT"

# FieldWorks keeps an affix's hyphen out of its form, but without it a suffix would be a word.
_AFFIXES = {
    "suffix": "-{}",
    "prefix": "{}-",
    "infix": "-{}-",
    "enclitic": "={}",
    "proclitic": "{}=",
}
_NOT_TEXT = ("annotation", "trait")
_VARIANT_OF = "relation[@type='_component-lexeme'][trait/@name='variant-type'] | variant[@ref]"


def ranges_names(file: File) -> list[str]:
    """The file that defines the parts of speech. The header's path is the exporting machine's."""
    return [f"{PurePosixPath(file.name).name}-ranges"] if file.suffix == ".lift" else []


def read(document: Document, options: Options) -> ParsedFile:
    root = document.root
    source = ParsedFile(document.file, FORMAT, options, writable=True)
    system = _main_writing_system(root)
    language = source.language(_language_of(system))
    labels = _known_labels(root, *map(parse, document.companions_of(document.file).values()))
    by_id = {e.get(key): e for e in root.iter("entry", "sense") for key in ("id", "guid")}
    document.mark_read(root.iterfind("header"))
    for position, entry in enumerate(root.iter("entry")):
        place = document.place(entry)
        if entry.get("dateDeleted"):
            source.skip(place, "The entry is marked as deleted.", "")
            continue
        form = _headword_form(entry, system)
        senses = list(_senses(document, entry, source, labels))
        # A variant has no meaning of its own, but points to the entry or sense that has.
        for link in () if any(sense.glosses for sense in senses) else entry.xpath(_VARIANT_OF):
            if link.get("ref") and (main := by_id.get(link.get("ref"))) is not None:
                document.mark_read([link])
                senses += _senses(document, main, source, labels)
        source.add_senses(
            place,
            language,
            [_headword(document, entry, form)],
            senses,
            homonym=entry.get("order", ""),
            transcribed=form is not None and "fonipa" in form.get("lang", ""),
            position=position,
        )
    source.unread += document.unread()
    return source


def _is_written(tag: str) -> bool:
    """A recording's file name is stored as a form in a writing system such as `se-Zxxx-x-audio`."""
    return {"zxxx", "audio"}.isdisjoint(tag.lower().split("-"))


def _language_of(system: str) -> str:
    return tag_language(system.replace("-fonipa", ""))


def _main_writing_system(root: Element) -> str:
    """The one that most headwords have, and ordinary spelling rather than IPA if they tie."""
    tags = root.xpath("entry/lexical-unit/form/@lang | entry/citation/form/@lang")
    counts = Counter(filter(_is_written, tags))
    return str(max(counts, key=lambda tag: (counts[tag], "fonipa" not in tag), default=""))


def _known_labels(*roots: Element) -> dict[str, str]:
    """For each part of speech that the ranges define, a label of it that Kinword knows."""
    labels: dict[str, str] = {}
    for root in roots:
        for item in root.iterfind(".//range[@id='grammatical-info']/range-element"):
            standard = item.xpath("trait[@name='catalog-source-id']/@value")
            english = item.xpath("label/form[@lang='en']/text/text()")
            others = item.xpath("label/form/text/text() | abbrev/form/text/text()")
            id_, parent = item.get("id", ""), item.get("parent", "")
            names = *english, id_, *standard, *others, labels.get(parent, parent)
            labels[id_] = str(next(filter(pos_tag, names), id_))
    return labels


def _headword_form(entry: Element, system: str) -> Element | None:
    """The citation form, where the lexical unit may be a bare stem."""
    forms = [
        form
        for form in (*entry.iterfind("citation/form"), *entry.iterfind("lexical-unit/form"))
        if _is_written(form.get("lang", "")) and text_of(form, _NOT_TEXT)
    ]
    return min(forms, key=lambda form: form.get("lang") != system, default=None)


def _headword(document: Document, entry: Element, form: Element | None) -> str:
    headword, kind = document.text(form, _NOT_TEXT), entry.find("trait[@name='morph-type']")
    if kind is None:
        return headword
    document.mark_read([kind])
    is_bare = headword and headword.strip("-=") == headword
    return _AFFIXES.get(kind.get("value", ""), "{}").format(headword) if is_bare else headword


def _senses(
    document: Document, entry: Element, source: ParsedFile, labels: dict[str, str]
) -> Iterator[Sense]:
    label = ""
    for number, sense in enumerate(entry.iter("sense", "subsense")):
        if (info := sense.find("grammatical-info")) is not None:
            document.mark_read([info])
            label = info.get("value", "")
        forms = [gloss for gloss in sense.iterfind("gloss") if text_of(gloss, _NOT_TEXT)]
        glossed = {gloss.get("lang") for gloss in forms}
        forms += (f for f in sense.iterfind("definition/form") if f.get("lang") not in glossed)
        glosses = [
            replace(gloss, sense=number)
            for form in forms
            if _is_written(tag := form.get("lang", ""))
            for gloss in source.senses(document.text(form, _NOT_TEXT), tag_language(tag))
        ]
        yield Sense(labels.get(label, label), glosses)
