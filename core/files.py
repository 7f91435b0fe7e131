"""A user's file, whether uploaded or named on the command line, and writing files safely."""

import gzip
import io
import os
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from core import limits
from core.errors import KinwordError

_ENCODINGS = ["utf-8", "windows-1252"]
_DAMAGED_ARCHIVE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError)


@dataclass(frozen=True, slots=True)
class File:
    """A name, for messages and to tell the format, and the bytes."""

    name: str
    data: bytes = field(repr=False)

    def __post_init__(self) -> None:
        limits.refuse_over(limits.UNPACKED_BYTES, len(self.data), what="bytes", place=self.name)

    @classmethod
    def read(cls, path: Path) -> "File":
        try:
            with path.open("rb") as stream:
                limits.refuse_over(
                    limits.FILE_BYTES, path.stat().st_size, what="bytes", place=path.name
                )
                return cls(path.name, stream.read(limits.UNPACKED_BYTES + 1))
        except OSError as error:
            raise KinwordError(f"{path} cannot be read: {error.strerror}.") from error

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def text(self) -> str:
        """By byte order mark, else UTF-8, else Windows-1252: statistical guesses garble Sami."""
        from bs4.dammit import UnicodeDammit

        text = (
            UnicodeDammit(self.data, user_encodings=_ENCODINGS).unicode_markup if self.data else ""
        )
        if text is None or "\0" in text:
            raise KinwordError(f"{self.name} is not a text file. Save it as UTF-8 text.")
        return text

    def unpacked(self) -> list["File"]:
        """The files in a .zip or .gz, in memory. Any other file is returned as it is."""
        try:
            if self.suffix == ".gz":
                with gzip.open(io.BytesIO(self.data)) as stream:
                    return [File(self.name[:-3], stream.read(limits.UNPACKED_BYTES + 1))]
            if self.suffix == ".zip":
                with self.archive() as archive:
                    return [
                        File(member.filename, archive.read(member))
                        for member in archive.infolist()
                        if not member.is_dir() and not _is_hidden(member.filename)
                    ]
        except _DAMAGED_ARCHIVE as error:
            raise KinwordError(f"{self.name} cannot be unpacked. Pack it again.") from error
        return [self]

    def archive(self) -> zipfile.ZipFile:
        """Open the file as a zip, once its unpacked size is known to be within the limit."""
        archive = zipfile.ZipFile(io.BytesIO(self.data))
        size = sum(member.file_size for member in archive.infolist())
        limits.refuse_over(limits.UNPACKED_BYTES, size, what="unpacked bytes", place=self.name)
        return archive


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(name).parts)


@contextmanager
def written_aside(path: Path) -> Iterator[Path]:
    """Give a draft path to write to, which replaces `path` only once it is whole and on disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.{path.name}")
    try:
        yield draft
        with draft.open("rb+") as stream:
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
