"""Downloading one file, as steps that report progress and can be cancelled.

Libraries such as pooch and the Hugging Face client block until the file is whole, so they do not
fit `Steps`. All errors of `requests` are `OSError`s.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import KinwordError
from core.io import limits
from core.io.files import written_aside
from core.progress import Progress, Steps

if TYPE_CHECKING:
    from requests import Response

TIMEOUT_SECONDS = 30.0
_CHUNK_BYTES = 1 << 16


def request(url: str) -> "Response":
    """A successful response whose body has not been read. Close it with `with`."""
    import requests

    response = requests.get(url, stream=True, timeout=TIMEOUT_SECONDS)
    response.raise_for_status()
    return response


def save_body(
    response: "Response",
    path: Path,
    is_intact: Callable[[Path], bool],
    *,
    size: int = 0,
    limit: int | None = None,
) -> Steps[None]:
    """Write the body to `path`. Nothing is kept unless it is intact and within `limit` bytes.

    Give the expected `size` if the server may compress the body, and so declare a smaller one.
    """
    url = response.url.partition("?")[0]
    total = size or int(response.headers.get("Content-Length", 0))
    with written_aside(path) as draft:
        with draft.open("wb") as stream:
            for chunk in response.iter_content(_CHUNK_BYTES):
                stream.write(chunk)
                total = max(total, done := stream.tell())
                if limit:
                    limits.refuse_over(limit, done, what="bytes", place=url)
                amount = f"{done / 1e6:.1f} of {total / 1e6:.1f} MB"
                yield Progress(done / total, f"Downloading {path.name}: {amount}")
        if not is_intact(draft):
            raise KinwordError(
                f"{url} did not match its checksum and was not kept. Try again later."
            )


def sha256_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
