"""Reading dictionaries, whatever their format. Each format has a module."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from core.errors import KinwordError, Problem
from core.files import File
from core.lexicon.entries import Entry
from core.lexicon.formats import giella, lexc, markup, table
from core.lexicon.formats.source import Options, Source
from core.lexicon.languages import language_code


@dataclass(frozen=True, slots=True)
class Reading:
    """The files as they were understood."""

    sources: list[Source]

    @property
    def entries(self) -> list[Entry]:
        return [entry for source in self.sources for entry in source.entries]

    @property
    def problems(self) -> list[Problem]:
        return [problem for source in self.sources for problem in source.problems]


def read_dictionary(
    files: Iterable[File], language: str | None = None, options: Options | None = None
) -> Reading:
    options = options or Options()
    if language:
        options = replace(options, language=language_code(language))
    return Reading([_read(m, options) for f in files for m in f.unpacked()])


def _read(file: File, options: Options) -> Source:
    if file.suffix == ".xml":
        return giella.read(file, markup.parse(file), options)
    if file.suffix == ".lexc":
        return lexc.read(file, options)
    return table.read(file, options)
