"""Compiling this package's kernels, which call one another across files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])

_SHARED = (
    "letters",
    "feature_hashing",
    "transducer/actions",
    "transducer/features",
    "transducer/learning",
    "transducer/witnesses",
)
_VERSION = crc32(b"".join((Path(__file__).parent / f"{name}.py").read_bytes() for name in _SHARED))


def kernel(**options: object) -> Callable[[F], F]:
    """`njit` with a cache that is renewed when a file of shared kernels or constants changes.

    Numba itself watches only the kernel's own file, but names the cache after the function.
    """

    def compiled(function: F) -> F:
        function.__qualname__ += f"_{_VERSION:08x}"
        dispatcher: F = njit(nogil=True, cache=True, **options)(function)
        return dispatcher

    return compiled
