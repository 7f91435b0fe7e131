"""GiellaLT dictionary XML: `<e>` entries with a lemma `<l>` and translations `<t>` in `<mg>`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from core.io.files import File
from core.lexicon.entries import Cognate, Gloss
from core.lexicon.formats.markup import XML_LANG, Element, place_of, text_of
from core.lexicon.formats.source import Options, Source, is_placeholder
from core.lexicon.languages import is_known, tag_language
from core.lexicon.parts_of_speech import pos_tag

FORMAT = "Giella XML"

_SERIES = re.compile(r"(?:^|[_-])(([a-z]{3})(2x|[a-z]{3}))$", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*[^\W\d]|.*[\u0300-\u036f])[_ ]([1-9])")
# Editors mark a translation that is still to be made: `XX`, or a Norwegian word with `_SWE`.
_UNFINISHED = re.compile(r"null|X{2,}|.*_SWE")
_SENSE_NUMBER = re.compile(r"^\d\. ")


def read(file: File, root: Element, options: Options) -> Source:
    series, named, target = series_of(root.get("id", ""))
    if not series:
        series, named, target = series_of(PurePosixPath(file.name).stem)
    source = Source(file, FORMAT, options, series=series, writable=True)
    source.credit = text_of(root.find("lics/ref"))
    source.licence = text_of(root.find("lics/lic/a"))
    # A header is often copied from another language's file, but the file's name is not.
    language = source.language(named or tag_language(root.get(XML_LANG)))
    for position, entry in enumerate(root.iter("e")):
        lemma = next(entry.iter("l"), None)
        headword, labels = text_of(lemma), {} if lemma is None else lemma.attrib
        homonym = labels.get("hid") or entry.get("hid", "")
        if numbered := _NUMBERED.fullmatch(headword):
            headword, homonym = numbered.groups()
        source.add(
            place_of(entry, file),
            language,
            headword,
            pos="Prop" if labels.get("type") == "Prop" else labels.get("pos", ""),
            homonym=homonym,
            glosses=_glosses(entry, source, target),
            position=position,
            cognates=tuple(_cognates(entry)),
        )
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


def group_into_series(sources: list[Source]) -> None:
    """Make one dictionary of a folder's files in one language, where their names do not say so."""
    by_language = defaultdict(list)
    for source in sources:
        by_language[min(source.languages, default="")].append(source)
    for language, parts in by_language.items():
        named = next((part.series for part in parts if part.series), f"giella-{language}")
        for part in parts if len(parts) > 1 else ():
            part.series = part.series or named


def _glosses(entry: Element, source: Source, default_language: str) -> Iterator[Gloss]:
    for sense, meaning in enumerate(list(entry.iter("mg")) or [entry]):
        # <tf> is a phrase, <te> an explanation, and <RUTRANSL> Kildin's unconverted Russian.
        found = list(meaning.iter("t", "tf", "RUTRANSL")) or meaning.iter("te")
        for translation in found:
            text = _SENSE_NUMBER.sub("", text_of(translation)).rstrip(";")
            if not is_placeholder(text) and not _UNFINISHED.fullmatch(text):
                language = _gloss_language(translation) or default_language
                yield from source.glosses(text, language, sense)


def _gloss_language(translation: Element) -> str:
    group = next(translation.iterancestors("tg"), translation)
    return tag_language(translation.get(XML_LANG) or group.get(XML_LANG) or group.get("lang"))


def _cognates(entry: Element) -> Iterator[Cognate]:
    for cognate in entry.iter("cognate"):
        language, headword = tag_language(cognate.get(XML_LANG)), text_of(cognate)
        if language and headword:
            yield Cognate(language, headword, pos_tag(cognate.get("pos", "")))
