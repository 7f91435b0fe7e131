"""Reading back the files that Kinword wrote itself, any of which may be missing or corrupt."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from safetensors import SafetensorError

from core.errors import KinwordError

# Parquet and JSON raise ValueError, and torch RuntimeError for weights of the wrong shape.
_DAMAGE = (OSError, SafetensorError, ValueError, KeyError, TypeError, RuntimeError)


class DamagedFileError(KinwordError):
    """A model's or a run's file is missing or corrupt. A new run mends that."""


@contextmanager
def if_damaged(message: str) -> Iterator[None]:
    """Turn a failure to load into the message. An outer guard's message wins."""
    try:
        yield
    except (DamagedFileError, *_DAMAGE) as error:
        raise DamagedFileError(message) from error


def reading_model(path: Path) -> AbstractContextManager[None]:
    return if_damaged(f"{path} is missing or damaged. Train the model again.")
