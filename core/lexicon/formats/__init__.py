"""Reading dictionaries, whatever their format. Each format has a module."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from lxml import etree

from core import limits
from core.errors import KinwordError, Problem
from core.files import File
from core.lexicon.bulk import in_bulk
from core.lexicon.entries import Entry
from core.lexicon.formats import (
    apertium,
    cldf,
    giella,
    lexc,
    lift,
    markup,
    table,
    tei,
    toolbox,
    wiktionary,
)
from core.lexicon.formats.source import Options, Source
from core.lexicon.languages import language_code
from core.sheets import WORKBOOK_SUFFIXES

_XML_READERS = {
    "r": giella.read,
    "lift": lift.read,
    "dictionary": apertium.read,
    "TEI": tei.read,
    "teiCorpus": tei.read,
}
_XML_SUFFIXES = (".xml", ".lift", ".dix", ".tei")
_TEXT_SUFFIXES = (".tsv", ".csv", ".tab", ".txt", ".qlc", ".lexc", ".sfm", ".mdf", ".db", ".dic")
SUFFIXES = (*_XML_SUFFIXES, *_TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)
_MOST_FILES = 500
_OPENING = 50_000
_PAPERWORK = re.compile(r"(readme|licen[cs]e|copying|authors)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Reading:
    """The files as they were understood, and the names of those that hold no dictionary."""

    sources: list[Source]
    passed_over: list[str]

    @property
    def with_entries(self) -> list[Source]:
        return [source for source in self.sources if source.entries]

    @property
    def entries(self) -> list[Entry]:
        return [entry for source in self.sources for entry in source.entries]

    @property
    def problems(self) -> list[Problem]:
        return [problem for source in self.sources for problem in source.problems]


@in_bulk()
def read_dictionary(
    files: Iterable[File], language: str | None = None, options: Options | None = None
) -> Reading:
    """Read files of any formats, zipped or not. A bad entry is a problem; a bad file raises."""
    options = options or Options()
    if language:
        options = replace(options, language=language_code(language))
    given = list(files)
    folders: dict[tuple[str, PurePosixPath], list[File]] = defaultdict(list)
    for file in given:
        for member in file.unpacked():
            archive = file.name if file.suffix == ".zip" else ""
            folders[archive, PurePosixPath(member.name).parent].append(member)
    reading = Reading([], [])
    unpacked = [member for members in folders.values() for member in members]
    readable = sum(member.suffix in SUFFIXES for member in unpacked)
    limits.refuse_over(_MOST_FILES, readable, what="files", place="The import")
    alone = len(unpacked) == 1
    for members in folders.values():
        sources = list(_read_folder(members, options, reading.passed_over, alone=alone))
        giella.gather([s for s in sources if s.format in (giella.FORMAT, lexc.FORMAT)])
        reading.sources.extend(sources)
    if not reading.with_entries:
        first = "".join(f" {problem}" for problem in reading.problems[:1])
        raise KinwordError(
            f"No words were found in {', '.join(file.name for file in given[:5]) or 'the folder'}."
            + (first or " Check that it is a dictionary, in a format that Kinword reads.")
        )
    return reading


def _read_folder(
    files: list[File], options: Options, passed_over: list[str], *, alone: bool
) -> Iterator[Source]:
    if described_by := cldf.describing_file(files):
        yield _finished(cldf.read(described_by, files, options))
        files = [file for file in files if not cldf.belongs(file, described_by)]
    for file in files:
        if alone or (
            file.suffix in SUFFIXES and not _PAPERWORK.match(PurePosixPath(file.name).name)
        ):
            yield _finished(_read(file, options))
        else:
            passed_over.append(file.name)


def _read(file: File, options: Options) -> Source:
    if not file.data.strip():
        raise KinwordError(f"{file.name} is empty. Save or download it again.")
    if file.suffix in _XML_SUFFIXES or file.data.startswith(b"<?xml"):
        root = markup.parse(file)
        reader = _XML_READERS.get(etree.QName(root).localname)
        if reader is None:
            raise KinwordError(
                f"{file.name} is XML, but not Giella XML, LIFT, TEI or an Apertium dictionary. "
                "Export it in one of those formats, or as a table."
            )
        return reader(file, root, options)
    if file.suffix == ".lexc":
        return lexc.read(file, options)
    opening = "" if file.suffix in WORKBOOK_SUFFIXES else file.text()[:_OPENING]
    if toolbox.recognises(opening):
        return toolbox.read(file, options)
    if wiktionary.recognises(opening):
        return wiktionary.read(file, options)
    return table.read(file, options)


def _finished(source: Source) -> Source:
    """Keep only the language that was asked for, and note what concerns the file as a whole."""
    name, wanted = source.file.name, source.options.language
    others = sorted({entry.language for entry in source.entries} - {wanted})
    if wanted and others:
        kept = [entry for entry in source.entries if entry.language == wanted]
        left_out = f"{len(source.entries) - len(kept):,} entries are in {', '.join(others)}"
        source.skip(name, f"{left_out}, not {wanted}.", "To import them, give no language.")
        source.entries = kept
    if source.unknown_labels:
        labels = ", ".join(
            f"{label[:30]} ({n:,})" for label, n in source.unknown_labels.most_common(12)
        )
        source.doubt(
            name,
            f"These parts of speech are not known, so their entries have none: {labels}.",
            "Labels such as noun, verb, N or V are understood.",
        )
    if not source.entries and not source.problems:
        source.doubt(name, "The file has no entries.", "Check that it is the right file.")
    return source
