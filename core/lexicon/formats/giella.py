"""GiellaLT dictionary XML: `<e>` entries with a lemma `<l>` and translations `<t>` in `<mg>`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from core.lexicon.entries import Cognate, Gloss
from core.lexicon.formats.markup import XML_LANG, Document, Element
from core.lexicon.formats.source import Options, ParsedFile, is_placeholder
from core.lexicon.languages import is_known, tag_language
from core.lexicon.parts_of_speech import pos_tag

FORMAT = "Giella XML"

_SERIES = re.compile(r"(?:^|[_-])(([a-z]{3})(2x|[a-z]{3}))$", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*[^\W\d]|.*[\u0300-\u036f])[_ ]([1-9])")
# Editors mark a translation that is still to be made: `XX`, or a Norwegian word with `_SWE`.
_UNFINISHED = re.compile(r"X{2,}|.*_SWE")
# A converter has left `null` for a missing gloss. In these languages it is the word for zero.
_NULL_IS_A_WORD = ("nob", "nno", "nor", "deu", "est", "eng")
_SENSE_NUMBER = re.compile(r"^\d\. ")
# Fields that may stand inside a lemma, a translation or a cognate without being part of its text.
_NESTED = ("t", "tf", "te", "tg", "mg", "re", "xg", "x", "xt", "comment")


def read(document: Document, options: Options) -> ParsedFile:
    file, root = document.file, document.root
    series, named, target = series_of(root.get("id", ""))
    if not series:
        series, named, target = series_of(PurePosixPath(file.name).stem)
    source = ParsedFile(file, FORMAT, options, series=series, writable=True)
    source.credit = document.text(root.find("lics/ref"))
    source.licence = document.text(root.find("lics/lic/a"))
    document.mark_read(root.iterfind("lics"))
    # A header is often copied from another language's file, but the file's name is not.
    language = source.language(named or tag_language(root.get(XML_LANG)))
    for position, entry in enumerate(root.iter("e")):
        lemma = next(entry.iter("l"), None)
        headword, labels = document.text(lemma, _NESTED), {} if lemma is None else lemma.attrib
        homonym = labels.get("hid") or entry.get("hid", "")
        if headword[-1:].isdecimal() and (numbered := _NUMBERED.fullmatch(headword)):
            headword, homonym = numbered.groups()
        source.add(
            document.place(entry),
            language,
            headword,
            pos="Prop" if labels.get("type") == "Prop" else labels.get("pos", ""),
            homonym=homonym,
            glosses=_glosses(document, entry, source, target),
            position=position,
            cognates=tuple(_cognates(document, entry)),
        )
    source.unread += document.unread()
    return source


def series_of(name: str) -> tuple[str, str, str]:
    """From `N_smenob` or `N_sms2x`: the dictionary, its language and that of its glosses."""
    match = _SERIES.search(name.lower())
    if match is None:
        return "", "", ""
    series, language, target = match[1], tag_language(match[2]), tag_language(match[3])
    if match[3] in ("2x", "mul"):
        return series, language, ""
    return (series, language, target) if is_known(language) and is_known(target) else ("", "", "")


def group_into_series(sources: list[ParsedFile]) -> None:
    """Make one dictionary of a folder's files in one language, where their names do not say so."""
    by_language = defaultdict(list)
    for source in sources:
        by_language[min(source.languages, default="")].append(source)
    for language, parts in by_language.items():
        named = next((part.series for part in parts if part.series), f"giella-{language}")
        for part in parts if len(parts) > 1 else ():
            part.series = part.series or named


def _glosses(
    document: Document, entry: Element, source: ParsedFile, target: str
) -> Iterator[Gloss]:
    for sense, meaning in enumerate(list(entry.iter("mg")) or [entry]):
        # <tf> is a phrase, <te> an explanation, and <RUTRANSL> Kildin's unconverted Russian.
        found = list(meaning.iter("t", "tf", "RUTRANSL")) or meaning.iter("te")
        for translation in found:
            group = translation.getparent()
            if group.tag != "tg":
                if group.tag in ("cognate", "etymon"):
                    continue
                group = next(translation.iterancestors("tg"), translation)
            tag = translation.get(XML_LANG) or group.get(XML_LANG) or group.get("lang")
            language = tag_language(tag) or target
            text = _SENSE_NUMBER.sub("", document.text(translation, _NESTED)).rstrip(";")
            if not _is_unfinished(text, language):
                yield from source.glosses(text, language, sense)
            elif text:
                source.unread["unfinished translations"] += 1


def _is_unfinished(text: str, language: str) -> bool:
    if text == "null":
        return language not in _NULL_IS_A_WORD
    return is_placeholder(text) or _UNFINISHED.fullmatch(text) is not None


def _cognates(document: Document, entry: Element) -> Iterator[Cognate]:
    for cognate in entry.iter("cognate"):
        language = tag_language(cognate.get(XML_LANG))
        if language and (headword := document.text(cognate, _NESTED)):
            yield Cognate(language, headword, pos_tag(cognate.get("pos", "")))
