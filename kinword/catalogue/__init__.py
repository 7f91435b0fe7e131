"""Public data that Kinword downloads on request. Each data set is one TOML file in `sets/`."""

import hashlib
import os
import tomllib
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from urllib.parse import quote

from core.errors import KinwordError
from core.io import limits
from core.io.downloads import request, save_body, sha256_of
from core.progress import Progress, Steps, within
from kinword.home import data_folder

_SETS = Path(__file__).parent / "sets"
_GITHUB = "https://raw.githubusercontent.com"


@dataclass(frozen=True, slots=True)
class Download:
    """A file at a pinned commit. `path` is its place in the data folder.

    It is checked by its SHA-256 or, where that is not known, by the id that Git gives it.
    """

    repository: str
    commit: str
    path: str
    upstream: str
    sha256: str | None = None
    bytes: int = 0
    git_blob: str = ""

    def is_in(self, path: Path) -> bool:
        if self.sha256:
            return sha256_of(path) == self.sha256
        with path.open("rb") as stream:
            header = b"blob %d\0" % path.stat().st_size
            digest = hashlib.file_digest(stream, partial(hashlib.sha1, header))
            return digest.hexdigest() == self.git_blob

    @property
    def url(self) -> str:
        base = os.environ.get("KINWORD_MIRROR") or _GITHUB
        return f"{base.rstrip('/')}/{self.repository}/{self.commit}/{quote(self.upstream)}"


@dataclass(frozen=True, slots=True)
class DataSet:
    """`kind` says what `kinword fetch` does with the files: see `installing`."""

    name: str
    kind: str
    title: str
    licence: str
    credit: str
    files: tuple[Download, ...]
    languages: tuple[str, ...] = ()
    gloss_language: str = ""
    transcribed: tuple[str, ...] = ()

    @property
    def megabytes(self) -> float:
        return sum(file.bytes for file in self.files) / 1e6


def data_sets(kind: str | None = None) -> list[DataSet]:
    return [found for found in _all().values() if kind in (None, found.kind)]


def data_set(name: str) -> DataSet:
    if name.casefold() not in _all():
        raise KinwordError(f'The catalogue has no "{name}". `kinword fetch` lists what it has.')
    return _all()[name.casefold()]


def download(name: str) -> Steps[list[Path]]:
    """The data set's files, each checked. Only missing and damaged ones are downloaded."""
    wanted = data_set(name)
    done, total = 0, max(sum(file.bytes for file in wanted.files), 1)
    for file in wanted.files:
        path = data_folder() / file.path
        yield Progress(done / total, f"Downloading {path.name}")
        if not (path.is_file() and file.is_in(path)):
            yield from within(done / total, (done + file.bytes) / total, _retrieve(file, path))
        done += file.bytes
    return [data_folder() / file.path for file in wanted.files]


def _retrieve(file: Download, path: Path) -> Steps[None]:
    import requests

    try:
        with request(file.url) as response:
            yield from save_body(
                response, path, file.is_in, size=file.bytes, limit=limits.UNPACKED_BYTES
            )
    except requests.HTTPError as error:
        raise KinwordError(f"The download failed ({error}). Try again later.") from error
    except requests.RequestException as error:
        raise KinwordError(
            f"{file.url} cannot be reached. Check the connection, or save that file as {path}."
        ) from error
    except OSError as error:
        raise KinwordError(
            f"{path} cannot be written. Free some space, or set KINWORD_DATA to another folder."
        ) from error


@cache
def _all() -> dict[str, DataSet]:
    return {path.stem.casefold(): _read(path) for path in sorted(_SETS.glob("*.toml"))}


def _read(path: Path) -> DataSet:
    facts = tomllib.loads(path.read_text(encoding="utf-8"))
    files = tuple(
        Download(source["repository"], source["commit"], **file)
        for source in facts.pop("sources")
        for file in source["files"]
    )
    facts |= {key: tuple(fact) for key, fact in facts.items() if isinstance(fact, list)}
    return DataSet(path.stem, files=files, **facts)
