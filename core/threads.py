"""Spreading compiled work over the machine's cores.

Kernels are compiled with `nogil=True` and run from plain threads. Numba's own `prange` can abort
the process when two threads use it at once, as the worker's lanes and the app's sessions do.
"""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from core.progress import Steps

T = TypeVar("T")

_BLAS_LOCK = threading.RLock()
_thread_pools = cache(ThreadpoolController)


def core_count() -> int:
    """The number of threads to use: `OMP_NUM_THREADS`, or else every available core."""
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(asked) if asked.isdigit() else available or 1)


def in_blocks(work: Callable[[int, int], T], count: int, *, size: int) -> Iterator[T]:
    """Yield `work(start, stop)` for each block of `range(count)`, in order, computed in threads."""
    starts = range(0, count, size)
    if len(starts) == 1:
        yield work(0, count)
        return
    pool = ThreadPoolExecutor(core_count())
    try:
        yield from pool.map(lambda start: work(start, min(start + size, count)), starts)
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For many small matrix products. On a busy machine, each would spin until a core came free."""
    with _blas_threads(1):
        yield


def sparing_a_core(steps: Steps[None]) -> Steps[None]:
    """The same work, whose matrix products leave a core to the pages."""
    with closing(steps):
        while True:
            with _blas_threads(max(1, core_count() - 1)):
                step = next(steps, None)
            if step is None:
                return
            yield step


@contextmanager
def _blas_threads(count: int) -> Iterator[None]:
    """The limit is the whole process's, so callers take turns, and each restores the setting."""
    with _BLAS_LOCK, _thread_pools().limit(limits=count, user_api="blas"):
        yield
