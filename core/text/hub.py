"""Downloading a model's files from Hugging Face into the hub client's cache.

The client itself is not used for this: it makes further requests, retries for minutes, and
gives its caller no way to cancel.
"""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from core.io.downloads import request, save_body, sha256_of
from core.io.files import written_aside
from core.progress import Progress, Steps

if TYPE_CHECKING:
    from requests import Response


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
        if constants.HF_HUB_OFFLINE:
            raise OSError("HF_HUB_OFFLINE is set")
        with request(f"{constants.ENDPOINT}/{model}/resolve/{commit or 'main'}/{file}") as response:
            commit = commit or _commit_of(response)
            path = repository / "snapshots" / commit / file
            yield from save_body(response, path, partial(_has_checksum, checksum))
    if not is_pinned:
        with written_aside(repository / "refs" / "main") as draft:
            draft.write_text(str(commit), "ascii")
    return repository / "snapshots" / str(commit)


def _commit_of(response: "Response") -> str:
    commit = (response.history or [response])[0].headers.get("X-Repo-Commit", "")
    if not re.fullmatch("[0-9a-f]{40}", commit):
        raise OSError("The answer names no commit")
    return commit


def _has_checksum(checksum: str, path: Path) -> bool:
    return not checksum or sha256_of(path) == checksum
