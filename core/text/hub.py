"""Downloading a model's files from Hugging Face into the hub client's cache.

The client itself is not used for this: it makes further requests, retries for minutes, and
gives its caller no way to cancel.
"""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import KinwordError
from core.io.files import written_aside
from core.progress import Progress, Steps

if TYPE_CHECKING:
    from requests import Response

TIMEOUT_SECONDS = 20.0
_CHUNK_BYTES = 1 << 16


def download_snapshot(model: str, commit: str | None, checksums: Mapping[str, str]) -> Steps[Path]:
    """Fetch the files that are missing, with one request each, and return their folder.

    `checksums` has each file's SHA-256, or "" if that is unknown. Without a `commit`, the newest
    is taken. Raises `OSError`, which the errors of `requests` are too.
    """
    from huggingface_hub import constants

    repository = Path(constants.HF_HUB_CACHE, f"models--{model.replace('/', '--')}")
    is_pinned = commit is not None
    for file, checksum in checksums.items():
        if commit and (repository / "snapshots" / commit / file).is_file():
            continue
        yield Progress(0.0, f"Asking for {file}")
        with _get(f"{constants.ENDPOINT}/{model}/resolve/{commit or 'main'}/{file}") as response:
            commit = commit or _commit_of(response)
            yield from _save(response, repository / "snapshots" / commit / file, checksum)
    if not is_pinned:
        with written_aside(repository / "refs" / "main") as draft:
            draft.write_text(str(commit), "ascii")
    return repository / "snapshots" / str(commit)


def _get(url: str) -> "Response":
    import requests
    from huggingface_hub import constants

    if constants.HF_HUB_OFFLINE:
        raise OSError("HF_HUB_OFFLINE is set")
    response = requests.get(url, stream=True, timeout=TIMEOUT_SECONDS)
    response.raise_for_status()
    return response


def _commit_of(response: "Response") -> str:
    commit = (response.history or [response])[0].headers.get("X-Repo-Commit", "")
    if not re.fullmatch("[0-9a-f]{40}", commit):
        raise OSError("The answer names no commit")
    return commit


def _save(response: "Response", path: Path, checksum: str) -> Steps[None]:
    total, digest = int(response.headers.get("Content-Length", 0)), hashlib.sha256()
    with written_aside(path) as draft, draft.open("wb") as stream:
        for chunk in response.iter_content(_CHUNK_BYTES):
            stream.write(chunk)
            digest.update(chunk)
            total = max(total, done := stream.tell())
            yield Progress(done / total, f"{path.name}: {done / 1e6:.0f} of {total / 1e6:.0f} MB")
        if checksum and digest.hexdigest() != checksum:
            raise KinwordError(
                f"{response.url.partition('?')[0]} did not match its checksum and was not kept. "
                "Try again later."
            )
