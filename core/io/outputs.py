"""The guard on every path that a command writes: only its own earlier output is replaced."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from core.errors import KinwordError
from core.io.files import DAMAGED_ARCHIVE, written_aside

_HEAD_BYTES = 100_000


@dataclass(frozen=True, slots=True)
class OutputKind:
    """`name` completes "It is not…". `matches` tells whether an existing file is of this kind."""

    name: str
    matches: Callable[[Path], bool]

    def refuse_other(self, path: Path) -> None:
        if path.is_dir():
            raise KinwordError(f"{path} is a folder. Give the name of a file to write.")
        if not path.is_file() or not path.stat().st_size:
            return
        with suppress(KinwordError, FileNotFoundError, *DAMAGED_ARCHIVE):
            if self.matches(path):
                return
        raise KinwordError(
            f"{path} exists and is not {self.name}, so it was left alone. "
            "Choose another name, or move that file away."
        )

    @contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        """Give a path to write to. What it holds replaces `path` only once it is whole."""
        self.refuse_other(path)
        if path.exists() and not path.is_file():
            yield path  # A pipe or a device, such as /dev/stdout, must not be replaced.
            return
        with written_aside(path.resolve()) as draft:
            yield draft


def head(path: Path, member: str | None = None) -> bytes:
    """The start of a file, or of one member of a zip."""
    with (zipfile.Path(path, member) if member else path).open("rb") as stream:
        return stream.read(_HEAD_BYTES)


def write_signed_zip(path: Path, data: bytes, *, kind: str) -> None:
    """Save a zip with its kind as its comment, which is how a later run knows it as its own."""
    comment = f"Kinword: {kind}".encode()

    def has_comment(earlier: Path) -> bool:
        with zipfile.ZipFile(earlier) as archive:
            return archive.comment == comment

    with zipfile.ZipFile(signed := io.BytesIO(data), "a") as archive:
        archive.comment = comment
    with OutputKind(f"an earlier export of {kind}", has_comment).writing(path) as draft:
        draft.write_bytes(signed.getvalue())
