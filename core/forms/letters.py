"""Words as arrays that compiled code can read, in any script."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Postfix, Prefix

Integers = NDArray[np.int64]

EDGE = 0
"""Stands before and after every word."""
OTHER, CONSONANT, VOWEL = 1, 2, 3
KIND_MASK = 3
BASE_MASK = (1 << 23) - 1
POINT_SHIFT = 23
FIRST_STAND_IN, VARIANTS = 0xF0000, 64
"""A private-use character stands for a segment such as `tʃʰ`: see `core.forms.segments`."""

shared_start, shared_end = Prefix.similarity, Postfix.similarity
"""The number of letters that two words both begin with, or end with."""

_VOWELS = frozenset("aeiouyæøœıəɛɔɨʉɐɑɒɜɤɯɪʊʌаеиоуыэюяєіәөүαεηιουω")
_NAMED_VOWELS = frozenset(["A", "AA", "I", "II", "U", "UU", "E", "EE", "AI", "O", "OO", "AU"])


class Letters(NamedTuple):
    """Words end to end: word `i` is `codes[starts[i] : starts[i + 1]]`."""

    codes: Integers
    starts: Integers


def encode(words: Sequence[str]) -> Letters:
    codes = np.fromiter(map(code_of, "".join(words)), np.int64)
    return Letters(codes, np.fromiter(accumulate(map(len, words), initial=0), np.int64))


@cache
def code_of(letter: str) -> int:
    """The code point, the letter without its accents and its kind, packed into one number.

    So the masks compare letters that no training word had.
    """
    return ord(letter) << POINT_SHIFT | ord(base_of(letter)) << 2 | kind_of(letter)


@cache
def base_of(letter: str) -> str:
    if letter >= chr(FIRST_STAND_IN):
        return chr((ord(letter) - FIRST_STAND_IN) // VARIANTS)
    return unicodedata.normalize("NFD", letter.lower())[0]


def accents_of(letter: str) -> str:
    if letter >= chr(FIRST_STAND_IN):
        return str(ord(letter) % VARIANTS)
    return unicodedata.normalize("NFD", letter)[1:]


@cache
def kind_of(letter: str) -> int:
    if letter >= chr(FIRST_STAND_IN):
        return kind_of(base_of(letter))
    name = unicodedata.name(letter, "").split()
    is_indic_vowel = "VOWEL" in name or (len(name) == 3 and name[2] in _NAMED_VOWELS)
    if base_of(letter) in _VOWELS or is_indic_vowel:
        return VOWEL
    return CONSONANT if unicodedata.category(letter) in ("Ll", "Lu", "Lo") else OTHER


def kinds_of(word: str) -> str:
    """`kuõll` is CVVCC."""
    return "".join([" .CV"[kind_of(letter)] for letter in word])


def unaccented(word: str) -> str:
    return "".join(map(base_of, word))
