"""Public data that Kinword downloads on request. Each data set is one TOML file in `sets/`."""

import os
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

from core.errors import KinwordError
from core.progress import Progress, Steps
from kinword.home import data_folder

_SETS = Path(__file__).parent / "sets"
_GITHUB = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Download:
    """A file at a pinned commit. `path` is its place in the data folder."""

    repository: str
    commit: str
    path: str
    upstream: str
    sha256: str | None = None
    bytes: int = 0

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
    """The data set's files, each checked against its hash. Only missing ones are downloaded."""
    wanted = data_set(name)
    done, total = 0, sum(file.bytes for file in wanted.files)
    paths = []
    for file in wanted.files:
        yield Progress(done / max(total, 1), f"Downloading {Path(file.path).name}")
        paths.append(_retrieve(file))
        done += file.bytes
    return paths


def _retrieve(file: Download) -> Path:
    import pooch
    import requests

    path = data_folder() / file.path
    # The folder may be read-only, which pooch objects to even when it has nothing to do.
    if path.is_file() and pooch.file_hash(str(path)) == file.sha256:
        return path
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
    try:
        pooch.retrieve(file.url, file.sha256, path.name, path.parent, downloader=downloader)
    except requests.HTTPError as error:
        raise KinwordError(f"The download failed ({error}). Try again later.") from error
    except requests.RequestException as error:
        raise KinwordError(
            f"{file.url} cannot be reached. Check the connection, or save that file as {path}."
        ) from error
    except ValueError as error:
        raise KinwordError(
            f"{file.url} did not match its checksum and was not kept. Try again later."
        ) from error
    except OSError as error:
        raise KinwordError(
            f"{path} cannot be written. Free some space, or set KINWORD_DATA to another folder."
        ) from error
    return path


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
