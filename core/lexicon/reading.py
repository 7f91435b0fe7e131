"""Reading dictionary files: unpacking them, detecting each one's format and calling its reader.

To add a format, write its module in `formats/`, and list its reader and suffixes below.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from lxml import etree

from core.errors import KinwordError, Problem
from core.io import limits
from core.io.files import File
from core.io.sheets import WORKBOOK_SUFFIXES
from core.io.workbooks import is_workbook
from core.lexicon.entries import Entry, gc_paused
from core.lexicon.formats import apertium, cldf, giella, lexc, lift, table, tei, toolbox, wiktionary
from core.lexicon.formats.markup import parse
from core.lexicon.formats.source import Options, OtherContentError, Source
from core.lexicon.languages import language_code

# XML formats, by the name of the root element.
_XML_READERS = {
    "r": giella.read,
    "lift": lift.read,
    "dictionary": apertium.read,
    "TEI": tei.read,
    "teiCorpus": tei.read,
}
# Text formats, by suffix or else by a test of the first characters. Any other text is a table.
_SUFFIX_READERS = {".lexc": lexc.read}
_CONTENT_READERS = ((toolbox.recognises, toolbox.read), (wiktionary.recognises, wiktionary.read))
_XML_SUFFIXES = (".xml", ".lift", ".dix", ".tei")
_TEXT_SUFFIXES = (".tsv", ".csv", ".tab", ".txt", ".qlc", ".lexc", ".sfm", ".mdf", ".db", ".dic")
SUFFIXES = (*_XML_SUFFIXES, *_TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)
_AMBIGUOUS_SUFFIXES = (".txt", ".xml")
_MAX_FILES = 500
_HEAD_LENGTH = 50_000
_PROJECT_FILES = re.compile(r"(readme|licen[cs]e|copying|authors)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ParsedFiles:
    """The parsed dictionary files, and the names of the files that were ignored."""

    sources: list[Source]
    ignored: list[str]

    @property
    def with_entries(self) -> list[Source]:
        return [source for source in self.sources if source.entries]

    @property
    def entries(self) -> list[Entry]:
        return [entry for source in self.sources for entry in source.entries]

    @property
    def problems(self) -> list[Problem]:
        return [problem for source in self.sources for problem in source.problems]


@gc_paused()
def read_dictionary(
    files: Iterable[File], language: str | None = None, options: Options | None = None
) -> ParsedFiles:
    """Read files of any formats, zipped or not. A bad entry is a problem; a bad file raises."""
    options = options or Options()
    if language:
        options = replace(options, language=language_code(language))
    given = list(files)
    folders = _folders(given)
    reading = ParsedFiles([], [])
    alone = sum(map(len, folders)) == 1
    for members in folders:
        sources = []
        for source in _read_folder(members, options, reading.ignored, alone=alone):
            sources.append(source)
            size = sum(len(read.entries) for read in (*reading.sources, *sources))
            limits.refuse_over(limits.ROWS, size, what="entries", place="The import")
        giella.group_into_series([s for s in sources if s.format in (giella.FORMAT, lexc.FORMAT)])
        reading.sources.extend(sources)
    if not reading.with_entries:
        first = "".join(f" {problem}" for problem in reading.problems[:1])
        raise KinwordError(
            f"No words were found in {', '.join(file.name for file in given[:5]) or 'the folder'}."
            + (first or " Check that it is a dictionary, in a format that Kinword reads.")
        )
    return reading


def _folders(files: list[File]) -> list[list[File]]:
    """The files, unpacked and grouped by the archive and folder that they were in."""
    folders: dict[tuple[str, PurePosixPath], list[File]] = defaultdict(list)
    size = 0
    for file in files:
        for member in file.unpacked():
            archive = file.name if file.suffix == ".zip" else ""
            folders[archive, PurePosixPath(member.name).parent].append(member)
            size += len(member.data)
        limits.refuse_over(limits.UNPACKED_BYTES, size, what="unpacked bytes", place="The import")
    readable = sum(member.suffix in SUFFIXES for folder in folders.values() for member in folder)
    limits.refuse_over(_MAX_FILES, readable, what="files", place="The import")
    return list(folders.values())


def _read_folder(
    files: list[File], options: Options, ignored: list[str], *, alone: bool
) -> Iterator[Source]:
    if described_by := cldf.describing_file(files):
        yield _finished(cldf.read(described_by, files, options))
        files = [file for file in files if not cldf.belongs(file, described_by)]
    for file in files:
        if source := _read(file, options) if alone else _read_if_dictionary(file, options):
            yield _finished(source)
        else:
            ignored.append(file.name)


def _read_if_dictionary(file: File, options: Options) -> Source | None:
    """None for notes and build files, which may have the same suffixes as dictionaries."""
    if file.suffix not in SUFFIXES or _PROJECT_FILES.match(PurePosixPath(file.name).name):
        return None
    try:
        return _read(file, options)
    except OtherContentError:
        if file.suffix not in _AMBIGUOUS_SUFFIXES:
            raise
        return None


def _read(file: File, options: Options) -> Source:
    if not file.data.strip():
        raise OtherContentError(f"{file.name} is empty. Save or download it again.")
    if file.suffix in _XML_SUFFIXES or file.data.startswith(b"<?xml"):
        root = parse(file)
        reader = _XML_READERS.get(etree.QName(root).localname)
        if reader is None:
            raise OtherContentError(
                f"{file.name} is XML, but not Giella XML, LIFT, TEI or an Apertium dictionary. "
                "Export it in one of those formats, or as a table."
            )
        return reader(file, root, options)
    if file.suffix == ".json":
        raise OtherContentError(f"{file.name} is JSON, but not CLDF. Save its words as a table.")
    return table.read(file, options) if is_workbook(file) else _read_text(file, options)


def _read_text(file: File, options: Options) -> Source:
    text = file.text()
    limits.refuse_many_lines(text, place=file.name)
    by_content = (read for recognises, read in _CONTENT_READERS if recognises(text[:_HEAD_LENGTH]))
    reader = _SUFFIX_READERS.get(file.suffix) or next(by_content, table.read)
    source = reader(file, options)
    if len(text) == len(file.data) and not text.isascii():
        letters = " ".join(sorted(c for c in set(text) if c.isalpha() and not c.isascii()))
        source.warn(
            file.name,
            f"The file is not UTF-8, so it was read as Windows-1252, with the letters {letters}.",
            "If those are not its letters, save it as UTF-8 and import it again.",
        )
    return source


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
        source.warn(
            name,
            f"These parts of speech are not known, so their entries have none: {labels}.",
            "Labels such as noun, verb, N or V are understood.",
        )
    if not source.entries and not source.problems:
        source.warn(name, "The file has no entries.", "Check that it is the right file.")
    return source
