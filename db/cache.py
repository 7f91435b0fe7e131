"""The one cache in memory. It belongs to a store, so a restore drops all of it at once."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

Owner = TypeVar("Owner", bound="_HasCache")
P = ParamSpec("P")
T = TypeVar("T")


@dataclass(slots=True)
class _CachedValue:
    revision: Hashable
    lock: threading.Lock = field(default_factory=threading.Lock)
    value: Any = None
    is_filled: bool = False


class Cache:
    """Groups of values. Each group keeps those that were used last."""

    def __init__(self) -> None:
        self._groups: dict[Hashable, dict[Hashable, _CachedValue]] = defaultdict(dict)
        self._lock = threading.Lock()

    def get(
        self,
        group: Hashable,
        key: Hashable,
        compute: Callable[[], T],
        *,
        keep: int,
        revision: Hashable = None,
    ) -> T:
        """The key's value at this revision. Threads that ask together share one computation."""
        with self._lock:
            slots = self._groups[group]
            slot = slots.pop(key, None)
            slots[key] = slot = (
                slot if slot and slot.revision == revision else _CachedValue(revision)
            )
            while len(slots) > keep:
                del slots[next(iter(slots))]
        with slot.lock:
            if not slot.is_filled:
                slot.value, slot.is_filled = compute(), True
            return slot.value

    def peek(self, group: Hashable, key: Hashable) -> Any:
        """The value that was last computed for the key, of whatever revision, or None."""
        slot = self._groups[group].get(key)
        return slot.value if slot else None

    def forget(self, group: Hashable, key: Hashable) -> None:
        with self._lock:
            self._groups[group].pop(key, None)


class _HasCache(Protocol):
    cache: Cache


class CachedFunction(Generic[Owner, P, T]):
    """A function of a store and of hashable arguments, which are given by position."""

    def __init__(
        self,
        function: Callable[Concatenate[Owner, P], T],
        keep: int,
        revision: Callable[..., Hashable],
    ) -> None:
        self._function, self._keep, self._revision = function, keep, revision
        update_wrapper(self, function)

    def __call__(self, store: Owner, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return store.cache.get(
            self,
            (*args, *kwargs.items()),
            lambda: self._function(store, *args, **kwargs),
            keep=self._keep,
            revision=self._revision(store, *args, **kwargs),
        )

    def peek(self, store: Owner, *args: Hashable) -> T | None:
        return store.cache.peek(self, args)

    def forget(self, store: Owner, *args: Hashable) -> None:
        store.cache.forget(self, args)


def cached(
    *, keep: int = 1, revision: Callable[..., Hashable] = lambda *_, **__: None
) -> Callable[[Callable[Concatenate[Owner, P], T]], CachedFunction[Owner, P, T]]:
    """Keep a function's last `keep` results in the cache of the store that is its first argument.

    `revision` takes the same arguments. A result is computed again once that has changed.
    """
    return lambda function: CachedFunction(function, keep, revision)


@dataclass(slots=True)
class Latest(Generic[T]):
    """A cached value that is extended instead of computed again. Hold `lock` meanwhile."""

    value: T
    lock: threading.Lock = field(default_factory=threading.Lock)
