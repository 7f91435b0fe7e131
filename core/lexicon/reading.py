"""Reading dictionary files: unpacking them, detecting each one's format and calling its reader.

To add a format, write its module in `formats/`, and list its reader and suffixes below.
"""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath

from core.errors import KinwordError, Problem
from core.io import limits
from core.io.encodings import with_encoding
from core.io.files import File
from core.io.sheets import WORKBOOK_SUFFIXES
from core.io.workbooks import is_workbook
from core.lexicon.entries import Entry, gc_paused
from core.lexicon.folders import unpacked_folders
from core.lexicon.formats import (
    apertium,
    cldf,
    cldf_export,
    giella,
    lexc,
    lift,
    table,
    tei,
    toolbox,
    wiktextract,
    wiktionary,
)
from core.lexicon.formats.markup import Document, name_of, parse
from core.lexicon.formats.source import Options, OtherContentError, ParsedFile
from core.lexicon.languages import language_code

# XML formats, by the name of the root element.
_XML_READERS = {
    "r": giella.read,
    "lift": lift.read,
    "dictionary": apertium.read,
    "TEI": tei.read,
    "TEI.2": tei.read,
    "teiCorpus": tei.read,
}
# Text formats, by suffix or else by a test of the first characters. Any other text is a table.
_SUFFIX_READERS = {".lexc": lexc.read}
_CONTENT_READERS = tuple((m.recognises, m.read) for m in (toolbox, wiktionary, wiktextract))
_XML_SUFFIXES = (".xml", ".lift", ".dix", ".tei")
_JSON_SUFFIXES = (".json", ".jsonl")
_TEXT_SUFFIXES = (".tsv", ".csv", ".tab", ".txt", ".qlc", ".lexc", ".sfm", ".mdf", ".db", ".dic")
SUFFIXES = (*_XML_SUFFIXES, *_JSON_SUFFIXES, *_TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)
_AMBIGUOUS_SUFFIXES = (".txt", ".xml", *_JSON_SUFFIXES)
_MOST_NAMED = 60
_MAX_FILES = 500
_HEAD_LENGTH = 50_000
_PROJECT_FILES = re.compile(r"(readme|licen[cs]e|copying|authors)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ParsedFiles:
    """The parsed dictionary files, and the names of the files that were ignored."""

    sources: list[ParsedFile]
    ignored: list[str]

    @property
    def with_entries(self) -> list[ParsedFile]:
        return [source for source in self.sources if source.entries]

    @property
    def entries(self) -> list[Entry]:
        return [entry for source in self.sources for entry in source.entries]

    @property
    def problems(self) -> list[Problem]:
        return [problem for source in self.sources for problem in source.problems]

    @property
    def notes(self) -> list[Problem]:
        """The problems that concern a whole file, such as what was not read from it."""
        return [
            p for source in self.sources for p in source.problems if p.place == source.file.name
        ]

    def copies(self) -> list[tuple[str, str]]:
        """The names of each two files that differ, but have over half of their entries alike."""
        sources = list({source.digest: source for source in self.with_entries}.values())
        owners: dict[object, int] = {}
        pairs = []
        for n, source in enumerate(sources if len(sources) > 1 else ()):
            keys = {
                (e.language, e.headword, e.glosses and e.glosses[0].text) for e in source.entries
            }
            for owner, shared in Counter(owners.setdefault(key, n) for key in keys).items():
                other = sources[owner]
                size = max(len(source.entries), len(other.entries))
                if owner != n and 2 * shared > size:
                    pairs.append((other.file.name, source.file.name))
        return pairs


@gc_paused()
def read_dictionary(
    files: Iterable[File], language: str | None = None, options: Options | None = None
) -> ParsedFiles:
    """Read files of any formats, zipped or not. A bad entry is a problem; a bad file raises."""
    options = options or Options()
    if language:
        options = replace(options, language=language_code(language))
    given = list(files)
    folders = unpacked_folders(given, options.left_out)
    everything = [file for members in folders for file in members]
    readable = sum(file.suffix in SUFFIXES for file in everything)
    limits.refuse_over(_MAX_FILES, readable, what="files", place="The import")
    companions = {c.name for f in everything for c in _companions(f, everything).values()}
    reading = ParsedFiles([], [])
    alone = len(everything) - len(companions) <= 1
    for members in folders:
        sources = []
        wanted = [file for file in members if file.name not in companions]
        for source in _read_folder(wanted, everything, options, reading.ignored, alone=alone):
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


def companion_names(file: File) -> list[str]:
    """The files that are read with this one, by their paths from its folder."""
    if cldf.describing_file([file]):
        reader = cldf_export if cldf_export.recognises(file) else cldf
        return reader.table_names(file)
    return _xml_companion_names(file)


def is_table(file: File) -> bool:
    """Whether the file is read as a table, whose columns the user can give roles."""
    if file.suffix in (".zip", ".gz", *_JSON_SUFFIXES) or _is_xml(file):
        return False
    return not cldf.describing_file([file]) and _reader(file) is table.read


def _xml_companion_names(file: File) -> list[str]:
    return lift.ranges_names(file) + tei.included_names(file) if _is_xml(file) else []


def _companions(file: File, others: list[File]) -> dict[str, File]:
    """An upload has no folders, so a file there is known by its name alone."""
    folder, found = PurePosixPath(file.name).parent, {}
    for name in _xml_companion_names(file):
        paths = str(folder / name), str(folder / PurePosixPath(name).name)
        if other := next((f for path in paths for f in others if f.name == path), None):
            found[name] = other
    return {name: other for name, other in found.items() if other is not file}


def _read_folder(
    files: list[File], everything: list[File], options: Options, ignored: list[str], *, alone: bool
) -> Iterator[ParsedFile]:
    if described_by := cldf.describing_file(files):
        if cldf_export.recognises(described_by):
            yield from map(_finished, cldf_export.read(described_by, files, options))
        else:
            yield _finished(cldf.read(described_by, files, options))
        files = [file for file in files if not cldf.belongs(file, described_by)]
    for file in files:
        # Notes and build files may have the same suffixes as dictionaries.
        is_other = file.suffix not in SUFFIXES or _PROJECT_FILES.match(
            PurePosixPath(file.name).name
        )
        if is_other and not alone:
            ignored.append(file.name)
            continue
        try:
            yield _finished(_read(file, everything, options))
        except OtherContentError:
            if alone or file.suffix not in _AMBIGUOUS_SUFFIXES:
                raise
            ignored.append(file.name)


def _read(file: File, everything: list[File], options: Options) -> ParsedFile:
    if not file.data.strip():
        raise OtherContentError(f"{file.name} is empty. Save or download it again.")
    if _is_xml(file):
        document = Document(file, parse(file), partial(_companions, others=everything))
        if read_xml := _XML_READERS.get(name_of(document.root)):
            return read_xml(document, options)
        raise OtherContentError(
            f"{file.name} is XML, but not Giella XML, LIFT, TEI or an Apertium dictionary. "
            "Export it in one of those formats, or as a table."
        )
    reader = _reader(file)
    if file.suffix in _JSON_SUFFIXES and reader is table.read:
        raise OtherContentError(
            f"{file.name} is JSON, but neither CLDF nor Wiktextract's. Save its words as a table."
        )
    return reader(with_encoding(file, options.encoding), options)


def _is_xml(file: File) -> bool:
    return file.suffix in _XML_SUFFIXES or file.data.removeprefix(BOM_UTF8).startswith(b"<?xml")


def _reader(file: File) -> Callable[[File, Options], ParsedFile]:
    text = "" if is_workbook(file) else file.text()
    limits.refuse_many_lines(text, place=file.name)
    by_content = (read for recognises, read in _CONTENT_READERS if recognises(text[:_HEAD_LENGTH]))
    return _SUFFIX_READERS.get(file.suffix) or next(by_content, table.read)


def _finished(source: ParsedFile) -> ParsedFile:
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
    _note_unread(source)
    if not source.entries and not source.problems:
        source.warn(name, "The file has no entries.", "Check that it is the right file.")
    return source


def _note_unread(source: ParsedFile) -> None:
    name = source.file.name
    if unread := (+source.unread).most_common():
        named = ", ".join(
            f"{what[:60]} ({n:,})" if n > 1 else what[:60] for what, n in unread[:_MOST_NAMED]
        )
        more = f" and {len(unread) - _MOST_NAMED:,} more" if len(unread) > _MOST_NAMED else ""
        source.warn(name, f"Not read: {named}{more}.", "")
    if source.entries and not any(entry.glosses for entry in source.entries):
        remedy = (
            "give their column that role"
            if source.format == table.FORMAT
            else "move them to the format's own field"
        )
        source.warn(name, "No gloss was found.", f"If the file has translations, {remedy}.")
