"""Hashed keys, which let compiled code look up features, n-grams and word prefixes."""

from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.forms.kernels import kernel
from core.forms.letters import EDGE, Integers, Letters

_KEY_BITS = 62


class KeyIndex(NamedTuple):
    """Sorted keys, and where the keys with each value of the top bits begin."""

    keys: Integers
    buckets: NDArray[np.int32]
    shift: int


def index_keys(keys: Integers) -> KeyIndex:
    """Index keys that are sorted and distinct."""
    bits = len(keys).bit_length()
    shift = _KEY_BITS - bits
    buckets = np.searchsorted(keys >> shift, np.arange((1 << bits) + 1))
    return KeyIndex(keys, buckets.astype(np.int32), shift)


def key_of(text: str) -> int:
    """The same key in every process, unlike `hash`."""
    return int.from_bytes(blake2b(text.encode(), digest_size=7).digest())


@kernel(inline="always")
def mix(key: int, value: int) -> int:
    mixed = (key * 0x2545F4914F6CDD1D + value + 1) * 0x1B873593CC9E2D51
    return (mixed ^ (mixed >> 29)) & ((1 << _KEY_BITS) - 1)


@kernel(inline="always")
def find(index: KeyIndex, key: int) -> int:
    """The key's place among the keys, or -1."""
    bucket = key >> index.shift
    for place in range(index.buckets[bucket], index.buckets[bucket + 1]):
        if index.keys[place] == key:
            return place
    return -1


@kernel()
def prefix_keys(words: Letters, seeds: Integers) -> Integers:
    """A key for each prefix of each word, and for the whole word followed by EDGE."""
    keys = np.empty(len(words.codes) + len(seeds), np.int64)
    for word in range(len(seeds)):
        key = seeds[word]
        for at in range(words.starts[word], words.starts[word + 1]):
            key = mix(key, words.codes[at])
            keys[at + word] = key
        keys[words.starts[word + 1] + word] = mix(key, EDGE)
    return keys


@kernel()
def find_all(index: KeyIndex, keys: Integers) -> Integers:
    places = np.empty(len(keys), np.int64)
    for at, key in enumerate(keys):
        places[at] = find(index, key)
    return places
