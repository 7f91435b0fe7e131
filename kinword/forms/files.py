"""The files of a finished projection or inflection run."""

from collections.abc import Iterator
from contextlib import contextmanager

from safetensors import SafetensorError

from core.errors import KinwordError
from db.runs import Run


class DamagedModelError(KinwordError):
    """A new run mends this."""


@contextmanager
def reading_files(run: Run) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        raise DamagedModelError(
            f"A file of run {run.id} is missing or damaged. Your words and forms are safe. "
            "Train again on the Forms page."
        ) from error
