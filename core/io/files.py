"""A user's file, whether uploaded or named on the command line, and writing files safely."""

import gzip
import io
import json
import os
import re
import uuid
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from core.errors import KinwordError
from core.io import limits

DAMAGED_ARCHIVE = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    LookupError,
    ValueError,
)
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")
WESTERN = "windows-1252"


@dataclass(frozen=True, slots=True)
class File:
    """A name, for messages and to tell the format, and the bytes.

    `encoding` is the one to use if the bytes are text, but not Unicode.
    """

    name: str
    data: bytes = field(repr=False)
    encoding: str = WESTERN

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
        """By byte order mark, else UTF-8, else `encoding`: statistical guesses garble Sami."""
        return self._decoded()[0]

    def is_unicode(self) -> bool:
        return self._decoded()[1].startswith("utf")

    def _decoded(self) -> tuple[str, str]:
        from bs4.dammit import UnicodeDammit

        read = UnicodeDammit(self.data, user_encodings=["utf-8", self.encoding, "latin-1"])
        text = read.unicode_markup if self.data else ""
        if text is None or "\0" in text:
            raise KinwordError(f"{self.name} is not a text file. Save it as UTF-8 text.")
        return text, read.original_encoding or "utf-8"

    def lines(self) -> list[str]:
        """Split at any system's line ends, and at none of Unicode's other separators."""
        return self.text().replace("\r\n", "\n").replace("\r", "\n").split("\n")

    def json(self) -> Any:
        limits.refuse_over(limits.CELLS, self.data.count(b","), what="values", place=self.name)
        try:
            document = json.loads(self.text())
            if _SURROGATE.search(self.data):  # Half of a pair cannot be stored or printed.
                json.dumps(document, ensure_ascii=False).encode()
        except RecursionError as error:
            raise limits.NestingError(self.name) from error
        except ValueError as error:
            line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise KinwordError(
                f"{self.name}{line} is not valid JSON, or the file is cut short. "
                "Download or save it again."
            ) from error
        return document

    def unpacked(self) -> list["File"]:
        """The files in a .zip or .gz, in memory. Any other file is returned as it is."""
        try:
            if self.suffix == ".gz":
                with gzip.open(io.BytesIO(self.data)) as stream:
                    data = stream.read(limits.UNPACKED_BYTES + 1)
                    return [File(self.name[:-3], data, self.encoding)]
            if self.suffix == ".zip":
                with self.archive() as archive:
                    return [
                        File(member.filename, read_member(archive, member), self.encoding)
                        for member in archive.infolist()
                        if not member.is_dir() and not is_hidden(member.filename)
                    ]
        except DAMAGED_ARCHIVE as error:
            raise KinwordError(
                f"{self.name} cannot be unpacked. Pack it again, with no password."
            ) from error
        return [self]

    def archive(self) -> zipfile.ZipFile:
        """Open the file as a zip, once its unpacked size is known to be within the limit."""
        archive = zipfile.ZipFile(io.BytesIO(self.data))
        # Python unpacks the other methods whole, whatever size the archive declares.
        if any(member.compress_type not in _ZIP_METHODS for member in archive.infolist()):
            raise KinwordError(f"{self.name} is packed in an unusual way. Make an ordinary zip.")
        size = sum(member.file_size for member in archive.infolist())
        limits.refuse_over(limits.UNPACKED_BYTES, size, what="unpacked bytes", place=self.name)
        return archive


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Unlike `ZipFile.read`, this unpacks no more than the size that the member declares."""
    with archive.open(member) as stream:
        return stream.read(member.file_size)


def within_limit(files: Iterable[File]) -> Iterator[File]:
    """Yield the files, raising once their total size passes the limit on unpacked bytes."""
    size = 0
    for file in files:
        size += len(file.data)
        limits.refuse_over(limits.UNPACKED_BYTES, size, what="bytes", place="The import")
        yield file


def is_hidden(name: str) -> bool:
    """Whether this is one of the files that macOS, Windows, Office or git leave in a folder."""
    return re.search(r"(^|/)(\.[^./]|~\$|__MACOSX/|Thumbs\.db$)", name) is not None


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
